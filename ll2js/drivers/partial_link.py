"""`-shared` and `-r`. The output is an archive, whose code is resolved and translated when a program links it."""

import argparse
import subprocess
from pathlib import Path
from typing import Any

from ll2js import archive, files, python_settings
from ll2js.cli import arguments
from ll2js.drivers import libraries
from ll2js.drivers.linker_flags import InputState, LinkRequest
from ll2js.drivers.response_files import UsageError
from ll2js.options import LinkOptions, Options, Source
from ll2js.sysroot import toolchain
lazy from ll2js.frontend import Frontend
lazy from ll2js.linker import Host


def combine_objects(
    request: LinkRequest,
    objects: dict[str, list[InputState]],
    args: argparse.Namespace,
    default_keywords: dict[str, Any],
    temporary_directory: Path,
) -> int:
    """Write `objects` and the directives of `request` to the archive `args.output`, and return the exit status.

    `--no-undefined` takes the imports from `args` and `default_keywords`. `temporary_directory` receives the members.
    """
    if request.symbol_aliases or request.required_symbols:
        raise UsageError("--defsym and --require-defined are not supported with -shared or -r")
    library_name = Path(args.output).name
    members = _collect_members(request, objects, library_name)
    member_paths = [Path("members", str(index), Path(member.name).name) for index, member in enumerate(members)]
    for member_path, member in zip(member_paths, members, strict=True):
        (temporary_directory / member_path).parent.mkdir(parents=True)
        (temporary_directory / member_path).write_bytes(member.data)
    archive_path = temporary_directory / "combined.a"
    archiver = toolchain.get_tool_command("ar")
    status = subprocess.call([*archiver, "--format=gnu", "qcsD", archive_path, *member_paths], cwd=temporary_directory)
    if status == 0:
        data = archive_path.read_bytes()
        if request.reports_undefined and request.output_kind == "shared":
            _check_undefined_symbols(Source(library_name, data), default_keywords | arguments.collect_keywords(args))
        files.write_atomically(args.output, data)
    return status


def _collect_members(
    request: LinkRequest, objects: dict[str, list[InputState]], library_name: str
) -> list[archive.Member]:
    members = []
    for path, states in objects.items():
        data = files.read_input(path)
        is_archive = data.startswith(archive.MAGICS)
        is_direct = not is_archive or libraries.is_whole_archive(path, states)
        tag = archive.SharedLibraryTag(library_name, is_direct)
        for member in archive.read_members(path, data) if is_archive else [archive.Member(Path(path).name, data)]:
            name, previous_tag = archive.split_library_tag(member.name)
            # The objects that `-r` combined become direct members of this library.
            is_retagged = is_direct and previous_tag and previous_tag.is_direct
            members.append(archive.Member(f"{name}{tag if is_retagged else previous_tag or tag}", member.data))
    directives = request.directives + [("undefined", name) for name in request.undefined_symbols]
    directives += [("wrap", name) for name in request.wrapped_symbols]
    if directives:
        name = f"directives{archive.SharedLibraryTag(library_name, True)}"
        members.append(archive.Member(name, archive.format_directives(directives)))
    return members


def _check_undefined_symbols(library: Source, keywords: dict[str, Any]) -> None:
    """Raise `Error` if `library` references a symbol that it, the C and C++ libraries and JavaScript do not define."""
    host_keywords = keywords.keys() & {"imports", "async_imports", "js_libraries", "defines"}
    link_options = LinkOptions(whole_archives=(library.name,))
    options = Options(link=link_options, **{keyword: keywords[keyword] for keyword in host_keywords})
    with python_settings.override_settings(), Frontend([library], options) as frontend:
        frontend.check_references(Host(options))
