"""Write many operations as one LLVM program that prints their results, and compare those with the oracle's."""

import io
import random
from collections.abc import Callable, Sequence

import attrs

FLOAT_WIDTHS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "x86_fp80": 80, "fp128": 128}
_MANGLED = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64", "x86_fp80": "f80", "fp128": "f128"}

Expected = int | Callable[[int], bool]
"""A result's bits, or a predicate on them if several values are correct."""
Oracle = Callable[..., Expected | None]
"""Takes the operands' bits. None says that the operation is undefined for them."""


@attrs.define
class Case:
    """`code` computes `%r` from `%a`, `%b` and `%c`.

    In it `{A}`, `{B}` and `{R}` are the types of the first two operands and of the result, `{a}`, `{b}` and `{r}`
    are those as mangled in an intrinsic's name, and `{F}` is the type of a comparison.
    """

    code: str
    operands: Sequence[str]
    result: str
    lanes: int
    """0 for a scalar."""
    rows: list[list[tuple[tuple[int, ...], Expected]]]
    """For each run and each lane, the operands and the result."""


def get_bit_width(type: str) -> int:
    return FLOAT_WIDTHS.get(type) or int(type[1:])


def make_case(
    code: str,
    operands: Sequence[str],
    result: str,
    oracle: Oracle,
    draw_operands: Callable[[], Sequence[int]],
    lanes: int = 0,
) -> Case:
    """Return a `Case` of `code`, `operands`, `result` and `lanes`, sampled from `draw_operands` and `oracle`."""
    attempts = (tuple(draw_operands()) for _ in range(60 * max(1, lanes)))
    samples = [(values, expected) for values in attempts if (expected := oracle(*values)) is not None]
    size = max(1, lanes)
    rows = [samples[start : start + size] for start in range(0, len(samples) - size + 1, size)]
    return Case(code, operands, result, lanes, rows)


def generate_program(cases: Sequence[Case], triple: str) -> str:
    """Return the IR for `triple` that runs `cases`.

    Operands come from volatile loads, with random bits above their width, so that nothing can be folded.
    """
    size_type = "i32" if triple.startswith("wasm32") else "i64"
    noise = random.Random(0)
    parts, calls = [f'target triple = "{triple}"\ndeclare {size_type} @write(i32, ptr, {size_type})'], []
    for case_index, case in enumerate(cases):
        data = b"".join(
            (
                value | noise.getrandbits(8 * _get_storage_bytes(type) - get_bit_width(type)) << get_bit_width(type)
            ).to_bytes(_get_storage_bytes(type), "little")
            for row in case.rows
            for values, _ in row
            for value, type in zip(values, case.operands, strict=True)
        )
        if data:
            escaped = "\\" + data.hex("\\")
            parts.append(f'@in{case_index} = global [{len(data)} x i8] c"{escaped}", align 16')
            parts.append(
                f"define void @case{case_index}(ptr %in, ptr %out) noinline {{\n{_generate_body(case)}\nret void\n}}"
            )
            steps = f"i32 {len(data) // len(case.rows)}, i32 {max(1, case.lanes) * _get_storage_bytes(case.result)}"
            calls.append(f"call void @run(ptr @case{case_index}, ptr @in{case_index}, i32 {len(case.rows)}, {steps})")
    parts.append(_RUNNER.replace("SIZE", size_type))
    parts.append("define i32 @main() {\n" + "\n".join(calls) + "\nret i32 0\n}\n")
    return "\n".join(parts)


def compare_results(cases: Sequence[Case], output: bytes) -> list[str]:
    """Describe the first wrong result in `output` of each of `cases`."""
    stream, failures = io.BytesIO(output), {}
    for case_index, case in enumerate(cases):
        for values, expected in (sample for row in case.rows for sample in row):
            chunk = stream.read(_get_storage_bytes(case.result))
            actual = int.from_bytes(chunk, "little")
            is_correct = expected(actual) if callable(expected) else actual == expected
            if case_index not in failures and not (chunk and is_correct):
                expected_text = "another" if callable(expected) else hex(expected)
                failures[case_index] = (
                    f"{_format_code(case)!r} on {[*map(hex, values)]} gave {actual:#x}, not {expected_text}"
                )
    return list(failures.values())


def _get_storage_bytes(type: str) -> int:
    return -(-get_bit_width(type) // 64) * 8


def _format_type(case: Case, type: str) -> str:
    return f"<{case.lanes} x {type}>" if case.lanes else type


def _format_code(case: Case) -> str:
    names = {"F": _format_type(case, "i1")}
    for letter, type in (*zip("ab", case.operands, strict=False), ("r", case.result)):
        names[letter.upper()] = _format_type(case, type)
        names[letter] = f"v{case.lanes}" * bool(case.lanes) + _MANGLED.get(type, type)
    return case.code.format(**names)


def _generate_body(case: Case) -> str:
    lines: list[str] = []

    def emit(instruction: str) -> str:
        lines.append(f"%t{len(lines)} = {instruction}")
        return f"%t{len(lines) - 1}"

    def resize(op: str, value: str, old: int, new: int) -> str:
        return value if old == new else emit(f"{op} i{old} {value} to i{new}")

    offset, values = 0, ["poison"] * len(case.operands)
    for lane in range(max(1, case.lanes)):
        for index, type in enumerate(case.operands):
            stored = 8 * _get_storage_bytes(type)
            loaded = emit(f"load volatile i{stored}, ptr {emit(f'getelementptr i8, ptr %in, i32 {offset}')}, align 8")
            value = emit(
                f"bitcast i{get_bit_width(type)} {resize('trunc', loaded, stored, get_bit_width(type))} to {type}"
            )
            if case.lanes:
                value = emit(f"insertelement {_format_type(case, type)} {values[index]}, {type} {value}, i32 {lane}")
            values[index] = value
            offset += _get_storage_bytes(type)
    for letter, type, value in zip("abc", case.operands, values, strict=False):
        lines.append(f"%{letter} = bitcast {_format_type(case, type)} {value} to {_format_type(case, type)}")
    lines.append(_format_code(case))
    bits, stored = get_bit_width(case.result), 8 * _get_storage_bytes(case.result)
    for lane in range(max(1, case.lanes)):
        value = emit(f"extractelement {_format_type(case, case.result)} %r, i32 {lane}") if case.lanes else "%r"
        value = resize("zext", emit(f"bitcast {case.result} {value} to i{bits}"), bits, stored)
        address = emit(f"getelementptr i8, ptr %out, i32 {lane * stored // 8}")
        lines.append(f"store i{stored} {value}, ptr {address}, align 8")
    return "\n".join(lines)


_RUNNER = """
@results = global [65536 x i8] zeroinitializer, align 16
define void @run(ptr %case, ptr %in, i32 %rows, i32 %in_step, i32 %out_step) noinline {
entry:
  br label %loop
loop:
  %row = phi i32 [0, %entry], [%next, %loop]
  %in_offset = mul i32 %row, %in_step
  %out_offset = mul i32 %row, %out_step
  %operands = getelementptr i8, ptr %in, i32 %in_offset
  %result = getelementptr i8, ptr @results, i32 %out_offset
  call void %case(ptr %operands, ptr %result)
  %next = add i32 %row, 1
  %more = icmp ult i32 %next, %rows
  br i1 %more, label %loop, label %done
done:
  %bytes = mul i32 %rows, %out_step
  %wide = zext i32 %bytes to i128
  %size = trunc i128 %wide to SIZE
  call SIZE @write(i32 1, ptr @results, SIZE %size)
  ret void
}
"""
