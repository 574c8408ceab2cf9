"""The ABIs that the C library is built for, and the selection of one by a module's triple and data layout."""

import re

import attrs

from ll2js.errors import Error
from ll2js.sysroot import toolchain


@attrs.frozen
class Target:
    triple: str
    data_layout: str
    header_architecture: str
    """The architecture whose musl headers give the struct layouts."""
    abi: tuple[str, ...] = ()
    """Directories under `c/abi`. Their `include` overrides those headers, and their sources add symbols."""
    renamed_functions: tuple[str, ...] = ()
    """Functions that this ABI defines differently from musl. musl's become `__musl_NAME`, so each is either
    adapted under `c/abi` or a link error."""
    flags: tuple[str, ...] = ()

    def get_include_flags(self) -> list[str]:
        """Return the flags for the public headers that the library is compiled against."""
        return [
            *toolchain.get_system_include_flags(*toolchain.get_abi_include_directories(self.abi)),
            *toolchain.get_musl_include_flags(self.header_architecture),
        ]


SYSTEM_DEPENDENT_FUNCTIONS = tuple(
    """
    fcntl fstat fstatat fstatfs fstatvfs getrlimit getrusage glob lstat mmap open openat poll readdir readdir_r regcomp
    scandir select sigaction sigprocmask stat statfs statvfs times uname
    """.split()
)
"""The common POSIX functions whose structs or constants vary between systems."""
OFFSET_FUNCTIONS = tuple(
    """
    fallocate fseeko ftello ftruncate lockf lseek posix_fadvise posix_fallocate pread preadv pwrite pwritev sendfile
    truncate
    """.split()
)

WASM32 = Target("wasm32-unknown-unknown", "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-n32:64-S128-ni:1:10:20", "riscv32")
WASI = attrs.evolve(
    WASM32,
    abi=("wasi", "wasi_errno"),
    renamed_functions=(
        *"clock clock_getres clock_gettime clock_nanosleep fcntl fstatat futimens getrusage linkat".split(),
        *"open openat poll readdir scandir select signal times unlinkat utimensat".split(),
    ),
)
EMSCRIPTEN = Target(
    "wasm32-unknown-emscripten",
    "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-f128:64-n32:64-S128-ni:1:10:20",
    "riscv32",
    toolchain.EMSCRIPTEN_ABI,
)
LE32 = Target(
    "le32-unknown-nacl",
    "e-p:32:32-i64:64",
    "riscv32",
    ("le32", "time32"),
    SYSTEM_DEPENDENT_FUNCTIONS + OFFSET_FUNCTIONS,
)
X86_64 = Target(
    "x86_64-unknown-linux-gnu",
    "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
    "x86_64",
    ("glibc",),
)
I386 = Target(
    "i386-unknown-linux-gnu",
    "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128",
    "x86",
    ("i386", "time32", "glibc"),
    (
        *OFFSET_FUNCTIONS,
        *"fstat fstatat fstatfs fstatvfs getrlimit lstat mmap readdir readdir_r scandir setrlimit stat statfs".split(),
        "statvfs",
    ),
    # Without SSE, libm would compute in the x87's 80 bits.
    ("-msse2", "-mfpmath=sse"),
)
AARCH64 = Target(
    "aarch64-unknown-linux-gnu",
    "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
    "aarch64",
    ("glibc",),
)
APPLE = Target(
    "arm64-apple-macosx11.0.0",
    "e-m:o-i64:64-i128:128-n32:64-S128-Fn32",
    "aarch64",
    ("apple",),
    (
        *SYSTEM_DEPENDENT_FUNCTIONS,
        *"__fpclassifyf __fpclassifyl clock_gettime nl_langinfo pthread_once setlocale sysconf".split(),
    ),
    ("--target=aarch64-linux-musl", "-mabi=darwinpcs", "-fsigned-char", "-Xclang", "-mlong-double-64", "-DLL2JS_APPLE"),
)

TRIPLE_PATTERNS = (
    (r"wasm32-.*wasi.*", WASI),
    (r"wasm32-.*emscripten", EMSCRIPTEN),
    (r"wasm32(-.*)?", WASM32),
    (r"(le32|asmjs)(-.*)?", LE32),
    (r"(arm64|aarch64)-apple-.*", APPLE),
    (r"x86_64-.*musl", attrs.evolve(X86_64, abi=())),
    (r"aarch64-.*musl", attrs.evolve(AARCH64, abi=())),
    (r"(x86_64|amd64)(-\w+)?(-linux(-gnu)?|-none(-elf)?|-unknown)?", X86_64),
    (r"i[3-6]86(-\w+)?(-linux(-gnu)?|-none(-elf)?|-unknown)?", I386),
    (r"(aarch64|arm64)(-\w+)?(-linux(-gnu)?|-none(-elf)?|-unknown)?", AARCH64),
)
UNSUPPORTED_SYSTEMS = re.compile(r"-(apple|windows|win32|mingw32|freebsd|netbsd|openbsd|android)")


def find_target(triple: str, layout: str) -> Target:
    """Return the target for a module's `triple` and data `layout`. If `triple` is empty, `layout` selects it."""
    if not triple or triple.startswith("unknown"):
        candidates = [X86_64, WASM32, I386]
    else:
        candidates = [target for pattern, target in TRIPLE_PATTERNS if re.fullmatch(pattern, triple)][:1]
        if not candidates or (UNSUPPORTED_SYSTEMS.search(triple) and candidates != [APPLE]):
            raise Error(
                "unsupported",
                f"there is no C library for the target {triple}",
                hint="compile with ll2js-cc, or for wasm32, x86-64, i386 or AArch64 Linux, or arm64 macOS",
            )
    for target in candidates:
        if not layout or _get_layout_signature(layout) == _get_layout_signature(target.data_layout):
            return target
    raise Error(
        "unsupported",
        f'the data layout "{layout}" does not match the C library\'s for {candidates[0].triple}',
        hint=f'use target datalayout = "{candidates[0].data_layout}", or leave the line out',
    )


def _get_layout_signature(layout: str) -> tuple[str, ...]:
    """Return the entries of `layout` that affect libc's structs: pointer size, and i64 and double alignment."""
    entries = {"p": "64", "i64": "32", "f64": "64"}
    for name, value in re.findall(r"(?:^|-)(p0?|i64|f64):(\d+)", layout):
        entries["p" if name == "p0" else name] = value
    return tuple(entries.values())
