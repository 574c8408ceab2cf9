"""Emit the word-form instructions that touch the heap."""

from ll2js import abi
from ll2js.emit import js_ast as js
from ll2js.emit.expression_trees import get_checked_address
from ll2js.emit.js_ast import Binary, Expression, Kind, get_variable_kind, make_integer
from ll2js.emit.name_table import Helper, SlotVariable
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import VIEW_OF_TYPE, View
from ll2js.ir.types import I32, VIEW_REFERENCE
from ll2js.ir.values import Const, Inst, Value
from ll2js.ir.word_builder import SIGN_BIT, word_const
lazy from ll2js.emit.expressions import ExpressionEmitter

_SCRATCH_WORDS = (word_const(abi.SCRATCH), word_const(abi.SCRATCH + 4))


def emit_heap_load(emitter: ExpressionEmitter, inst: Inst) -> Expression:
    """The value of the `heap_load` `inst`, through `emitter`."""
    if Flag.MAY_BE_MISALIGNED not in inst.flags:
        return _emit_element(emitter, inst.view, inst.args[0])
    if not emitter.is_asmjs:
        return _emit_data_view_call(emitter, "get", inst)
    slow_path = emitter.call_support(
        f"{abi.READ_UNALIGNED}{inst.view}", Kind.LOADED, [emitter.emit_coerced(inst.args[0])]
    )
    return js.Conditional(
        get_variable_kind(inst.type),
        _emit_misalignment(emitter, emitter.emit_value(get_checked_address(inst)), inst.view),
        emitter.coerce(slow_path, inst.type),
        emitter.coerce_for_assignment(_emit_element(emitter, inst.view, inst.args[0]), inst.type),
    )


def emit_heap_store(emitter: ExpressionEmitter, inst: Inst) -> Expression | js.Statement:
    """The code of the `heap_store` `inst`, through `emitter`."""
    if Flag.MAY_BE_MISALIGNED not in inst.flags:
        return _emit_assignment(emitter, inst.view, *inst.args)
    if not emitter.is_asmjs:
        return _emit_data_view_call(emitter, "set", inst)
    arguments = [emitter.emit_coerced(arg) for arg in inst.args]
    slow_path = emitter.call_support(f"{abi.WRITE_UNALIGNED}{inst.view}", Kind.OTHER, arguments)
    return js.If(
        _emit_misalignment(emitter, emitter.emit_value(get_checked_address(inst)), inst.view),
        [js.ExpressionStatement(slow_path)],
        [js.ExpressionStatement(_emit_assignment(emitter, inst.view, *inst.args))],
        location=inst.location,
    )


def emit_element_access(emitter: ExpressionEmitter, inst: Inst) -> Expression:
    """The `element_load` or `element_store` `inst`, through `emitter`."""
    args = inst.args
    is_store = inst.op is Op.ELEMENT_STORE
    element = js.Index(Kind.LOADED, _emit_accessed_view(emitter, inst), _emit_byte_address(emitter, args[is_store]))
    return js.Assignment(Kind.OTHER, element, emitter.emit_value(args[0])) if is_store else element


def emit_slot_access(emitter: ExpressionEmitter, inst: Inst) -> Expression:
    """The `slot_load` or `slot_store` `inst`, through `emitter`."""
    name = emitter.use_global(SlotVariable(inst.args[-1].possibly_set_bits, inst.view)).name
    variable = js.Identifier(get_variable_kind(inst.view.type), name)
    return (
        variable if inst.op is Op.SLOT_LOAD else js.Assignment(Kind.OTHER, variable, emitter.emit_coerced(inst.args[0]))
    )


def emit_checked_index(emitter: ExpressionEmitter, inst: Inst) -> Expression:
    """The `checked_index` `inst`, through `emitter`."""
    address = emitter.emit_value(inst.args[0])
    key = js.Call(Kind.OTHER, emitter.use_global(Helper.MISALIGNED_KEY), [address])
    index = Binary(Kind.SIGNED, address, ">>", emitter.use_integer(inst.view.shift))
    return js.Conditional(Kind.INT, _emit_misalignment(emitter, address, inst.view), key, index)


def emit_view(emitter: ExpressionEmitter, inst: Inst) -> Expression:
    """The `heap_view` or `checked_view` `inst`, through `emitter`."""
    if inst.op is Op.HEAP_VIEW:
        return emitter.use_global(inst.view)
    view = _emit_accessed_view(emitter, inst)
    address = emitter.emit_value(inst.args[0])
    proxy = emitter.call_support(abi.MISALIGNED_VIEW, Kind.OTHER, [address, view])
    return js.Conditional(Kind.OTHER, _emit_misalignment(emitter, address, inst.view), proxy, view)


