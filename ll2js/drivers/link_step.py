"""The drivers' link step: resolve the libraries, compile any sources, and translate or archive the objects."""

import argparse
import re
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
lazy from importlib.metadata import version

from ll2js import archive, files
from ll2js.cli import arguments, output
from ll2js.drivers import compile_step, libraries, output_checks
from ll2js.drivers.command_line import CommandLine
from ll2js.drivers.linker_flags import InputState, LinkRequest, parse_linker_arguments
from ll2js.drivers.response_files import UsageError
from ll2js.drivers.version_script import read_version_script
from ll2js.options import LinkOptions
from ll2js.sysroot.clang import CATCHING_ATTRIBUTE, build_clang_command
lazy from ll2js.drivers.partial_link import combine_objects

type Writer = Callable[[list[str], Mapping[str, Any]], None]

_COMPILE_ONLY_FLAG = re.compile(
    r"-[DIUW].*|-O[0-3sgz]?|-g[0-3]?|-std=.*|-w|-Qunused-arguments|-f(visibility=hidden|no-math-errno)|-idirafter.+"
    rf"|-Xclang=(-default-function-attr|{CATCHING_ATTRIBUTE}=.*)"
)
_UNUSED_FLAG_WARNING = re.compile(r"argument unused during compilation: '(.*)'|: (.*): 'linker' input unused")
_CODE_GENERATION_FLAG = re.compile(r"-(?:[fgimMOW]|-param|X[acp]|cxx-|no(?:std|builtin)(?:lib)?inc)")
"""Flags for the compiler. They do not affect a link, even if clang reports them as unused."""
_CMAKE_PROBE_PATH = re.compile(r"/CMakeFiles/.*(/cmTC_\w+|CompilerId\w+/)[^/]*$")


def link_inputs(command_line: CommandLine, default_keywords: Mapping[str, Any] | None = None) -> int:
    """Run the link that `command_line` describes, and return the exit status.

    `default_keywords` are keywords of `translate`, which apply unless `command_line` has the same option.
    """
    return link_request(command_line, parse_linker_arguments(command_line), default_keywords or {})


def get_output_path(command_line: CommandLine, request: LinkRequest, default: str) -> str:
    """Return the output that `command_line` or its parsed linker arguments `request` name, or else `default`."""
    return request.output_paths[-1] if request.output_paths else command_line.output_path or default


def is_cmake_probe(output_path: str) -> bool:
    """Return whether `output_path` is that of a program which CMake links to test the toolchain."""
    return bool(_CMAKE_PROBE_PATH.search(Path(output_path).absolute().as_posix()))


def link_request(
    command_line: CommandLine,
    request: LinkRequest,
    default_keywords: Mapping[str, Any],
    write_translation: Writer = output.write_translation,
) -> int:
    """As `link_inputs` with `command_line` and `default_keywords`, for the parsed linker arguments `request`.

    `write_translation` translates the objects with the keywords, and writes the output.
    """
    if request.prints_version or request.output_kind == "version":
        # Meson chooses the syntax of linker flags by this line.
        print(f"ll2js {version('ll2js')} (compatible with GNU linkers)")
        if request.output_kind == "version" or not request.inputs:
            return 0
    if request.output_kind != "shared" and request.entry_symbol != "_start":
        raise UsageError(f"the entry point {request.entry_symbol} is not supported: define main, or use --export")
    _check_compiler_flags(command_line)
    parser = arguments.create_parser("ll2js", "[OPTION...]", "")
    arguments.add_options(parser, "driver")
    args = parser.parse_args(request.translator_arguments)
    defaults = {"output": "a.out", "executable": request.output_kind == "program", **default_keywords}
    args.output = get_output_path(command_line, request, defaults["output"])
    settings = defaults | {keyword: value for keyword, value in vars(args).items() if value}

    with files.record_inputs() as recorded_paths, tempfile.TemporaryDirectory(prefix="ll2js-") as temporary_directory:
        for path in request.version_scripts:
            request.directives += read_version_script(path)
        inputs = libraries.resolve_inputs(request)
        output_paths = output.get_output_paths(settings)
        all_outputs = output_paths + output_checks.get_secondary_outputs(command_line, args.output)
        files.check_not_inputs(all_outputs, recorded_paths)
        output_checks.check_outputs(command_line, [item for item, _ in inputs], all_outputs)

        objects: dict[str, list[InputState]] = {}
        for index, (item, state) in enumerate(inputs):
            path = item.path
            if item.is_source():
                path = str(Path(temporary_directory, str(index), Path(item.path).name + ".o"))
                Path(path).parent.mkdir()
                if not compile_step.compile_object(command_line, item, path, args.output):
                    return 1
            objects.setdefault(path, []).append(state)
        if not objects:
            raise UsageError("no input files")
        if request.output_kind != "program" and not settings.get("side_module"):
            return combine_objects(request, objects, args, defaults, Path(temporary_directory))
        output.check_output_paths(output_paths, [*objects, *args.js_libraries])
        _translate_objects(request, objects, args, defaults, Path(temporary_directory), write_translation)
        return 0


