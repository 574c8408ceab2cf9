"""The benchmark's programs: the source package, files and flags of each."""

import functools
from pathlib import Path

import attrs

from devkit import debian
from devkit.cache import CACHE, build_cached, compute_digest
from devkit.process import run_checked

DRIVERS = Path(__file__).parent / "drivers"


@attrs.frozen
class Program:
    name: str
    kind: str
    scale: int
    """The driver's argument for about 0.3 s natively."""
    interpreter_scale: int
    """The same for about 1 s in an engine without a JIT."""
    package: str
    """The Debian source package."""
    patterns: str = ""
    """Its source files, as globs with spaces between them."""
    includes: str = "."
    defines: str = ""
    held_out: bool = False
    """Whether the program is excluded from tuning."""

    @property
    def driver(self) -> Path:
        (path,) = DRIVERS.glob(f"{self.name}.*")
        return path

    @property
    def source_directory(self) -> Path:
        return _build_sqlite_amalgamation() if self.package == "sqlite3" else debian.fetch_source(self.package)

    @property
    def sources(self) -> list[Path]:
        tree = self.source_directory
        return [self.driver, *(path for pattern in self.patterns.split() for path in sorted(tree.glob(pattern)))]

    @property
    def flags(self) -> list[str]:
        includes = [f"-I{self.source_directory / directory}" for directory in self.includes.split()]
        return ["-w", "-DNDEBUG", *includes, *(f"-D{name}" for name in self.defines.split())]

    @property
    def key(self) -> str:
        """The part of a build's cache key that identifies the program. It is the same in every checkout."""
        flags = [flag.replace(str(CACHE), "") for flag in self.flags]
        return compute_digest(DRIVERS / "driver.h", *self.sources, flags)


@functools.cache
def _build_sqlite_amalgamation() -> Path:
    tree = debian.fetch_source("sqlite3")

    def build(directory: Path) -> None:
        run_checked(["make", "-f", tree / "Makefile.linux-gcc", f"TOP={tree}", "sqlite3.c"], cwd=directory)

    return build_cached(CACHE / "bench" / "sqlite-amalgamation", compute_digest(tree / "manifest.uuid"), build)


_LUA = "src/l[a-t]*.c src/lundump.c src/lutf8lib.c src/lvm.c src/lzio.c"
_SQLITE = "SQLITE_THREADSAFE=0 SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_WAL LONGDOUBLE_TYPE=double"
_ZLIB = "adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c"
_ARGON2 = "src/argon2.c src/core.c src/encoding.c src/ref.c src/blake2/blake2b.c"
_CHIPMUNK = "src/chipmunk.c src/cp[ABC]*.c src/cpHashSet.c src/cpPolyShape.c src/cpRobust.c src/cpSh*.c src/cpSpa*.c"
_MUPARSER = "src/muParser.cpp src/muParser[BCE]*.cpp src/muParserTokenReader.cpp"
_BZIP2 = "blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c"
_GSM = "src/[alprs]*.c src/*code.c src/gsm_create.c src/table.c"
_SODIUM = "**/hash_sha512_cp.c **/hash_sha256_cp.c **/core_salsa_ref.c"

PROGRAMS = {
    program.name: program
    for program in (
        Program("lua", "interpreter", 3200, 40, "lua5.4", _LUA, "src"),
        Program("sqlite", "database", 2400, 40, "sqlite3", "sqlite3.c", defines=_SQLITE),
        Program("zlib", "compressor", 2300, 40, "zlib", _ZLIB),
        Program("lz4", "compressor", 2100, 30, "lz4", "lib/lz4.c lib/lz4hc.c", "lib"),
        Program("xxhash", "64-bit hash", 2400, 8, "xxhash", "xxhash.c", defines="XXH_VECTOR=0"),
        Program("stb_image", "image codec", 1900, 24, "libstb"),
        Program("argon2", "password hash", 1700, 8, "argon2", _ARGON2, "include", "ARGON2_NO_THREADS"),
        Program("chipmunk", "physics", 2100, 40, "chipmunk", _CHIPMUNK, "include"),
        Program("muparser", "C++ that throws", 1400, 15, "muparser", _MUPARSER, "include", "MUPARSER_STATIC"),
        Program("xmlparser", "Rust parser", 1500, 20, "rust-xmlparser", "src/lib.rs"),
        Program("duktape", "interpreter", 4200, 50, "duktape", "src/duktape.c", "src", held_out=True),
        Program("bzip2", "compressor", 1700, 30, "bzip2", _BZIP2, defines="BZ_NO_STDIO", held_out=True),
        Program("gsm", "audio codec", 2300, 20, "libgsm", _GSM, "inc", "SASR NeedFunctionPrototypes=1", held_out=True),
        Program(
            "sodium",
            "SHA-512 and ciphers",
            2300,
            12,
            "libsodium",
            _SODIUM,
            "src/libsodium/include/sodium",
            "CONFIGURED NATIVE_LITTLE_ENDIAN SODIUM_STATIC",
            held_out=True,
        ),
        Program("cjson", "parser, allocation", 2500, 30, "cjson", "cJSON.c", held_out=True),
    )
}
