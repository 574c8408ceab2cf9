"""Turn word-form values into expressions, with no more coercions than the target requires."""

import math
import struct
from collections import defaultdict
from collections.abc import Callable

import attrs

from ll2js.emit import conditions, heap_access
from ll2js.emit import js_ast as js
from ll2js.emit.conditions import emit_condition
from ll2js.emit.js_ast import Binary, Expression, Kind, Unary, get_variable_kind, make_integer
from ll2js.emit.name_table import GlobalEntity, GlobalNumber, NameTable
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import COMPARISONS, DIVISIONS, QUOTIENTS, SIGNED_OPCODES, Op
from ll2js.ir.operands import MathFunction
from ll2js.ir.types import DOUBLE, FLOAT, I1, I32, VOID, Type
from ll2js.ir.values import Const, Function, Inst, Module, Undef, Value, const
from ll2js.ir.word_builder import SIGN_BIT, WORD_MASK
from ll2js.options import Options

_BITWISE_OPERATORS = {Op.AND: "&", Op.OR: "|", Op.XOR: "^", Op.SHL: "<<", Op.ASHR: ">>", Op.LSHR: ">>>"}
_FLOAT_OPERATORS = {Op.FADD: "+", Op.FSUB: "-", Op.FMUL: "*", Op.FDIV: "/", Op.FREM: "%"}
_UNCOERCED_FLAGS = frozenset((Flag.NO_OVERFLOW, Flag.UNWRAPPED))
_JS_SIGNED_KINDS = js.SIGNED_KINDS | {Kind.SMALL_UNSIGNED, Kind.INT, Kind.LOADED}
_JS_UNASSIGNABLE_KINDS = frozenset((Kind.UNSIGNED, Kind.BOOLEAN, Kind.SUM, Kind.UNCOERCED))


def make_float_literal(number: float) -> js.DoubleLiteral:
    """The double with the fewest digits that rounds to the finite float `number`."""
    for digit_count in range(9):
        candidate = float(f"{number:.{digit_count}e}")
        if abs(candidate) < 3.4028235e38 and struct.pack("f", candidate) == struct.pack("f", number):
            return js.DoubleLiteral(Kind.FLOATING, candidate)
    return js.DoubleLiteral(Kind.FLOATING, number)


