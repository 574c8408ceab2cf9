"""Insert code and stack slots at the entry of a function."""

from collections.abc import Iterator
from contextlib import contextmanager

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I8, array
from ll2js.ir.values import Block, Const, Function, Inst, Module


@contextmanager
def insert_at_entry(module: Module, function: Function) -> Iterator[Builder]:
    """Yield a builder whose straight-line code goes before the first instruction of `function`."""
    entry = function.blocks[0]
    original_insts, entry.insts = entry.insts, []
    yield Builder(module, function, entry)
    entry.insts += original_insts


def prepend_entry_block(module: Module, function: Function) -> Builder:
    """Give `function` a new entry block with its static allocas, so that the old one can be a branch target."""
    old_entry = function.blocks[0]
    entry = Block("entry", insts=[inst for inst in old_entry.insts if is_fixed_size_alloca(inst)])
    old_entry.insts = [inst for inst in old_entry.insts if not is_fixed_size_alloca(inst)]
    function.blocks.insert(0, entry)
    return Builder(module, function, entry)


def is_fixed_size_alloca(inst: Inst) -> bool:
    """Whether `inst` is an `alloca` with a constant element count."""
    return inst.op is Op.ALLOCA and isinstance(inst.args[0], Const)


class ScratchSlots:
    """Indexed stack slots of one function, shared by expansions whose uses of them do not overlap."""

    def __init__(self) -> None:
        self._slots: dict[int, Inst] = {}

    def get_slot(self, builder: Builder, index: int, size: int, align: int = 8) -> Inst:
        """The slot `index`, grown to at least `size` bytes and alignment `align`."""
        if index not in self._slots:
            self._slots[index] = builder.alloca(array(I8, size), align)
        slot = self._slots[index]
        slot.element_type, slot.align = array(I8, max(size, slot.element_type.count)), max(align, slot.align)
        return slot
