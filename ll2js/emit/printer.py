"""Print a syntax tree, with the fewest parentheses, braces and spaces that keep its meaning."""

import enum
from collections.abc import Iterable, Sequence

from ll2js.emit import js_ast as js
from ll2js.ir.values import Location


class _Precedence(enum.IntEnum):
    COMMA = enum.auto()
    ASSIGNMENT = enum.auto()
    """Also that of the conditional operator."""
    LOGICAL_OR = enum.auto()
    LOGICAL_AND = enum.auto()
    OR = enum.auto()
    XOR = enum.auto()
    AND = enum.auto()
    EQUALITY = enum.auto()
    RELATION = enum.auto()
    SHIFT = enum.auto()
    SUM = enum.auto()
    PRODUCT = enum.auto()
    UNARY = enum.auto()
    CALL = enum.auto()


_BINARY_PRECEDENCES = {
    operator: int(precedence)
    for operators, precedence in (
        ("||", _Precedence.LOGICAL_OR),
        ("&&", _Precedence.LOGICAL_AND),
        ("|", _Precedence.OR),
        ("^", _Precedence.XOR),
        ("&", _Precedence.AND),
        ("== != === !==", _Precedence.EQUALITY),
        ("< <= > >=", _Precedence.RELATION),
        ("<< >> >>>", _Precedence.SHIFT),
        ("+ -", _Precedence.SUM),
        ("* / %", _Precedence.PRODUCT),
    )
    for operator in operators.split()
}
_MAX_INDENTATION = 40


def print_statements(statements: Iterable[js.Statement], *, is_indented: bool, has_positions: bool) -> js.PrintedCode:
    """Print `statements`: one on each line if `is_indented`, and with their source positions if `has_positions`."""
    printer = _StatementPrinter(is_indented, has_positions)
    printer.print_all(statements)
    return js.PrintedCode("".join(printer.chunks), printer.source_positions)


def print_expression(node: js.Expression, context: int = _Precedence.COMMA) -> str:
    """The text of `node`, in parentheses if its precedence is below `context`."""
    if type(node) is js.Identifier:
        return node.name
    if type(node) is js.Binary:
        operator = node.operator
        precedence = _BINARY_PRECEDENCES[operator]
        right = print_expression(node.right, precedence + 1)
        # `a - -b` and `a + +b` must not become a decrement or an increment.
        text = f"{print_expression(node.left, precedence)}{operator}{' ' if right[0] == operator else ''}{right}"
        return text if precedence >= context else f"({text})"
    if type(node) is js.IntegerLiteral:
        return node.alias or str(node.value)
    if type(node) is js.Index:
        return f"{print_expression(node.target, _Precedence.CALL)}[{print_expression(node.index)}]"
    if type(node) is js.Call:
        return f"{print_expression(node.callee, _Precedence.CALL)}({_print_list(node.arguments)})"
    text, precedence = _print_rare_expression(node)
    return text if precedence >= context else f"({text})"


def _print_rare_expression(node: js.Expression) -> tuple[str, int]:
    if type(node) is js.Assignment:
        text = f"{print_expression(node.target)}{node.operator}{print_expression(node.value, _Precedence.ASSIGNMENT)}"
        return text, _Precedence.ASSIGNMENT
    match node:
        case js.Conditional():
            arms = (print_expression(arm, _Precedence.ASSIGNMENT) for arm in (node.if_true, node.if_false))
            return (
                f"{print_expression(node.condition, _Precedence.LOGICAL_OR)}?{':'.join(arms)}",
                _Precedence.ASSIGNMENT,
            )
        case js.Unary():
            operand = print_expression(node.operand, _Precedence.UNARY)
            would_merge = operand[0] == node.operator[0] != "!"
            return node.operator + (f"({operand})" if would_merge else operand), _Precedence.UNARY
        case js.DoubleLiteral():
            return _format_double(node.value), _Precedence.UNARY
        case js.Comma():
            return _print_list(node.operands), _Precedence.COMMA
        case js.Member():
            return f"{print_expression(node.target, _Precedence.CALL)}.{node.name}", _Precedence.CALL
        case js.New():
            return f"new {print_expression(node.call)}", _Precedence.CALL
        case js.ArrayLiteral():
            return f"[{_print_list(node.elements)}]", _Precedence.CALL
        case js.ObjectLiteral():
            properties = (f"{key}:{_print_list([value])}" for key, value in node.properties.items())
            return f"{{{','.join(properties)}}}", _Precedence.CALL
        case js.FunctionExpression():
            body = print_statements([js.LabelledBlock("", node.body)], is_indented=False, has_positions=False)
            return f"function({','.join(node.params)}){body.text}", _Precedence.CALL
    raise TypeError(f"cannot print {type(node).__name__}")


def _print_list(nodes: Iterable[js.Expression]) -> str:
    return ",".join([print_expression(node, _Precedence.ASSIGNMENT) for node in nodes])


def _format_double(number: float) -> str:
    """asm.js recognises a double by its decimal point."""
    digits, _, exponent = repr(number).partition("e")
    whole, _, fraction = digits.partition(".")
    fraction = fraction.rstrip("0")
    text = f"{whole.rstrip('0') if fraction and whole in ('0', '-0') else whole}.{fraction}"
    return text + (f"e{int(exponent)}" if exponent else "")


