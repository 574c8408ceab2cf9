"""Each triple's `va_list`, and where it expects the variable arguments.

clang expands `va_arg` into code that walks the native list, so the buffer must have the layout of the native
registers and stack. Only x86-64 needs the registers: elsewhere a list can say that they are exhausted.
"""

from ll2js.ir.builder import Builder
from ll2js.ir.layout import DataLayout, align_up
from ll2js.ir.opcodes import Op
from ll2js.ir.types import FP128, I32, I128, PTR, X86_FP80, Type
from ll2js.ir.values import Module, Value, const


class PointerList:
    """A `va_list` that points at the next argument. An instance lays out the arguments of one call."""

    byval_is_pointer = False
    """Whether a struct stays in a copy of its own, and the buffer holds its address."""
    cursor_offset = 0
    """The byte offset in the list of the pointer to the next stack argument."""

    def __init__(self, layout: DataLayout) -> None:
        self.layout = layout
        self.size = self.slot_size = layout.pointer_bytes
        self.end = 0

    def get_alignment(self, type: Type) -> int:
        return self.layout.get_alignment(type)

    def skip_fixed_argument(self, type: Type) -> None:
        """Account for a fixed argument of `type`."""

    def allocate_argument(self, type: Type, align: int = 0) -> int:
        """The buffer offset of the next variable argument, of `type` and with any explicit alignment `align`."""
        return self.allocate_on_stack(type, align or self.get_alignment(type))

    def allocate_on_stack(self, type: Type, align: int) -> int:
        start = align_up(self.end, max(align, self.slot_size))
        self.end = start + align_up(self.layout.get_size(type), self.slot_size)
        return start

    def emit_va_start(self, builder: Builder, va_list: Value, buffer: Value) -> None:
        """Initialize `va_list` to read `buffer`, after `skip_fixed_argument` for each fixed parameter."""
        builder.store(buffer, va_list)

    def emit_va_arg(self, builder: Builder, va_list: Value, type: Type) -> Value:
        """Advance `va_list` past an argument of `type`, and return the address of that argument."""
        cursor = builder.emit_offset(va_list, self.cursor_offset)
        address, next_address = self._advance_pointer(builder, builder.load(PTR, cursor), type)
        builder.store(next_address, cursor)
        return address

    def _advance_pointer(self, builder: Builder, address: Value, type: Type) -> tuple[Value, Value]:
        if (align := self.get_alignment(type)) > self.slot_size:
            biased = builder.emit_binary(Op.ADD, builder.resize(address, I32), align - 1)
            address = builder.resize(builder.emit_binary(Op.AND, biased, -align), PTR)
        return address, builder.emit_offset(address, align_up(self.layout.get_size(type), self.slot_size))


class WasmList(PointerList):
    byval_is_pointer = True

    def get_alignment(self, type: Type) -> int:
        # clang's `va_arg` aligns i128 to 16 bytes, regardless of the data layout.
        return 16 if type is I128 else self.layout.get_alignment(type)


class I386List(PointerList):
    def get_alignment(self, type: Type) -> int:
        is_sse = type is FP128 or (type.kind == "vector" and self.layout.get_size(type) >= 16)
        return self.layout.get_alignment(type) if is_sse else 4


class AArch64List(PointerList):
    """`{ stack, gr_top, vr_top, i32 gr_offs, i32 vr_offs }`. An offset of zero means that no register is left."""

    def __init__(self, layout: DataLayout) -> None:
        super().__init__(layout)
        self.size = 32

    def get_alignment(self, type: Type) -> int:
        return min(16, self.layout.get_alignment(type))

    def emit_va_start(self, builder: Builder, va_list: Value, buffer: Value) -> None:
        builder.store(buffer, va_list)
        for offset in (24, 28):
            builder.store(const(I32, 0), builder.emit_offset(va_list, offset))


class X64List(PointerList):
    """`{ i32 gp_offset, i32 fp_offset, overflow_arg_area, reg_save_area }`.

    The buffer holds six integer registers, then eight vector registers, then the stack.
    """

    cursor_offset = 8
    _LIMITS = (48, 176)

    def __init__(self, layout: DataLayout) -> None:
        super().__init__(layout)
        self.size, self.slot_size = 8 + 2 * layout.pointer_bytes, 8
        self._offsets = [0, self._LIMITS[0]]

    def _classify_type(self, type: Type) -> tuple[int, int] | None:
        """The register class of `type` and its size in the save area, or None if it is passed on the stack."""
        size = self.layout.get_size(type)
        if size > 16 or type is X86_FP80:
            return None
        return (1, 16) if type.kind in ("float", "vector") else (0, align_up(size, 8))

    def _allocate_register(self, type: Type) -> int | None:
        register_class, size = self._classify_type(type) or (0, self._LIMITS[1])
        if self._offsets[register_class] + size > self._LIMITS[register_class]:
            return None
        self._offsets[register_class] += size
        return self._offsets[register_class] - size

    def get_alignment(self, type: Type) -> int:
        # Data layouts from before LLVM 18 give i128 less alignment than the ABI does.
        return 16 if type.bits == 128 else self.layout.get_alignment(type)

    def skip_fixed_argument(self, type: Type) -> None:
        self._allocate_register(type)

    def allocate_argument(self, type: Type, align: int = 0) -> int:
        register = self._allocate_register(type)
        return super().allocate_argument(type, align) if register is None else register

    def allocate_on_stack(self, type: Type, align: int) -> int:
        self.end = max(self.end, self._LIMITS[1])
        return super().allocate_on_stack(type, align)

    def emit_va_start(self, builder: Builder, va_list: Value, buffer: Value) -> None:
        for register_class, offset in enumerate(self._offsets):
            builder.store(const(I32, offset), builder.emit_offset(va_list, 4 * register_class))
        builder.store(builder.emit_offset(buffer, self._LIMITS[1]), builder.emit_offset(va_list, self.cursor_offset))
        builder.store(buffer, builder.emit_offset(va_list, self.cursor_offset + self.layout.pointer_bytes))

    def emit_va_arg(self, builder: Builder, va_list: Value, type: Type) -> Value:
        registers = self._classify_type(type)
        if registers is None:
            return super().emit_va_arg(builder, va_list, type)
        register_class, size = registers
        counter, cursor = (
            builder.emit_offset(va_list, 4 * register_class),
            builder.emit_offset(va_list, self.cursor_offset),
        )
        offset, stack = builder.load(I32, counter), builder.load(PTR, cursor)
        fits = builder.icmp(Op.ULE, offset, self._LIMITS[register_class] - size)
        address, next_address = self._advance_pointer(builder, stack, type)
        builder.store(builder.select(fits, builder.emit_binary(Op.ADD, offset, size), offset), counter)
        builder.store(builder.select(fits, stack, next_address), cursor)
        save_area = builder.load(PTR, builder.emit_offset(cursor, self.layout.pointer_bytes))
        return builder.select(fits, builder.emit_offset(save_area, offset), address)


def create_va_list(module: Module) -> PointerList:
    """A new argument layout for the triple of `module`."""
    architecture = module.triple.partition("-")[0]
    list_class = PointerList
    if architecture in ("x86_64", "amd64"):
        list_class = X64List
    elif architecture in ("aarch64", "arm64") and "apple" not in module.triple:
        list_class = AArch64List
    elif architecture in ("i386", "i486", "i586", "i686"):
        list_class = I386List
    elif architecture.startswith("wasm"):
        list_class = WasmList
    return list_class(module.layout)
