"""Evaluate x86 assembly that identifies the CPU, as a baseline CPU would run it.

Programs wrap `cpuid` and `xgetbv` in moves that preserve `rbx`, and on i386 they first toggle a bit of EFLAGS to see
whether `cpuid` exists. A small symbolic interpreter covers these idioms, in AT&T's and in Intel's syntax.
"""

import operator
import re
from typing import NamedTuple

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32
from ll2js.ir.values import Const, InlineAsm, Inst, Value, const


class Argument(NamedTuple):
    """The input with the constraint at `index`."""

    index_in_constraints: int


class CpuidResult(NamedTuple):
    """The result at `register_index`, from `eax` to `edx`, of `cpuid` for `leaf`."""

    register_index: int
    leaf: Term


type Term = int | Argument | CpuidResult | None
"""The content of a register. None is indeterminate."""

ENABLED_STATE_COMPONENTS = 0b11
"""XCR0: the x87's and SSE's registers."""

_VENDOR = b"ll2jsGeneric"
_I686_FEATURES = 1 | 1 << 8 | 1 << 15  # FPU, CX8 and CMOV.
_X86_64_FEATURES = _I686_FEATURES | 0b1111 << 23  # MMX, FXSR, SSE and SSE2.
_LONG_MODE_FEATURES = 1 << 11 | 1 << 29
_INITIAL_FLAGS = 0x202
_RESULT_REGISTERS = ("ax", "bx", "cx", "dx")
_CONSTRAINT_REGISTERS = {"A": "ax", "S": "si", "D": "di"} | {name[0]: name for name in _RESULT_REGISTERS}
_ENCODINGS = {(0x0F, 0xA2): "cpuid", (0x0F, 0x01, 0xD0): "xgetbv"}
_ARITHMETIC = {"xor": operator.xor, "and": operator.and_, "or": operator.or_, "sub": operator.sub}
_MNEMONIC = re.compile(r"(cpuid|xgetbv|mov|xchg|pushf|popf|push|pop|xor|and|or|sub|cmp|je|jz|jne|jnz)[ldq]?")
_STATEMENT = re.compile(r"\s*(?:(\w+):)?\s*(\S*)\s*(.*?)\s*")
_OPERAND = re.compile(r"\$\{?(\d+)(?::\w\})?|%?[er]([abcd]x|[sd]i|bp)|(?:\$\$)?(0x[\da-f]+|0|[1-9]\d*)")
_NAMED_REGISTER = re.compile(r"\{[er]?(\w+)\}")


class _UnsupportedAssemblyError(Exception):
    pass


def evaluate_assembly(call: Inst) -> dict[int, Term] | None:
    """The final value of each operand of `call`, by the index of its constraint, or None if it is not a CPU test."""
    code, *args = call.args
    assert isinstance(code, InlineAsm)
    try:
        statements = _parse_statements(code)
        if not any(mnemonic in ("cpuid", "xgetbv", "popf") for _, mnemonic, _ in statements):
            return None
        return _Interpreter(code.constraints.split(","), args).run_statements(statements)
    except _UnsupportedAssemblyError, ValueError, LookupError:
        return None


def _parse_statements(code: InlineAsm) -> list[tuple[str, str, list[str]]]:
    """The label, mnemonic and operands of each statement, with the destination first."""
    is_intel = "inteldialect" in code.flags
    text = re.sub(r"\$\((.*?)(?:\$\|(.*?))?\$\)", lambda match: match[1 + is_intel] or "", code.text.lower())
    statements = []
    for line in re.split(r"[\n;]", re.sub(r"#.*|/\*.*?\*/", "", text)):
        match = _STATEMENT.fullmatch(line)
        assert match
        label, mnemonic, operands = match[1], match[2], re.findall(r"[^\s,]+", match[3])
        if mnemonic == ".byte":
            mnemonic, operands = _ENCODINGS[tuple(int(byte, 0) for byte in operands)], []
        base = _MNEMONIC.fullmatch(mnemonic)
        if mnemonic and not base:
            raise _UnsupportedAssemblyError
        statements.append((label, base[1] if base else "", operands if is_intel else operands[::-1]))
    return statements


