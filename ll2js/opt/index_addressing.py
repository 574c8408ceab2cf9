"""Address the heap by element index, so that a base pointer is shifted and checked once for all of its accesses.

    H[p + 8 >> 2]               =>   q = p >> 2; H[q + 2]
    H[p + (i << 2) >> 2]        =>   q = p >> 2; H[q + i]           or H[q + i & 0x3fffffff] if the shift may wrap

A base that is not proven aligned gets one of two checks, each of which continues on a slow path:

    q = p & 3 ? key(p) : p >> 2; H[q + 2]           for constant offsets. It stays valid when the heap grows.
    v = p & 3 ? proxy(p, H) : H; v[(p >> 2) + i]    for every address that differs from `p` by whole elements.

An access that is left as it is goes through the `DataView`, which is right at any address, smaller, and slower
without a JIT. It is the choice for addresses that look like byte arithmetic, for cold code, and at `-Os` for a base
with few accesses.
"""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from ll2js import abi
from ll2js.analysis.control_flow import get_control_flow
from ll2js.analysis.heap_growth import GrowthFreeRegion, find_heap_accesses, has_growing_heap
from ll2js.analysis.redundant_phis import find_redundant_phis
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import View
from ll2js.ir.types import I32, VIEW_REFERENCE
from ll2js.ir.values import Block, Const, Function, Inst, Module, Value
from ll2js.ir.word_builder import WORD_MASK, ZERO, match_constant_operand, word_const
from ll2js.options import Options
from ll2js.transform.rewrite import remove_dead_code
from ll2js.transform.shared_values import Use, ValueInserter

_ELEMENT_OPCODES = {Op.HEAP_LOAD: Op.ELEMENT_LOAD, Op.HEAP_STORE: Op.ELEMENT_STORE}
_MIN_OFFSET = 8 - abi.HEAP_MARGIN
"""Below this, a base and an offset could wrap around into the heap."""
_COLD_FREQUENCY = 0.0002
_MIN_SHARED_ACCESSES = 1.2
"""At `-Os`, the accesses that each execution of a check must serve."""


class _Access(NamedTuple):
    inst: Inst
    block: Block
    region: GrowthFreeRegion
    base: Value
    element_offset: int


type _AccessGroups = dict[tuple[Value, View, GrowthFreeRegion], list[_Access]]


def run(module: Module, function: Function, options: Options) -> None:
    _IndexRewriter(function, prefers_size=options.optimize == "s").rewrite_accesses(has_growing_heap(options))
    remove_dead_code(function)


def _is_multiple(value: Value, size: int) -> bool:
    return not value.possibly_set_bits & (size - 1)


def _strip_whole_elements(size: int, value: Value) -> Value:
    """A value that is congruent to `value` modulo `size`."""
    while type(value) is Inst and (value.op is Op.ADD or value.op is Op.SUB):
        left, right = value.args
        if _is_multiple(right, size):
            value = left
        elif value.op is Op.ADD and _is_multiple(left, size):
            value = right
        else:
            break
    return value


def _is_sum(value: Value) -> bool:
    return type(value) is Inst and (value.op is Op.ADD or value.op is Op.SUB)


def _match_scaled_index(value: Value, shift: int) -> tuple[Value, int] | None:
    """`(index, count)` if `value` is `index << count + shift`, with no bits lost."""
    scaled = match_constant_operand(value, Op.SHL)
    if scaled and shift <= scaled[1] < 32:
        assert type(value) is Inst
        # `inbounds` is not enough: `row[stride / sizeof *row]` with a negative stride relies on the shift wrapping.
        if Flag.NO_OVERFLOW in value.flags:
            return scaled[0], scaled[1] - shift
    return None


def _has_scaled_term(address: Value, shift: int) -> bool:
    return (
        type(address) is Inst
        and address.op is Op.ADD
        and any(_match_scaled_index(term, shift) for term in address.args)
    )


