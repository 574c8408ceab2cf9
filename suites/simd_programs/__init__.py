"""Run libraries that use SIMD intrinsics or test the CPU, from Debian's sources, and compare with native execution.

    python -m suites simd_programs [PROGRAM...]

The C libraries are compiled unpatched to x86-64 or AArch64 IR, or with `-msse2` to wasm32. The Rust crates are built
by the manual's Cargo recipe.
"""

import argparse
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import ll2js
from devkit import compilers, debian, process
from devkit.cache import CACHE, build_cached, compute_digest
from devkit.compilers import AARCH64, WASM32, X86_64

_DIRECTORY = Path(__file__).parent
_CACHE = CACHE / "suites/simd_programs"
_CRATES = "block-buffer cfg-if cpufeatures crc32fast crypto-common digest generic-array libc memchr sha2 typenum"
_MANIFEST = """
[package]
name = "app"
version = "1.0.0"
edition = "2021"

[[bin]]
name = "app"
path = "main.rs"

[dependencies]
crc32fast = "1"
memchr = "2"
sha2 = "0.10"

[profile.release]
lto = "fat"
panic = "abort"
"""

type Build = Callable[[], tuple[Path, list[Path]]]
"""Returns the native executable and the IR files."""


class Library(NamedTuple):
    package: str
    driver: str
    patterns: tuple[str, ...] = ()
    include_directory: str = "."
    assembly_patterns: tuple[str, ...] = ()
    """The files that only the native build has."""


_ZSTD = Library("libzstd", "zstd.c", ("lib/common/*.c", "lib/*compress/*.c"), "lib", ("lib/decompress/*.S",))
_WEBP = Library(
    "libwebp", "webp.c", tuple(f"{name}/*.c" for name in "src/dec src/dsp src/enc src/utils sharpyuv".split())
)
_XXHASH = Library("xxhash", "xxhash.c")


def _build_library(library: Library, triple: str, *target_flags: str) -> tuple[Path, list[Path]]:
    tree, driver = debian.fetch_source(library.package), _DIRECTORY / library.driver
    sources = [driver, *(path for pattern in library.patterns for path in sorted(tree.glob(pattern)))]
    assembly = [path for pattern in library.assembly_patterns for path in tree.glob(pattern)]
    flags = ["-w", f"-I{tree / library.include_directory}"]

    def build_native(directory: Path) -> None:
        process.run_checked(["cc", "-O0", *flags, *sources, *assembly, "-lm", "-o", directory / "main"])

    def build_ir(directory: Path) -> None:
        for index, source in enumerate(sources):
            compilers.compile_ir(source, directory / f"{index}.ll", triple, ["-O2", *flags, *target_flags])

    key = compute_digest(library, driver, _DIRECTORY / "sample.h")
    native_directory = build_cached(_CACHE / library.package, key, build_native)
    ir_directory = build_cached(_CACHE / f"{library.package}-{compute_digest(triple, target_flags)}", key, build_ir)
    return native_directory / "main", sorted(ir_directory.glob("*.ll"))


def _build_crates() -> tuple[Path, list[Path]]:
    def run_cargo(directory: Path) -> None:
        for name in (*_CRATES.split(), "version-check"):
            shutil.copytree(debian.fetch_source(f"rust-{name}"), directory / "vendor" / name)
            (directory / "vendor" / name / ".cargo-checksum.json").write_text('{"files": {}}', encoding="utf-8")
        (directory / "Cargo.toml").write_text(_MANIFEST, encoding="utf-8")
        shutil.copy(_DIRECTORY / "main.rs", directory)
        settings = ['source.crates-io.replace-with="debian"', 'source.debian.directory="vendor"']
        flags = ["--offline", "--release", "--bin=app", *(f"--config={setting}" for setting in settings)]
        process.run_checked(["cargo", "rustc", *flags, "--", "--emit=llvm-ir=app.ll"], cwd=directory)

    directory = build_cached(_CACHE / "rust", compute_digest(_MANIFEST, _DIRECTORY / "main.rs"), run_cargo)
    return directory / "target/release/app", [directory / "app.ll"]


PROGRAMS: dict[str, Build] = {
    "zstd-x86-64": partial(_build_library, _ZSTD, X86_64),
    "webp-x86-64": partial(_build_library, _WEBP, X86_64, "-msse4.1"),
    "webp-aarch64": partial(_build_library, _WEBP, AARCH64),
    "xxhash-x86-64": partial(_build_library, _XXHASH, X86_64, "-mavx2"),
    "xxhash-aarch64": partial(_build_library, _XXHASH, AARCH64),
    "xxhash-wasm32": partial(_build_library, _XXHASH, WASM32, "-msse2"),
    "rust": _build_crates,
}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m suites simd_programs", description=__doc__)
    parser.add_argument("programs", nargs="*", choices=PROGRAMS, metavar="PROGRAM", help=", ".join(PROGRAMS))
    failed = False
    for name in parser.parse_args(argv).programs or PROGRAMS:
        try:
            native, ir_files = PROGRAMS[name]()
            script = _CACHE / f"{name}.js"
            script.write_text(ll2js.translate(list(map(str, ir_files)), target="js").js, encoding="utf-8")
            expected, actual = process.run_checked([native]), process.run_checked(["node", script])
            if actual != expected:
                raise process.CommandError(f"expected:\n{expected.text}actual:\n{actual.text}")
            print(f"{name}: prints what it does natively", flush=True)
        except (process.CommandError, ll2js.Error) as error:
            failed = True
            print(f"{name}: FAILED: {error}", flush=True)
    return int(failed)
