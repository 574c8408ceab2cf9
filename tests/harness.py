"""Compile, translate and run a program, with its native build as the oracle. Tests get this as the `workspace` fixture.

def test_sum(workspace, triple):                       # once for x86-64 and once for wasm32
    workspace.assert_matches_native('#include <stdio.h>\\nint main() { printf("%d", 1 + 2); }', triple)

def test_exit_status(workspace):
    assert workspace.run_script(workspace.translate_ir("define i32 @main() {\\n ret i32 3\\n}")).status == 3
"""

import itertools
from pathlib import Path

import pytest

import ll2js
from devkit import compilers, engines, process
from devkit.cache import CACHE, ROOT, build_cached, compute_digest
from devkit.compilers import AARCH64, APPLE, I386, SCRIPTS, WASI, WASM32, X86_64

__all__ = ["AARCH64", "APPLE", "I386", "ROOT", "SCRIPTS", "WASI", "WASM32", "X86_64", "Workspace"]


class Workspace:
    """Builds and runs programs in the temporary `directory`. A `source` parameter is a `Path` or the file's text."""

    def __init__(self, directory):
        self.directory = directory
        self._file_counter = itertools.count()

    def write_file(self, name, data):
        """Write `data`, a string or bytes, to the relative path `name`, and return the full path."""
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def ensure_file(self, source, suffix):
        """Return `source` if it is a `Path`; otherwise write it to a new file that ends in `suffix`."""
        return (
            source if isinstance(source, Path) else self.write_file(f"input{next(self._file_counter)}{suffix}", source)
        )

    def compile_ir(self, source, triple=X86_64, flags=("-O2",)):
        """Compile `source` (C, or a `.cpp` path for wasm32) for `triple` with `flags`, and return the `.ll` file."""
        source = self.ensure_file(source, ".c")
        return compilers.compile_ir(
            source, self.directory / f"{source.stem}-{next(self._file_counter)}.ll", triple, flags
        )

    def run_native(self, source, args=(), *, flags=("-O2",), bits=64, **run_options):
        """Build `source` natively with `flags` for `bits`, and run it with `args` and `run_options`."""
        source = self.ensure_file(source, ".c")
        key = compute_digest(source, source.suffix, tuple(flags), bits, *sorted(source.parent.glob("*.h")))
        build_directory = build_cached(
            CACHE / "native" / key,
            key,
            lambda directory: compilers.compile_native([source], directory / "main", flags, bits=bits),
        )
        return process.run([build_directory / "main", *args], cwd=self.directory, **run_options)

    def translate_ir(self, *inputs, output=None, **options):
        """Translate `inputs` to the file `output`, verifying after every pass. `options` go to `ll2js.translate`."""
        path = self.directory / (output or f"out{next(self._file_counter)}.js")
        sources = [str(self.ensure_file(source, ".ll")) for source in inputs]
        return self.write_file(path, ll2js.translate(sources, output=str(path), verify=True, **options).js)

    def build_script(self, source, triple=X86_64, flags=("-O2",), **options):
        """Compile `source` for `triple` with `flags`, translate it with `options`, and return the JavaScript file."""
        return self.translate_ir(self.compile_ir(source, triple, flags), **options)

    def run_script(self, script, args=(), *, engine="node", **run_options):
        """Run `script` with `args` in `engine`, or skip the test if that engine is not installed.

        In Node, a script that contains `"use asm"` has to be compiled and linked as asm.js, and SpiderMonkey has to
        validate it.
        """
        script = self.ensure_file(script, ".js")
        selected_engine = engines.ENGINES[engine]
        if selected_engine.path is None and selected_engine.program != "node":
            pytest.skip(f"{selected_engine.program} is not installed")
        js = script.read_text(encoding="utf-8")
        if engine == "node":
            assert not (asm_error := engines.find_asm_error(js)), f"{script}: {asm_error}"
        if engine != "node" or (instrumented := engines.add_asm_probe(js)) == js:
            return process.run(selected_engine.get_command(script, args), cwd=self.directory, **run_options)
        command = selected_engine.get_command(
            self.write_file(f"instrumented/{script.name}", instrumented), args, [engines.ASM_PROBE_FLAG]
        )
        accepted, result = engines.split_asm_probe_output(process.run(command, cwd=self.directory, **run_options))
        assert accepted, f"V8 did not run {script} as asm.js:\n{result.stderr_text[-2000:]}"
        return result

    def assert_matches_native(
        self, source, triple=X86_64, flags=("-O2",), *, args=(), stdin=b"", engine="node", **options
    ):
        """Assert that `source` has its native output and exit status in `engine`, and return its result."""
        source = self.ensure_file(source, ".c")
        bits = 32 if triple in (WASM32, WASI, I386) else 64
        expected = self.run_native(source, args, flags=flags, bits=bits, stdin=stdin)
        actual = self.run_script(self.build_script(source, triple, flags, **options), args, engine=engine, stdin=stdin)
        assert actual.text == expected.text, actual.stderr_text
        assert actual == expected, actual.stderr_text
        return actual

    def run_command(self, name, *args, **run_options):
        """Run the installed command `name`, such as `ll2js` or `ll2js-cc`, with `args`."""
        return process.run([SCRIPTS / name, *args], cwd=self.directory, **run_options)
