"""Read the files of `--embed`."""

import os
import posixpath
from collections.abc import Iterable, Iterator

from ll2js import files
from ll2js.errors import Error
from ll2js.linker import literals, packaged_files
from ll2js.options import Options


def format_file_constants(options: Options) -> dict[str, str]:
    """The runtime's `EMBEDDED_FILES` and `PRELOADED_PACKAGE`, if `options` have such files."""
    constants = {}
    settings = options.emscripten
    if options.embed:
        exclusions = settings.get("EXCLUDE_FILES", ())
        assert isinstance(exclusions, tuple)
        entries = (
            packaged_files.list_packaged_files(options.embed, exclusions) if settings else _list_entries(options.embed)
        )
        constants["EMBEDDED_FILES"] = literals.format_array(_format_entry(*entry) for entry in entries.items())
    if settings.get("PRELOAD_FILES"):
        constants["PRELOADED_PACKAGE"] = packaged_files.format_package_index(options.output, settings)
    return constants


def _list_entries(specifications: Iterable[str]) -> dict[str, str | None]:
    """The host file, or None for a directory, of each path that `specifications` name as `SOURCE[@DESTINATION]`."""
    entries: dict[str, str | None] = {}
    for specification in specifications:
        source, destination = _parse_specification(specification)
        for path, source_path in _walk_source(source, destination, ()):
            if path in entries and (source_path or entries[path]):
                raise Error("option", f"two embedded files would both be {path}", source)
            entries[path] = source_path
    packaged_files.check_parent_directories(entries)
    return entries


def _parse_specification(specification: str) -> tuple[str, str]:
    source, separator, destination = specification.rpartition("@")
    if not separator or os.path.exists(specification):
        source = destination = specification
        if os.path.isabs(source) or os.path.splitdrive(source)[0] or _is_outside_working_directory(source):
            # The runtime knows `D:\data` as `/D:/data`.
            destination = os.path.abspath(source)
    destination = destination.replace(os.path.sep, "/")
    if destination.endswith("/") and not os.path.isdir(source):
        destination += os.path.basename(source)
    return source, posixpath.normpath("/" + destination.lstrip("/"))


def _is_outside_working_directory(relative_path: str) -> bool:
    return os.path.normpath(relative_path).split(os.path.sep)[0] == ".."


def _walk_source(source: str, destination: str, ancestors: tuple[str, ...]) -> Iterator[tuple[str, str | None]]:
    """Each embedded path with the host file that supplies its contents, or with None for a directory."""
    if not os.path.isdir(source):
        if os.path.exists(source) and not os.path.isfile(source):
            raise Error("input", "only files and directories can be embedded", source)
        if destination in ("/", "/tmp", "/dev") or destination.startswith("/dev/"):
            raise Error("option", f"a file cannot be embedded as {destination}", source)
        yield destination, source
        return
    if os.path.realpath(source) in ancestors:
        raise Error("input", "this symbolic link points to a directory that contains it", source)
    yield destination, None
    for name in packaged_files.list_directory(source):
        child_destination = posixpath.join(destination, name)
        yield from _walk_source(os.path.join(source, name), child_destination, (*ancestors, os.path.realpath(source)))


def _format_entry(path: str, source_path: str | None) -> str:
    if source_path is None:
        return literals.format_array([literals.format_string(path)])
    data = files.read_input(source_path)
    return literals.format_array([literals.format_string(path), 0o644, len(data), literals.format_packed_bytes(data)])
