"""Check SIMD intrinsics against native execution, on seeded random operands.

    python -m suites simd [PLATFORM...] [--match REGEX] [--all] [--rounds N] [--seed N]

The intrinsics are read from clang's headers. x86's run on this machine, which needs AVX2; AArch64's in Debian's
qemu-user; and WebAssembly's in Node. Every bit must match, except for the payload of a NaN that arithmetic produces,
and x86's reciprocal estimates, whose error the architecture only bounds.
"""

import argparse
import itertools
import math
import random
import re
import struct
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

import ll2js
from devkit import compilers, process
from devkit.cache import CACHE, build_cached, compute_digest
from suites.simd.declarations import IMMEDIATE, Intrinsic, read_intrinsics
from suites.simd.operands import FLOAT_FORMATS, KINDS, OPERAND_BYTES, generate_operands
from suites.simd.platforms import PLATFORMS, Platform

_OPERAND_COUNT = 5
_BATCH_SIZE = 250
_TEMPLATE = jinja2.Template((Path(__file__).parent / "program.c.jinja").read_text(encoding="utf-8"))
_EXCLUDED = re.compile(r"undefined|cast\w+128_\w+256|^__(?!crc32)")
"""Indeterminate results, and internal or system functions."""
_UNSUPPORTED = re.compile(
    r"_mm_(monitor|mwait)$|bf16|^v(bf|sha|sm[34]|eor3|bcax|rax1|xar|cadd|cmla|fml[as]l|rnd(32|64)|ldap1|stl1)"
)
"""The intrinsics of these headers that ll2js refuses."""
_MOVES_FLOATS = re.compile(
    r"cmp|blend|and|_x?or|shuf|mov|load|gather|perm|insert|unpack|_set|vld|_mm.*_m(in|ax)|_pm(in|ax)"
)
_FLOAT_TYPES = {"f16": r"float16", "f32": r"float(32.*)?$|__m(128|256)$", "f64": r"double|float64|__m(128|256)d$"}
_DIAGNOSTIC = re.compile(r"(?m)^\S*probes\.c:(\d+):\d+: error: (?:.*valid range \[(-?\d+), (\d+)\])?")
_TARGET_INTRINSIC = re.compile(r"@llvm\.(?:x86|aarch64|wasm)\.[\w.]+")


class Call(NamedTuple):
    intrinsic: Intrinsic
    immediate: int
    """The value of each immediate operand."""

    def get_kind(self, type: str, is_result: bool = False) -> str:
        """Return the kind of the lanes of an operand of `type`, or of the result if `is_result`."""
        name = self.intrinsic.name
        if type == "v128_t":
            shapes = re.findall(r"[fiu]\d+(?=x)", name) or ["integer"]
            is_comparison = is_result and re.search(r"_(eq|ne|[lg][te])$", name)
            shape = shapes[0 if is_result else -1]
            return shape if shape in KINDS and not is_comparison else "integer"
        if is_result and name.endswith("cvtps_ph"):
            return "f16"
        return next((kind for kind, pattern in _FLOAT_TYPES.items() if re.match(pattern, type)), "integer")

    def format_statement(self) -> str:
        """Return the C statement that makes this call."""
        name, result_type, operand_types = self.intrinsic
        arguments = []
        for index, type in enumerate(operand_types):
            argument = f"*(const {type} *)&in->{self.get_kind(type)}[{index % _OPERAND_COUNT}]"
            if "gather" in name and index and "*" in operand_types[index - 1]:
                argument += " & 0x300000003" if "i32gather" in name else " & 3"
            arguments.append("(void *)&out->memory" if "*" in type else argument)
            if type == IMMEDIATE:
                arguments[-1] = str(1 << self.immediate % 4 if "gather" in name else self.immediate)
        call = f"{name}({', '.join(arguments)});"
        return call if result_type == "void" else f"__auto_type r = {call} *(__typeof__(r) *)&out->result = r;"

    def is_equivalent(self, expected: bytes, actual: bytes) -> bool:
        """Return whether the outputs `expected` and `actual` differ only as the architecture allows."""
        kind, name = self.get_kind(self.intrinsic.result_type, is_result=True), self.intrinsic.name
        if expected == actual or kind == "integer" or _MOVES_FLOATS.search(name):
            return expected == actual
        tolerance = 1.5 * 2**-12 if re.search("_rcp_|_rsqrt_", name) else 0
        lanes = (struct.iter_unpack("<" + FLOAT_FORMATS[kind], output) for output in (expected, actual))
        return all(
            repr(left) == repr(right) or (tolerance and math.isclose(left, right, rel_tol=tolerance, abs_tol=2**-125))
            for (left,), (right,) in zip(*lanes, strict=True)
        )


