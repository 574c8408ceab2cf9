"""The JavaScript engines that run our output, and the checks that V8 and SpiderMonkey accept it as asm.js."""

import functools
import json
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import override

import attrs

from devkit.cache import build_cached, compute_digest
from devkit.process import ProcessResult, run, run_checked

_NO_ASM_FLAG = "--no-validate-asm"


@attrs.frozen
class Engine:
    name: str
    program: str
    flags: tuple[str, ...] = ()
    separator: tuple[str, ...] = ()
    """The arguments between the script's path and the script's own arguments."""
    has_jit: bool = True
    requires_es5: bool = False
    """Whether the parser rejects later syntax, such as classes and `async` functions."""

    @property
    def path(self) -> str | None:
        """The executable, from a variable such as `LL2JS_QJS` or else from PATH, or None if it is not installed."""
        return shutil.which(os.environ.get(f"LL2JS_{self.program.upper()}", self.program))

    def get_command(self, script: Path, arguments: Sequence[str] = (), flags: Sequence[str] = ()) -> list[str]:
        """Return the command that runs `script` with `arguments`. `flags` are additional options of the engine."""
        default_flags = [flag for flag in self.flags if flag != _NO_ASM_FLAG or has_v8_asm_compiler()]
        return [self.path or self.program, *default_flags, *flags, str(script), *self.separator, *arguments]


@attrs.frozen
class HermesEngine(Engine):
    """Hermes, which runs precompiled bytecode as it does in React Native."""

    @override
    def get_command(self, script: Path, arguments: Sequence[str] = (), flags: Sequence[str] = ()) -> list[str]:
        """Compile `script` into a directory beside it, and return the command that runs the bytecode with `flags`.

        Hermes's shell passes no arguments to a script, so `arguments` are compiled in, as QuickJS's `scriptArgs`.
        """
        hermes = self.path or self.program
        # Emscripten's runtime exits through `quit` if it exists, and Hermes's gives status 1 whatever its argument.
        prelude = f"globalThis.quit = undefined; globalThis.scriptArgs = {json.dumps([script.name, *arguments])};\n"

        def compile_bytecode(directory: Path) -> None:
            source = directory / "main.js"
            source.write_text(prelude + script.read_text("utf-8"), "utf-8")
            run_checked([hermes, "-O", "-w", "-emit-binary", "-out", directory / "main.hbc", source])

        directory = script.with_name(f"{script.stem}-hermes-{compute_digest(prelude)}")
        build_cached(directory, compute_digest(script, Path(hermes)), compile_bytecode)
        return [hermes, *flags, str(directory / "main.hbc")]


ENGINES = {
    engine.name: engine
    for engine in (
        Engine("node", "node"),
        Engine("node-noasm", "node", (_NO_ASM_FLAG,)),
        Engine("jsc", "jsc", separator=("--",)),
        Engine("jsc-nojit", "jsc", ("--useJIT=false",), ("--",), has_jit=False),
        Engine("spidermonkey", "js102"),
        Engine(
            "spidermonkey-nojit", "js102", ("--no-ion", "--no-baseline", "--no-blinterp", "--no-asmjs"), has_jit=False
        ),
        Engine("qjs", "qjs", has_jit=False),
        Engine("duk", "duk", has_jit=False, requires_es5=True),
        HermesEngine("hermes", "hermes", has_jit=False, requires_es5=True),
    )
}

ASM_PROBE_FLAG = "--allow-natives-syntax"
_MODULE_HEADER = re.compile(r"""(function\s*[\w$]*)\s*\([^()]*\)\s*\{\s*["']use asm["']""")
_PROBE_OUTPUT = re.compile(rb"<asm\.js (true|false)>\n")


def has_v8_asm_compiler() -> bool:
    """Whether Node's V8 has an asm.js compiler. Newer versions reject its flags and run asm.js as JavaScript."""
    return _probe_asm_compiler(ENGINES["node"].path or "node")


@functools.cache
def _probe_asm_compiler(node_path: str) -> bool:
    return run([node_path, _NO_ASM_FLAG, ASM_PROBE_FLAG, "-e", "%IsAsmWasmCode(function () {})"]).status == 0


def _find_asm_module(js: str) -> tuple[re.Match[str], int] | None:
    """Return the match of the first asm.js module's header, and the offset of its end."""
    header = _MODULE_HEADER.search(js)
    if header is None:
        return None
    depth = 0
    for brace in re.compile("[{}]").finditer(js, header.start()):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            break
    return header, brace.end()


def find_asm_error(js: str) -> str | None:
    """Return why SpiderMonkey, the reference validator, rejects the asm.js module in `js`.

    The result is None if the module is valid, if there is none, or if SpiderMonkey is not installed.
    """
    validator, module = ENGINES["spidermonkey"], _find_asm_module(js)
    if module is None or validator.path is None:
        return None
    with tempfile.TemporaryDirectory() as directory:
        script = Path(directory, "module.js")
        script.write_text(f"({js[module[0].start() : module[1]]})", "utf-8")
        result = run(validator.get_command(script, flags=["-w", "-c"]), timeout=None)
    if "Successfully compiled asm.js" in result.stderr_text:
        return None
    return f"SpiderMonkey does not accept the module as asm.js: {result.stderr_text[:300]}"


def add_asm_probe(js: str) -> str:
    """Instrument `js` to print on standard error whether V8 ran its module as asm.js. That needs `ASM_PROBE_FLAG`.

    `js` is returned unchanged if it has no asm.js module, or if V8 has no asm.js compiler.
    """
    module = _find_asm_module(js)
    if module is None or not has_v8_asm_compiler():
        return js
    header, end = module
    return (
        f"{js[: header.start()]}{header[1]}(s,i,b){{var m={js[header.start() : end]},r=m(s,i,b);"
        f'process._rawDebug("<asm.js "+%IsAsmWasmCode(m)+">");return r}}{js[end:]}'
    )


def split_asm_probe_output(result: ProcessResult) -> tuple[bool, ProcessResult]:
    """Return whether every instance ran as asm.js, and `result` without the output of `add_asm_probe`."""
    probe_values = set(_PROBE_OUTPUT.findall(result.stderr))
    return probe_values == {b"true"}, attrs.evolve(result, stderr=_PROBE_OUTPUT.sub(b"", result.stderr))