def _check_compiler_flags(command_line: CommandLine) -> None:
    """Reject the flags that clang does not know, and those that it would pass to a native linker."""
    flags = [
        flag
        for previous, flag in zip(["", *command_line.clang_arguments], command_line.clang_arguments, strict=False)
        if (previous.startswith(("-X", "-mllvm")) or not _COMPILE_ONLY_FLAG.fullmatch(flag)) or len(flag) == 2
        if flag != "-w"
    ]
    if any(not _COMPILE_ONLY_FLAG.fullmatch(flag) for flag in flags):
        dry_run_flags = [*flags, "-###", "-fno-color-diagnostics", "-c", "-x", "c", "-"]
        command = build_clang_command(dry_run_flags, command_line.triple)
        command.remove("-Qunused-arguments")
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False)
        if error := re.search(r"^\S+ error: (.*)", result.stderr, re.MULTILINE):
            raise UsageError(error[1])
        for warning in _UNUSED_FLAG_WARNING.finditer(result.stderr):
            flag = warning[1] or warning[2]
            if flag.split()[0] in flags and not _CODE_GENERATION_FLAG.match(flag):
                raise UsageError(f"the option {flag} is not supported in a link")


def _translate_objects(
    request: LinkRequest,
    objects: dict[str, list[InputState]],
    args: argparse.Namespace,
    default_keywords: dict[str, Any],
    temporary_directory: Path,
    write_translation: Writer,
) -> None:
    input_paths = list(objects)
    if request.directives:
        directives_path = temporary_directory / "visibility.ll"
        directives_path.write_bytes(archive.format_directives(request.directives))
        input_paths.append(str(directives_path))
    link_options = _build_link_options(request, objects)
    write_translation(input_paths, default_keywords | arguments.collect_keywords(args) | {"link": link_options})
    if is_cmake_probe(args.output):
        _append_cmake_info_strings(list(objects), Path(args.output))


def _build_link_options(request: LinkRequest, objects: dict[str, list[InputState]]) -> LinkOptions:
    as_needed = {path for path, states in objects.items() if all(state.as_needed for state in states)}
    shared = {path: libraries.list_shared_libraries(path) for path in objects} if as_needed else {}
    always_loaded = {name for path, names in shared.items() if path not in as_needed for name in names}
    return LinkOptions(
        undefined_symbols=tuple(request.undefined_symbols),
        required_symbols=tuple(request.required_symbols),
        wrapped_symbols=tuple(request.wrapped_symbols),
        symbol_aliases=request.symbol_aliases,
        allow_multiple_definition=request.allow_multiple_definition,
        whole_archives=tuple(path for path, states in objects.items() if libraries.is_whole_archive(path, states)),
        as_needed_libraries=tuple(name for names in shared.values() for name in names if name not in always_loaded),
    )


def _append_cmake_info_strings(object_paths: list[str], output_path: Path) -> None:
    """CMake reads type sizes and other results from `INFO:` strings in a linked probe, which the output encodes."""
    for path in object_paths:
        command = build_clang_command(["-S", "-emit-llvm", "-w", "-x", "ir", path, "-o", "-"])
        text = subprocess.run(command, capture_output=True, check=False).stdout
        with output_path.open("ab") as file:
            file.writelines(b"\n// " + string + b"\n" for string in re.findall(rb"INFO:\w+\[[\w .]*\]", text))
