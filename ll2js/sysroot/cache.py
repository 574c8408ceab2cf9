"""Compile a unit of the library into an indexed archive, cached by a hash of its inputs.

A unit's directory is published by an atomic rename. A file lock serializes builds of the same unit, and each build
first removes the files of an interrupted one. A unit whose files do not match its checksum is rebuilt.
"""

import hashlib
import json
import os
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
lazy import subprocess
lazy from concurrent.futures import ThreadPoolExecutor

import attrs
lazy from filelock import FileLock

from ll2js import files
from ll2js.errors import Error
from ll2js.sysroot import toolchain

Progress = Callable[[str, int, int], None]
SourceIterator = Iterator[tuple[Path, tuple[str, ...]]]

ARCHIVE_NAME = "members.a"
INDEX_NAME = "index.json"
CHECKSUM_NAME = "checksum"
MAGIC_SIZE, HEADER_SIZE, SIZE_FIELD = 8, 60, slice(48, 58)


@attrs.frozen
class Unit:
    """Library members that are built together."""

    title: str
    flags: tuple[str, ...]
    inputs: tuple[Path, ...]
    """The files and directories of this package that the members depend on. `ziglang` is identified by its version."""
    configuration: str
    """Any other data that determines the result of `generate_sources`. It is part of the cache key."""
    generate_sources: Callable[[Path], SourceIterator]
    """Yields each source with its extra flags, in order of precedence. It may write to the given build directory."""


@attrs.frozen
class Archive:
    path: Path
    index: dict[str, int]
    """The offset of the member that defines each symbol."""

    def read_member(self, symbol: str) -> bytes:
        """Return the bitcode of the member that defines `symbol`."""
        with self.path.open("rb") as file:
            file.seek(self.index[symbol])
            return file.read(int(file.read(HEADER_SIZE)[SIZE_FIELD]))


def load_unit(unit: Unit, progress: Progress | None) -> Archive:
    """Return the archive of `unit`, building it if it is not cached. `progress` is called after each source."""
    directory = toolchain.get_cache_directory() / "sysroot" / _compute_cache_key(unit)
    try:
        if not _is_intact(directory):
            _build_once(unit, directory, progress)
        return Archive(directory / ARCHIVE_NAME, json.loads((directory / INDEX_NAME).read_bytes()))
    except (OSError, ValueError) as error:
        raise Error(
            "toolchain",
            f"cannot use the cache of {unit.title} in {directory}: {error}",
            hint="delete that directory, or set LL2JS_CACHE to a writable one",
        ) from None


def _compute_checksum(directory: Path) -> bytes:
    return b"%08x %08x" % tuple(zlib.crc32((directory / name).read_bytes()) for name in (ARCHIVE_NAME, INDEX_NAME))


def _is_intact(directory: Path) -> bool:
    try:
        return (directory / CHECKSUM_NAME).read_bytes() == _compute_checksum(directory)
    except OSError:
        return False


def _compute_cache_key(unit: Unit) -> str:
    zig, package = toolchain.get_zig_directory(), Path(__file__).parent
    flags = [flag.replace(str(zig), "zig").replace(str(package), "sysroot") for flag in unit.flags]
    digest = hashlib.sha256(repr((flags, unit.configuration, toolchain.get_zig_executable().stat().st_size)).encode())
    for root in unit.inputs:
        for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
            if path.is_file():
                digest.update(path.relative_to(package, walk_up=True).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:24]


def _build_once(unit: Unit, directory: Path, progress: Progress | None) -> None:
    directory.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(directory.with_suffix(".lock")):
        if _is_intact(directory):
            return
        build_directory = directory.with_suffix(".partial")
        for stale_directory in (build_directory, directory):
            files.remove_tree(stale_directory)
        result = build_directory / "result"
        result.mkdir(parents=True, exist_ok=True)
        try:
            members = _compile_members(unit, build_directory, progress)
            _run_tool(
                [*toolchain.get_tool_command("ar"), "--format=gnu", "qcsD", f"result/{ARCHIVE_NAME}", *members],
                build_directory,
                unit,
            )
            index = _read_symbol_table((result / ARCHIVE_NAME).read_bytes())
            (result / INDEX_NAME).write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")
            (result / CHECKSUM_NAME).write_bytes(_compute_checksum(result))
            result.rename(directory)
        finally:
            files.remove_tree(build_directory)


def _compile_members(unit: Unit, build_directory: Path, progress: Progress | None) -> list[str]:
    clang = [*toolchain.get_tool_command("clang"), "-c", "-emit-llvm", *unit.flags]
    commands = {
        f"{number}.bc": [*clang, *flags, *toolchain.SCALAR_FLAGS, str(source), "-o", f"{number}.bc"]
        for number, (source, flags) in enumerate(unit.generate_sources(build_directory))
    }
    pool = ThreadPoolExecutor(os.process_cpu_count())
    try:
        for completed_count, _ in enumerate(
            pool.map(lambda command: _run_tool(command, build_directory, unit), commands.values()), 1
        ):
            if progress:
                progress(f"building {unit.title} (once)", completed_count, len(commands))
    finally:
        pool.shutdown(cancel_futures=True)
    return list(commands)


def _run_tool(command: list[str], build_directory: Path, unit: Unit) -> None:
    # CPATH and the *_INCLUDE_PATH variables would put the user's headers into a library that every project shares.
    environment = {name: value for name, value in os.environ.items() if not name.endswith(("CPATH", "INCLUDE_PATH"))}
    process = subprocess.run(
        command, cwd=build_directory, env=environment, capture_output=True, errors="replace", check=False
    )
    if process.returncode:
        raise Error("toolchain", f"cannot build {unit.title}:\n{process.stderr.strip()}")


def _read_symbol_table(archive: bytes) -> dict[str, int]:
    """Return the offset of the first member that defines each symbol of the GNU archive `archive`."""
    table = MAGIC_SIZE + HEADER_SIZE
    (count,) = struct.unpack_from(">I", archive, table)
    offsets = struct.unpack_from(f">{count}I", archive, table + 4)
    names = archive[table + 4 + 4 * count :].split(b"\0", count)[:count]
    return {name.decode(): offset for name, offset in reversed(list(zip(names, offsets, strict=True)))}
