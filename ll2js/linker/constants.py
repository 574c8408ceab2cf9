"""The constants that the runtime's templates reference by name. The linker substitutes the value at each use."""

from ll2js import abi
from ll2js.linker import embind, literals
from ll2js.linker.runtime_names import GUARDED_NAMES
from ll2js.preprocess.c_definitions import EMSCRIPTEN_ENOTSUP, ERRNO_NAMES

FILE_SYSTEM_ERRNO_NAMES = """ACCES AGAIN BADF BUSY DEADLK DQUOT EXIST FAULT FBIG ILSEQ INTR INVAL IO ISDIR LOOP MFILE
MLINK NAMETOOLONG NFILE NODEV NOENT NOLCK NOMEM NOSPC NOSYS NOTDIR NOTEMPTY NOTSUP NOTTY NXIO OVERFLOW PERM PIPE RANGE
ROFS SPIPE SRCH STALE TXTBSY XDEV""".split()
"""The errors that a file system returns. The runtime's name table omits the others to save space."""

DEFAULT_MEMORY = 256 << 20

NUMBERS = {
    "MAX_MEMORY": abi.MAX_MEMORY,
    "MIN_CHECKED_OFFSET": abi.CHECKED_OFFSETS.start,
    "CHECKED_OFFSET_LIMIT": abi.CHECKED_OFFSETS.stop,
    "POINTER_STEP": abi.HOST_POINTER_STEP,
    "DATA_START": abi.DATA_START,
    **{f"E{name}": number for number, name in enumerate(ERRNO_NAMES, 1)},
    "EMSCRIPTEN_ENOTSUP": EMSCRIPTEN_ENOTSUP,
    # WASI and host.h
    "WORKING_DIRECTORY": -100,
    "MAY_READ": 2,
    "MAY_WRITE": 64,
    "MAY_SEEK": 4 | 32,
    "ALL_RIGHTS": (1 << 30) - 1,
    "CREATE": 1,
    "ONLY_DIRECTORY": 2,
    "EXCLUSIVE": 4,
    "TRUNCATE": 8,
    "UNNAMED": 16,
    "PATH_ONLY": 32,
    "CLOSE_ON_EXEC": 64,
    "APPEND": 1,
    "NON_BLOCKING": 4,
    "SYNCHRONOUS": 2 | 16,
    "LOCK_PER_PROCESS": 0,
    "LOCK_PER_DESCRIPTION": 1,
    "LOCK_WHOLE_FILE": 2,
    "LOCK_GET": 0,
    "LOCK_SET": 1,
    "LOCK_WAIT": 2,
    # The runtime's own
    "DIRECTORY_ENTRY": -1,
    "MAX_ATOMIC_TRANSFER": 1 << 20,
    # Linux
    "SEEK_SET": 0,
    "SEEK_CUR": 1,
    "SEEK_END": 2,
    "SEEK_HOLE": 4,
    "NAME_MAX": 255,
    "PATH_MAX": 4096,
    "PIPE_BUF": 4096,
    "PIPE_CAPACITY": 65536,
    "TMPFS_MAGIC": 0x01021994,
    "UTIME_NOW": (1 << 30) - 1,
    "UTIME_OMIT": (1 << 30) - 2,
    "F_WRLCK": 1,
    "F_UNLCK": 2,
    "POLL_READABLE": 0x01 | 0x40,
    "POLL_WRITABLE": 0x04 | 0x100,
    "POLLERR": 0x08,
    "POLLHUP": 0x10,
    "POLLNVAL": 0x20,
    "LINUX_AT_SYMLINK_NOFOLLOW": 0x100,
    "LINUX_AT_SYMLINK_FOLLOW": 0x400,
    "LINUX_F_GETFL": 3,
    "LINUX_F_SETFL": 4,
    "LINUX_O_APPEND": 0o2000,
    "LINUX_O_NONBLOCK": 0o4000,
    "LINUX_O_PATH": 0o10000000,
    "LINUX_O_TMPFILE": 0o20000000,
    "LINUX_TCGETS": 0x5401,
    "LINUX_TCSETSF": 0x5404,
    "LINUX_TIOCGWINSZ": 0x5413,
    "LINUX_FIONREAD": 0x541B,
    "SET_ID_BITS": 0o6000,
    "FILE_TYPE": 0o170000,
    "PERMISSIONS": 0o7777,
    "FIFO": 0o10000,
    "CHARACTER_DEVICE": 0o20000,
    "DIRECTORY": 0o40000,
    "BLOCK_DEVICE": 0o60000,
    "REGULAR_FILE": 0o100000,
    "SYMBOLIC_LINK": 0o120000,
    "SOCKET": 0o140000,
    "RTLD_NOLOAD": 4,
    "RTLD_GLOBAL": 256,
}
CONSTANTS = {
    **{name: str(number) for name, number in NUMBERS.items()},
    "ERRNO_NAMES": literals.format_string(" ".join(name * (name in FILE_SYSTEM_ERRNO_NAMES) for name in ERRNO_NAMES)),
    "ALL_ERRNO_NAMES": literals.format_string(" ".join(ERRNO_NAMES)),
    "GUARDED_NAMES": literals.format_string(" ".join(GUARDED_NAMES)),
    "FAULT_MESSAGES": literals.format_array(map(literals.format_string, abi.TRAPS)),
    "TRAP_MESSAGES": literals.format_array(map(literals.format_string, abi.TRAPS[: abi.TRAP_DIVISION])),
}
"""The constants that have the same value in every program."""

