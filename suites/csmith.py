"""Random programs from csmith, across triples, levels and targets, have to print their native checksum."""

import functools
import random
import shutil
from pathlib import Path

import attrs

from devkit import compilers
from devkit.cache import CACHE, build_cached, compute_digest
from devkit.process import run_checked
from suites import cases, conformance

OUTPUT_DIRECTORY = CACHE / "suites" / "csmith"

_CSMITH_FLAGS = ("--max-funcs", "4", "--max-block-depth", "4", "--max-array-dim", "2", "--max-array-len-per-dim", "6")
_THREAD_DRIVER = Path(__file__).parent / "threads" / "switch_in_every_block.c"
_TRACING_FLAGS = "-Dmain=run_program -Xclang -fsanitize-coverage-type=3 -Xclang -fsanitize-coverage-trace-pc".split()
_MIN_SOURCE_BYTES = 4000
_NATIVE_TIMEOUT_SECONDS = 0.5
_TRIPLES = {
    # Each triple's oracle has the same width of `long`. The last number is its weight in the random choice.
    "x86-64": (compilers.X86_64, compilers.X86_64, 7),
    "wasm32": (compilers.WASM32, compilers.I386, 6),
    "i386": (compilers.I386, compilers.I386, 2),
    "aarch64": (compilers.AARCH64, compilers.X86_64, 3),
    "apple": (compilers.APPLE, compilers.X86_64, 1),
    "wasi": (compilers.WASI, compilers.I386, 1),
}


@attrs.frozen
class Program:
    seed: int
    triple: str
    clang_level: str
    level: str
    target: str
    switches_threads: bool

    @property
    def name(self) -> str:
        return f"{self.seed}:{self.triple}:clang-O{self.clang_level}:O{self.level}:{self.target}"

    def prepare(self) -> cases.PreparedCase:
        def generate(directory: Path) -> None:
            run_checked(
                ["csmith", "--seed", str(self.seed), *_CSMITH_FLAGS, "--no-argc", "-o", "main.c"], cwd=directory
            )

        directory = OUTPUT_DIRECTORY / str(self.seed)
        sources = [build_cached(directory / "source", compute_digest(_CSMITH_FLAGS), generate) / "main.c"]
        if sources[0].stat().st_size < _MIN_SOURCE_BYTES:
            raise cases.NoOracleError("too small to test anything")
        triple, oracle, _ = _TRIPLES[self.triple]
        flags = ["-w", f"-I{_find_include_directory()}"]
        expected = cases.run_native(directory / "native", sources, oracle, flags, _NATIVE_TIMEOUT_SECONDS)
        flags.append(f"-O{self.clang_level}")
        if not self.switches_threads:
            return cases.PreparedCase(cases.build_ir_files(directory / "ir", sources, triple, flags), expected)
        program = cases.build_ir_files(directory / "traced", sources, triple, [*flags, *_TRACING_FLAGS])
        driver = cases.build_ir_files(OUTPUT_DIRECTORY / f"driver-{self.triple}", [_THREAD_DRIVER], triple, ["-O2"])
        return cases.PreparedCase([*program, *driver], expected)


@functools.cache
def _find_include_directory() -> Path:
    return next(Path(shutil.which("csmith") or "").parent.parent.glob("include/csmith*"))


def _choose_program(seed: int, switches_threads: bool) -> Program:
    rng = random.Random(seed)
    (triple,) = rng.choices(list(_TRIPLES), [weight for _, _, weight in _TRIPLES.values()])
    levels, target = (rng.choice("00123s"), rng.choice("0122s")), rng.choice(["asmjs"] * 3 + ["js"])
    return Program(seed, triple, *levels, "js" if switches_threads and seed % 2 else target, switches_threads)


def main(argv: list[str]) -> int:
    parser = conformance.create_argument_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=2700, help="some give no usable program (default: %(default)s)")
    parser.add_argument("--threads", action="store_true", help="run each in a thread that switches throughout")
    settings = parser.parse_args(argv)
    if shutil.which("csmith") is None:
        parser.error("csmith is not installed; Debian has it in csmith and libcsmith-dev")
    return conformance.run(
        OUTPUT_DIRECTORY,
        [_choose_program(seed, settings.threads) for seed in range(1, settings.seeds + 1)],
        {},
        settings,
    )
