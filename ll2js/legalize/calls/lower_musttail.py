"""Make `musttail` calls run in constant stack space.

The first function of a chain runs a trampoline loop. A function that this loop called does
not make its own tail call: it stores the callee and the arguments in memory and returns to the loop.

    musttail call @g(%x)   =>   if called by the loop:  next = @g; arguments = %x; return
                                otherwise, until there is no next:   called = next; next(arguments)
"""

from ll2js.ir import types
from ll2js.ir.builder import Builder
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import PTR, VOID
from ll2js.ir.values import Block, Function, Inst, Module, Value, const
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.definitions import get_or_add_variable
from ll2js.transform.emitters import append_instruction, emit_undefined_return
from ll2js.transform.entry_block import insert_at_entry, prepend_entry_block
from ll2js.transform.rewrite import replace_all_uses


def run(module: Module, function: Function, options: Options) -> None:
    if function.name.endswith(".resume") and function.convention == "fastcc" and function.result is VOID:
        _mark_symmetric_transfers(function)
    sites = [block for block in function.blocks if len(block.insts) > 1 and Flag.MUSTTAIL in block.insts[-2].flags]
    # A copy in the caller's frame, or the buffer of variable arguments, would not outlive the return.
    if not sites or function.variadic or any("byval" in param.attributes for param in function.params):
        return
    sites = [block for block in sites if block.insts[-2].call_info.signature is function.signature]
    self_calls = [block for block in sites if block.insts[-2].args[0] is function]
    other_calls = [block for block in sites if block.insts[-2].args[0] is not function]
    if self_calls:
        _convert_to_loop(module, function, self_calls)
    if other_calls:
        _convert_to_trampoline(module, function, other_calls)


def _mark_symmetric_transfers(function: Function) -> None:
    """Add the `musttail` that clang omits from a coroutine on a target without tail calls, such as plain wasm32."""
    has_frame = any(inst.op is Op.ALLOCA for inst in function.iterate_instructions())
    for block in function.blocks:
        call, terminator = block.insts[max(0, len(block.insts) - 2)], block.insts[-1]
        if terminator.op is Op.BR and not terminator.args:
            terminator = terminator.targets[0].insts[0]
        is_transfer = call.op is Op.CALL and call.call_info.convention == "fastcc"
        is_transfer = is_transfer and not any("byval" in attributes for attributes in call.call_info.params)
        # `tail` promises that the callee does not use this function's frame.
        if is_transfer and terminator.op is Op.RET and (Flag.TAIL in call.flags or not has_frame):
            call.flags = (Flag.MUSTTAIL,)
            block.insts[-1] = Inst(VOID, Op.RET, [], location=terminator.location)
    sort_blocks(function)


def _replace_call_with_jump(builder: Builder, block: Block, target: Block) -> Inst:
    call = block.insts[-2]
    del block.insts[-2:]
    builder.block, builder.location = block, call.location
    builder.jump(target)
    return call


def _convert_to_loop(module: Module, function: Function, sites: list[Block]) -> None:
    header = function.blocks[0]
    builder = prepend_entry_block(module, function)
    builder.jump(header)
    phis = [Inst(param.type, Op.PHI, [], targets=[]) for param in function.params]
    replace_all_uses(function, dict(zip(function.params, phis, strict=True)))
    edges = [(function.blocks[0], list[Value](function.params))]
    edges += [(block, _replace_call_with_jump(builder, block, header).args[1:]) for block in sites]
    for index, phi in enumerate(phis):
        phi.args, phi.incoming_blocks = [values[index] for _, values in edges], [block for block, _ in edges]
    header.phis = phis


def _convert_to_trampoline(module: Module, function: Function, sites: list[Block]) -> None:
    record = types.struct((PTR, *function.signature.params))
    pending = get_or_add_variable(module, f"__ll2js_tail_call {function.signature}", record)
    called = get_or_add_variable(module, "__ll2js_tail_called", PTR)
    null = const(PTR, 0)
    with insert_at_entry(module, function) as builder:
        is_called_by_trampoline = builder.icmp(Op.EQ, builder.load(PTR, called), function)
        builder.store(null, called)

    builder = Builder(module, function)
    tail, return_block, loop, done = (
        builder.block,
        *(builder.new_block(name) for name in ("back", "trampoline", "done")),
    )
    calls = [_replace_call_with_jump(builder, block, tail) for block in sites]
    builder.block = tail
    for index, type in enumerate(record.parts):
        value = builder.phi(type, [(call.args[index], block) for call, block in zip(calls, sites, strict=True)])
        builder.store(value, builder.emit_offset(pending, module.layout.get_offset(record, index)))
    builder.branch(is_called_by_trampoline, return_block, loop)
    builder.block = return_block
    emit_undefined_return(builder)

    builder.block = loop
    call = calls[0]
    call.flags = ()
    call.args = [
        builder.load(type, builder.emit_offset(pending, module.layout.get_offset(record, index)))
        for index, type in enumerate(record.parts)
    ]
    builder.store(null, pending)
    builder.store(call.args[0], called)
    append_instruction(builder, call)
    builder.branch(builder.icmp(Op.NE, builder.load(PTR, pending), 0), loop, done)
    builder.block = done
    builder.ret(call)