class ExpressionEmitter:
    def __init__(
        self, module: Module, names: NameTable, options: Options, variables: dict[Value, js.Identifier]
    ) -> None:
        self.module, self.names, self.variables = module, names, variables
        self.is_asmjs = options.target == "asmjs"
        self.is_tuned = not self.is_asmjs and options.optimize != "0"
        """Whether to choose the forms that interpreters run fastest, where those compress as well as the shortest."""
        self.prefers_size = options.optimize == "s"
        self._shares_floats = self.is_asmjs and options.optimize in "12"
        """Whether `float` constants are variables of the module, which saves a call of `fround` at each use."""
        self._signed_kinds = js.SIGNED_KINDS if self.is_asmjs else _JS_SIGNED_KINDS
        self._unassignable_kinds = _JS_UNASSIGNABLE_KINDS | ({Kind.LOADED} if self.is_asmjs else set())
        self.used_globals: dict[GlobalEntity, js.Identifier] = {}
        self._integers: dict[int, js.IntegerLiteral] = {}
        self.frequency = 0.0
        """The expected executions of the block that is being emitted."""
        self.use_frequencies: defaultdict[js.Identifier | js.IntegerLiteral, float] = defaultdict(float)
        """The expected reads of each global and each integer, in one call."""

    def use_global(self, entity: GlobalEntity) -> js.Identifier:
        """The identifier of `entity`, which is recorded in `used_globals`."""
        identifier = self.used_globals.get(entity)
        if identifier is None:
            kind = Kind.FLOATING if isinstance(entity, Const | GlobalNumber) else Kind.OTHER
            identifier = self.used_globals[entity] = js.Identifier(kind, self.names.get_name(entity))
        self.use_frequencies[identifier] += self.frequency
        return identifier

    def use_integer(self, value: int) -> js.IntegerLiteral:
        """The function's one literal for `value`."""
        literal = self._integers.get(value)
        if literal is None:
            literal = self._integers[value] = make_integer(value)
        self.use_frequencies[literal] += self.frequency
        return literal

    def call_support(self, name: str, kind: Kind, arguments: list[Expression]) -> js.Call:
        """A call with `arguments` of the module's function `name`, whose result has `kind`."""
        function = self.module.globals[name]
        assert isinstance(function, Function)
        return js.Call(kind, self.use_global(function), arguments)

    def emit_value(self, value: Value) -> Expression:
        """`value` without a coercion."""
        variable = self.variables.get(value)
        if variable is not None:
            return variable
        if type(value) is Inst:
            return _RULES[value.op](self, value)
        if type(value) is Undef:
            value = const(value.type, 0)
        assert type(value) is Const
        if value.type is I32:
            return self.use_integer(value.signed)
        if value.type is I1:
            return js.Identifier(Kind.BOOLEAN, "true" if value.bits else "false")
        return self._emit_float_constant(value)

    def emit_statement(self, inst: Inst) -> js.Statement:
        """The statement that evaluates the root `inst`, and assigns its variable if it has one."""
        if variable := self.variables.get(inst):
            return self._emit_definition(variable, inst)
        if inst.op is Op.HEAP_STORE:
            code = heap_access.emit_heap_store(self, inst)
        elif inst.op.is_call and not self.is_asmjs:
            code = self._emit_uncoerced_call(inst)
        else:
            code = _RULES[inst.op](self, inst)
        return code if isinstance(code, js.Statement) else js.ExpressionStatement(code, location=inst.location)

    def _emit_definition(self, variable: js.Identifier, inst: Inst) -> js.Statement:
        value = conditions.emit_boolean_operation(self, inst, False) if Flag.CONDITION_ONLY in inst.flags else None
        if value is None and inst.op is Op.SELECT and not self.is_asmjs:
            condition, *arms = inst.args
            for index, arm in enumerate(arms):
                if self.variables.get(arm) is variable:
                    test = emit_condition(self, condition, is_negated=index == 0)
                    update = js.ExpressionStatement(self._emit_assignment(variable, self.emit_coerced(arms[1 - index])))
                    return js.If(test, [update], location=inst.location)
        value = value or self.coerce_for_assignment(_RULES[inst.op](self, inst), inst.type)
        return js.ExpressionStatement(self._emit_assignment(variable, value), location=inst.location)

    def _emit_assignment(self, variable: js.Identifier, value: Expression) -> Expression:
        """An update such as `x++` or `x += y` is shorter, and QuickJS has instructions for it."""
        if self.is_asmjs or type(value) is not Binary or value.left is not variable or value.kind is Kind.BOOLEAN:
            return js.Assignment(Kind.OTHER, variable, value)
        if value.operator in "+-" and type(value.right) is js.IntegerLiteral and value.right.value == 1:
            return Unary(Kind.OTHER, 2 * value.operator, variable)
        return js.Assignment(Kind.OTHER, variable, value.right, f"{value.operator}=")

    def coerce(self, expression: Expression, type: Type) -> Expression:
        """Coerce `expression` to `type`."""
        if type is I32:
            return Binary(Kind.SIGNED, expression, "|", self.use_integer(0))
        if type is DOUBLE:
            return Unary(Kind.FLOATING, "+", expression)
        return js.Call(Kind.FLOATING, self.use_global(MathFunction.FROUND), [expression])

    def coerce_for_assignment(self, expression: Expression, type: Type) -> Expression:
        """Coerce `expression` to `type` if that is needed to assign it to a local."""
        return self.coerce(expression, type) if expression.kind in self._unassignable_kinds else expression

    def emit_coerced(self, value: Value) -> Expression:
        """`value` in the representation of a local."""
        return self.coerce_for_assignment(self.emit_value(value), value.type)

    def emit_signed(self, value: Value) -> Expression:
        """The word `value` as asm.js's `signed`."""
        expression = self.emit_value(value)
        return expression if expression.kind in self._signed_kinds else self.coerce(expression, I32)

    def emit_external(self, value: Value) -> Expression:
        """`value` as a function's result."""
        return self.emit_signed(value) if value.type is I32 else self.emit_coerced(value)

    def _emit_unsigned(self, value: Value, is_non_negative: bool = False) -> Expression:
        if type(value) is Const:
            return self.use_integer(value.bits)
        if not self.is_asmjs and (is_non_negative or not value.possibly_set_bits & SIGN_BIT):
            return self.emit_signed(value)
        expression = self.emit_value(value)
        if expression.kind is Kind.UNSIGNED or expression.kind is Kind.SMALL_UNSIGNED:
            return expression
        return Binary(Kind.UNSIGNED, expression, ">>>", self.use_integer(0))

    def _emit_rounded(self, value: Value) -> Expression:
        """A float or double, which may still be an uncoerced load."""
        expression = self.emit_value(value)
        return self.coerce(expression, FLOAT) if expression.kind is Kind.UNCOERCED else expression

    def _emit_float_constant(self, value: Const) -> Expression:
        number = value.number
        needs_fround = value.type is FLOAT and self.is_asmjs
        literal: Expression
        if math.isnan(number):
            literal = self.use_global(GlobalNumber.NAN)
        elif math.isinf(number):
            infinity = self.use_global(GlobalNumber.INFINITY)
            literal = Unary(Kind.FLOATING, "-", infinity) if number < 0 else infinity
        elif needs_fround and self._shares_floats and number:
            return self.use_global(value)
        else:
            literal = make_float_literal(number) if needs_fround else js.DoubleLiteral(Kind.FLOATING, number)
        return self.coerce(literal, FLOAT) if needs_fround else literal

    def _emit_bitwise(self, inst: Inst) -> Expression:
        left, right = inst.args
        kind = Kind.SIGNED
        if self.is_tuned and inst.possibly_set_bits == 1 and conditions.is_logical_operation(self, inst):
            return conditions.emit_as_number(self, inst)
        if inst.op is Op.XOR and type(right) is Const and right.bits == WORD_MASK:
            return Unary(kind, "~", self.emit_value(left))
        if inst.op is Op.LSHR:
            # Later passes can replace a variable count by any constant, including a multiple of 32.
            kind = Kind.SMALL_UNSIGNED if type(right) is Const and right.bits & 31 else Kind.UNSIGNED
        return Binary(kind, self.emit_value(left), _BITWISE_OPERATORS[inst.op], self.emit_value(right))

    def _emit_sum(self, inst: Inst) -> Expression:
        first, second = inst.args
        is_addition = inst.op is Op.ADD
        left, right = self.emit_value(first), self.emit_coerced(second)
        kind = Kind.SUM if self.is_asmjs or _UNCOERCED_FLAGS.isdisjoint(inst.flags) else Kind.INT
        if left.kind is not Kind.SUM or kind is Kind.INT or not is_addition or not _is_unchecked_addend(right):
            left = self.coerce_for_assignment(left, I32)
        if is_addition and type(second) is Const and second.bits > SIGN_BIT and Flag.ELEMENT_INDEX not in inst.flags:
            return Binary(kind, left, "-", self.use_integer(-second.signed))
        # A negation stays `0 - x`, since `-x` makes the double -0.
        return Binary(kind, left, "+" if is_addition else "-", right)

    def _emit_product(self, inst: Inst) -> Expression:
        left, right = map(self.emit_coerced, inst.args)
        factor = inst.args[1]
        needs_coercion = _UNCOERCED_FLAGS.isdisjoint(inst.flags)
        is_exact = not needs_coercion or Flag.EXACT_PRODUCT in inst.flags
        if is_exact and not self.is_asmjs:
            return Binary(Kind.UNCOERCED if needs_coercion else Kind.INT, left, "*", right)
        # The operator saves an interpreter a call, but a product that overflows makes a JIT use doubles.
        if type(factor) is Const and abs(factor.signed) < (1 << 20 if is_exact else 1 << 10):
            return Binary(Kind.UNCOERCED, left, "*", right)
        return js.Call(Kind.SIGNED, self.use_global(MathFunction.IMUL), [left, right])

    def _emit_division(self, inst: Inst) -> Expression:
        left, right = inst.args
        operator = "/" if inst.op in QUOTIENTS else "%"
        if inst.op in SIGNED_OPCODES or not (left.possibly_set_bits | right.possibly_set_bits) & SIGN_BIT:
            return Binary(Kind.UNCOERCED, self.emit_signed(left), operator, self.emit_signed(right))
        return self.emit_unsigned_operation(Kind.UNCOERCED, inst, operator)

    def emit_unsigned_operation(self, kind: Kind, inst: Inst, operator: str) -> Expression:
        """`operator` on the operands of `inst` as unsigned numbers, with a result of `kind`."""
        left = self._emit_unsigned(inst.args[0], Flag.LEFT_NON_NEGATIVE in inst.flags)
        return Binary(kind, left, operator, self._emit_unsigned(inst.args[1], Flag.RIGHT_NON_NEGATIVE in inst.flags))

    def _emit_select(self, inst: Inst) -> Expression:
        condition, if_true, if_false = inst.args
        kind = get_variable_kind(inst.type)
        test = emit_condition(self, condition)
        return js.Conditional(kind, test, self.emit_coerced(if_true), self.emit_coerced(if_false))

    def _emit_float_arithmetic(self, inst: Inst) -> Expression:
        kind = Kind.FLOATING if inst.type is DOUBLE else Kind.UNCOERCED
        if inst.op is Op.FNEG:
            return Unary(kind if self.is_asmjs else Kind.FLOATING, "-", self._emit_rounded(inst.args[0]))
        requires_double = inst.type is DOUBLE and (inst.op is Op.FADD or inst.op is Op.FSUB)
        left, right = map(self.emit_coerced if requires_double else self._emit_rounded, inst.args)
        return Binary(kind, left, _FLOAT_OPERATORS[inst.op], right)

    def _emit_conversion(self, inst: Inst) -> Expression:
        source = inst.args[0]
        if inst.op is Op.FPTOSI:
            return Unary(Kind.SIGNED, "~~", self.emit_coerced(source))
        operand = {Op.SITOFP: self.emit_signed, Op.UITOFP: self._emit_unsigned}.get(inst.op, self._emit_rounded)(source)
        if self.is_asmjs or (inst.type is FLOAT and Flag.NO_ROUNDING not in inst.flags):
            return self.coerce(operand, inst.type)
        return attrs.evolve(operand, kind=Kind.FLOATING)

    def _emit_math(self, inst: Inst) -> Expression:
        # Of these functions, only the square root can make a number that is not a `float` from one that is.
        is_exact = inst.type is DOUBLE or not (self.is_asmjs or inst.math_function is MathFunction.SQRT)
        kind = Kind.SIGNED if inst.type is I32 else Kind.FLOATING if is_exact else Kind.UNCOERCED
        return js.Call(kind, self.use_global(inst.math_function), [self.emit_coerced(inst.args[0])])

    def _emit_import_argument(self, value: Value) -> Expression:
        """asm.js passes no floats to an import."""
        return self.coerce(self._emit_rounded(value), DOUBLE) if value.type is FLOAT else self.emit_external(value)

    def _emit_uncoerced_call(self, inst: Inst) -> Expression:
        kind = get_variable_kind(inst.type)
        if inst.op is Op.CALL_DIRECT:
            emit_argument = self.emit_coerced if inst.callee.blocks else self._emit_import_argument
            return js.Call(kind, self.use_global(inst.callee), list(map(emit_argument, inst.args)))
        index = self.emit_value(inst.args[0]) if self.is_asmjs else self.emit_coerced(inst.args[0])
        if self.is_asmjs:
            index = Binary(Kind.SIGNED, index, "&", self.use_integer(inst.table.padded_size - 1))
        callee = js.Index(Kind.OTHER, self.use_global(inst.table), index)
        return js.Call(kind, callee, list(map(self.emit_coerced, inst.args[1:])))

    def _emit_call(self, inst: Inst) -> Expression:
        call = self._emit_uncoerced_call(inst)
        is_import = inst.op is Op.CALL_DIRECT and not inst.callee.blocks
        if inst.type is VOID or not (self.is_asmjs or is_import):
            return call
        return self.coerce(self.coerce(call, DOUBLE) if inst.type is FLOAT and is_import else call, inst.type)


