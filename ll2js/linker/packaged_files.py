"""Read the files of `--embed-file` and `--preload-file`, by Emscripten's rules."""

import fnmatch
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ll2js import files
from ll2js.errors import Error
from ll2js.linker import literals


def list_packaged_files(specifications: Iterable[str], exclusions: Sequence[str]) -> dict[str, str]:
    """The host file for each path that `specifications` name, each as `SOURCE[@DESTINATION]` with `@@` for an `@`.

    Files and directories that match the patterns `exclusions` are omitted. The first file for a path is used.
    """
    sources: dict[str, str] = {}
    for specification in specifications:
        match = re.fullmatch(r"((?:[^@]|@@)*+)(?:@(.*))?", specification, re.DOTALL)
        assert match
        source = match[1].replace("@@", "@")
        destination = source if match[2] is None else match[2].replace("@@", "@")
        if not os.path.exists(source):
            raise Error("input", "cannot read this file: it does not exist", source)
        for path in _walk_files(source, exclusions):
            if path != source:
                name = posixpath.join(destination, os.path.relpath(path, source))
            else:
                name = destination + os.path.basename(source) if destination[-1:] in "/" else destination
            sources.setdefault(posixpath.normpath("/" + name.replace(os.path.sep, "/").lstrip("/")), path)
    check_parent_directories(sources)
    return dict(sorted(sources.items()))


def check_parent_directories(sources: Mapping[str, str | None]) -> None:
    """Raise `Error` if a path is inside a file. `sources` has the host file of each path, or None for a directory."""
    for path in sources:
        parent = path
        while (parent := posixpath.dirname(parent)) != "/":
            if sources.get(parent):
                raise Error("option", f"{path} cannot be embedded, because {parent} is a file")


def _walk_files(source: str, exclusions: Sequence[str]) -> Iterator[str]:
    if _is_excluded(source, exclusions):
        return
    if not os.path.isdir(source):
        if os.path.exists(source) and not os.path.isfile(source):
            raise Error("input", "only files and directories can be embedded", source)
        yield source
        return
    for name in list_directory(source):
        path = os.path.join(source, name)
        if not (os.path.islink(path) and os.path.isdir(path)):
            yield from _walk_files(path, exclusions)


def list_directory(directory: str) -> list[str]:
    """The sorted names in the host's `directory`."""
    try:
        return sorted(os.listdir(directory))
    except OSError as error:
        raise Error("input", f"cannot read this directory: {error.strerror}", directory) from None


def _is_excluded(path: str, patterns: Sequence[str]) -> bool:
    """The last matching pattern decides. One that starts with `!` includes what it matches."""
    matches = [pattern for pattern in patterns if fnmatch.fnmatch(path, pattern.removeprefix("!"))]
    return bool(matches) and not matches[-1].startswith("!")


def get_package_path(output: str) -> str:
    """The path of the file that holds the preloaded data of the JavaScript file `output`."""
    return os.path.splitext(output)[0] + ".data"


def list_preloaded_files(settings: Mapping[str, object]) -> dict[str, str]:
    """The host file for each path that `settings`, those of `ll2js-emcc`, preload, in the order of the package."""
    specifications, exclusions = settings["PRELOAD_FILES"], settings["EXCLUDE_FILES"]
    assert isinstance(specifications, tuple) and isinstance(exclusions, tuple)
    return list_packaged_files(specifications, exclusions)


def read_package(settings: Mapping[str, object]) -> bytes:
    """The concatenation of the files that `settings` preload."""
    return b"".join(map(files.read_input, list_preloaded_files(settings).values()))


def format_package_index(output: str, settings: Mapping[str, object]) -> str:
    """The arguments of the runtime's `preloadPackage` for the package that `output` and `settings` describe."""
    sizes = {path: os.path.getsize(source) for path, source in list_preloaded_files(settings).items()}
    entries = (literals.format_array([literals.format_string(path), size]) for path, size in sizes.items())
    name = literals.format_string(os.path.basename(get_package_path(output)))
    return literals.format_array([name, sum(sizes.values()), literals.format_array(entries)])
