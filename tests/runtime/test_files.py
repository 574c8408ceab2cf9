"""Real, in-memory, embedded and granted files."""

import pytest

import ll2js
from tests.harness import WASM32, X86_64
from tests.runtime.support import PROGRAMS, run_with_library

CAT = """
#include <stdio.h>
int main(int argc, char **argv) {
  FILE *in = fopen(argv[1], "r"), *out = argc > 2 ? fopen(argv[2], "w") : stdout;
  if (!in || !out) return 1;
  for (int c; (c = getc(in)) >= 0;) putc(c, out);
}
"""


@pytest.mark.parametrize(("source", "triple"), [("files.c", X86_64), ("file_rules.c", WASM32)])
def test_every_file_system_behaves_as_the_native_one(workspace, source, triple):
    expected = workspace.run_native(PROGRAMS / source).stdout
    program = workspace.build_script(PROGRAMS / source, triple)
    assert workspace.run_script(program).stdout == expected
    for setup in ("", 'm.FS.chdir("/here");'):
        script = f"""
        const output = [], m = create({{ folders: {{ "/here": "." }}, stdout: (byte) => output.push(byte) }});
        {setup} m.callMain();
        console.log(Buffer.from(output).toString("hex"));
        """
        assert bytes.fromhex(run_with_library(workspace, program, script)).splitlines() == expected.splitlines()


@pytest.fixture(scope="module")
def cat_script(module_workspace):
    module_workspace.write_file("assets/é </script>.bin", bytes(range(256)))
    module_workspace.write_file("assets/deep/note", "embedded\n")
    assets = module_workspace.directory / "assets"
    return module_workspace.build_script(CAT, WASM32, embed=[f"{assets}@data", f"{assets}/deep/note@/etc/ll2js-note"])


def test_a_program_sees_embedded_files_among_real_ones(workspace, cat_script):
    workspace.write_file("real", "real\n")
    assert "</script" not in cat_script.read_text()
    assert workspace.run_script(cat_script, ["/data/é </script>.bin"]).stdout == bytes(range(256))
    assert [workspace.run_script(cat_script, [path]).text for path in ("real", "/etc/ll2js-note")] == [
        "real\n",
        "embedded\n",
    ]
    assert workspace.run_script(cat_script, ["data/deep/note", "copy"]).status == 0
    assert (workspace.directory / "copy").read_text() == "embedded\n"


def test_the_fs_object(workspace, cat_script):
    script = """
    const m = create(), { FS } = m;
    FS.mkdirTree("/a/b");
    FS.writeFile("/a/b/in", "Zoë");
    FS.writeFile("/a/b/in", new Uint8Array([9, 33, 9]).subarray(1, 2), { flags: "a" });
    assert.strictEqual(m.callMain(["a/b/in", "/a/__proto__"]), 0);
    assert.strictEqual(FS.readFile("/a/__proto__", { encoding: "utf8" }), "Zoë!");
    assert.deepStrictEqual(FS.readdir("/a"), [".", "..", "b", "__proto__"]);
    assert(FS.isDir(FS.stat("/data/deep").mode) && FS.stat("/a/b/in").size == 5);
    assert.throws(() => FS.readFile("/none"), { code: "ENOENT", errno: 44 });
    assert.throws(() => FS.readFile("/a"), { code: "EISDIR" });
    assert.throws(() => FS.writeFile("/a/b/in", 5), TypeError);
    assert(!create().FS.analyzePath("/a").exists);
    """
    run_with_library(workspace, cat_script, script)


def test_fs_follows_open_flags_and_analyzes_paths(workspace, cat_script):
    script = """
    const { FS } = create();
    const rewrite = (flags) => {
      FS.writeFile("/f", "hello");
      FS.writeFile("/f", "J", { flags });
      return FS.readFile("/f", { encoding: "utf8" });
    };
    assert.deepEqual(["r+", "w+", "a+", 1089, 1, 577].map(rewrite), ["Jello", "J", "helloJ", "helloJ", "Jello", "J"]);
    assert.throws(() => rewrite("r"), { code: "EBADF" });
    assert.throws(() => rewrite("wx"), { code: "EEXIST" });
    assert.throws(() => rewrite("q"), TypeError);
    assert.throws(() => FS.writeFile("/absent", "", { flags: "r+" }), { code: "ENOENT" });
    assert.throws(() => FS.mkdirTree("/f"), { code: "EEXIST" });
    FS.writeFile("/private", "", { mode: 0o600 });
    FS.symlink("private", "/link");
    assert(FS.stat("/link").mode == 0o100600 && FS.isLink(FS.stat("/link", true).mode));
    const { exists, error, name, path, object, parentPath } = FS.analyzePath("/link");
    assert.deepEqual([exists, error, name, path, object.size, parentPath], [true, 0, "private", "/private", 0, "/"]);
    const absent = FS.analyzePath("/tmp/absent");
    assert.deepEqual([absent.exists, absent.error, absent.parentExists, absent.parentPath], [false, 44, true, "/tmp"]);
    """
    run_with_library(workspace, cat_script, script)


def test_paths_cannot_escape_a_mounted_directory(workspace, cat_script):
    secret = workspace.write_file("secret", "secret")
    workspace.write_file("granted/open", "open")
    for name, target in {"up": "../secret", "absolute": secret, "parent": "..", "new": "../made", "ok": "open"}.items():
        (workspace.directory / "granted" / name).symlink_to(target)
    script = f"""
    assert.strictEqual(create().callMain([{str(secret)!r}]), 1);
    const m = create({{ folders: {{ "/g": "granted" }} }});
    for (const path of ["/g/../secret", "/g/up", "/g/absolute", "/g/parent/secret", "/g/open/../../secret"])
      assert.strictEqual(m.callMain([path]), 1, path);
    assert.deepStrictEqual([m.callMain(["/g/ok", "/g/copy"]), m.callMain(["/g/ok", "/g/new"])], [0, 0]);
    assert.throws(() => m.FS.rename("/g", "/g/x"), {{ code: "EBUSY" }});
    """
    assert run_with_library(workspace, cat_script, script) == ""
    assert (workspace.directory / "granted/copy").read_text() == "open" and not (workspace.directory / "made").exists()


def test_invalid_embed_specifications_are_rejected(workspace):
    ir, file = "define i32 @main() {\n ret i32 0\n}", workspace.write_file("file", "")
    for embed, message in [(["nowhere"], "cannot read"), ([f"{file}@a", f"{file}@a/b"], "is a file")]:
        with pytest.raises(ll2js.Error, match=message):
            workspace.translate_ir(ir, embed=embed)
