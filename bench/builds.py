"""Build a program in each of the ways that the benchmark compares. Every build is cached by content."""

import functools
import os
import re
import resource
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import attrs
import llvmlite.binding as llvm

from bench.programs import Program
from devkit import compilers, npm
from devkit.cache import CACHE, ROOT, build_cached, compute_digest, compute_translator_digest
from devkit.process import CommandError, run_checked

BUILD_DIRECTORY = CACHE / "bench"
TRIPLES = {"wasm32": compilers.WASM32, "x86-64": compilers.X86_64}
EMCC = os.environ.get("EMCC", "emcc")
RUSTC = os.environ.get("RUSTC", "rustc")
MIN_EMSCRIPTEN_VERSION = (4, 0, 9)

_BASELINE_SETTINGS = ("-sINITIAL_MEMORY=64MB", "-sSTACK_SIZE=1MB", "-sENVIRONMENT=web,node,shell")
_TRANSPILER_PACKAGES = ("@swc/core@1.16.32",)
_TRANSPILE_SCRIPT = """
const [swc, source, output] = process.argv.slice(1);
const options = { swcrc: false, isModule: false, minify: true, jsc: { target: "es5" } };
require("fs").writeFileSync(output, require(swc).transformFileSync(source, options).code);
"""


@attrs.frozen
class Variant:
    """One configuration of ll2js."""

    triple: str
    """A key of `TRIPLES`."""
    target: str
    level: str
    checkout: Path = ROOT
    """The root of the source tree whose ll2js translates."""

    def __str__(self) -> str:
        return f"{self.triple} {self.target} -O{self.level}" + ("" if self.checkout == ROOT else f" at {self.checkout}")


def read_cpu_seconds(product: Path) -> float:
    """Return the CPU time of the build that made the file `product`, child processes included."""
    return float((product.parent / "seconds").read_text())


@functools.cache
def get_emscripten_version() -> str:
    """Return the version of `EMCC`. Raise `CommandError` if it is missing or older than `MIN_EMSCRIPTEN_VERSION`."""
    if shutil.which(EMCC) is None:
        raise CommandError("Emscripten's emcc is not on PATH, and EMCC does not name it")
    version = run_checked([EMCC, "-dumpversion"]).text.strip().partition("-")[0]
    if tuple(map(int, version.split("."))) < MIN_EMSCRIPTEN_VERSION:
        minimum = ".".join(map(str, MIN_EMSCRIPTEN_VERSION))
        raise CommandError(f"{EMCC} is Emscripten {version}; the baseline must be {minimum} or later")
    return version


def build_native(program: Program) -> Path:
    """Return the native executable of `program`."""

    def build(directory: Path) -> None:
        if _is_rust(program):
            _run_rustc(program, directory, "3", "link", directory / "main", wasm=False)
        else:
            compilers.compile_native(program.sources, directory / "main", ["-O2", *program.flags])

    return _build_timed(program, "native", build) / "main"


def supports_triple(program: Program, triple: str) -> bool:
    """Whether `program` links for `triple`. C++ for the host needs the host's C++ library, which cannot be linked."""
    return triple == "wasm32" or program.driver.suffix != ".cpp"


def build_ir(program: Program, triple: str, level: str) -> list[Path]:
    """Return the `.ll` files of `program` for `triple`: from `clang -Os` if `level` is "s", else from `clang -O2`."""
    level = "s" if level == "s" else "2"

    def build(directory: Path) -> None:
        if _is_rust(program):
            _run_rustc(program, directory, level, "llvm-ir", directory / "main.ll", wasm=triple == "wasm32")
            return
        for index, source in enumerate(program.sources):
            output = directory / f"{index:02}-{source.stem}.ll"
            compilers.compile_ir(source, output, TRIPLES[triple], [f"-O{level}", "-ffp-contract=off", *program.flags])

    implicit_flags = compilers.get_implicit_flags(TRIPLES[triple])
    return sorted(_build_timed(program, f"ir-{triple}-O{level}", build, *implicit_flags).glob("*.ll"))


def build_variant(program: Program, variant: Variant, *, reuse: bool = False) -> Path:
    """Return the script that `variant` makes of `program`. With `reuse`, a stale translation is accepted."""
    inputs = build_ir(program, variant.triple, variant.level)
    name = f"ll2js-{variant.triple}-{variant.target}-O{variant.level}-{compute_digest(str(variant.checkout))[:8]}"
    if reuse and (previous := BUILD_DIRECTORY / program.name / name / "main.js").exists():
        return previous

    def build(directory: Path) -> None:
        # `python -m` imports from the working directory, in preference to the installed package.
        flags = [f"-O{variant.level}", "--target", variant.target]
        run_checked([sys.executable, "-m", "ll2js", *inputs, *flags, "-o", directory / "main.js"], cwd=variant.checkout)

    return _build_timed(program, name, build, compute_translator_digest(variant.checkout), *inputs) / "main.js"


