"""Reject a compilation whose outputs would overwrite one of its inputs."""

import os
from itertools import pairwise
lazy import subprocess

from ll2js.drivers.command_line import CommandLine, Input
lazy from ll2js import files
lazy from ll2js.sysroot import clang

_GENERATED_PREFIXES = (b"BC\xc0\xde", b"CPCH", b"#!/usr/bin/env node\n", b"!<arch>\n", b"; ModuleID", b'{"version"')
_DEPENDENCY_SUFFIXES = (".d", ".Tpo", ".Tplo", ".Po", ".Plo")
_DEPENDENCY_FLAGS = ("-M", "-Wp,-M", "--serialize-diagnostics")


def check_outputs(command_line: CommandLine, inputs: list[Input], output_paths: list[str]) -> None:
    """Raise `Error` if one of `output_paths` is among `inputs`, their headers, or the files that `command_line` names.

    Sources are preprocessed for this only if an output exists and is not recognized as a generated file.
    """
    existing = [path for path in output_paths if os.path.isfile(path)]
    if not existing:
        return
    input_paths = [*(item.path for item in inputs), *command_line.response_files.paths]
    input_paths += (value for flag, value in pairwise(command_line.clang_arguments) if flag.startswith("-include"))
    for argument in command_line.translator_arguments:
        if argument.startswith(("--embed=", "--js-library=", "--pre-js=", "--post-js=")):
            input_paths.append(argument.partition("=")[2])
    files.check_not_inputs(existing, input_paths)
    if all(map(_is_generated, existing)):
        return
    for item in inputs:
        # A pipe can be read only once.
        if item.is_source() and os.path.isfile(item.path):
            files.check_not_inputs(existing, _list_prerequisites(command_line, item))


def _list_prerequisites(command_line: CommandLine, source: Input) -> list[str]:
    flags = [*_remove_output_flags(command_line.clang_arguments), "-w", "-M", "-MG", "-MT", "rule"]
    is_cxx = command_line.is_cxx or clang.is_cxx(source.path)
    command = clang.build_clang_command([*flags, *source.get_clang_arguments()], command_line.triple, is_cxx)
    rule = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False).stdout
    return clang.parse_prerequisites(rule)


def get_secondary_outputs(command_line: CommandLine, output_path: str) -> list[str]:
    """Return the dependency, compilation database and diagnostics paths for `command_line` and `output_path`."""
    paths = []
    for flag, next_flag in zip(command_line.clang_arguments, [*command_line.clang_arguments[1:], ""], strict=False):
        if flag in ("-MF", "-MJ", "--serialize-diagnostics"):
            paths.append(next_flag)
        elif flag.startswith(("-MF", "-MJ")):
            paths.append(flag[3:])
        elif flag.startswith(("-Wp,-MD,", "-Wp,-MMD,")):
            paths.append(flag.split(",")[2])
        elif flag in ("-MD", "-MMD"):
            paths.append(os.path.splitext(output_path)[0] + ".d")
    return paths


def _is_generated(path: str) -> bool:
    with open(path, "rb") as file:
        start = file.read(4096)
    first_word = start.split()[:1]
    is_rule = path.endswith(_DEPENDENCY_SUFFIXES) and all(word.endswith(b":") for word in first_word)
    return is_rule or start.startswith(_GENERATED_PREFIXES)


def _remove_output_flags(flags: list[str]) -> list[str]:
    remaining_flags = []
    for previous, flag in zip(["", *flags], flags, strict=False):
        is_value = previous in ("-MF", "-MJ", "-MQ", "-MT", "--serialize-diagnostics")
        if not is_value and not flag.startswith(_DEPENDENCY_FLAGS):
            remaining_flags.append(flag)
    return remaining_flags
