"""The syntax tree of the generated code. Only `printer` knows precedence, parentheses and the format of numbers."""

import enum
from collections.abc import Sequence

import attrs

from ll2js.ir.types import I32, Type
from ll2js.ir.values import Location


class Kind(enum.Enum):
    """An expression's asm.js type, refined by what its value is in plain JavaScript."""

    FIXNUM = enum.auto()
    """A literal that is both signed and unsigned."""
    SIGNED = enum.auto()
    UNSIGNED = enum.auto()
    """From 2^31 up, it is not the number that a variable would hold."""
    SMALL_UNSIGNED = enum.auto()
    """`unsigned`, and known to be below 2^31."""
    INT = enum.auto()
    """`int`: its value is signed, but asm.js does not know that."""
    BOOLEAN = enum.auto()
    """`int`: true or false."""
    LOADED = enum.auto()
    """`intish`, `float?` or `double?`: the right value, unless the index is out of bounds."""
    SUM = enum.auto()
    """`intish`: a sum, to which further terms may be added before its coercion."""
    UNCOERCED = enum.auto()
    """`intish` or `floatish`."""
    FLOATING = enum.auto()
    """`float` or `double`."""
    OTHER = enum.auto()
    """Not a number, or a result that is discarded."""

    __hash__ = object.__hash__


SIGNED_KINDS = frozenset((Kind.FIXNUM, Kind.SIGNED))
"""The subtypes of asm.js's `signed`."""


@attrs.define(eq=False, weakref_slot=False)
class Expression:
    kind: Kind


@attrs.define(eq=False, weakref_slot=False)
class Identifier(Expression):
    name: str


@attrs.define(eq=False, weakref_slot=False)
class IntegerLiteral(Expression):
    value: int
    alias: str = ""
    """A local that holds the value, and is printed in its place."""


@attrs.define(eq=False, weakref_slot=False)
class DoubleLiteral(Expression):
    value: float
    """It is finite."""


@attrs.define(eq=False, weakref_slot=False)
class Unary(Expression):
    operator: str
    operand: Expression


@attrs.define(eq=False, weakref_slot=False)
class Binary(Expression):
    left: Expression
    operator: str
    right: Expression


@attrs.define(eq=False, weakref_slot=False)
class Conditional(Expression):
    condition: Expression
    if_true: Expression
    if_false: Expression


@attrs.define(eq=False, weakref_slot=False)
class Assignment(Expression):
    target: Expression
    value: Expression
    operator: str = "="


@attrs.define(eq=False, weakref_slot=False)
class Comma(Expression):
    operands: Sequence[Expression]


@attrs.define(eq=False, weakref_slot=False)
class Index(Expression):
    target: Expression
    index: Expression


@attrs.define(eq=False, weakref_slot=False)
class Member(Expression):
    target: Expression
    name: str


@attrs.define(eq=False, weakref_slot=False)
class Call(Expression):
    callee: Expression
    arguments: Sequence[Expression]


@attrs.define(eq=False, weakref_slot=False)
class New(Expression):
    call: Call


@attrs.define(eq=False, weakref_slot=False)
class ArrayLiteral(Expression):
    elements: Sequence[Expression]


@attrs.define(eq=False, weakref_slot=False)
class ObjectLiteral(Expression):
    properties: dict[str, Expression]


@attrs.define(eq=False, weakref_slot=False)
class FunctionExpression(Expression):
    params: Sequence[str]
    body: Sequence[Statement]


def get_variable_kind(type: Type) -> Kind:
    """The kind of a local of `type`."""
    return Kind.INT if type is I32 else Kind.FLOATING


def make_integer(value: int) -> IntegerLiteral:
    """The literal for `value`, which is from -2^31 to 2^32 - 1."""
    return IntegerLiteral(Kind.SIGNED if value < 0 else Kind.UNSIGNED if value >> 31 else Kind.FIXNUM, value)


def make_reference(name: str) -> Identifier:
    """The identifier `name`, for something that is not a number."""
    return Identifier(Kind.OTHER, name)


@attrs.define(eq=False, weakref_slot=False)
class Statement:
    location: Location | None = attrs.field(default=None, kw_only=True)


@attrs.define(eq=False, weakref_slot=False)
class ExpressionStatement(Statement):
    expression: Expression


@attrs.define(eq=False, weakref_slot=False)
class Return(Statement):
    value: Expression | None


@attrs.define(eq=False, weakref_slot=False)
class Jump(Statement):
    """`break` or `continue`."""

    keyword: str
    label: str = ""


@attrs.define(eq=False, weakref_slot=False)
class If(Statement):
    condition: Expression
    then_body: Sequence[Statement]
    else_body: Sequence[Statement] = ()


@attrs.define(eq=False, weakref_slot=False)
class Loop(Statement):
    """`do {...} while (condition)`, or without a condition `for (;;) {...}`."""

    label: str
    body: Sequence[Statement]
    condition: Expression | None = None


@attrs.define(eq=False, weakref_slot=False)
class Switch(Statement):
    label: str
    value: Expression
    cases: Sequence[tuple[Sequence[int], Sequence[Statement]]]
    default: Sequence[Statement]


@attrs.define(eq=False, weakref_slot=False)
class LabelledBlock(Statement):
    label: str
    body: Sequence[Statement]


@attrs.define(eq=False, weakref_slot=False)
class VariableDeclaration(Statement):
    initializers: dict[str, Expression | None]


@attrs.define(eq=False, weakref_slot=False)
class FunctionDeclaration(Statement):
    name: str
    params: Sequence[str]
    body: Sequence[Statement]


@attrs.define(eq=False, weakref_slot=False)
class Directive(Statement):
    """A directive such as `use asm`."""

    text: str


@attrs.define(eq=False, weakref_slot=False)
class PrintedCode(Statement):
    """Statements that are already printed. Workers return these, which are much cheaper to copy than trees."""

    text: str
    source_positions: Sequence[tuple[int, int, Location]] = ()
    """A line and a column of `text`, counted from 0, with the location that its code came from."""


def make_assignment(target: Expression, value: Expression) -> Statement:
    """The statement that assigns `value` to `target`."""
    return ExpressionStatement(Assignment(Kind.OTHER, target, value))
