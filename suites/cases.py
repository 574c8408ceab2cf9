"""One C program in one configuration, with its IR and its native result. Both are cached."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import attrs

from devkit import compilers, process
from devkit.cache import build_cached, compute_digest
from devkit.process import ProcessResult


class NoOracleError(Exception):
    """The program does not build, succeed or terminate natively, so it has no expected result."""


@attrs.frozen
class PreparedCase:
    inputs: list[Path]
    expected: ProcessResult


class Case(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def level(self) -> str: ...
    @property
    def target(self) -> str: ...
    def prepare(self) -> PreparedCase: ...


def build_ir_files(directory: Path, sources: Sequence[Path], triple: str, flags: Sequence[str]) -> list[Path]:
    """Compile `sources` for `triple` with `flags` into the cache entry `directory`, and return the `.ll` files."""

    def build(directory: Path) -> None:
        try:
            for index, source in enumerate(sources):
                compilers.compile_ir(source, directory / f"{index}.ll", triple, flags)
        except process.CommandError as error:
            (directory / "refused").write_text(str(error))

    if (build_cached(directory, compute_digest(*sources, triple, flags), build) / "refused").exists():
        raise NoOracleError("clang refuses it")
    return sorted(directory.glob("*.ll"))


def run_native(
    directory: Path, inputs: Sequence[Path], triple: str, flags: Sequence[str], timeout: float
) -> ProcessResult:
    """Compile `inputs` (C or IR) for `triple` with `flags`, link them with `cc` and run them with `timeout`.

    The result is cached in `directory`.
    """

    def build(directory: Path) -> None:
        objects = [directory / f"{index}.o" for index in range(len(inputs))]
        executable = directory / "main"
        try:
            for source, output in zip(inputs, objects, strict=True):
                process.run_checked([*compilers.get_clang_command(triple), "-c", *flags, source, "-o", output])
            process.run_checked(
                ["cc", "-m32" if triple == compilers.I386 else "-m64", *objects, "-lm", "-o", executable]
            )
            result = process.run([executable], cwd=directory, timeout=timeout)
            (directory / "outcome").write_text(json.dumps([result.status, result.stdout.decode("latin-1")]))
        except process.CommandError as error:
            (directory / "refused").write_text(str(error))
        for path in (*objects, executable):
            path.unlink(missing_ok=True)

    if (build_cached(directory, compute_digest(*inputs, triple, flags), build) / "refused").exists():
        raise NoOracleError("does not build natively")
    status, stdout = json.loads((directory / "outcome").read_text())
    if status:
        raise NoOracleError("too slow natively" if status == process.TIMED_OUT else "fails natively")
    return ProcessResult(status, stdout.encode("latin-1"))