def _has_dangling_if(body: Sequence[js.Statement]) -> bool:
    """Whether `body`, printed without braces, would end in an `if` that takes a following `else`."""
    while len(body) == 1:
        statement = body[0]
        if type(statement) is js.If:
            if not statement.else_body:
                return True
            body = statement.else_body
        elif type(statement) is js.Loop and statement.condition is None:
            body = statement.body
        else:
            break
    return False


def _format_label(label: str) -> str:
    return label and f"{label}:"


class _StatementPrinter:
    def __init__(self, is_indented: bool, has_positions: bool) -> None:
        self.is_indented, self.has_positions = is_indented, has_positions
        self.chunks: list[str] = []
        self.source_positions: list[tuple[int, int, Location]] = []
        self.depth = self.line = self.column = 0
        self.needs_newline = False
        self.write = self._write_tracked if is_indented or has_positions else self.chunks.append

    def _write_tracked(self, text: str) -> None:
        if self.needs_newline and self.is_indented:
            indentation = "  " * min(self.depth, _MAX_INDENTATION)
            self.chunks.append(f"\n{indentation}")
            self.line, self.column = self.line + 1, len(indentation)
        self.needs_newline = text in (";", "{", "}")
        self.chunks.append(text)
        self.column += len(text)

    def print_all(self, statements: Iterable[js.Statement]) -> None:
        write = self.write
        for statement in statements:
            if self.has_positions and statement.location:
                write("")
                self.source_positions.append((self.line, self.column, statement.location))
            if type(statement) is js.ExpressionStatement:
                write(print_expression(statement.expression))
                write(";")
            elif type(statement) is js.If:
                self._print_if(statement)
            else:
                self._print_rare_statement(statement)

    def _print_if(self, statement: js.If) -> None:
        self.write(f"if({print_expression(statement.condition)})")
        if not statement.else_body:
            self._print_body(statement.then_body)
            return
        (self._print_block if _has_dangling_if(statement.then_body) else self._print_body)(statement.then_body)
        self.write("else " if len(statement.else_body) == 1 else "else")
        self._print_body(statement.else_body)

    def _print_body(self, body: Sequence[js.Statement]) -> None:
        (self.print_all if len(body) == 1 else self._print_block)(body)

    def _print_block(self, body: Sequence[js.Statement]) -> None:
        self._open_block()
        self.print_all(body)
        self._close_block()

    def _open_block(self) -> None:
        self.write("{")
        self.depth += 1

    def _close_block(self) -> None:
        if not self.is_indented and self.chunks[-1] == ";":
            self.chunks.pop()
            self.column -= 1
        self.depth -= 1
        self.write("}")

    def _print_terminated(self, text: str) -> None:
        self.write(text)
        self.write(";")

    def _print_rare_statement(self, statement: js.Statement) -> None:
        match statement:
            case js.Jump():
                self._print_terminated(f"{statement.keyword} {statement.label}".rstrip())
            case js.Return():
                value = print_expression(statement.value) if statement.value else ""
                self._print_terminated(f"return{' ' * (value[:1] not in '(+-~!{[')}{value}")
            case js.LabelledBlock():
                self.write(_format_label(statement.label))
                self._print_block(statement.body)
            case js.Loop(condition=js.Expression() as condition):
                self.write(f"{_format_label(statement.label)}do")
                self._print_block(statement.body)
                self._print_terminated(f"while({print_expression(condition)})")
            case js.Loop():
                self.write(f"{_format_label(statement.label)}for(;;)")
                self._print_body(statement.body)
            case js.Switch():
                self._print_switch(statement)
            case js.VariableDeclaration():
                declarators = (
                    f"{name}={_print_list([value])}" if value else name
                    for name, value in statement.initializers.items()
                )
                self._print_terminated(f"var {','.join(declarators)}")
            case js.FunctionDeclaration():
                self.write(f"function {statement.name}({','.join(statement.params)})")
                self._print_block(statement.body)
            case js.Directive():
                self._print_terminated(f'"{statement.text}"')
            case js.PrintedCode():
                self._insert_printed_code(statement)
            case _:
                raise TypeError(f"cannot print {type(statement).__name__}")

    def _print_switch(self, switch: js.Switch) -> None:
        self.write(f"{_format_label(switch.label)}switch({print_expression(switch.value)})")
        self._open_block()
        for values, body in switch.cases:
            self.write("".join(f"case {value}:" for value in values))
            self.print_all(body)
        if switch.default:
            self.write("default:")
            self.print_all(switch.default)
        self._close_block()

    def _insert_printed_code(self, code: js.PrintedCode) -> None:
        """`code` gets lines of its own, so that its columns stay valid."""
        if self.chunks and self.chunks[-1] != "\n":
            self.chunks.append("\n")
            self.line += 1
        self.source_positions += ((self.line + line, column, origin) for line, column, origin in code.source_positions)
        self.chunks += (code.text, "\n")
        self.line, self.column, self.needs_newline = self.line + code.text.count("\n") + 1, 0, False
