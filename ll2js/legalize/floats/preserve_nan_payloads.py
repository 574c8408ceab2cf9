"""Carry floats that are only moved as integers, because a JavaScript variable may change a NaN's payload.

    %x = load float, ptr %p       =>   %x = load i32, ptr %p
    %y = fneg float %x                 %y = xor i32 %x, 0x80000000
    store float %y, ptr %q             store i32 %y, ptr %q

The float instructions remain for their other uses. `pass_floats_as_integers` handles the moves that remain.
"""

import math

import attrs

from ll2js.analysis.queries import get_intrinsic
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.types import integer
from ll2js.ir.values import Const, Function, Inst, Module, Undef, Value, const
from ll2js.options import Options
from ll2js.transform import rewrite


def get_moved_operands(value: Value) -> list[Value]:
    """The float operands whose bits `value` copies, apart from the sign."""
    if not isinstance(value, Inst):
        return []
    if value.op in (Op.PHI, Op.FNEG, Op.FREEZE):
        return value.args
    is_fabs = get_intrinsic(value) is Intrinsic.FABS
    return value.args[1:] if value.op is Op.SELECT or is_fabs else []


def _has_payload(value: Value) -> bool:
    if isinstance(value, Const):
        return math.isnan(value.number)
    return isinstance(value, Inst) and value.op in (Op.LOAD, Op.BITCAST)


def _collect_move_sources(start: list[Value]) -> dict[Value, None]:
    sources = dict.fromkeys(start)
    worklist = list(sources)
    for value in worklist:
        for source in get_moved_operands(value):
            if source not in sources:
                sources[source] = None
                worklist.append(source)
    return sources


def _find_numeric_values(function: Function) -> dict[Value, None]:
    """The floats that the function needs as numbers."""
    moves = (Op.STORE, Op.BITCAST)
    users = (
        inst
        for inst in function.iterate_instructions()
        if inst.op not in moves and not (inst.type.kind == "float" and get_moved_operands(inst))
    )
    return _collect_move_sources([arg for inst in users for arg in inst.args if arg.type.kind == "float"])


def run(module: Module, function: Function, options: Options) -> None:
    sinks = [
        inst
        for block in function.blocks
        for inst in block.insts
        if inst.op in (Op.STORE, Op.BITCAST) and inst.args[0].type.kind == "float"
    ]
    if not sinks:
        return
    move_users: dict[Value, list[Value]] = {}
    for inst in function.iterate_instructions():
        if inst.type.kind == "float":
            for source in get_moved_operands(inst):
                move_users.setdefault(source, []).append(inst)
    numeric = _find_numeric_values(function)
    payload_carriers = [
        value for value in move_users if _has_payload(value) and (value not in numeric or isinstance(value, Const))
    ]
    needs_exact_bits = set(payload_carriers)
    for value in payload_carriers:
        payload_carriers += (user for user in move_users.get(value, ()) if user not in needs_exact_bits)
        needs_exact_bits.update(move_users.get(value, ()))
    sinks = [sink for sink in sinks if sink.args[0] in needs_exact_bits or _has_payload(sink.args[0])]
    if sinks:
        _add_integer_copies(function, sinks)


def _add_integer_copies(function: Function, sinks: list[Inst]) -> None:
    integer_copies: dict[Value, Value] = {}
    new_insts: dict[Value, Inst] = {}
    for value in _collect_move_sources([sink.args[0] for sink in sinks]):
        bits = integer(value.type.bits)
        if isinstance(value, Const | Undef):
            integer_copies[value] = const(bits, value.bits) if isinstance(value, Const) else Undef(bits)
        elif isinstance(value, Inst) and value.op is Op.BITCAST and value.args[0].type is bits:
            integer_copies[value] = value.args[0]
        elif isinstance(value, Inst) and value.op in (Op.FNEG, Op.CALL) and get_moved_operands(value):
            sign = 1 << bits.bits - 1
            op, mask = (Op.XOR, sign) if value.op is Op.FNEG else (Op.AND, ~sign)
            integer_copies[value] = new_insts[value] = Inst(bits, op, [value.args[-1], const(bits, mask)])
        elif isinstance(value, Inst) and (value.op is Op.LOAD or get_moved_operands(value)):
            integer_copies[value] = new_insts[value] = attrs.evolve(value, type=bits, args=list(value.args))
        else:
            integer_copies[value] = new_insts[value] = Inst(bits, Op.BITCAST, [value])
    for inst in (*new_insts.values(), *sinks):
        if inst.op is not Op.BITCAST or inst.args[0] not in new_insts or new_insts[inst.args[0]] is not inst:
            inst.args = [integer_copies[arg] if arg.type.kind == "float" else arg for arg in inst.args]

    def interleave_copies(insts: list[Inst]) -> list[Inst]:
        return [member for inst in insts for member in ((inst, new_insts[inst]) if inst in new_insts else (inst,))]

    for block in function.blocks:
        block.phis, block.insts = interleave_copies(block.phis), interleave_copies(block.insts)
    function.blocks[0].insts[:0] = [new_insts[param] for param in function.params if param in new_insts]
    rewrite.remove_dead_code(function)