def _render_program(platform: Platform, calls: Sequence[Call], inputs: bytes = b"") -> str:
    text: str = _TEMPLATE.render(
        includes=platform.includes,
        statements=[call.format_statement() for call in calls],
        inputs="".join(f"\\{byte:o}" for byte in inputs),
        kinds=KINDS,
        operand_bytes=OPERAND_BYTES,
        operand_count=_OPERAND_COUNT,
    )
    return text


def _compile_probes(platform: Platform, calls: Sequence[Call]) -> tuple[str, dict[int, range]]:
    """Return the IR of `calls`, and for the index of each that clang refuses, the valid range of its immediate."""
    text, triple = _render_program(platform, calls), platform.native_triple or platform.triple
    flags = [*platform.flags, "-w", "-ferror-limit=0", "-fno-caret-diagnostics", "-S", "-emit-llvm", "-o", "-"]

    def compile_text(directory: Path) -> None:
        (directory / "probes.c").write_text(text, encoding="utf-8")
        command = [*compilers.get_clang_command(triple), *flags, "probes.c"]
        result = process.run(command, cwd=directory, timeout=None)
        (directory / "probes.ll").write_bytes(result.stdout)
        (directory / "errors").write_bytes(result.stderr)
        if result.status and not _DIAGNOSTIC.search(result.stderr_text):
            raise process.CommandError(result.stderr_text[:4000])

    key = compute_digest(text, triple, flags)
    directory = build_cached(CACHE / "suites/simd" / key, key, compile_text)
    first_line = text.partition("void check_0(")[0].count("\n") + 1
    diagnostics = _DIAGNOSTIC.findall((directory / "errors").read_text(encoding="utf-8"))
    ranges = {
        int(line) - first_line: range(int(low or 0), int(high or -1) + 1) for line, low, high in diagnostics[::-1]
    }
    return (directory / "probes.ll").read_text(encoding="utf-8"), ranges


def select_calls(platform: Platform, pattern: str, generator: random.Random, checks_all: bool = False) -> list[Call]:
    """Return calls of the intrinsics of `platform` whose names match `pattern`, with immediates from `generator`.

    Unless `checks_all`, those that add no target intrinsic are left out where `platform` says so.
    """
    intrinsics = [
        intrinsic
        for intrinsic in read_intrinsics(platform.headers)
        if re.search(pattern, intrinsic.name)
        and not (_EXCLUDED.search(intrinsic.name) or _UNSUPPORTED.search(intrinsic.name))
    ]
    # clang's diagnostic for an immediate that is too large tells the valid range. Some errors hide others.
    ranges = {intrinsic: range(256) for intrinsic in intrinsics if IMMEDIATE in intrinsic.operand_types}
    calls = [Call(intrinsic, 383) for intrinsic in ranges]
    while refused := _compile_probes(platform, calls)[1]:
        ranges |= {calls[index].intrinsic: values for index, values in refused.items()}
        calls = [call for index, call in enumerate(calls) if index not in refused]
    calls = [Call(intrinsic, values[0]) for intrinsic in intrinsics if (values := ranges.get(intrinsic, range(1)))]
    while (probes := _compile_probes(platform, calls))[1]:
        calls = [call for index, call in enumerate(calls) if index not in probes[1]]
    if not (checks_all or platform.checks_generic_ir):
        bodies = dict(re.findall(r"(?s)\ndefine [^\n]*@check_(\d+)\((.*?)\n\}", probes[0]))
        first_users = {
            name: int(index) for index, body in reversed(bodies.items()) for name in _TARGET_INTRINSIC.findall(body)
        }
        calls = [calls[index] for index in sorted(set(first_users.values()))]
    selected = []
    for intrinsic, _ in calls:
        values = ranges.get(intrinsic, range(1))
        # Half come from the start of the range, where a shift's distance does not clear the lane.
        samples = [
            generator.choice(values[: 16 if index % 2 else None]) for index in range(platform.immediate_count - 2)
        ]
        selected += [Call(intrinsic, value) for value in sorted({values[0], values[-1], *samples})]
    return selected


