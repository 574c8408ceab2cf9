"""The cache of programs that `ll2js run` has built.

The manifest key covers the inputs, the options, ll2js itself, the names of the embedded files, and each C source as
the preprocessor expands it now. The manifest lists the other files that the last build read: embedded files and
those that JavaScript libraries include. The program's key adds the current content of those files.
"""

import argparse
import contextlib
import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any
lazy import tempfile

from ll2js import files, sysroot
from ll2js.cli import arguments
from ll2js.errors import Error
from ll2js.options import Source
from ll2js.options.parsers import read_argument
lazy from ll2js.cli import output
lazy from ll2js.sysroot import clang

_C_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C")
_MAX_ENTRIES = 2000
_CHECKSUM_FILE = "checksum"


def ensure_program(args: argparse.Namespace, compiler_flags: list[str]) -> str:
    """Return the path of the program that `args` describes, after building it unless it is cached.

    C and C++ sources are compiled with `compiler_flags`.
    """
    sources = [read_argument(path) for path in arguments.get_input_paths(args)]
    keywords = arguments.collect_keywords(args)
    flags = [*compiler_flags, *(f"-D{define}" for define in args.defines)]
    flags += ["-g"] if args.debug else []
    flags += ["-O0"] if args.checked or args.optimize == "0" else []
    directory = sysroot.get_cache_directory() / "programs"
    file_name = re.sub(r"\W", "_", Path(sources[0].name).stem)[:64] + ".cjs"
    manifest_key = _compute_manifest_key(sources, keywords, flags)
    manifest = directory / f"{manifest_key}.json"

    with contextlib.suppress(OSError, ValueError, TypeError, Error):
        digests = {
            path: files.compute_digest(files.read_input(path)) for path in map(str, json.loads(manifest.read_bytes()))
        }
        entry = directory / _compute_key([manifest_key, repr(digests)])
        if (entry / _CHECKSUM_FILE).read_bytes() == _compute_checksum(entry / file_name):
            os.utime(manifest)
            os.utime(entry)
            return str(entry / file_name)

    compiled = [
        Source(source.name, clang.compile_source(source.name, flags)) if _is_c_source(source) else source
        for source in sources
    ]
    with files.record_inputs() as digests:
        # Every entry is at the same depth, so the source map's relative paths do not depend on its name.
        result = output.run_translation(compiled, keywords | {"output": str(directory / manifest_key / file_name)})
    # If a file changed during the build, the program may not be the one that `manifest_key` describes.
    is_reusable = manifest_key == _compute_manifest_key(sources, keywords, flags)
    entry = directory / _compute_key([manifest_key, repr(digests) if is_reusable else os.urandom(16)])
    for path in (directory, entry):
        if not path.is_dir():
            files.remove_tree(path)
    entry.mkdir(parents=True, exist_ok=True)
    for path in (manifest, *entry.iterdir()):
        if path.is_dir():
            files.remove_tree(path)
    output.write_result(str(entry / file_name), result)
    files.write_atomically(entry / _CHECKSUM_FILE, _compute_checksum(entry / file_name))
    files.write_atomically(manifest, json.dumps(list(digests)).encode())
    _evict_old_entries(directory)
    return str(entry / file_name)


def _is_c_source(source: Source) -> bool:
    return source.name.endswith(_C_SUFFIXES)


def _compute_manifest_key(sources: list[Source], keywords: dict[str, Any], flags: list[str]) -> str:
    parts: list[str | bytes] = [repr((keywords, flags, os.getcwd(), os.environ.get("CCC_OVERRIDE_OPTIONS")))]
    parts += _describe_installation()
    for source in sources:
        parts += (source.name, source.data)
        parts += _preprocess_source(source.name, flags) if _is_c_source(source) else ()
    for specification in keywords.get("embed", ()):
        # `--embed PATH[@DEST]` can mean either path.
        for path in (specification, specification.rpartition("@")[0]):
            parts += _list_tree(path, ())
    return _compute_key(parts)


def _preprocess_source(path: str, flags: list[str]) -> list[bytes]:
    """Return the preprocessed text of `path`, and the headers that it includes.

    The text reflects header search, `__has_include` and the environment. The headers determine debug columns.
    """
    with tempfile.TemporaryDirectory(prefix="ll2js-") as directory:
        rule = Path(directory, "rule")
        expansion = clang.compile_source(path, [*flags, "-E", "-MMD", "-MT", "rule", "-MF", str(rule)])
        return [expansion, *map(files.read_input, clang.parse_prerequisites(rule.read_bytes()))]


def _list_tree(path: str, ancestors: tuple[str, ...]) -> Iterator[str]:
    """Yield the name and mode of `path` and of everything under it, following symbolic links."""
    yield path
    with contextlib.suppress(OSError):
        yield str(os.stat(path).st_mode)
        if (real_path := os.path.realpath(path)) not in ancestors:
            for name in sorted(os.listdir(path)):
                yield from _list_tree(os.path.join(path, name), (*ancestors, real_path))


def _describe_installation() -> Iterator[str]:
    """Yield each installed file's metadata. Any change updates `st_ctime`, even if size and `st_mtime` are equal."""
    paths = [spec.origin for name in ("llvmlite", "ziglang") if (spec := find_spec(name)) and spec.origin]
    for parent, directories, names in os.walk(Path(__file__).parent.parent):
        directories[:] = sorted(set(directories) - {"__pycache__"})
        paths += (os.path.join(parent, name) for name in sorted(names))
    for path in paths:
        status = os.stat(path)
        yield f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _compute_key(parts: Iterable[str | bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = os.fsencode(part)
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()[:32]


def _compute_checksum(program: Path) -> bytes:
    source_map = Path(f"{program}.map")
    return _compute_key([program.read_bytes(), source_map.read_bytes() if source_map.exists() else b""]).encode()


def _evict_old_entries(directory: Path) -> None:
    """Remove the least recently used entries. Another process may be evicting concurrently."""
    entries = list(directory.iterdir())
    if len(entries) > _MAX_ENTRIES:
        with contextlib.suppress(OSError):
            for entry in sorted(entries, key=os.path.getmtime)[: len(entries) // 2]:
                files.remove_tree(entry)
