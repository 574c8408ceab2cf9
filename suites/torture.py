"""GCC's `gcc.c-torture/execute`: each test that passes natively under the same clang has to pass here."""

import re
import tomllib
from pathlib import Path

import attrs

from devkit import compilers, debian
from devkit.cache import CACHE, build_cached
from devkit.process import run_checked
from suites import cases, conformance

OUTPUT_DIRECTORY = CACHE / "suites" / "torture"
EXCLUSIONS = Path(__file__).with_name("torture_exclusions.toml")
TRIPLES = {"x86-64": compilers.X86_64, "wasm32": compilers.WASM32}

_LEGACY_C_FLAGS = ("-w", "-std=gnu17", "-fcommon", "-Wno-everything", "-DSIGNAL_SUPPRESS")
_DEJAGNU_OPTIONS = re.compile(r'dg-(?:additional-)?options\s+\{?\s*"([^"]*)"')
_SEMANTIC_FLAGS = re.compile(r"-fgnu89-inline|-fwrapv|-fno-strict-\w+|-fno-inline|-fno-builtin\S*|-std=\S+")


@attrs.frozen
class Test:
    sources: tuple[Path, ...]
    test: str
    triple: str
    level: str
    target: str = "asmjs"

    @property
    def name(self) -> str:
        return f"{self.test}:{self.triple}:O{self.level}"

    def prepare(self) -> cases.PreparedCase:
        """The tests check themselves, so the native x86-64 build is the oracle for both triples."""
        requested_flags = " ".join(_DEJAGNU_OPTIONS.findall(self.sources[0].read_text(encoding="latin-1")))
        flags = [f"-O{self.level}", *_LEGACY_C_FLAGS, *_SEMANTIC_FLAGS.findall(requested_flags)]
        directory = OUTPUT_DIRECTORY / f"O{self.level}" / self.test
        host_ir = cases.build_ir_files(directory / "x86-64", self.sources, compilers.X86_64, flags)
        native_flags = [f"-O{self.level}", "-w", "-Xclang", "-disable-llvm-passes"]
        expected = cases.run_native(directory / "native", host_ir, compilers.X86_64, native_flags, 20)
        return cases.PreparedCase(
            cases.build_ir_files(directory / self.triple, self.sources, TRIPLES[self.triple], flags), expected
        )


def _extract_tests(directory: Path) -> None:
    (archive,) = debian.fetch_source("gcc-12").glob("gcc-*.tar.xz")
    run_checked(
        ["tar", "-xf", archive, "--strip-components=5", "--wildcards", "*/gcc.c-torture/execute"], cwd=directory
    )


def _find_programs() -> dict[str, tuple[Path, ...]]:
    root = build_cached(OUTPUT_DIRECTORY / "source", "gcc-12", _extract_tests)
    programs: list[tuple[Path, ...]] = [(path,) for path in (*root.glob("*.c"), *root.glob("ieee/*.c"))]
    for library in root.glob("builtins/*-lib.c"):
        programs.append(
            (library.with_name(library.name.replace("-lib.c", ".c")), library, root / "builtins/lib/main.c")
        )
    return {str(sources[0].relative_to(root).with_suffix("")): sources for sources in sorted(programs)}


def main(argv: list[str]) -> int:
    settings = conformance.create_argument_parser(__doc__).parse_args(argv)
    tests = [
        Test(sources, test, triple, level)
        for test, sources in _find_programs().items()
        for triple in TRIPLES
        for level in "02"
    ]
    exclusions = {
        pattern if ":" in pattern else f"{pattern}:*": group["reason"]
        for group in tomllib.loads(EXCLUSIONS.read_text(encoding="utf-8")).get("exclude", [])
        for pattern in group["tests"]
    }
    return conformance.run(OUTPUT_DIRECTORY, tests, exclusions, settings)