def _is_unchecked_addend(addend: Expression) -> bool:
    """In `x + y + addend | 0`, JavaScriptCore checks `x + y` for overflow unless `addend` is a bitwise result."""
    return addend.kind is Kind.FIXNUM or (addend.kind is Kind.SIGNED and type(addend) is Binary)


_RULES: dict[Op, Callable[[ExpressionEmitter, Inst], Expression]] = {
    **dict.fromkeys(_BITWISE_OPERATORS, ExpressionEmitter._emit_bitwise),
    **dict.fromkeys((Op.ADD, Op.SUB), ExpressionEmitter._emit_sum),
    **dict.fromkeys(DIVISIONS, ExpressionEmitter._emit_division),
    **dict.fromkeys(COMPARISONS, conditions.emit_as_number),
    **dict.fromkeys((*_FLOAT_OPERATORS, Op.FNEG), ExpressionEmitter._emit_float_arithmetic),
    **dict.fromkeys((Op.FPTOSI, Op.SITOFP, Op.UITOFP, Op.FPEXT, Op.FPTRUNC), ExpressionEmitter._emit_conversion),
    **dict.fromkeys((Op.TO_BITS, Op.FROM_BITS), heap_access.emit_bitcast),
    **dict.fromkeys((Op.CALL_DIRECT, Op.CALL_INDIRECT), ExpressionEmitter._emit_call),
    Op.MUL: ExpressionEmitter._emit_product,
    Op.SELECT: ExpressionEmitter._emit_select,
    Op.MATH: ExpressionEmitter._emit_math,
    **dict.fromkeys((Op.ELEMENT_LOAD, Op.ELEMENT_STORE), heap_access.emit_element_access),
    **dict.fromkeys((Op.HEAP_VIEW, Op.CHECKED_VIEW), heap_access.emit_view),
    **dict.fromkeys((Op.HEAP_COPY, Op.HEAP_FILL), heap_access.emit_bulk_operation),
    **dict.fromkeys((Op.SLOT_LOAD, Op.SLOT_STORE), heap_access.emit_slot_access),
    Op.CHECKED_INDEX: heap_access.emit_checked_index,
    Op.HEAP_LOAD: heap_access.emit_heap_load,
}
