"""TypeScript, fetched from npm into the cache, on a translated library's declarations."""

import shutil

import pytest

from devkit import npm, process
from tests.harness import WASM32
from tests.runtime.support import PROGRAMS


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")
def test_declarations_pass_strict_typescript(workspace):
    tools = npm.install_packages("typescript", ["typescript@7"])
    source = workspace.compile_ir(PROGRAMS / "library.c", WASM32)
    for suffix in ("cjs", "mjs"):
        assert (
            workspace.run_command("ll2js", source, "-o", f"lib.{suffix}", "--dts", "-O0", "--embed", source.name).status
            == 0
        )
    use = """
    const m = create({ print: (line) => line.length });
    const numbers: [number, bigint, string] = [m._add(1, 2), m._twice(1), m.ccall("echo", "string", ["string"], ["a"])];
    const text: string = m.FS.readFile("/a", { encoding: "utf8" });
    // @ts-expect-error
    m._add("1", 2);
    m.dispose();
    """
    workspace.write_file("a.mts", f'import create from "./lib.mjs";{use}')
    workspace.write_file("b.cts", f'import create = require("./lib.cjs");{use}')
    workspace.write_file("c.mts", 'import create from "./lib.mjs"; using m = create(); m._add(1, 2);')
    for arguments in ("--lib es2020 a.mts b.cts", "--lib esnext c.mts"):
        command = [tools / "tsc", "--strict", "--noEmit", "--module", "node16", *arguments.split()]
        result = process.run(command, cwd=workspace.directory)
        assert result.status == 0, result.text
