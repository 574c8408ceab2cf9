"""Put random functions in one module, run it natively and translated, and shrink a function that differs."""

import functools
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

import attrs
import jinja2

import ll2js
from devkit import compilers, engines, process
from ll2js import sysroot
from ll2js.errors import InternalCompilerError
from suites.functions.expressions import MEMORY_RADIUS, choose_number
from suites.functions.statements import Plan, generate_reductions, write_function

WASM32, X86_64 = "wasm32-unknown-unknown", "x86_64-unknown-linux-gnu"
_INPUT_COUNT = 48
_TIMEOUT_SECONDS = 120


@attrs.frozen
class Variant:
    """What determines a module's text, besides its functions."""

    seed: int
    triple: str
    uses_llvm_passes: bool
    """If false, the functions are `optnone`, so that the back end gets them exactly as generated."""


@attrs.frozen
class Build:
    level: str
    target: str
    engine_names: tuple[str, ...]


@attrs.frozen
class Failure:
    plan: Plan
    reason: str


@functools.cache
def _load_template() -> jinja2.Template:
    environment = jinja2.Environment(loader=jinja2.PackageLoader("suites.functions", "."), trim_blocks=True)
    return environment.get_template("driver.ll.jinja")


def write_module(plans: Sequence[Plan], variant: Variant) -> str:
    rng = random.Random(variant.seed)
    pointer_bits = 32 if variant.triple == WASM32 else 64
    # LLVM's passes may rely on a stated alignment, so only code that bypasses them overstates one.
    writers = [write_function(plan, pointer_bits, not variant.uses_llvm_passes) for plan in plans]
    declarations = {"declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)": None}
    for writer in writers:
        declarations |= writer.declarations
    return _load_template().render(
        triple=variant.triple,
        layout=sysroot.get_default_layout(variant.triple),
        attributes="noinline" if variant.uses_llvm_passes else "noinline optnone",
        functions=["\n".join(writer.lines) for writer in writers],
        declarations=declarations,
        inputs=[choose_number(rng, rng.choice((32, 64, 64))) for _ in range(_INPUT_COUNT + 2)],
        memory=[choose_number(rng, 32) for _ in range(MEMORY_RADIUS // 2)],
    )


@functools.lru_cache(maxsize=1)
def _run_natively(text: str, triple: str) -> list[str]:
    """Return the expected lines. i386 with SSE arithmetic is the oracle for wasm32."""
    native_triple, word_size = (compilers.I386, "-m32") if triple == WASM32 else (compilers.X86_64, "-m64")
    with tempfile.TemporaryDirectory() as directory:
        source, object_file, executable = (Path(directory, name) for name in ("main.ll", "main.o", "main"))
        source.write_text(text.split("\n", 2)[2], "utf-8")
        flags = ["-w", "-O0", "-fPIC", "-march=nocona"]
        process.run_checked([*compilers.get_clang_command(native_triple), *flags, "-c", source, "-o", object_file])
        process.run_checked(["cc", word_size, object_file, "-o", executable])
        return process.run_checked([executable]).text.splitlines()


def _compare_module(plans: Sequence[Plan], variant: Variant, build: Build) -> Failure | str | None:
    """Return the first function that differs, or the reason for a failure of the module as a whole."""
    text = write_module(plans, variant)
    expected = _run_natively(text, variant.triple)
    try:
        js = ll2js.translate([ll2js.Source("functions.ll", text)], optimize=build.level, target=build.target).js
    except (ll2js.Error, InternalCompilerError) as error:
        return f"translation failed: {error}"
    if asm_error := engines.find_asm_error(js):
        return asm_error
    with tempfile.TemporaryDirectory() as directory:
        script = Path(directory, "functions.js")
        script.write_text(js, "utf-8")
        for name in build.engine_names:
            result = process.run(engines.ENGINES[name].get_command(script), timeout=_TIMEOUT_SECONDS)
            actual = result.text.splitlines()
            # V8 reports invalid asm.js on standard error.
            if result.status or result.stderr or len(actual) != len(expected):
                return f"{name} exited with status {result.status}: {result.stderr_text[-300:]}"
            for plan, expected_line, actual_line in zip(plans, expected, actual, strict=True):
                if actual_line != expected_line:
                    return Failure(plan, f"{name} printed {actual_line}, expected {expected_line}")
    return None


def find_failure(plans: Sequence[Plan], variant: Variant, build: Build) -> Failure | None:
    """Return a function that does not behave as it does natively, bisecting if the whole module fails."""
    result = _compare_module(plans, variant, build)
    if not isinstance(result, str):
        return result
    if len(plans) == 1:
        return Failure(plans[0], result)
    middle = len(plans) // 2
    return (
        find_failure(plans[:middle], variant, build)
        or find_failure(plans[middle:], variant, build)
        or Failure(plans[0], f"only in the whole module: {result}")
    )


def shrink_failure(failure: Failure, variant: Variant, build: Build) -> Failure:
    """Simplify the function while it still fails. Each round tests all its candidates in one module."""
    while True:
        candidates = [Plan(failure.plan.seed, body) for body in generate_reductions(failure.plan.body)]
        candidates.sort(key=lambda plan: len(write_function(plan, 64, False).lines))
        smaller = find_failure(candidates, variant, build) if candidates else None
        if smaller is None:
            return failure
        failure = smaller
