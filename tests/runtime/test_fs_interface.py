"""Emscripten's `FS` interface, its file system types, and packaged files."""

import shutil

import pytest

from ll2js.errors import Error
from ll2js.linker.packaged_files import list_packaged_files
from tests.runtime.browser import requires_chromium, run_page
from tests.runtime.support import PROGRAMS

LIBRARY_FLAGS = """-O2 -sMODULARIZE -lnodefs.js -lidbfs.js --embed-file assets --preload-file assets@/preloaded
--exclude-file *.bak
-sEXPORTED_RUNTIME_METHODS=FS,PATH,PATH_FS,MEMFS,IDBFS,WORKERFS,PROXYFS,ERRNO_CODES,cwrap""".split()


def write_assets(workspace):
    for name, text in {"a.txt": "first", "sub/b": "second", "old.bak": ""}.items():
        workspace.write_file(f"assets/{name}", text)


def build_with_emcc(workspace, *arguments):
    result = workspace.run_command("ll2js-emcc", *arguments)
    assert result.status == 0, result.stderr_text


@pytest.fixture(scope="module")
def library_workspace(module_workspace):
    write_assets(module_workspace)
    build_with_emcc(module_workspace, PROGRAMS / "file_calls.c", *LIBRARY_FLAGS, "-o", "library.js")
    return module_workspace


def test_the_interface_in_node(library_workspace):
    result = library_workspace.run_script(PROGRAMS / "fs_interface.js", ["library.js"], stdin=b"from the process")
    assert result.text == "ok\n" * 9, result.text + result.stderr_text
    assert (library_workspace.directory / "library.data").read_text() == "firstsecond"


@requires_chromium
def test_the_file_systems_of_a_browser(library_workspace):
    shutil.copy(PROGRAMS / "fs_page.js", library_workspace.directory)
    page = '<meta charset="utf-8"><script src="library.js"></script><script src="fs_page.js"></script>'
    library_workspace.write_file("index.html", page)
    assert run_page(library_workspace.directory) == {}


def test_a_package_of_another_build_is_refused(library_workspace):
    script = """require("./library.js")({ getPreloadedPackage: () => new ArrayBuffer(3), printErr() {} })
      .catch((error) => console.log(error.message));"""
    assert "library.data has 3 bytes, but this build needs 11" in library_workspace.run_script(script).text


def test_only_what_the_build_names_is_linked(workspace):
    source = PROGRAMS / "file_calls.c"
    build_with_emcc(workspace, source, "-O1", "-lidbfs.js", "-o", "plain.js")
    text = (workspace.directory / "plain.js").read_text()
    assert not [name for name in ("readFile", "registerDevice", "indexedDB") if name in text]

    post_js = """
    const events = FS.readdir("/tmp").slice(2);
    for (const name of ["onOpenFile", "onWriteToFile", "onCloseFile", "onMovePath", "onDeletePath"])
      FS.trackingDelegate[name] = (path) => events.push(name + path);
    Module.FS_createDataFile("/", "a", "x", true, true);
    FS.rename("/a", "/b");
    Module.FS_unlink("/b");
    console.log(Object.keys(FS.filesystems) + "", typeof NODEFS, events + "");
    """
    flags = ["-O1", "-sFORCE_FILESYSTEM", "-sFS_DEBUG", "--post-js", workspace.write_file("post.js", post_js)]
    library = "addToLibrary({ $early: 0, $early__deps: ['$FS'], $early__postset: 'FS.mkdir(`/tmp/early`)' });"
    flags += ["--js-library", workspace.write_file("library.js", library), "-sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=$early"]
    build_with_emcc(workspace, source, *flags, "-o", "forced.js")
    result = workspace.run_script(workspace.directory / "forced.js")
    assert (
        result.text == "MEMFS undefined early,onOpenFile/a,onWriteToFile/a,onCloseFile/a,onMovePath/a,onDeletePath/b\n"
    )


def test_a_build_without_a_file_system(workspace):
    source = '#include <stdio.h>\nint main(void) { if (!fopen("/dev/null", "r")) perror("fopen"); }'
    build_with_emcc(workspace, workspace.write_file("main.c", source), "-O1", "-sFILESYSTEM=0", "-o", "main.js")
    assert workspace.run_script(workspace.directory / "main.js").stderr_text == "fopen: Function not implemented\n"
    assert "web_user" not in (workspace.directory / "main.js").read_text()


def test_packaged_paths(workspace, monkeypatch):
    write_assets(workspace)
    workspace.write_file("x@y", "")
    monkeypatch.chdir(workspace.directory)
    specifications = ["assets/a.txt@/d/", "assets/sub@", "x@@y@c@@d", "assets/old.bak@b", "./assets/../assets"]
    assert list_packaged_files(specifications, ["./*/sub", "*.bak"]) == {
        "/assets/a.txt": "./assets/../assets/a.txt",
        "/b": "assets/sub/b",
        "/c@d": "x@y",
        "/d/a.txt": "assets/a.txt",
    }
    for specifications, message in [(["absent"], "does not exist"), (["x@@y@a", "x@@y@a/b"], "is a file")]:
        with pytest.raises(Error, match=message):
            list_packaged_files(specifications, [])
