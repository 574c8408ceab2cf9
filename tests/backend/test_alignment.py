"""Accesses at misaligned addresses give the native result, and only unproven ones are checked."""

import re
from pathlib import Path

import pytest

from tests.harness import WASM32

PROGRAMS = Path(__file__).parent / "programs"
SCALAR = ("-fno-vectorize", "-fno-slp-vectorize")


@pytest.mark.parametrize("target", ["asmjs", "js"])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("name", ["unaligned.c", "allocator_headers.c"])
def test_misaligned_accesses(workspace, triple, name, level, target):
    expected = workspace.run_native(PROGRAMS / name, flags=["-O0"], bits=32 if triple == WASM32 else 64)
    assert (
        workspace.run_script(workspace.build_script(PROGRAMS / name, triple, [level, *SCALAR], target=target))
        == expected
    )


def test_misaligned_pointers_from_the_c_library(workspace, triple):
    source = r"""
        #include <search.h>
        #include <stdio.h>
        _Alignas(8) char bytes[16] = "abcdefghijk";
        int main(int argc, char **argv) {
            void *root = 0;
            tsearch(bytes + argc, &root, 0);
            printf("%x %x ", *(int *)argv[2], **(int **)root);
            sscanf("1234567", "%d", (int *)(bytes + argc));
            printf("%x", *(int *)(bytes + 4));
        }"""
    workspace.assert_matches_native(source, triple, args=["ab", "cdefg"])


@pytest.mark.parametrize("target", ["asmjs", "js"])
def test_misaligned_structure_from_javascript(workspace, target):
    source = (
        "struct node { struct node *next; double value; }; double get_next(struct node *n) { return n->next->value; }"
    )
    library = workspace.build_script(source, WASM32, exports=["get_next"], target=target)
    script = f"""const instance = require("./{library.name}")(), first = instance._malloc(64) + 1, second = first + 18;
        instance.setValue(first, second, "*");
        instance.setValue(second + 8, 2.75, "double");
        console.log(instance._get_next(first));"""
    assert workspace.run_script(script).text == "2.75\n"


@pytest.mark.parametrize(
    ("address", "is_checked"),
    [
        ("array + argc", False),
        ("advance(array, argc)", False),
        ("(int *)((char *)array + 4 * argc)", False),
        ("(int *)((unsigned long)argv[0] & -4)", False),
        ("(saved = array + argc, saved)", False),
        ("malloc(8)", False),
        ("(int *)((char *)array + 2 * argc)", True),
        ("advance(array, argc) + (advance((int *)argv[0], 1) == 0)", True),
        ("(saved = (int *)argv[0], saved = array, saved)", True),
        ("(escaped = &saved, saved = array, saved)", True),
        ("(int *)argv[0]", True),
    ],
)
def test_only_unproven_addresses_are_checked(workspace, address, is_checked):
    source = f"""#include <stdlib.h>
        static int array[9], *volatile saved, *volatile *volatile escaped;
        __attribute__((noinline)) static int *advance(int *p, int count) {{ saved = saved; return p + count; }}
        __attribute__((noinline)) int probe(volatile int *p) {{ return *p; }}
        int main(int argc, char **argv) {{ return probe({address}); }}"""
    code = workspace.build_script(source, WASM32, ["-O1"], debug=True).read_text()
    assert ("&3" in re.search(r"function _probe\(.*?\n}", code, re.DOTALL)[0]) == is_checked