def find_differences(
    platform: Platform,
    calls: Sequence[Call],
    seed: int,
    round_count: int,
    flags: Sequence[str] = ("-O2",),
    **options: Any,
) -> Iterator[str]:
    """Describe each of `calls` whose result on `platform` is not native for one of `round_count` inputs from `seed`.

    `flags` are for clang, and `options` for `ll2js.translate`.
    """
    generator = random.Random(seed)
    rounds = [{kind: generate_operands(generator, kind, _OPERAND_COUNT) for kind in KINDS} for _ in range(round_count)]
    text = _render_program(platform, calls, b"".join(b"".join(lanes) for row in rounds for lanes in row.values()))
    common_flags = [*platform.flags, "-w", "-fno-strict-aliasing", "-ffp-contract=off"]

    def run_oracle(directory: Path) -> None:
        (directory / "main.c").write_text(text, encoding="utf-8")
        (directory / "expected").write_bytes(platform.run_natively(directory / "main.c", common_flags))

    key = compute_digest(text, platform.triple, common_flags)
    oracle_directory = build_cached(CACHE / "suites/simd" / key, key, run_oracle)
    with tempfile.TemporaryDirectory() as directory:
        ir, script = Path(directory, "main.ll"), Path(directory, "main.js")
        compilers.compile_ir(oracle_directory / "main.c", ir, platform.triple, [*common_flags, *flags])
        script.write_text(ll2js.translate([str(ir)], **options).js, encoding="utf-8")
        actual_output = process.run_checked(["node", script]).stdout
    expected_output, size = (oracle_directory / "expected").read_bytes(), 2 * OPERAND_BYTES
    assert len(actual_output) == len(expected_output) == len(calls) * round_count * size
    for index, call in enumerate(calls):
        for start, operands in zip(itertools.count(index * round_count * size, size), rounds):
            expected, actual = expected_output[start : start + size], actual_output[start : start + size]
            if not call.is_equivalent(expected, actual):
                types = call.intrinsic.operand_types
                rows = [(type, operands[call.get_kind(type)][i % _OPERAND_COUNT]) for i, type in enumerate(types)]
                offset = OPERAND_BYTES * (expected[:OPERAND_BYTES] == actual[:OPERAND_BYTES])
                rows += [("expected", expected[offset:]), ("actual", actual[offset:])]
                lines = (f"\n  {label:>12} {data[:32].hex(' ', 4)}" for label, data in rows if label != IMMEDIATE)
                yield f"{call.intrinsic.name}, immediate {call.immediate}:{''.join(lines)}"
                break


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m suites simd", description=__doc__)
    parser.add_argument("platforms", nargs="*", choices=PLATFORMS, metavar="PLATFORM", help=", ".join(PLATFORMS))
    parser.add_argument("--match", default="", metavar="REGEX", help="only the intrinsics whose names match")
    parser.add_argument("--all", action="store_true", help="also the intrinsics that repeat others, or are generic IR")
    parser.add_argument("--rounds", type=int, default=200, help="the number of inputs for each call")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--target", choices=("asmjs", "js"), default="js")
    parser.add_argument("-O", dest="level", choices="012", default="2", help="clang's level")
    args = parser.parse_args(argv)
    failure_count = 0
    for name in args.platforms or PLATFORMS:
        calls = select_calls(PLATFORMS[name], args.match, random.Random(args.seed), args.all)
        differences = []
        for batch in itertools.batched(calls, _BATCH_SIZE, strict=False):
            flags = [f"-O{args.level}"]
            for difference in find_differences(
                PLATFORMS[name], batch, args.seed, args.rounds, flags, target=args.target
            ):
                print(difference, flush=True)
                differences.append(difference)
        intrinsic_count = len({call.intrinsic for call in calls})
        print(f"{name}: {len(differences)} of {len(calls)} calls differ, of {intrinsic_count} intrinsics", flush=True)
        failure_count += len(differences)
    return int(failure_count > 0)