class _Interpreter:
    def __init__(self, constraints: list[str], args: list[Value]) -> None:
        self.constraints = constraints
        self.locations: list[str] = []
        """The register of each operand. One that the compiler would choose is named after the operand."""
        self.registers: dict[str, Term] = {"flags": _INITIAL_FLAGS}
        self.stack: list[Term] = []
        self.is_zero: bool | None = None
        for index, constraint in enumerate(constraints):
            named = _NAMED_REGISTER.search(constraint)
            if constraint.startswith(("*", "!", "=@")):
                raise _UnsupportedAssemblyError
            if constraint.isdigit():
                self.locations.append(self.locations[int(constraint)])
            else:
                unnamed = _CONSTRAINT_REGISTERS.get(constraint.lstrip("=&"), f"operand {index}")
                self.locations.append(named[1] if named else unnamed)
            arg = args.pop(0) if "*" in constraint or not constraint.startswith(("=", "~")) else None
            if not constraint.startswith(("=", "~")):
                term = arg.bits if isinstance(arg, Const) and arg.bits < 1 << 32 else Argument(index)
                self.registers[self.locations[-1]] = term

    def run_statements(self, statements: list[tuple[str, str, list[str]]]) -> dict[int, Term]:
        pending_label = None
        for label, mnemonic, operands in statements:
            if pending_label not in (None, label):
                continue
            pending_label = None
            if mnemonic.startswith("j"):
                if self.is_zero is None:
                    raise _UnsupportedAssemblyError
                pending_label = operands[0].removesuffix("f") if self.is_zero != mnemonic.startswith("jn") else None
            elif mnemonic:
                self._execute_statement(mnemonic, [self._parse_operand(operand) for operand in operands])
        if pending_label or self.stack or ("=A" in self.constraints and self.registers.get("dx") != 0):
            raise _UnsupportedAssemblyError
        return {index: self.registers.get(location) for index, location in enumerate(self.locations)}

    def _parse_operand(self, text: str) -> str | int:
        match = _OPERAND.fullmatch(text)
        if not match:
            raise _UnsupportedAssemblyError
        return self.locations[int(match[1])] if match[1] else match[2] or int(match[3], 0)

    def _execute_statement(self, mnemonic: str, operands: list[str | int]) -> None:
        registers = self.registers
        values = [registers.get(operand) if isinstance(operand, str) else operand for operand in operands]
        match mnemonic, operands, values:
            case "cpuid", [], _:
                leaf = registers.get("ax")
                registers |= {name: CpuidResult(index, leaf) for index, name in enumerate(_RESULT_REGISTERS)}
            case "xgetbv", [], _:
                registers |= {"ax": ENABLED_STATE_COMPONENTS, "dx": 0}
            case "mov", [str(target), _], _:
                registers[target] = values[1]
            case "xchg", [str(first), str(second)], _:
                registers[second], registers[first] = values
            case "push" | "pushf", _, _:
                self.stack.append(values[0] if values else registers["flags"])
            case "pop" | "popf", _, _:
                registers[str(operands[0]) if operands else "flags"] = self.stack.pop()
            case "xor" | "sub", [str(target), source], _ if target == source:
                registers[target], self.is_zero = 0, True
            case "cmp", _, [int(left), int(right)]:
                self.is_zero = left == right
            case _, [str(target), _], [int(left), int(right)]:
                registers[target] = _ARITHMETIC[mnemonic](left, right) & 0xFFFFFFFF
                self.is_zero = registers[target] == 0
            case _:
                raise _UnsupportedAssemblyError


def emit_term(builder: Builder, term: Term, arguments: dict[int, Value]) -> Value | None:
    """The value of `term` in the function of `builder`. `arguments` has each input by the index of its constraint."""
    match term:
        case int():
            return const(I32, term)
        case Argument(index):
            return arguments[index]
        case CpuidResult(register_index, leaf_term):
            leaf = builder.resize(emit_term(builder, leaf_term, arguments) or const(I32, 0), I32)
            result: Value = const(I32, 0)
            for number, results in _get_leaves(builder.layout.pointer_bits == 64).items():
                if results[register_index]:
                    answer = const(I32, results[register_index])
                    result = builder.select(builder.icmp(Op.EQ, leaf, number), answer, result)
            return result
    return None


def _get_leaves(is_64_bit: bool) -> dict[int, tuple[int, int, int, int]]:
    """The leaves of `cpuid` that are not zero. `sysroot/c/extensions/cpu_features.c` has the same features."""
    ebx, edx, ecx = (int.from_bytes(_VENDOR[start : start + 4], "little") for start in (0, 4, 8))
    family, features = (15, _X86_64_FEATURES) if is_64_bit else (6, _I686_FEATURES)
    return {
        0: (1, ebx, ecx, edx),
        1: (family << 8, 0, 0, features),
        0x80000000: (0x80000001, 0, 0, 0),
        0x80000001: (0, 0, 0, _LONG_MODE_FEATURES * is_64_bit),
    }
