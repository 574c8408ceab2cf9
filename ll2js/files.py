"""Read and write the user's files. A failure is an `Error`, and leaves an existing file unchanged."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import BinaryIO
lazy import hashlib
lazy import shutil

from ll2js import limits
from ll2js.errors import Error

StrPath = str | os.PathLike[str]

_recorded_inputs: ContextVar[dict[str, str] | None] = ContextVar("recorded_inputs", default=None)


@contextlib.contextmanager
def record_inputs() -> Iterator[dict[str, str]]:
    """Collect the path and digest of every file that `read_input` reads. Nested contexts share one dictionary."""
    enclosing = _recorded_inputs.get()
    digests = {} if enclosing is None else enclosing
    with _recorded_inputs.set(digests):
        yield digests


def compute_digest(data: bytes) -> str:
    """Return the SHA-256 digest of `data` in hexadecimal."""
    return hashlib.sha256(data).hexdigest()


def read_input(path: StrPath) -> bytes:
    """Read and record the file `path`, so that no output overwrites it and a change invalidates cached builds."""
    try:
        with open(path, "rb") as file:
            data = _read_stream(file, os.fspath(path))
    except OSError as error:
        raise Error("input", f"cannot read this file: {error.strerror}", os.fspath(path)) from None
    if (digests := _recorded_inputs.get()) is not None:
        digests[os.fspath(path)] = compute_digest(data)
    return data


def read_input_or_stdin(path: str) -> bytes:
    """Read the file `path`, or stdin if `path` is `-`."""
    return _read_stream(sys.stdin.buffer, "<stdin>") if path == "-" else read_input(path)


def _read_stream(stream: BinaryIO, name: str) -> bytes:
    # A regular file is read as one chunk, which `join` does not copy.
    chunk_size = min(max(os.fstat(stream.fileno()).st_size + 1, 1 << 16), limits.MAX_INPUT_BYTES + 1)
    chunks, size = [], 0
    while chunk := stream.read(chunk_size):
        chunks.append(chunk)
        size += len(chunk)
        if size > limits.MAX_INPUT_BYTES:
            raise Error("limit", f"an input may have at most {limits.MAX_INPUT_BYTES >> 20:,} MiB", name)
    return b"".join(chunks)


def check_not_inputs(output_paths: Iterable[str], input_paths: Iterable[str]) -> None:
    """Raise `Error` if one of `output_paths` is the same file as one of `input_paths`. `-` is a standard stream."""
    existing = [path for path in output_paths if path != "-" and os.path.isfile(path)]
    for input_path in input_paths if existing else ():
        for output_path in existing:
            if input_path != "-" and os.path.isfile(input_path) and os.path.samefile(output_path, input_path):
                message = f"the output {output_path} would replace a file that is also an input"
                raise Error("option", message, input_path, hint="pass a different output path to -o")


def remove_tree(path: StrPath) -> None:
    """Remove the cache entry `path` if it exists, whether it is a directory or a file."""
    shutil.rmtree(path, ignore_errors=True)
    with contextlib.suppress(OSError):
        os.unlink(path)


def write_atomically(path: StrPath, data: bytes, executable: bool = False) -> None:
    """Atomically replace the file `path` with `data`, with execute permission if `executable`.

    A device or a pipe, such as `/dev/null`, is written to instead.
    """
    try:
        if os.path.exists(path) and not stat.S_ISREG(os.stat(path).st_mode):
            with open(path, "wb") as file:
                file.write(data)
        else:
            _replace_file(os.path.realpath(path), data, 0o777 if executable else 0o666)
    except OSError as error:
        raise Error("input", f"cannot write this file: {error.strerror}", os.fspath(path)) from None


def _replace_file(path: str, data: bytes, mode: int) -> None:
    temporary_path = os.path.join(os.path.dirname(path), f".ll2js-{os.urandom(8).hex()}")
    try:
        with open(temporary_path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        os.replace(temporary_path, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(temporary_path)
