"""The binary interface between the translated code and the JavaScript runtime.

Memory, from address 0 upwards:

    null guard | ABI slots | static data | stack (grows down) | heap (grows up)

The ABI slots are in memory rather than in module variables so that the runtime and side modules
share them, and so that a 32-bit value never becomes a heap number.
"""

import attrs

from ll2js.bindings import Bindings

NULL_GUARD = 1024
HEAP_MARGIN = 1 << 24
MAX_MEMORY = (1 << 31) - HEAP_MARGIN

STACK_POINTER = 1024
UNWINDING = 1028
"""Non-zero while the stack unwinds, and on entry to a function that is being resumed."""
EXCEPTION, JUMP, SUSPENSION = 1, 2, 3
"""The values of `UNWINDING`."""
SHARED_SLOTS = (STACK_POINTER, UNWINDING)
"""With `--target js` these are variables while the module's code runs, and are in memory whenever other code does."""
VARARGS = 1032
"""The address of the variable arguments: stored just before a call, and loaded on entry to the callee."""
CALLEE = 1036
"""A function pointer that is not in the table of the signature it was called with."""
SCRATCH = 1040
"""Eight bytes for bitcasts between floats and integers."""
STACK_LIMIT = 1048
"""The lowest valid stack pointer."""
UNWIND_STATE = 1056
"""24 bytes that describe the exception or jump in progress."""
SITE_COUNTER = 1080
"""Incremented at each suspension site that a function passes. A suspension counts from 0, and a resumption up to 0."""
SITE_OPERAND = 1084
"""In a suspension, the argument of the first `PASS_SITE`. In a resumption, the flag with which it ends."""
INT_ARGUMENTS = 1088
FLOAT_ARGUMENTS = 1344
ARGUMENT_SLOTS = 32
"""A call between different signatures, or to the host through a pointer, passes its arguments as a CPU
does: integers and pointers in one array of 8-byte slots, floats in another. Results use the first slots."""
RETURN_WORDS = 1600
"""The second and later 32-bit words of an integer result. The first is the function's own result."""
RETURN_FIELDS = RETURN_WORDS + 8192
"""The second and later members of a struct or vector result."""
OUTLINED = RETURN_FIELDS + 8192
"""The extra inputs and outputs of an outlined function, in 8-byte slots."""
OUTLINED_SLOTS = 2047
SHARED_SCRATCH = OUTLINED + 8 * OUTLINED_SLOTS
"""Like `SCRATCH`, but it holds its value across the expressions that use that one."""
DATA_START = SHARED_SCRATCH + 8

STACK_ALIGNMENT = 16
MAX_PARAMETERS = 500
"""In words. V8 rejects asm.js with twice as many."""
HOST_POINTER_STEP = 4
"""The distance between two function pointers of the host, which are aligned as native ones are."""

HOST_CALL_PREFIX = "__ll2js_call_host_"
"""With a signature of the letters `v`, `i` and `d`, the import that calls a pointer of the host. The pointer precedes
the arguments."""

TRAPS = (
    "unreachable code was reached",
    "stack overflow; give the program more with --stack",
    "call through a null or invalid function pointer",
    "the program trapped",
    "integer division by zero",
    "null pointer access",
    "out-of-bounds memory access",
    "misaligned memory access",
    "use of freed memory",
)
(
    TRAP_UNREACHABLE,
    TRAP_STACK,
    TRAP_POINTER,
    TRAP_EXPLICIT,
    TRAP_DIVISION,
    TRAP_NULL,
    TRAP_BOUNDS,
    TRAP_ALIGNMENT,
    TRAP_FREED,
) = range(len(TRAPS))

