"""The drivers' compile step: run clang on the sources of a command line."""

import os
lazy import subprocess

from ll2js import processes
from ll2js.drivers import output_checks
from ll2js.drivers.command_line import CommandLine, Input
from ll2js.sysroot.clang import build_clang_command, is_cxx


def compile_inputs(command_line: CommandLine) -> int:
    """Run `command_line`, which has no link step, and return the exit status. A single job replaces this process."""
    stop_flag, all_inputs = command_line.stop_flag, command_line.inputs
    flags = [*command_line.clang_arguments, *(["-emit-llvm"] if stop_flag in ("-c", "-S") else [])]
    jobs = [(all_inputs, command_line.output_path)]
    if stop_flag == "-c" and not command_line.output_path and not command_line.emit_llvm and all_inputs:
        # clang would give bitcode the suffix `.bc`, and makefiles expect `.o`.
        jobs = [([source], _get_stem(source) + ".o") for source in all_inputs]
    outputs = [output or _get_default_output(source, stop_flag) for inputs, output in jobs for source in inputs]
    outputs += [path for output in outputs for path in output_checks.get_secondary_outputs(command_line, output)]
    output_checks.check_outputs(command_line, all_inputs, outputs)
    status = 0
    for inputs, output in jobs:
        arguments = [*flags, *(argument for source in inputs for argument in source.get_clang_arguments())]
        arguments += ["-o", output] if output else []
        command = build_clang_command(arguments, command_line.triple, command_line.is_cxx)
        if len(jobs) == 1:
            return processes.replace_process(command)
        status = status or subprocess.call(command)
    return status


def compile_object(command_line: CommandLine, source: Input, object_path: str, link_output_path: str) -> bool:
    """Compile `source` to the temporary file `object_path` with the flags of `command_line`. Return whether it did.

    A dependency file and its target are named after `link_output_path`, as clang does in a link.
    """
    flags = [*command_line.clang_arguments, "-c", "-emit-llvm", *source.get_clang_arguments(), "-o", object_path]
    if {"-MD", "-MMD"} & set(flags):
        defaults = {("-MF",): os.path.splitext(link_output_path)[0] + ".d", ("-MQ", "-MT"): link_output_path}
        missing = [names for names in defaults if not any(flag.startswith(names) for flag in flags)]
        flags = [flag for names in missing for flag in (names[0], defaults[names])] + flags
    command = build_clang_command(flags, command_line.triple, command_line.is_cxx or is_cxx(source.path))
    return subprocess.call(command) == 0


def _get_stem(source: Input) -> str:
    return os.path.splitext(os.path.basename(source.path))[0]


def _get_default_output(source: Input, stop_flag: str | None) -> str:
    suffix = {"-S": ".ll", "-c": ".bc"}.get(stop_flag or "")
    return _get_stem(source) + suffix if suffix else "-"
