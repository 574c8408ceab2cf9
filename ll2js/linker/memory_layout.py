"""Lay out the stack and the heap after the static data."""

from ll2js import abi
from ll2js.errors import Error
from ll2js.ir.layout import align_up
from ll2js.linker import literals
from ll2js.linker.constants import DEFAULT_MEMORY
from ll2js.options import Options

_PAGE_SIZE = 1 << 16
_MIN_INITIAL_HEAP = 4 << 20
"""The minimum number of free bytes with which a growable heap starts."""
_MAX_FRAME_RATIO = 32
"""How much larger than its native frame an engine's frame may be, before recursion that fits natively traps."""


def _round_up_heap_size(min_size: int) -> int:
    """The smallest buffer size of at least `min_size` bytes that asm.js accepts."""
    return align_up(min_size, 1 << 24) if min_size > 1 << 24 else max(1 << 16, 1 << (min_size - 1).bit_length())


def _compute_emscripten_sizes(heap_start: int, options: Options) -> tuple[int, int]:
    """The initial and the maximum size of the memory under the settings in `options`."""
    settings = {name: value for name, value in options.emscripten.items() if isinstance(value, int)}
    maximum = min(abi.MAX_MEMORY, options.memory or settings["MAXIMUM_MEMORY"])
    initial = settings["INITIAL_MEMORY"]
    if initial < 0:
        initial = heap_start + settings["INITIAL_HEAP"]
        initial = min(initial, maximum) if settings["ALLOW_MEMORY_GROWTH"] else options.memory or initial
    initial = min(abi.MAX_MEMORY, align_up(initial, _PAGE_SIZE))
    if initial <= heap_start:
        message = f"the static data and the stack ({heap_start:,} bytes) do not fit a memory of {initial:,}"
        raise Error("limit", message, hint="raise INITIAL_MEMORY or MAXIMUM_MEMORY, or lower STACK_SIZE")
    return initial, max(initial, maximum) if settings["ALLOW_MEMORY_GROWTH"] else initial


def compute_memory_constants(program: abi.Program, options: Options) -> dict[str, str]:
    """The runtime's constants for the memory of `program`, with the stack and heap sizes in `options`."""
    stack_bottom = align_up(program.data_end, abi.STACK_ALIGNMENT)
    stack_top = stack_bottom + align_up(options.stack, abi.STACK_ALIGNMENT)
    memory = min(abi.MAX_MEMORY, options.memory or (abi.MAX_MEMORY if options.target == "js" else DEFAULT_MEMORY))
    initial_memory = _round_up_heap_size(stack_top + _MIN_INITIAL_HEAP)
    if options.emscripten:
        initial_memory, memory = _compute_emscripten_sizes(stack_top, options)
    if stack_top >= memory:
        message = (
            f"the static data ({stack_bottom:,} bytes) and the stack ({stack_top - stack_bottom:,}) "
            f"do not fit a heap of {memory:,}"
        )
        hint = f"raise --memory to more than {(stack_top >> 20) + 1}M, or lower --stack"
        raise Error("limit", message, hint=hint if stack_top < abi.MAX_MEMORY else "a heap cannot reach 2G")
    abi_slots = bytearray(abi.STACK_LIMIT + 4 - abi.STACK_POINTER)
    abi_slots[:4], abi_slots[-4:] = stack_top.to_bytes(4, "little"), stack_bottom.to_bytes(4, "little")
    numbers = {
        "STACK_BOTTOM": stack_bottom,
        "HEAP_START": stack_top,
        "DEFAULT_MEMORY": memory,
        "MIN_MEMORY": _round_up_heap_size(stack_top),
        "INITIAL_MEMORY": initial_memory,
        "ENGINE_STACK_MEGABYTES": min(2000, max(64, _MAX_FRAME_RATIO * options.stack >> 20)),
        "TABLE_END": program.table_end,
        "POINTER_BYTES": program.pointer_bytes,
    }
    data = literals.format_segments([(abi.STACK_POINTER, bytes(abi_slots)), *program.segments])
    return {name: str(number) for name, number in numbers.items()} | {"STATIC_DATA": data}
