"""Take every measurement of one program."""

import gzip
import math
import statistics
from collections.abc import Sequence
from pathlib import Path

import attrs

from bench import builds, timing
from bench.builds import Variant
from bench.programs import Program
from bench.timing import Samples
from devkit import process
from devkit.cache import compute_digest
from devkit.engines import Engine

BASELINE = "Emscripten"
WASM = "WebAssembly"
NATIVE = "native"
EMPTY_SCRIPT = "empty script"
LOAD_TIME_PROGRAM = "sqlite"

_BASELINE_LEVELS = ("3", "s")


@attrs.frozen
class Settings:
    variants: Sequence[Variant]
    engines: Sequence[Engine]
    repeat_count: int
    scale_factor: float
    """Multiplies each program's scale."""
    reuse_translations: bool
    reuse_baseline_level: bool
    """Time only the Emscripten level that was faster in a previous run, if there was one."""


@attrs.define
class Measurements:
    """The results for one program. A build's name is that of a `Variant`, or one of the constants above."""

    program: str
    held_out: bool
    run_seconds: dict[str, Samples] = attrs.Factory(dict)
    """By engine."""
    load_seconds: dict[str, Samples] = attrs.Factory(dict)
    """By engine: the time of a run whose `main` returns at once."""
    gzipped_bytes: dict[str, int] = attrs.Factory(dict)
    translation_seconds: dict[str, float] = attrs.Factory(dict)
    clang_seconds: dict[str, float] = attrs.Factory(dict)
    failures: list[str] = attrs.Factory(list)


def measure_program(program: Program, settings: Settings) -> Measurements:
    """Build `program` as each variant of `settings`, and time it beside the baseline in each engine."""
    result = Measurements(program.name, program.held_out)
    scripts: dict[str, Path] = {}
    for variant in settings.variants:
        if not builds.supports_triple(program, variant.triple):
            continue
        try:
            script = builds.build_variant(program, variant, reuse=settings.reuse_translations)
            if variant.target == "asmjs":
                timing.require_asmjs(script)
        except (process.CommandError, timing.WrongResultError) as error:
            result.failures.append(str(error))
            continue
        name = str(variant)
        scripts[name] = script
        result.translation_seconds[name] = builds.read_cpu_seconds(script)
        result.clang_seconds[name] = builds.read_cpu_seconds(builds.build_ir(program, variant.triple, variant.level)[0])
    for name, script in {BASELINE: builds.build_baseline(program, "s"), **scripts}.items():
        result.gzipped_bytes[name] = len(gzip.compress(script.read_bytes()))
    for engine in settings.engines:
        scale = math.ceil((program.scale if engine.has_jit else program.interpreter_scale) * settings.scale_factor)
        with_wasm = {WASM: builds.build_baseline(program, "3", wasm=True)} if engine.name == "node" else {}
        result.run_seconds[engine.name] = _time_against_baseline(
            program, engine, scale, scripts | with_wasm, settings, result.failures
        )
        if program.name == LOAD_TIME_PROGRAM:
            with_empty = scripts | {EMPTY_SCRIPT: builds.build_empty_script()}
            result.load_seconds[engine.name] = _time_against_baseline(
                program, engine, 0, with_empty, settings, result.failures
            )
    return result


def _time_against_baseline(
    program: Program, engine: Engine, scale: int, scripts: dict[str, Path], settings: Settings, failures: list[str]
) -> Samples:
    """Time `scripts` and Emscripten's levels. `BASELINE` in the result is the level with the lower median."""
    native_command: process.Command = [builds.build_native(program), str(scale)]
    native_results = [process.run_checked(native_command) for _ in range(settings.repeat_count)]
    build_baseline = builds.build_es5_baseline if engine.requires_es5 else builds.build_baseline
    baselines = {f"-O{level}": build_baseline(program, level) for level in _BASELINE_LEVELS}
    record_name = f"faster-level-{engine.name}-{scale}-{compute_digest(*baselines.values())}"
    level_record = builds.BUILD_DIRECTORY / program.name / record_name
    if settings.reuse_baseline_level and level_record.exists():
        level = level_record.read_text()
        baselines = {level: baselines[level]}

    samples, errors = timing.time_builds(scripts | baselines, engine, scale, native_results[0], settings.repeat_count)
    failures += errors
    if baseline_samples := {level: samples.pop(level) for level in baselines if level in samples}:
        faster_level = min(baseline_samples, key=lambda level: statistics.median(baseline_samples[level]))
        samples[BASELINE] = baseline_samples[faster_level]
        if len(baseline_samples) == len(_BASELINE_LEVELS):
            level_record.write_text(faster_level)
    return samples | {NATIVE: [result.seconds for result in native_results]}
