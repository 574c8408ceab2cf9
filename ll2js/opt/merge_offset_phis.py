"""Replace a phi that differs from another by the same constant on every edge, which saves a copy on each edge.

%pc = phi [%a, ...], [%b, ...]                            =>   %pc = phi [%a, ...], [%b, ...]
%next = phi [(add %a, 4), ...], [(add %b, 4), ...]             %next = add %pc, 4
"""

from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32
from ll2js.ir.values import Function, Inst, Module, Value
from ll2js.ir.word_builder import ZERO, split_address, word_const
from ll2js.options import Options
from ll2js.transform.rewrite import replace_all_uses


def run(module: Module, function: Function, options: Options) -> None:
    replacements: dict[Value, Value] = {}
    for block in function.blocks:
        if len(block.phis) < 2:
            continue
        groups: dict[frozenset[object], list[tuple[Inst, int]]] = {}
        for phi in block.phis:
            if phi.type is I32:
                terms = dict(zip(phi.incoming_blocks, map(split_address, phi.args), strict=True))
                first_offset = terms[block.phis[0].incoming_blocks[0]][1]
                key = frozenset((source, base, offset - first_offset) for source, (base, offset) in terms.items())
                groups.setdefault(key, []).append((phi, first_offset))
        for group in groups.values():
            kept, kept_offset = min(group, key=lambda member: sum(map(_is_displaced, member[0].args)))
            for phi, offset in group:
                if phi is not kept:
                    block.phis.remove(phi)
                    replacements[phi] = replacement = _create_sum(kept, phi, offset - kept_offset)
                    block.insts.insert(0, replacement)
    replace_all_uses(function, replacements)


def _is_displaced(value: Value) -> bool:
    return split_address(value)[1] != 0


def _create_sum(kept: Inst, replaced: Inst, distance: int) -> Inst:
    """`kept + distance`, which equals `replaced`. It is in bounds if every step from the common bases is."""
    is_inbounds = all(
        Flag.INBOUNDS in arg.flags if type(arg) is Inst and _is_displaced(arg) else split_address(arg)[0] is not ZERO
        for arg in (*kept.args, *replaced.args)
    )
    flags = (Flag.INBOUNDS,) * (is_inbounds and distance != 0)
    return Inst(I32, Op.ADD, [kept, word_const(distance)], flags=flags, possibly_set_bits=replaced.possibly_set_bits)