class _IndexRewriter:
    def __init__(self, function: Function, prefers_size: bool) -> None:
        self.function, self.prefers_size = function, prefers_size
        self.flow = get_control_flow(function)
        self.inserter = ValueInserter(self.flow)
        self.congruent_phis: dict[int, dict[Value, Value]] = {}
        self.required_addresses: set[Value] = set()
        """The sums that are needed as byte addresses, so that one more shift is their cheapest index."""
        self.indices: dict[tuple[Value, int, bool], Value | None] = {}

    def rewrite_accesses(self, can_grow_heap: bool) -> None:
        self.find_required_addresses()
        byte_addresses: list[Value] = []
        rooted_accesses: list[tuple[Value, _Access]] = []
        for inst, block, region in find_heap_accesses(self.flow, frozenset(_ELEMENT_OPCODES), can_grow_heap).accesses:
            if Flag.BIG_ENDIAN in inst.flags:
                continue
            view, address = inst.view, inst.args[-1]
            is_proven = Flag.MAY_BE_MISALIGNED not in inst.flags
            if view.size == 1:
                byte_addresses.append(address)
            if view.size == 1 or (is_proven and type(address) is Const):
                inst.op = _ELEMENT_OPCODES[inst.op]
                inst.args[-1] = word_const(address.signed >> view.shift) if type(address) is Const else address
                continue
            displaced = match_constant_operand(address, Op.ADD)
            offset = word_const(displaced[1]).signed if displaced else 0
            if displaced and offset % view.size == 0 and offset >= _MIN_OFFSET:
                access = _Access(inst, block, region, displaced[0], offset >> view.shift)
            else:
                access = _Access(inst, block, region, address, 0)
            if is_proven:
                self.use_plain_index(access)
            elif root := self.find_congruent_root(access.base, view.size):
                rooted_accesses.append((root, access))
        unproven = self.group_likely_aligned(rooted_accesses)
        buffers = self.find_byte_buffers(byte_addresses, unproven)
        for (root, view, region), accesses in unproven.items():
            if root not in buffers:
                self.check_accesses(root, view, region, accesses)
        self.inserter.apply()

    def group_likely_aligned(self, rooted_accesses: list[tuple[Value, _Access]]) -> _AccessGroups:
        """Group those of `rooted_accesses`, each with its congruent root, that are likely to pass a check.

        A small `align` is believed, unless a dominating access through the same root claims more. A struct of floats
        that is passed by value has `align 1`, so for a float any access through the root may make that claim.
        """
        claiming_blocks: dict[tuple[Value, int], Block] = {}
        for root, access in rooted_accesses:
            if Flag.LIKELY_MISALIGNED not in access.inst.flags:
                claiming_blocks.setdefault((root, access.inst.view.size), access.block)
        groups: _AccessGroups = {}
        for root, access in rooted_accesses:
            view = access.inst.view
            claim = claiming_blocks.get((root, view.size))
            if (
                Flag.LIKELY_MISALIGNED not in access.inst.flags
                or (claim and self.flow.dominators.dominates(claim, access.block))
                or (view.type is not I32 and (claim or (root, 4) in claiming_blocks))
            ):
                groups.setdefault((root, view, access.region), []).append(access)
        return groups

    def find_byte_buffers(self, byte_addresses: list[Value], unproven: _AccessGroups) -> set[Value]:
        """The roots in `unproven` that are only indexed, and whose elements are also accessed by `byte_addresses`.

        That is how a hash function reads an input of any alignment: in words, and then the remaining bytes.
        """
        structures = {root for (root, _, _), group in unproven.items() if any(item.base is root for item in group)}
        elements = {
            (root, view.size, access.element_offset)
            for (root, view, _), group in unproven.items()
            if root not in structures
            for access in group
        }
        displacements = {match_constant_operand(address, Op.ADD) or (address, 0) for address in byte_addresses}
        byte_elements = {
            (self.find_congruent_root(base, size), size, word_const(offset).signed // size)
            for size in {size for _, size, _ in elements}
            for base, offset in displacements
        }
        return {root for root, size, offset in elements if (root, size, offset) in byte_elements}

    def find_required_addresses(self) -> None:
        required = self.required_addresses
        required.update(arg for block in self.function.blocks for phi in block.phis for arg in phi.args)
        for block in reversed(self.function.blocks):
            for inst in reversed(block.insts):
                if inst.op in _ELEMENT_OPCODES and inst.view.size > 1 and Flag.LIKELY_MISALIGNED not in inst.flags:
                    required.update(inst.args[:-1])
                elif inst.op is not Op.ADD or inst in required:
                    required.update(inst.args)

    def find_congruent_root(self, base: Value, size: int) -> Value | None:
        """The earliest value that is aligned exactly if `base` is, or None if `base` looks like a byte cursor."""
        strip = partial(_strip_whole_elements, size)
        root = strip(base)
        if type(root) is Inst and root.op is Op.PHI:
            if size not in self.congruent_phis:
                self.congruent_phis[size] = find_redundant_phis(self.function, strip)
            root = self.congruent_phis[size].get(root, root)
        sources = map(strip, root.args) if type(root) is Inst and root.op is Op.PHI else [root]
        return None if type(root) is Const or any(map(_is_sum, sources)) else root

    def check_accesses(self, root: Value, view: View, region: GrowthFreeRegion, accesses: list[_Access]) -> None:
        """Check `accesses`, whose addresses are congruent to `root`, by one view or by an index for each base."""
        rpo_index, depth = self.flow.dominators.rpo_index, self.flow.loops.depth
        earliest = max(self.flow.get_defining_block(root), region.first_block, key=rpo_index.__getitem__)
        bases = {access.base for access in accesses}
        leaves_loop = any(
            depth[self.flow.get_defining_block(base)] > depth[earliest] for base in bases if base is not root
        )
        is_distant = any(access.element_offset not in abi.CHECKED_OFFSETS for access in accesses)
        is_array = len(bases) > 1 or _has_scaled_term(accesses[0].base, view.shift)
        if leaves_loop or ((is_array or is_distant) and not self.prefers_size):
            create_view = partial(_create_check, Op.CHECKED_VIEW, root, view)
            for access in accesses:
                self.use_plain_index(access)
                inst = access.inst
                inst.args.append(ZERO)
                use = (access.block, inst, inst, len(inst.args) - 1)
                self.inserter.demand_value((root, view, region), earliest, create_view, use)
            return
        base_frequencies: defaultdict[Value, float] = defaultdict(float)
        for access in accesses:
            base_frequencies[access.base] += self.flow.frequencies[access.block]
        for access in accesses:
            if self.is_worth_check(access, base_frequencies[access.base]):
                create_index = partial(_create_check, Op.CHECKED_INDEX, access.base, view)
                key, earliest = (access.base, view.size, Op.CHECKED_INDEX), self.flow.get_defining_block(access.base)
                self.inserter.demand_value(key, earliest, create_index, self.convert_access(access))

    def is_worth_check(self, access: _Access, base_frequency: float) -> bool:
        """Whether to check the base of `access`, through which one call makes `base_frequency` accesses."""
        if not self.prefers_size:
            return self.flow.frequencies[access.block] > _COLD_FREQUENCY
        definition_frequency = self.flow.frequencies[self.flow.get_defining_block(access.base)]
        is_shared = base_frequency >= _MIN_SHARED_ACCESSES * max(definition_frequency, 1)
        return is_shared and access.element_offset in abi.CHECKED_OFFSETS

    def convert_access(self, access: _Access) -> Use:
        """Give `access` an element index, and return the operand that must receive the index of its base."""
        inst = access.inst
        inst.op = _ELEMENT_OPCODES[inst.op]
        inst.flags = (Flag.VOLATILE,) if Flag.VOLATILE in inst.flags else ()
        if not access.element_offset:
            return access.block, inst, inst, len(inst.args) - 1
        index = inst.args[-1] = _create_sum(ZERO, word_const(access.element_offset))
        self.inserter.insert_before(inst, access.block, index)
        return access.block, inst, index, 0

    def use_plain_index(self, access: _Access) -> None:
        shift = access.inst.view.shift
        is_near = access.element_offset << shift <= abi.NULL_GUARD
        self.fill_index(access.base, shift, is_near, self.convert_access(access))

    def fill_index(self, address: Value, shift: int, is_near: bool, use: Use) -> None:
        """Fill the operand `use` with `address >> shift`. If `is_near`, at most `abi.NULL_GUARD` is added to that."""
        key = (address, shift, is_near)
        if key not in self.indices:
            self.indices[key] = None
            self.indices[key] = self.distribute_shift(*key)
        if index := self.indices[key]:
            use[2].args[use[3]] = index
        else:
            create_index = partial(_create_shift, Op.ASHR, address, shift)
            self.inserter.demand_value((address, shift), self.flow.get_defining_block(address), create_index, use)

    def distribute_shift(self, address: Value, shift: int, is_near: bool) -> Value | None:
        """`address >> shift` from the terms of `address`, if one of them is a scaled index."""
        if type(address) is Const:
            return word_const(address.signed >> shift)
        if type(address) is not Inst or (address.op is Op.ADD and address in self.required_addresses):
            return None
        block = self.flow.get_defining_block(address)

        def rescale_index(index: Value, count: int) -> Value:
            return self.inserter.insert_before(address, block, _create_shift(Op.SHL, index, count)) if count else index

        if scaled := _match_scaled_index(address, shift):
            return rescale_index(*scaled)

        def add_to_base(base: Value, offset: Value) -> Inst:
            index = self.inserter.insert_before(address, block, _create_sum(ZERO, offset))
            self.fill_index(base, shift, False, (block, address, index, 0))
            return index

        if address.op is not Op.ADD:
            return None
        orders = (address.args, address.args[::-1])
        is_exact = Flag.NO_OVERFLOW in address.flags or Flag.INBOUNDS in address.flags
        if is_exact or (is_near and Flag.NO_WRAP_INTO_HEAP in address.flags):
            for base, term in orders:
                if scaled := _match_scaled_index(term, shift):
                    return add_to_base(base, rescale_index(*scaled))
        depth = self.flow.loops.depth
        for base, term in orders if is_near and not self.prefers_size else ():
            shifted = match_constant_operand(term, Op.SHL)
            if shifted and shifted[1] == shift and depth[self.flow.get_defining_block(base)] < depth[block]:
                # The mask wraps the index as the two shifts would.
                masked = Inst(I32, Op.AND, [add_to_base(base, shifted[0]), word_const(WORD_MASK >> shift)])
                return self.inserter.insert_before(address, block, masked)
        return None


def _create_sum(left: Value, right: Value) -> Inst:
    return Inst(I32, Op.ADD, [left, right], flags=(Flag.NO_OVERFLOW, Flag.ELEMENT_INDEX))


def _create_shift(op: Op, value: Value, count: int) -> Inst:
    return Inst(I32, op, [value, word_const(count)], flags=(Flag.ELEMENT_INDEX,))


def _create_check(op: Op, address: Value, view: View) -> Inst:
    return Inst(VIEW_REFERENCE if op is Op.CHECKED_VIEW else I32, op, [address], view)
