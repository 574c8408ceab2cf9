"""`gethostname` and `uname` report the host's name only to a program that Node started."""

import json

from devkit import process

SOURCE = r"""
    #include <stdio.h>
    #include <sys/utsname.h>
    #include <unistd.h>
    int main(void) {
        struct utsname system;
        char name[256];
        if (uname(&system) || gethostname(name, sizeof name)) return 1;
        printf("%s %s\n", system.nodename, name);
    }"""


def test_host_name(workspace, triple):
    script = workspace.build_script(SOURCE, triple)
    assert workspace.run_script(script).text == workspace.run_native(SOURCE).text
    instance = process.run(["node", "-e", f"require({json.dumps(str(script))})().callMain([])"])
    assert instance.text == "localhost localhost\n"
