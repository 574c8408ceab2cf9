"""Create pure values on demand, and insert each at the cheapest points that dominate its users."""

from collections.abc import Callable, Hashable

import attrs

from ll2js.analysis.control_flow import ControlFlow
from ll2js.analysis.placement import choose_placement
from ll2js.ir.values import Block, Inst

type Use = tuple[Block, Inst, Inst, int]
"""A block, the instruction in it before which a value is needed, the user, and its operand's index."""


@attrs.define
class _Demand:
    earliest: Block
    create_value: Callable[[], Inst]
    uses: dict[Block, list[tuple[Inst, Inst, int]]] = attrs.field(factory=dict)
    """By block: an instruction that the value must precede, the user, and the index of its operand."""


class ValueInserter:
    """Collects insertions into one function in structured form, and applies them in one sweep."""

    def __init__(self, flow: ControlFlow) -> None:
        self._flow = flow
        self._demands: dict[Hashable, _Demand] = {}
        self._inserted: dict[Inst, list[Inst]] = {}
        self._changed_blocks: set[Block] = set()

    def insert_before(self, anchor: Inst, block: Block, inst: Inst) -> Inst:
        """Insert `inst` before `anchor`, an instruction of `block`, and return it."""
        self._inserted.setdefault(anchor, []).append(inst)
        self._changed_blocks.add(block)
        return inst

    def demand_value(self, key: Hashable, earliest: Block, create_value: Callable[[], Inst], use: Use) -> None:
        """Fill `use` with the value `key`, which `create_value` makes and which is valid from `earliest` on."""
        demand = self._demands.get(key)
        if demand is None:
            demand = self._demands[key] = _Demand(earliest, create_value)
        demand.uses.setdefault(use[0], []).append(use[1:])

    def apply(self) -> None:
        shared: dict[Inst, list[Inst]] = {}
        positions: dict[Block, dict[Inst, int]] = {}
        for demand in self._demands.values():
            values: dict[Block, Inst] = {}
            for block, target in choose_placement(self._flow, demand.uses, demand.earliest).items():
                if target not in values:
                    values[target] = demand.create_value()
                    anchors = [anchor for anchor, _, _ in demand.uses.get(target, ())] or target.insts[-1:]
                    if len(anchors) > 1:
                        if target not in positions:
                            positions[target] = {inst: index for index, inst in enumerate(target.insts)}
                        anchors = [min(anchors, key=positions[target].__getitem__)]
                    shared.setdefault(anchors[0], []).append(values[target])
                    self._changed_blocks.add(target)
                for _, user, operand_index in demand.uses[block]:
                    user.args[operand_index] = values[target]
        for block in self._changed_blocks:
            insts: list[Inst] = []
            for inst in block.insts:
                insts += shared.get(inst, ())
                insts += self._inserted.get(inst, ())
                insts.append(inst)
            block.insts = insts
