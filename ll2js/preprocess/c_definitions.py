"""The constants and struct layouts of `wasm32-unknown-emscripten`, for `cDefs` and `C_STRUCTS` in a library."""

ERRNO_NAMES = """2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY CANCELED CHILD CONNABORTED
CONNREFUSED CONNRESET DEADLK DESTADDRREQ DOM DQUOT EXIST FAULT FBIG HOSTUNREACH IDRM ILSEQ INPROGRESS INTR INVAL IO
ISCONN ISDIR LOOP MFILE MLINK MSGSIZE MULTIHOP NAMETOOLONG NETDOWN NETRESET NETUNREACH NFILE NOBUFS NODEV NOENT NOEXEC
NOLCK NOLINK NOMEM NOMSG NOPROTOOPT NOSPC NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK NOTSUP NOTTY NXIO
OVERFLOW OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE ROFS SPIPE SRCH STALE TIMEDOUT TXTBSY XDEV""".split()
"""WASI's errno names in numeric order, starting at 1."""
EMSCRIPTEN_ENOTSUP = 138
"""The one error of WASI for which Emscripten has another number."""

C_CONSTANTS = {
    **{f"E{name}": number for number, name in enumerate(ERRNO_NAMES, 1)},
    "ENOTSUP": EMSCRIPTEN_ENOTSUP,
    "EOPNOTSUPP": EMSCRIPTEN_ENOTSUP,
    "EWOULDBLOCK": 6,
    "O_RDONLY": 0,
    "O_WRONLY": 1,
    "O_RDWR": 2,
    "O_ACCMODE": 0o10000003,
    "O_CREAT": 0o100,
    "O_EXCL": 0o200,
    "O_TRUNC": 0o1000,
    "O_APPEND": 0o2000,
    "O_NONBLOCK": 0o4000,
    "O_DIRECTORY": 0o200000,
    "O_NOFOLLOW": 0o400000,
    "SEEK_SET": 0,
    "SEEK_CUR": 1,
    "SEEK_END": 2,
    "S_IFMT": 0o170000,
    "S_IFIFO": 0o10000,
    "S_IFCHR": 0o20000,
    "S_IFDIR": 0o40000,
    "S_IFBLK": 0o60000,
    "S_IFREG": 0o100000,
    "S_IFLNK": 0o120000,
    "S_IFSOCK": 0o140000,
    "S_IRUGO": 0o444,
    "S_IWUGO": 0o222,
    "S_IXUGO": 0o111,
    "S_IRWXUGO": 0o777,
    "S_IALLUGO": 0o7777,
}


def _lay_out_words(fields: str) -> dict[str, int]:
    return {name: 4 * index for index, name in enumerate((*fields.split(), "__size__"))}


def _lay_out_timespec(offset: int) -> dict[str, int]:
    return {"tv_sec": offset, "tv_nsec": offset + 8, "__size__": 16}


C_STRUCTS = {
    "iovec": _lay_out_words("iov_base iov_len"),
    "stat": {
        **_lay_out_words("st_dev st_mode st_nlink st_uid st_gid st_rdev st_size"),
        "st_blksize": 32,
        "st_blocks": 36,
        "st_ino": 88,
        "__size__": 96,
        **{name: _lay_out_timespec(40 + 16 * index) for index, name in enumerate(("st_atim", "st_mtim", "st_ctim"))},
    },
    "timespec": _lay_out_timespec(0),
    "timeval": {"tv_sec": 0, "tv_usec": 8, "__size__": 16},
    "tm": _lay_out_words("tm_sec tm_min tm_hour tm_mday tm_mon tm_year tm_wday tm_yday tm_isdst tm_gmtoff tm_zone"),
}
"""The offset of each field, and the struct's `__size__`. A nested struct's offsets are from the outer struct."""
