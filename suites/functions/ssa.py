"""Write the text of one IR function, in SSA form, from assignments to numbered variables."""

import itertools
from collections.abc import Sequence

import attrs


@attrs.frozen
class Operand:
    """An integer SSA value or literal. It formats as `i32 %x`."""

    width: int
    name: str

    def __str__(self) -> str:
        return f"i{self.width} {self.name}"


Edge = tuple[str, list[Operand]]
"""A predecessor's label, and the value of each variable at its end."""


def make_literal(width: int, number: int) -> Operand:
    return Operand(width, str(number % (1 << width)))


class FunctionWriter:
    def __init__(self) -> None:
        self.lines = ["entry:"]
        self.label = "entry"
        self.variables: list[Operand] = []
        self.declarations: dict[str, None] = {}
        """The module-level lines that the function needs, in order of first use."""
        self._numbers = itertools.count()

    def create_name(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def emit_effect(self, text: str) -> None:
        self.lines.append(f"  {text}")

    def emit_value(self, text: str) -> str:
        name = self.create_name("%v")
        self.emit_effect(f"{name} = {text}")
        return name

    def emit_integer(self, width: int, text: str) -> Operand:
        return Operand(width, self.emit_value(text))

    def emit_binary(self, opcode: str, a: Operand, b: Operand | int) -> Operand:
        b = make_literal(a.width, b) if isinstance(b, int) else b
        return self.emit_integer(a.width, f"{opcode} {a}, {b.name}")

    def emit_compare(self, predicate: str, a: Operand, b: Operand | int) -> Operand:
        return Operand(1, self.emit_binary(f"icmp {predicate}", a, b).name)

    def emit_select(self, condition: Operand, a: Operand, b: Operand) -> Operand:
        return self.emit_integer(a.width, f"select {condition}, {a}, {b}")

    def emit_resize(self, value: Operand, width: int, signed: bool = False) -> Operand:
        if width == value.width:
            return value
        opcode = "trunc" if width < value.width else "sext" if signed else "zext"
        return self.emit_integer(width, f"{opcode} {value} to i{width}")

    def emit_call(self, result_type: str, name: str, *arguments: Operand | str) -> str:
        """Call an intrinsic, and declare it."""
        parameter_types = ", ".join(str(argument).split()[0] for argument in arguments)
        self.declarations[f"declare {result_type} @llvm.{name}({parameter_types})"] = None
        text = f"call {result_type} @llvm.{name}({', '.join(map(str, arguments))})"
        if result_type != "void":
            return self.emit_value(text)
        self.emit_effect(text)
        return ""

    def emit_intrinsic(self, stem: str, a: Operand, *rest: Operand) -> Operand:
        return Operand(a.width, self.emit_call(f"i{a.width}", f"{stem}.i{a.width}", a, *rest))

    def start_block(self, label: str) -> None:
        self.lines.append(f"{label}:")
        self.label = label

    def get_edge(self) -> Edge:
        return self.label, list(self.variables)

    def emit_jump(self, label: str) -> Edge:
        self.emit_effect(f"br label %{label}")
        return self.get_edge()

    def emit_branch(self, condition: Operand, if_true: str, if_false: str) -> Edge:
        self.emit_effect(f"br {condition}, label %{if_true}, label %{if_false}")
        return self.get_edge()

    def merge_edges(self, label: str, edges: Sequence[Edge]) -> None:
        """Start the block `label`, with a phi for each variable that differs between `edges`."""
        self.start_block(label)
        self.variables = [
            values[0] if len(set(values)) == 1 else self.emit_integer(values[0].width, _format_phi(index, edges))
            for index, values in enumerate(zip(*(variables for _, variables in edges), strict=True))
        ]

    def open_loop(self, label: str) -> tuple[int, list[Operand]]:
        """Start a loop header with a phi for every variable. Pass the result to `close_loop`."""
        self.start_block(label)
        line_index = len(self.lines)
        self.variables = [self.emit_integer(variable.width, "") for variable in self.variables]
        return line_index, list(self.variables)

    def close_loop(self, header: tuple[int, list[Operand]], edges: Sequence[Edge]) -> None:
        line_index, phis = header
        for index in range(len(phis)):
            self.lines[line_index + index] += _format_phi(index, edges)


def _format_phi(index: int, edges: Sequence[Edge]) -> str:
    incoming = ", ".join(f"[{variables[index].name}, %{label}]" for label, variables in edges)
    return f"phi i{edges[0][1][index].width} {incoming}"
