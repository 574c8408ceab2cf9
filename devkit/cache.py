"""Build products in the checkout's ignored `.cache/`, each keyed by a hash of its inputs."""

import fcntl
import functools
import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"


def compute_digest(*parts: object) -> str:
    """Return a short hash of `parts`. A `Path` is hashed by its contents, and any other value by its `repr`."""
    state = hashlib.sha256()
    for part in parts:
        state.update(hashlib.sha256(part.read_bytes() if isinstance(part, Path) else repr(part).encode()).digest())
    return state.hexdigest()[:16]


def list_files(directory: Path) -> Iterable[Path]:
    """Return the files under `directory`, sorted, without Python bytecode."""
    return sorted(path for path in directory.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


@functools.cache
def compute_translator_digest(checkout: Path = ROOT) -> str:
    """Return a hash of every file of the ll2js package in `checkout`."""
    return compute_digest(*list_files(checkout / "ll2js"))


def build_cached(directory: Path, key: str, build: Callable[[Path], object]) -> Path:
    """Return `directory`, after calling `build` to fill it unless it was already built with `key`.

    Concurrent calls are serialised by a lock, and an interrupted build is repeated.
    """
    directory.parent.mkdir(parents=True, exist_ok=True)
    key_file = directory / ".key"
    with directory.with_name(f".{directory.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (key_file.exists() and key_file.read_text() == key):
            shutil.rmtree(directory, ignore_errors=True)
            directory.mkdir()
            build(directory)
            key_file.write_text(key)
    return directory
