"""Resolve `-l` arguments, and classify the archives among the inputs of a link."""

from pathlib import Path

from ll2js import archive, files
from ll2js.drivers.command_line import Input
from ll2js.drivers.linker_flags import InputState, LinkRequest
from ll2js.errors import Error

BUILT_IN_LIBRARIES = frozenset("atomic c c++ c++abi crypt dl gcc gcc_s m pthread resolv rt stdc++ supc++ util".split())
"""Libraries whose symbols are available in every link. A user's library of the same name takes precedence."""


def resolve_inputs(request: LinkRequest) -> list[tuple[Input, InputState]]:
    """Return the inputs of `request`, with each `-lNAME` replaced by its file, or omitted if it is built in."""
    inputs = []
    for item, state in request.inputs:
        if not item.is_library:
            inputs.append((item, state))
        elif path := _find_library(item.path, request.library_directories, state.static):
            inputs.append((Input(path), state))
    return inputs


def _find_library(name: str, directories: list[str], prefers_static: bool) -> str | None:
    suffixes = (".a", ".so") if prefers_static else (".so", ".a")
    candidates = [name[1:]] if name.startswith(":") else [f"lib{name}{suffix}" for suffix in suffixes]
    paths = [Path(directory, candidate) for directory in directories for candidate in candidates]
    existing = [str(path) for path in paths if path.is_file()]
    # As a native linker does, skip libraries for another architecture.
    if compatible := next(filter(_is_ir_library, existing), None):
        return compatible
    if name in BUILT_IN_LIBRARIES:
        return None
    if existing:
        return existing[0]
    raise Error("link", f"cannot find -l{name}", hint="build that library with ll2js-cc, and pass its directory to -L")


def _is_ir_library(path: str) -> bool:
    data = files.read_input(path)
    if not data.startswith(archive.MAGICS):
        return data.startswith(archive.BITCODE_MAGICS)
    members = archive.read_members(path, data)
    return all(member.data.startswith(archive.BITCODE_MAGICS) or b"\0" not in member.data for member in members)


def _is_archive(path: str) -> bool:
    if not Path(path).is_file():
        return False
    with open(path, "rb") as file:
        return file.read(archive.MAGIC_BYTES) in archive.MAGICS


def list_shared_libraries(path: str) -> list[str]:
    """Return the names of the shared libraries in the file `path`: itself, and those that it was linked with."""
    members = archive.read_members(path, files.read_input(path)) if _is_archive(path) else []
    tags = (archive.split_library_tag(member.name)[1] for member in members)
    return list(dict.fromkeys(tag.library for tag in tags if tag))


def is_whole_archive(path: str, states: list[InputState]) -> bool:
    """Return whether every member of `path` is linked. `states` has the flags at each of its occurrences.

    An object file that is an archive is the output of `-r`. `--whole-archive` does not apply to a shared library.
    """
    if path.endswith((".o", ".obj", ".lo")):
        return _is_archive(path)
    return any(state.whole_archive for state in states) and _is_archive(path) and not list_shared_libraries(path)