def build_baseline(program: Program, level: str, *, wasm: bool = False) -> Path:
    """Return Emscripten's JavaScript for `program` at `-O<level>`, or with `wasm` the loader of its WebAssembly."""
    is_cxx = program.driver.suffix == ".cpp"
    flags = [f"-O{level}", *(["-fexceptions"] if is_cxx else [])]
    linker = [EMCC, *(["-sDEFAULT_TO_CXX"] if is_cxx else [])]
    version = get_emscripten_version()

    def compile_objects(directory: Path) -> None:
        if _is_rust(program):
            _run_rustc(program, directory, level, "llvm-ir", directory / "main.ll", wasm=True)
            (directory / "main.o").write_bytes(_compile_mvp_wasm((directory / "main.ll").read_text("utf-8")))
            return
        for index, source in enumerate(program.sources):
            run_checked([EMCC, "-c", *flags, *program.flags, source, "-o", directory / f"{index:02}.o"])

    def link(directory: Path) -> None:
        objects = sorted(_build_timed(program, f"baseline-objects-O{level}", compile_objects, version).glob("*.o"))
        run_checked([*linker, *flags, *_BASELINE_SETTINGS, f"-sWASM={wasm:d}", *objects, "-o", directory / "main.js"])

    name = f"baseline-{'wasm' if wasm else 'js'}-O{level}"
    return _build_timed(program, name, link, _BASELINE_SETTINGS, version) / "main.js"


def build_es5_baseline(program: Program, level: str) -> Path:
    """Return the result of `build_baseline` for `program` and `level`, transpiled to ES5 by SWC.

    Only Emscripten's runtime uses newer syntax, so the compiled functions keep their operations.
    """
    script = build_baseline(program, level)

    def transpile(directory: Path) -> None:
        swc = npm.install_packages("swc", _TRANSPILER_PACKAGES).parent / "@swc" / "core"
        run_checked(["node", "-e", _TRANSPILE_SCRIPT, swc, script, directory / "main.js"])

    key = (script, _TRANSPILER_PACKAGES, _TRANSPILE_SCRIPT)
    return _build_timed(program, f"baseline-es5-O{level}", transpile, *key) / "main.js"


def build_empty_script() -> Path:
    """Return a script that does nothing, whose run time is an engine's start-up time."""
    directory = build_cached(BUILD_DIRECTORY / "empty", "empty", lambda directory: (directory / "main.js").touch())
    return directory / "main.js"


def _build_timed(program: Program, name: str, build: Callable[[Path], None], *key: object) -> Path:
    def build_and_record_time(directory: Path) -> None:
        start = _get_child_cpu_seconds()
        build(directory)
        (directory / "seconds").write_text(f"{_get_child_cpu_seconds() - start:.3f}")

    return build_cached(BUILD_DIRECTORY / program.name / name, compute_digest(program.key, *key), build_and_record_time)


def _get_child_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _compile_mvp_wasm(ir_text: str) -> bytes:
    """Compile `ir_text` without the post-MVP features of rustc, which Emscripten cannot turn into JavaScript."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    module = llvm.parse_assembly(re.sub(r'"target-(?:cpu|features)"="[^"]*"', '"portable"', ir_text))
    machine = llvm.Target.from_triple(module.triple).create_target_machine(cpu="mvp", opt=3)
    return bytes(machine.emit_object(module))


def _is_rust(program: Program) -> bool:
    return program.driver.suffix == ".rs"


def _run_rustc(program: Program, directory: Path, level: str, emit: str, output: Path, *, wasm: bool) -> None:
    driver, library = program.sources
    command = [RUSTC, f"-Copt-level={level}", "-Cpanic=abort", "-Ccodegen-units=1", "--cap-lints=allow"]
    command += ["--target=wasm32-unknown-unknown"] if wasm else []
    crates = directory / "crates"
    run_checked(
        [*command, "--edition=2018", "--crate-type=rlib", f"--crate-name={program.name}", library, "--out-dir", crates]
    )
    crate_type = "bin" if emit == "link" else "staticlib"
    # rustc omits the libraries from the IR unless it also links.
    outputs = f"--emit={emit}={output}" + ("" if emit == "link" else f",link={crates / 'driver.a'}")
    command += ["--edition=2021", "-Clto=fat", f"--crate-type={crate_type}", "--crate-name=driver", outputs]
    run_checked([*command, f"-L{crates}", f"--extern={program.name}", driver, "--out-dir", crates])
    shutil.rmtree(crates)
