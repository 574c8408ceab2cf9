"""Reuse the value of an earlier access in place of a load, and remove a store that is overwritten before any read.

    heap_store i32 %a, %p
    heap_store i32 %b, (add %p, 4)   =>   heap_store i32 %b, (add %p, 4)
    %c = heap_load i32 %p                 heap_store i32 (add %a, 1), %p
    heap_store i32 (add %c, 1), %p

Inlining across files and splitting wide values leave such accesses. Two accesses are distinct only if they have one
base and disjoint offsets: types are never evidence, since real programs break the aliasing rules. Loads are forwarded
into blocks with one predecessor, and stores are removed only within a block.
"""

from ll2js.analysis.cfg import compute_predecessors
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import View
from ll2js.ir.values import Block, Function, Inst, Module, Value
from ll2js.ir.word_builder import WORD_MASK, split_address
from ll2js.options import Options
from ll2js.transform.rewrite import replace_all_uses

type _Location = tuple[Value, int, View]
"""A base, an offset from it, and the view."""

_MAX_LOCATIONS = 24


def run(module: Module, function: Function, options: Options) -> None:
    predecessors = compute_predecessors(function.blocks)
    final_contents: dict[Block, dict[_Location, Value]] = {}
    replacements: dict[Value, Value] = {}
    for block in function.blocks:
        sources = predecessors[block]
        contents = dict(final_contents.get(sources[0], ())) if len(sources) == 1 else {}
        final_contents[block] = contents
        if removed := _forward_block(block, contents, replacements):
            block.insts = [inst for inst in block.insts if inst not in removed]
    replace_all_uses(function, replacements)


def _forward_block(block: Block, contents: dict[_Location, Value], replacements: dict[Value, Value]) -> set[Inst]:
    """Update the known `contents` through `block`, add to `replacements`, and return the accesses to remove."""
    removed: set[Inst] = set()
    unread_stores: dict[_Location, Inst] = {}
    for inst in block.insts:
        op = inst.op
        if op is not Op.HEAP_LOAD and op is not Op.HEAP_STORE:
            if op.has_side_effects and not op.is_terminator:
                contents.clear()
                unread_stores.clear()
            continue
        if Flag.VOLATILE in inst.flags:
            contents.clear()
            unread_stores.clear()
            continue
        location = _get_location(inst, replacements)
        if op is Op.HEAP_LOAD:
            if known := contents.get(location):
                replacements[inst] = known
                removed.add(inst)
                continue
            contents[location] = inst
            _forget_overlapping(unread_stores, location)
        else:
            if overwritten := unread_stores.get(location):
                removed.add(overwritten)
            unread_stores[location] = inst
            _forget_overlapping(contents, location)
            value = replacements.get(inst.args[0], inst.args[0])
            # A narrow store truncates, and a float's payload could change.
            if inst.view is View.I32:
                contents[location] = value
        for known_locations in (contents, unread_stores):
            if len(known_locations) > _MAX_LOCATIONS:
                del known_locations[next(iter(known_locations))]
    return removed


def _get_location(access: Inst, replacements: dict[Value, Value]) -> _Location:
    base, offset = split_address(access.args[-1])
    return replacements.get(base, base), offset, access.view


def _forget_overlapping[T](known_locations: dict[_Location, T], location: _Location) -> None:
    if known_locations:
        base, offset, view = location
        for other in list(known_locations):
            distance = (other[1] - offset) & WORD_MASK
            if other[0] is not base or distance < view.size or WORD_MASK - distance < other[2].size - 1:
                del known_locations[other]