TRAP = "__ll2js_trap"
"""The import `void (i32 reason)`, where the reason indexes `TRAPS`. It does not return."""
READ_UNALIGNED, WRITE_UNALIGNED = "__ll2js_read_", "__ll2js_write_"
"""Followed by a view's name, the functions that access an address that is misaligned for that view."""
LEAF_IMPORTS = ("__ll2js_copy", "__ll2js_fill")
"""They neither call back nor grow the heap."""
HANDLE_IMPORTS = tuple(
    f"__ll2js_val_{name}"
    for name in "adopt copy move disown release from_int from_double from_string from_view".split()
)
"""The imports of `emscripten::val` that are leaves too."""
MISALIGNED_KEY = "__ll2js_misaligned_key"
"""With `--target js`, the import that takes a misaligned address and a function that lists the module's views. Its
result stands for the address's element index: the views accept it as a key, alone or plus one of `CHECKED_OFFSETS`."""
CHECKED_OFFSETS = range(-64, 1024)
MISALIGNED_VIEW = "__ll2js_misaligned_view"
"""With `--target js`, the import that takes a misaligned address and a view, and returns that view shifted by the
address's misalignment."""
SHARED_ATOMICS = ("__ll2js_is_shared_memory", "__ll2js_load_atomically", "__ll2js_compare_exchange", "__ll2js_fence")
"""The imports that make atomic operations on a mapping that other processes share."""
IS_SHARED_MEMORY, LOAD_ATOMICALLY, COMPARE_EXCHANGE, FENCE = SHARED_ATOMICS
ASYNC_IMPORT_PREFIX = "__asyncjs__"
"""Starts the name of an import that can suspend its caller."""
SIDE_MODULE_HEADER = "/* ll2js side module */"
"""The text with which the file of a side module starts."""
LAYOUT_SYMBOLS = ("__global_base", "__data_end", "__stack_low", "__stack_high", "__heap_base")
"""The symbols that `wasm-ld` defines at the boundaries of the memory's regions, as does a link by `ll2js-emcc`."""
EM_ASM_PREFIX = "__em_asm_"
"""Starts the name of the import `double (ptr signature, ptr arguments, i32 returns_double)` of an `EM_ASM` snippet."""
GET_SIGNATURE = "__ll2js_get_signature"
"""The export that describes a function pointer by two bits for each type, the result's lowest: 0 void, 1 a word, 2 i64,
3 floating point. It returns -1 for an invalid pointer, and for a signature that does not fit."""
RESUME, RESUME_THREAD_FRAME = "__ll2js_resume", "__ll2js_resume_thread_frame"
"""The export that resumes a saved frame. It has the first name if the program has asynchronous imports."""
SAVE_FRAME, RESTORE_VALUE = "__ll2js_save_frame", "__ll2js_restore_value"
"""The imports to which a suspending function passes its variables, and from which it takes them back one by one."""
RESUME_PART = "__ll2js_resume_part"
"""The import that makes the frame of an outlined function the one to restore. It returns `SUSPENSION`."""
PASS_SITE = "__ll2js_pass_site"
"""The function `i32 (i32 result_position)` that counts a site, and returns whether the flag was `SUSPENSION`. The
argument is the position from 1 of the call's result among the saved variables, negated for a float, or 0."""
SUSPEND_THREAD, AWAIT_THREADS = "__ll2js_suspend_thread", "__ll2js_await_threads"
"""The imports in which the scheduler suspends a thread, and with `--async` the whole call."""
THREAD_EXPORTS = tuple(
    f"__ll2js_{name}"
    for name in "start_thread yield_thread poll_threads resume_threads wake_thread abandon_thread".split()
)
"""The scheduler's functions that the runtime calls, or that `insert_thread_yields` adds calls of."""
START_THREAD, YIELD_THREAD, POLL_THREADS = THREAD_EXPORTS[:3]
GROW = "__ll2js_rebind"
"""With `--target js`, the module's own export that takes a new ArrayBuffer and recreates its views."""


@attrs.frozen
class Signature:
    """The type of an import or export, with one letter for each value, in Emscripten's notation.

    `v` void, `i` up to 32 bits, `p` pointer (one word on every triple), `f` float, `d` double, and `j`
    i64: two words, low first, and as a result the low word with the high one at `RETURN_WORDS`.
    """

    result: str
    params: str


@attrs.frozen
class Symbol:
    """An imported or exported function. `key` is its property in the module's imports or exports."""

    name: str
    key: str
    signature: Signature


@attrs.frozen
class Position:
    """A position in `Program.code`, counted from 0, and the source line that it came from."""

    line: int
    column: int
    file: str
    source_line: int
    source_column: int


@attrs.frozen(kw_only=True)
class Program:
    """The translated module, ready to be linked with the runtime."""

    code: str
    """`function NAME(stdlib, imports, buffer) {...}`, which returns the exports by key.

    It has no surrounding white space, so its length is that of the function's `toString()`.
    """
    stdlib: tuple[tuple[str, ...], ...]
    """The path of each property of `stdlib` that the code reads, such as `("Math", "imul")`."""
    imports: tuple[Symbol, ...]
    exports: tuple[Symbol, ...]
    addresses: dict[str, int]
    """Exported variables."""
    segments: tuple[tuple[int, bytes], ...]
    """Static data by address, with long runs of zeros omitted."""
    data_end: int
    """The runtime puts the stack here, and sets `STACK_LIMIT` and `STACK_POINTER` before any call."""
    table_end: int
    """Function pointers from here upwards belong to the host and to side modules."""
    pointer_bytes: int
    recursive: bool
    """Whether some function can call itself, directly or not."""
    positions: tuple[Position, ...]
    sizes: dict[str, int]
    """Bytes of code for each function."""
    bindings: Bindings | None = None
    pointer_signatures: tuple[str, ...] = ()
    """With `-sDYNCALLS`, the signatures of the functions whose address is taken."""
    leaf_exports: frozenset[str] = frozenset()
    """The names of the exports that have no stack frame and call nothing."""
    calling_exports: frozenset[str] = frozenset()
    """The names of the exports that can call users' JavaScript."""
