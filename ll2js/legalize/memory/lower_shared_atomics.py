"""In a program that can map a file that other processes share, make atomic operations on such memory really atomic.

    %old = atomicrmw add ptr %p, i32 %n   =>   %old = call @__ll2js_atomic.add.i32(ptr %p, i32 %n)

That function asks the runtime whether `%p` is in a shared mapping. If so it loops on the host's compare-and-exchange,
and otherwise it is an ordinary load and store.
"""

from ll2js import abi
from ll2js.analysis.queries import is_static_address
from ll2js.ir.builder import Builder, get_abi_slot
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, I64, PTR, VOID, Type, integer
from ll2js.ir.values import Function, Inst, Module, Value, const
from ll2js.legalize.memory._atomic_operations import compute_new_value, emit_exchange_result, emit_plain_update
from ll2js.options import Options
from ll2js.transform.definitions import define_function
from ll2js.transform.rewrite import expand_instructions

_MAP_SHARED = "__ll2js_map_shared"


def run(module: Module, function: Function, options: Options) -> None:
    if _MAP_SHARED in module.globals or options.side_module:
        expand_instructions(module, function, _may_be_shared, _lower_instruction)


def _may_be_shared(inst: Inst) -> bool:
    if (
        inst.op is Op.ATOMICRMW
        or inst.op is Op.CMPXCHG
        or (inst.op in (Op.LOAD, Op.STORE) and Flag.ATOMIC in inst.flags)
    ):
        return not is_static_address(inst.args[inst.op is Op.STORE])
    return inst.op is Op.FENCE


def _lower_instruction(builder: Builder, inst: Inst) -> Value:
    if inst.op is Op.FENCE:
        return builder.call_named(abi.FENCE, VOID)
    args = inst.args[::-1] if inst.op is Op.STORE else inst.args
    type = inst.type if inst.op is Op.LOAD else args[1].type
    operation = inst.atomic_operation if inst.op is Op.ATOMICRMW else inst.op.name.lower()
    name = f"__ll2js_atomic.{operation}.{type.name}"
    if name not in builder.module.globals:
        _define_operation(define_function(builder.module, name, inst.type, *(arg.type for arg in args)), inst, type)
    return builder.call_named(name, inst.type, *args)


def _define_operation(builder: Builder, inst: Inst, type: Type) -> None:
    """Write the body of the function of `builder`, which does what `inst` does to a value of `type`."""
    args: list[Value] = [*builder.function.params]
    size = builder.layout.get_store_size(type)
    location = (builder.resize(args[0], I32), const(I32, size))
    shared, private = builder.new_block(), builder.new_block()
    is_shared = builder.call_named(abi.IS_SHARED_MEMORY, I32, *location)
    builder.branch(builder.icmp(Op.NE, is_shared, 0), shared, private)

    builder.block = private
    if inst.op is Op.LOAD:
        builder.ret(builder.load(type, args[0]))
    elif inst.op is Op.STORE:
        builder.store(args[1], args[0])
        builder.ret()
    else:
        builder.ret(emit_plain_update(builder, inst, args))

    builder.block = shared
    if size > 8:
        # The runtime has already trapped.
        builder.emit(Op.UNREACHABLE, VOID)
    elif inst.op is Op.CMPXCHG:
        expected, new = (_convert_to_bits(builder, arg) for arg in args[1:])
        old = _call_runtime(builder, abi.COMPARE_EXCHANGE, location, expected, new)
        is_equal = builder.icmp(Op.EQ, old, expected)
        builder.ret(emit_exchange_result(builder, inst, _convert_from_bits(builder, old, type), is_equal))
    else:
        _emit_update_loop(builder, inst, type, location)


def _emit_update_loop(builder: Builder, inst: Inst, type: Type, location: tuple[Value, Value]) -> None:
    loop_header = builder.block
    expected = _call_runtime(builder, abi.LOAD_ATOMICALLY, location)
    old = _convert_from_bits(builder, expected, type)
    if inst.op is not Op.LOAD:
        operand = builder.function.params[1]
        new = operand if inst.op is Op.STORE else compute_new_value(builder, inst, old, operand)
        actual = _call_runtime(builder, abi.COMPARE_EXCHANGE, location, expected, _convert_to_bits(builder, new))
        done = builder.new_block()
        builder.branch(builder.icmp(Op.EQ, actual, expected), done, loop_header)
        builder.block = done
    builder.ret(None if inst.op is Op.STORE else old)


def _call_runtime(builder: Builder, name: str, location: tuple[Value, Value], *operands: Value) -> Value:
    """Call `name` with `location` and the words of the i64 `operands`, and return its i64 result."""
    words = [
        builder.resize(builder.emit_binary(Op.LSHR, operand, shift), I32) for operand in operands for shift in (0, 32)
    ]
    low = builder.resize(builder.call_named(name, I32, *location, *words), I64)
    high = builder.resize(builder.load(I32, get_abi_slot(abi.RETURN_WORDS)), I64)
    return builder.emit_binary(Op.OR, low, builder.emit_binary(Op.SHL, high, 32))


def _convert_to_bits(builder: Builder, value: Value) -> Value:
    if value.type is not PTR:
        value = builder.cast(Op.BITCAST, value, integer(8 * builder.layout.get_store_size(value.type)))
    return builder.resize(value, I64)


def _convert_from_bits(builder: Builder, bits: Value, type: Type) -> Value:
    if type is PTR:
        return builder.resize(bits, PTR)
    return builder.cast(Op.BITCAST, builder.resize(bits, integer(8 * builder.layout.get_store_size(type))), type)
