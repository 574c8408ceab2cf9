"""Emit comparisons, and the words that are tested as conditions.

Without a JIT, JavaScriptCore calls into its runtime to test a number for truth, and to use a boolean as a number. So
tuned code compares with zero explicitly, and converts a boolean with `? 1 : 0`.
"""

from ll2js.emit import js_ast as js
from ll2js.emit.js_ast import Binary, Expression, Kind, Unary
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import COMPARISONS, INVERTED, TO_SIGNED, Category, Op
from ll2js.ir.types import I32
from ll2js.ir.values import Const, Inst, Value
from ll2js.ir.word_builder import SIGN_BIT
lazy from ll2js.emit.expressions import ExpressionEmitter

_OPERATORS = {
    op: operator
    for operator, ops in {
        "==": (Op.EQ, Op.FEQ),
        "!=": (Op.NE, Op.FNE),
        "<": (Op.SLT, Op.ULT, Op.FLT),
        "<=": (Op.SLE, Op.ULE, Op.FLE),
        ">": (Op.SGT, Op.UGT, Op.FGT),
        ">=": (Op.SGE, Op.UGE, Op.FGE),
    }.items()
    for op in ops
}
_TUNED_OPERATORS = {op: f"{operator}=" if operator in ("==", "!=") else operator for op, operator in _OPERATORS.items()}
"""Hermes compares strictly in half the time."""


def emit_condition(emitter: ExpressionEmitter, value: Value, is_negated: bool = False) -> Expression:
    """An expression from `emitter` that is truthy when `value` is not zero, or with `is_negated` when it is."""
    if type(value) is Inst:
        variable = emitter.variables.get(value)
        if variable is None:
            if condition := emit_boolean_operation(emitter, value, is_negated):
                return condition
        elif Flag.CONDITION_ONLY in value.flags:
            return Unary(Kind.BOOLEAN, "!", variable) if is_negated else variable
    expression = emitter.emit_value(value)
    if emitter.is_asmjs or expression.kind is not Kind.UNSIGNED:
        expression = emitter.coerce_for_assignment(expression, I32)
    if emitter.is_tuned and type(value) is not Const:
        zero = emitter.use_integer(0)
        is_mask = type(expression) is Binary and expression.operator == "&"
        if not value.possibly_set_bits & SIGN_BIT and (is_mask or not emitter.prefers_size):
            return Binary(Kind.BOOLEAN, expression, "<=" if is_negated else ">", zero)
        # JavaScriptCore turns `(a & b) !== 0` back into a test for truth.
        if not is_mask:
            return Binary(Kind.BOOLEAN, expression, "===" if is_negated else "!==", zero)
    return Unary(Kind.BOOLEAN, "!", expression) if is_negated else expression


def emit_boolean_operation(emitter: ExpressionEmitter, inst: Inst, is_negated: bool) -> Expression | None:
    """The operation `inst` as a condition from `emitter`, inverted if `is_negated`. None if it gives a number."""
    op = inst.op
    if op in INVERTED:
        op = INVERTED[op] if is_negated else op
        if emitter.is_asmjs and (op is Op.EQ or op is Op.NE) and inst.args[1].possibly_set_bits:
            return _emit_asmjs_equality(op, *map(emitter.emit_value, inst.args))
        return emit_comparison(emitter, inst, op)
    if op in COMPARISONS:
        comparison = emit_comparison(emitter, inst, op)
        return Unary(Kind.BOOLEAN, "!", comparison) if is_negated else comparison
    if is_logical_operation(emitter, inst):
        left, right = (emit_condition(emitter, operand, is_negated) for operand in inst.args)
        return Binary(Kind.BOOLEAN, left, "&&" if (op is Op.AND) != is_negated else "||", right)
    if op is Op.SELECT and inst.possibly_set_bits == 1:
        if_true, if_false = (emit_condition(emitter, arm, is_negated) for arm in inst.args[1:])
        return js.Conditional(Kind.INT, emit_condition(emitter, inst.args[0]), if_true, if_false)
    return None


def is_logical_operation(emitter: ExpressionEmitter, inst: Inst) -> bool:
    """Whether `emitter` may write `inst` with `&&` or `||`, which can skip the second operand."""
    if emitter.is_asmjs or not (inst.op is Op.AND or inst.op is Op.OR):
        return False
    left, right = inst.args
    return (
        left.possibly_set_bits == right.possibly_set_bits == 1
        and (_is_boolean(emitter, left) or _is_boolean(emitter, right))
        and not _has_call(emitter, right)
    )


def _is_boolean(emitter: ExpressionEmitter, value: Value) -> bool:
    if type(value) is not Inst or value in emitter.variables:
        return type(value) is Inst and Flag.CONDITION_ONLY in value.flags
    return value.op in COMPARISONS or is_logical_operation(emitter, value)


def _has_call(emitter: ExpressionEmitter, value: Value) -> bool:
    return (
        type(value) is Inst
        and value not in emitter.variables
        and (value.op.is_call or any(_has_call(emitter, arg) for arg in value.args))
    )


def emit_comparison(emitter: ExpressionEmitter, inst: Inst, op: Op) -> Expression:
    """The comparison `op` of the operands of `inst`, through `emitter`."""
    left, right = inst.args
    if not right.possibly_set_bits and (op is Op.EQ or (op is Op.NE and emitter.is_tuned)):
        test = emit_condition(emitter, left, op is Op.EQ and emitter.is_tuned)
        return test if emitter.is_tuned else Unary(Kind.BOOLEAN, "!", test)
    operator = (_TUNED_OPERATORS if emitter.is_tuned else _OPERATORS)[op]
    if op in TO_SIGNED:
        return emitter.emit_unsigned_operation(Kind.BOOLEAN, inst, operator)
    emit_operand = emitter.emit_coerced if op.category is Category.FLOAT_COMPARISON else emitter.emit_signed
    return Binary(Kind.BOOLEAN, emit_operand(left), operator, emit_operand(right))


def emit_as_number(emitter: ExpressionEmitter, inst: Inst) -> Expression:
    """The comparison or logical operation `inst` as an operand that must be 0 or 1, through `emitter`."""
    if not emitter.is_tuned:
        return emit_comparison(emitter, inst, inst.op)
    condition = emit_boolean_operation(emitter, inst, False)
    assert condition
    return js.Conditional(Kind.INT, condition, emitter.use_integer(1), emitter.use_integer(0))


def _emit_asmjs_equality(op: Op, left: Expression, right: Expression) -> Expression:
    """`a ^ b` needs none of the coercions of `(a | 0) != (b | 0)`."""
    if left.kind in js.SIGNED_KINDS and right.kind in js.SIGNED_KINDS:
        return Binary(Kind.BOOLEAN, left, _OPERATORS[op], right)
    difference = Binary(Kind.SIGNED, left, "^", right)
    return difference if op is Op.NE else Unary(Kind.BOOLEAN, "!", difference)