def emit_bulk_operation(emitter: ExpressionEmitter, inst: Inst) -> Expression:
    """The `heap_copy` or `heap_fill` `inst`, through `emitter`."""
    destination, operand, size = map(emitter.emit_coerced, inst.args)
    if inst.op is Op.HEAP_COPY:
        method, arguments = "copyWithin", [destination, operand]
    else:
        method, arguments = "fill", [operand, destination]
    start = arguments[1]
    if type(start) is js.IntegerLiteral and type(size) is js.IntegerLiteral:
        end: Expression = make_integer(start.value + size.value)
    else:
        end = Binary(Kind.INT, start, "+", size)
    return js.Call(Kind.OTHER, js.Member(Kind.OTHER, emitter.use_global(View.U8), method), [*arguments, end])


def emit_bitcast(emitter: ExpressionEmitter, inst: Inst) -> Expression:
    """The `to_bits` or `from_bits` `inst`, through `emitter`.

    The stores and the load are one expression, so no other use of the scratch slot comes between them.
    """
    stores = [
        _emit_assignment(emitter, VIEW_OF_TYPE[arg.type], arg, address)
        for arg, address in zip(inst.args, _SCRATCH_WORDS, strict=False)
    ]
    address = _SCRATCH_WORDS[inst.word_index if inst.op is Op.TO_BITS else 0]
    return js.Comma(Kind.LOADED, [*stores, _emit_element(emitter, VIEW_OF_TYPE[inst.type], address)])


def _emit_accessed_view(emitter: ExpressionEmitter, inst: Inst) -> Expression:
    operand = inst.args[-1]
    return emitter.emit_value(operand) if operand.type is VIEW_REFERENCE else emitter.use_global(inst.view)


def _emit_misalignment(emitter: ExpressionEmitter, address: Expression, view: View) -> Expression:
    if emitter.is_tuned and not emitter.prefers_size:  # This comparison needs no second constant.
        return Binary(Kind.BOOLEAN, Binary(Kind.SIGNED, address, "&", emitter.use_integer(-view.size)), "<", address)
    low_bits = Binary(Kind.SIGNED, address, "&", make_integer(view.size - 1))
    return Binary(Kind.BOOLEAN, low_bits, ">", make_integer(0)) if emitter.is_tuned else low_bits


def _emit_byte_address(emitter: ExpressionEmitter, address: Value) -> Expression:
    if emitter.is_asmjs or not _is_unwrapped_sum(emitter, address):
        return emitter.emit_coerced(address)
    assert type(address) is Inst
    base, offset = address.args
    if type(offset) is Const and abs(offset.signed) <= abi.NULL_GUARD and Flag.ELEMENT_INDEX not in address.flags:
        operator = "-" if (offset.signed < 0) == (address.op is Op.ADD) else "+"
        return Binary(Kind.SUM, _emit_byte_address(emitter, base), operator, emitter.use_integer(abs(offset.signed)))
    operator = "+" if address.op is Op.ADD else "-"
    return Binary(Kind.SUM, emitter.emit_coerced(base), operator, emitter.emit_coerced(offset))


def _is_unwrapped_sum(emitter: ExpressionEmitter, address: Value) -> bool:
    """Whether `address` is an inlined sum that needs no coercion to index the heap."""
    return (
        type(address) is Inst
        and (address.op is Op.ADD or address.op is Op.SUB)
        and (Flag.NO_OVERFLOW in address.flags or Flag.NO_WRAP_INTO_HEAP in address.flags)
        and address not in emitter.variables
    )


def _emit_element(emitter: ExpressionEmitter, view: View, address: Value) -> Expression:
    index: Expression
    # In asm.js, a literal index beyond the heap fails validation or linking even if it is never evaluated.
    if type(address) is Const and address.bits < (emitter.module.data_end if emitter.is_asmjs else SIGN_BIT):
        index = make_integer(address.bits >> view.shift)
    elif type(address) is Const:
        # V8 checks a leading literal as if it were the whole index.
        index = Binary(Kind.SIGNED, emitter.coerce(emitter.emit_value(address), I32), ">>", make_integer(view.shift))
    elif view.shift:
        index = Binary(Kind.SIGNED, emitter.emit_value(address), ">>", emitter.use_integer(view.shift))
    else:
        index = _emit_byte_address(emitter, address)
    return js.Index(Kind.LOADED, emitter.use_global(view), index)


def _emit_assignment(emitter: ExpressionEmitter, view: View, value: Value, address: Value) -> Expression:
    return js.Assignment(Kind.OTHER, _emit_element(emitter, view, address), emitter.emit_value(value))


def _emit_data_view_call(emitter: ExpressionEmitter, verb: str, access: Inst) -> Expression:
    name = verb + access.view.element_name
    method = js.Member(Kind.OTHER, emitter.use_global(Helper.DATA_VIEW), emitter.names.method_aliases.get(name, name))
    arguments = [_emit_byte_address(emitter, access.args[-1]), *map(emitter.emit_value, access.args[:-1])]
    # Never an alias: JavaScriptCore compiles the call only if this is a literal or a boolean.
    is_little_endian = [] if Flag.BIG_ENDIAN in access.flags else [make_integer(1)]
    return js.Call(Kind.LOADED, method, [*arguments, *is_little_endian])