ENTRY_POINTS = {
    "INITIALIZE": "__ll2js_init",
    "FINALIZE": "__ll2js_finalize",
    "MAIN": "__ll2js_main",
    "DISPATCH": "__ll2js_dispatch",
    "RESUME": "__ll2js_resume",
    "RESUME_THREAD_FRAME": "__ll2js_resume_thread_frame",
    "START_THREAD": "__ll2js_start_thread",
    "RESUME_THREADS": "__ll2js_resume_threads",
    "WAKE_THREAD": "__ll2js_wake_thread",
    "ABANDON_THREAD": "__ll2js_abandon_thread",
    "GET_SIGNATURE": abi.GET_SIGNATURE,
    "REBIND": abi.GROW,
    "FLUSH_STREAMS": "__ll2js_flush_streams",
    **embind.ENTRY_POINTS,
    "CXX_CATCH": "__ll2js_cxx_catch",
    "CXX_RELEASE": "__ll2js_cxx_release",
    "CXX_RETHROW": "__ll2js_cxx_rethrow",
    "CXX_RESTORE_DEPTH": "__ll2js_cxx_restore_depth",
}
"""The constants that denote an export of the module, each with the name of that export."""

PROGRAM_CONSTANT_NAMES = frozenset(
    """DEFAULT_MEMORY EMBEDDED_FILES ENGINE_STACK_MEGABYTES EXCEPTION_DEPTH EXPORTS FUNCTION_LIST GLOBAL_NAME HEAP_START
    HEAP_VIEWS IMPORTS INITIAL_MEMORY MAIN_FUNCTIONS MAIN_IMPORTS MAIN_VARIABLES MIN_MEMORY MODULE_KIND POINTER_BYTES
    RECREATE_VIEWS SERVICES SIDE_MODULE_HEADER SOURCE_LENGTH STACK_BOTTOM STANDARD_LIBRARY STATIC_DATA
    DEMANGLED_NAMES EXPORT_SIGNATURES PRELOADED_PACKAGE TABLE_END HAS_BINDINGS THREAD_EXPORT_KINDS
    THREAD_STACK_SIZES""".split()
).union(embind.CONSTANT_NAMES)
"""The other constants, whose values `Factory` computes for each program."""
