"""Append instructions to a block."""

from collections.abc import Sequence

from ll2js.ir import types
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.types import I1, I8, I32, PTR, VOID, Type
from ll2js.ir.values import AuxData, Block, CallInfo, Const, Function, Inst, Location, Module, Value, const


def get_abi_slot(address: int) -> Const:
    """A pointer to the ABI slot at `address`."""
    return const(PTR, address)


class Builder:
    def __init__(self, module: Module, function: Function, block: Block | None = None) -> None:
        self.module = module
        self.layout = module.layout
        self.function = function
        self.block = block or self.new_block("entry")
        self.location: Location | None = None

    def new_block(self, name: str = "") -> Block:
        block = Block(name)
        self.function.blocks.append(block)
        return block

    def emit(self, op: Op, type: Type, *args: Value, aux: AuxData = None, align: int = 0) -> Inst:
        inst = Inst(type, op, list(args), aux, align=align, location=self.location)
        self.block.insts.append(inst)
        return inst

    def emit_binary(self, op: Op, left: Value, right: Value | int) -> Inst:
        return self.emit(op, left.type, left, const(left.type, right) if isinstance(right, int) else right)

    def icmp(self, predicate: Op, left: Value, right: Value | int) -> Inst:
        return self.emit(Op.ICMP, I1, left, const(left.type, right) if isinstance(right, int) else right, aux=predicate)

    def fcmp(self, predicate: FloatPredicate, left: Value, right: Value) -> Inst:
        return self.emit(Op.FCMP, I1, left, right, aux=predicate)

    def select(self, condition: Value, left: Value, right: Value) -> Inst:
        return self.emit(Op.SELECT, left.type, condition, left, right)

    def cast(self, op: Op, value: Value, type: Type) -> Value:
        return value if value.type is type else self.emit(op, type, value)

    def resize(self, value: Value, type: Type, signed: bool = False) -> Value:
        """Convert `value` to the integer or pointer `type`, with sign extension if `signed`."""
        if value.type is type:
            return value
        if value.type is PTR:
            value = self.emit(Op.PTRTOINT, self.layout.intptr, value)
        if type is PTR:
            return self.emit(Op.INTTOPTR, PTR, self.resize(value, self.layout.intptr, signed))
        return self.cast(Op.TRUNC if type.bits < value.type.bits else Op.SEXT if signed else Op.ZEXT, value, type)

    def emit_offset(self, address: Value, byte_count: Value | int) -> Value:
        """The pointer `byte_count` bytes after `address`, in the same object."""
        if byte_count == 0:
            return address
        index = const(I32, byte_count) if isinstance(byte_count, int) else byte_count
        inst = self.emit(Op.GETELEMENTPTR, PTR, address, index, aux=I8)
        inst.flags = (Flag.INBOUNDS,)
        return inst

    def load(self, type: Type, address: Value, align: int = 0) -> Inst:
        return self.emit(Op.LOAD, type, address, align=align or self.layout.get_alignment(type))

    def store(self, value: Value, address: Value, align: int = 0) -> Inst:
        return self.emit(Op.STORE, VOID, value, address, align=align or self.layout.get_alignment(value.type))

    def alloca(self, type: Type, align: int = 0) -> Inst:
        """Add a stack slot for `type`, aligned to `align`, to the entry block."""
        slot = Inst(PTR, Op.ALLOCA, [const(I32, 1)], type, align=align or self.layout.get_alignment(type))
        self.function.blocks[0].insts.insert(0, slot)
        return slot

    def call(self, callee: Value, result: Type, *args: Value) -> Inst:
        signature = types.function(result, tuple(arg.type for arg in args))
        return self.emit(Op.CALL, result, callee, *args, aux=CallInfo(signature))

    def call_named(self, name: str, result: Type, *args: Value) -> Inst:
        """Call the intrinsic, library function or runtime function `name` with `args`, declaring it if needed."""
        return self.call(self.module.declare(name, result, *(arg.type for arg in args)), result, *args)

    def phi(self, type: Type, incoming: Sequence[tuple[Value, Block]] = ()) -> Inst:
        inst = Inst(type, Op.PHI, [value for value, _ in incoming], targets=[block for _, block in incoming])
        self.block.phis.append(inst)
        return inst

    def jump(self, target: Block) -> None:
        self.emit(Op.BR, VOID).targets = [target]

    def branch(self, condition: Value, if_true: Block, if_false: Block) -> None:
        self.emit(Op.BR, VOID, condition).targets = [if_true, if_false]

    def switch(self, value: Value, default: Block, cases: Sequence[tuple[int, Block]]) -> None:
        inst = self.emit(Op.SWITCH, VOID, value, aux=[number for number, _ in cases])
        inst.targets = [default, *(block for _, block in cases)]

    def ret(self, value: Value | None = None) -> None:
        self.emit(Op.RET, VOID, *([] if value is None or value.type is VOID else [value]))
