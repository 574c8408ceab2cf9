"""Time threads and SIMD intrinsics at two sizes, against the native program."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.timing import WrongResultError
from devkit import compilers, process
from devkit.engines import Engine

SOURCE_DIRECTORY = Path(__file__).parent
SIZE_RATIO = 10
_KERNELS = ("differences", "dot_product", "search", "lookup", "floats")
WORKLOADS = {
    "threads": {
        "create_and_join": 1000,
        **dict.fromkeys(("semaphore_switch", "spinning_switch", "deep_switch", "pipe"), 2000),
        "mutex": 20_000,
        **dict.fromkeys(
            ("many_at_barrier", "many_at_condition", "many_at_stream", "many_at_rwlock", "many_sleeping"), 400
        ),
    },
    "simd": {f"{kind}_{kernel}": 100 for kernel in _KERNELS for kind in ("scalar", "simd")},
}
"""For each source file, the small count of each of its workloads."""


def _run_workload(command: process.Command) -> tuple[str, float]:
    checksum, seconds = process.run_checked(command).text.split()
    return checksum, float(seconds)


def report_workloads(name: str, engines: Sequence[Engine], directory: Path) -> Iterator[str]:
    """Build the source `name` in `directory`, and yield the lines of a table of its times in `engines`."""
    source, script, native = SOURCE_DIRECTORY / f"{name}.c", directory / f"{name}.js", directory / name
    flags = ["-O2", "-w", "-msse4.2", str(source)]
    process.run_checked(["gcc", *flags, "-o", native])
    process.run_checked([compilers.SCRIPTS / "ll2js-cc", *flags, "--target", "js", "-o", script])
    yield f"| {name}: µs for each operation, small and large | native | {' | '.join(e.name for e in engines)} |"
    yield "|---|--:|" + "--:|" * len(engines)
    for workload, small_count in WORKLOADS[name].items():
        columns: list[list[str]] = [[] for _ in range(1 + len(engines))]
        for count in (small_count, small_count * SIZE_RATIO):
            arguments = [workload, str(count)]
            commands = [[str(native), *arguments], *(engine.get_command(script, arguments) for engine in engines)]
            results = list(map(_run_workload, commands))
            if len({checksum for checksum, _ in results}) > 1:
                raise WrongResultError(f"{workload} {count} gave the checksums and times {results}")
            for column, (_, seconds) in zip(columns, results, strict=True):
                column.append(f"{seconds / count * 1e6:.2f}")
        yield f"| {workload} | {' | '.join(map(', '.join, columns))} |"
