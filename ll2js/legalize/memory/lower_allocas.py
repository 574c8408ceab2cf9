"""Put a function's `alloca`s on the C stack.

    %a = alloca [10 x i32]   =>   %top = load STACK_POINTER
    ...                           %frame = sub %top, 48
    ret                           trap if %frame is below STACK_LIMIT
                                  store %frame, STACK_POINTER
                                  ... %a is %frame + 0 ...
                                  store %top, STACK_POINTER
                                  ret

A function without calls or dynamic allocations does not store the stack pointer.
"""

from ll2js import abi
from ll2js.analysis.queries import get_intrinsic
from ll2js.ir.builder import Builder, get_abi_slot
from ll2js.ir.flags import Flag
from ll2js.ir.layout import align_up
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import STACK_INTRINSICS, Intrinsic
from ll2js.ir.types import I32, PTR, VOID
from ll2js.ir.values import Block, Const, Function, Inst, Module, Value, const
from ll2js.options import Options
from ll2js.transform import rewrite
from ll2js.transform.materialize import materialize_at_uses

_MAX_STACK_SIZE = 1 << 31
"""No stack is this large, so sizes are clamped to it and still overflow."""
_STACK_LIMIT_WRITERS = ("__ll2js_run_on_signal_stack", "__ll2js_limit_heap", abi.START_THREAD)
"""The symbols that `sigaltstack`, `setrlimit` and threads link. Without them `abi.STACK_LIMIT` is a constant."""


def _uses_stack(inst: Inst) -> bool:
    return inst.op is Op.ALLOCA or (inst.op is Op.CALL and get_intrinsic(inst) in STACK_INTRINSICS)


def run(module: Module, function: Function, options: Options) -> None:
    stack_users = [inst for block in function.blocks for inst in block.insts if _uses_stack(inst)]
    if not stack_users:
        return
    layout, body = module.layout, function.blocks[0]
    sizes: dict[Value, int] = {
        inst: layout.get_size(inst.element_type) * inst.args[0].bits
        for inst in body.insts
        if inst.op is Op.ALLOCA and isinstance(inst.args[0], Const)
    }
    slots = sorted((inst for inst in stack_users if inst in sizes), key=sizes.__getitem__)
    body.insts = [inst for inst in body.insts if inst not in sizes]
    offsets: dict[Value, int] = {}
    size = 0
    for slot in slots:
        offsets[slot] = align_up(size, max(slot.align, 8 if sizes[slot] >= 8 else 4))
        size = offsets[slot] + max(1, sizes[slot])
    size = min(align_up(size, abi.STACK_ALIGNMENT), _MAX_STACK_SIZE - abi.STACK_ALIGNMENT)
    alignment = max((slot.align for slot in slots), default=1)
    has_dynamic_allocation = len(stack_users) > len(slots)
    updates_stack_pointer = has_dynamic_allocation or any(
        inst.op is Op.CALL_INDIRECT or (inst.op is Op.CALL and not get_intrinsic(inst))
        for inst in function.iterate_instructions()
    )

    has_variable_limit = options.side_module or any(name in module.globals for name in _STACK_LIMIT_WRITERS)
    overflow = Builder(module, function, Block("overflow"))
    overflow.location = function.location
    overflow.call_named(abi.TRAP, VOID, const(I32, abi.TRAP_STACK))
    overflow.emit(Op.UNREACHABLE, VOID)
    function.blocks.append(overflow.block)

    def allocate_stack(builder: Builder, new_pointer: Value, alignment: int, continuation: Block) -> Value:
        if alignment > abi.STACK_ALIGNMENT:
            new_pointer = builder.emit_binary(Op.AND, new_pointer, -alignment)
        builder.branch(
            builder.icmp(
                Op.SLT,
                new_pointer,
                builder.load(I32, get_abi_slot(abi.STACK_LIMIT)) if has_variable_limit else module.data_end,
            ),
            overflow.block,
            continuation,
        )
        builder.block = continuation
        if updates_stack_pointer:
            continuation.insts.insert(0, Inst(VOID, Op.STORE, [new_pointer, get_abi_slot(abi.STACK_POINTER)], align=4))
        return new_pointer

    entry = Builder(module, function, Block("frame"))
    function.blocks.insert(0, entry.block)
    caller_pointer = entry.load(I32, get_abi_slot(abi.STACK_POINTER))
    frame_start = entry.emit_binary(Op.SUB, caller_pointer, size)
    frame_start.flags = (Flag.FRAME_POINTER,)
    frame = allocate_stack(entry, frame_start, alignment, body)

    def lower_instruction(builder: Builder, inst: Inst) -> Value | None:
        if inst.op is Op.RET:
            if updates_stack_pointer:
                builder.store(
                    caller_pointer if alignment > abi.STACK_ALIGNMENT else builder.emit_binary(Op.ADD, frame, size),
                    get_abi_slot(abi.STACK_POINTER),
                )
            builder.block.insts.append(inst)
            return None
        if get_intrinsic(inst) is Intrinsic.STACKRESTORE:
            builder.store(builder.resize(inst.args[1], I32), get_abi_slot(abi.STACK_POINTER))
            return None
        pointer: Value = builder.load(I32, get_abi_slot(abi.STACK_POINTER))
        if inst.op is Op.ALLOCA:
            count, element_size = inst.args[0], max(1, layout.get_size(inst.element_type))
            if count.type.bits < 32:
                count = builder.resize(count, I32)
            max_count = (_MAX_STACK_SIZE - abi.STACK_ALIGNMENT) // element_size
            byte_count = builder.emit_binary(
                Op.MUL,
                builder.resize(
                    builder.select(builder.icmp(Op.ULT, count, max_count), count, const(count.type, max_count)), I32
                ),
                element_size,
            )
            new_pointer = builder.emit_binary(
                Op.AND, builder.emit_binary(Op.SUB, pointer, byte_count), -abi.STACK_ALIGNMENT
            )
            pointer = allocate_stack(builder, new_pointer, inst.align, builder.new_block())
        return builder.resize(pointer, PTR)

    rewrite.expand_instructions(
        module, function, lambda inst: inst.op is Op.RET or _uses_stack(inst), lower_instruction
    )
    # Each slot's address is computed at its uses, so that only `frame` occupies a variable.
    materialize_at_uses(
        module,
        function,
        offsets,
        lambda builder, slot: builder.resize(builder.emit_binary(Op.ADD, frame, offsets[slot]), PTR),
    )
