"""The link-time constants of `runtime_js/threads.js`."""

from ll2js import abi
from ll2js.ir.layout import align_up
from ll2js.linker import embind, literals
from ll2js.linker.constants import ENTRY_POINTS
from ll2js.options import Options

_RUNTIME_CALL, _SCHEDULER_CALL = 1, 2
_MIN_STACK_SIZE = 128 << 10
"""musl's default, which portable programs fit."""


def compute_thread_constants(program: abi.Program, options: Options) -> dict[str, str]:
    """The constants for `program`, with the stack size in `options`."""
    sizes = (align_up(size, abi.STACK_ALIGNMENT) for size in _compute_stack_sizes(options))
    return {
        "HAS_BINDINGS": str(int(embind.has_registrations([symbol.name for symbol in program.imports]))),
        "THREAD_EXPORT_KINDS": _format_export_kinds(program),
        "THREAD_STACK_SIZES": literals.format_array(map(str, sizes)),
    }


def _compute_stack_sizes(options: Options) -> tuple[int, int]:
    """The default size of a thread's stack, and its size once the stacks exceed their budget."""
    if settings := options.emscripten:
        size = int(str(settings["DEFAULT_PTHREAD_STACK_SIZE"])) or options.stack
        return size, size
    return max(options.stack // 4, _MIN_STACK_SIZE), max(options.stack // 64, _MIN_STACK_SIZE)


def _format_export_kinds(program: abi.Program) -> str:
    """The object that gives the kind of each export before which other threads get no turn."""
    kinds = dict.fromkeys(("malloc", "free", *ENTRY_POINTS.values()), _RUNTIME_CALL)
    del kinds[ENTRY_POINTS["DISPATCH"]]
    kinds |= dict.fromkeys((abi.RESUME, abi.RESUME_THREAD_FRAME, *abi.THREAD_EXPORTS), _SCHEDULER_CALL)
    by_key = {symbol.key: kinds[symbol.name] for symbol in program.exports if symbol.name in kinds}
    return "{" + ",".join(f"{literals.format_property_key(key)}:{kind}" for key, kind in by_key.items()) + "}"
