"""The drivers' parse step: split a command line into arguments for clang, the linker and the translator."""

import os
import re
from collections import deque
lazy import subprocess

from ll2js.drivers.response_files import ResponseFiles, UsageError
from ll2js.options import OPTIONS
from ll2js.sysroot.clang import DEFAULT_TRIPLE, build_clang_command, is_cxx

LONG_OPTIONS = {
    option.flag: option for option in OPTIONS if "driver" in option.commands and option.flag.startswith("--")
}
"""The options that are forwarded to the translator. Those of one letter are also clang's, and are parsed below."""
CLANG_FLAGS_WITH_VALUE = frozenset(
    """
    -A -B -D -F -I -MF -MJ -MQ -MT -U -Xassembler -Xclang -Xpreprocessor -cxx-isystem -idirafter -imacros
    -include -include-pch -iprefix -iquote -isysroot -isystem -iwithprefix -iwithprefixbefore -mllvm --param
    --serialize-diagnostics --sysroot
    """.split()
)
IGNORED_FLAG = re.compile(
    r"-f(no-)?(pic|PIC|pie|PIE|fat-lto-objects|lto(=.*)?)|-fuse-ld=.*|--?(rtlib|unwindlib)=.*|-stdlib=libc\+\+|-(no-)?pie|-rdynamic|-s"
    r"|-(static|shared)-lib(gcc|stdc\+\+)|-nostdlib(\+\+)?|-nodefaultlibs|-nostartfiles|-emit-llvm"
)
"""Flags without effect: every program is position-independent, link-time optimized and statically linked."""
LINKER_FLAGS = {"-shared": "-shared", "--shared": "-shared", "-r": "-r", "--no-undefined": "--no-undefined"}
LINKER_FLAGS_WITH_VALUE = {
    **{flag: flag for flag in ("-e", "-L", "-l", "-rpath", "-T", "-u", "-z")},
    "--entry": "-e",
    "--library-directory": "-L",
    "--force-link": "-u",
}
"""Maps each compiler flag that is forwarded to the linker to the linker's name for it."""
STOP_FLAGS = ("-E", "-M", "-MM", "-fsyntax-only", "-S", "-c")
"""The flags that stop the driver before the link, earliest phase first."""
LINK_LEVELS = {"-O0": "-O0", "-O": "-O1", "-O1": "-O1", "-Og": "-O1", "-Os": "-Os", "-Oz": "-Os"}
_EMSCRIPTEN_FLAG = re.compile(
    r"-s ?[A-Z][A-Z\d_]+(=.*)?|-l\w+\.js|--(closure|(embed|preload|exclude|shell|memory-init)-file|(embind-)?emit-tsd"
    r"|extern-(pre|post)-js|no-entry|use-port|profiling(-funcs)?|llvm-lto)(=.*)?"
)
_QUERY_FLAGS = ("--version", "-dumpversion", "-dumpmachine", "-print-", "--print-", "-###")


class Input:
    """The file `path`, or if `is_library` the name after `-l`. `language` is the value of the preceding `-x`."""

    def __init__(self, path: str, language: str | None = None, is_library: bool = False) -> None:
        self.path, self.language, self.is_library = path, language, is_library
        self.is_empty = False
        """Whether it is assembly for other processors only, and so compiles to an empty object."""

    def is_source(self) -> bool:
        """Return whether clang must compile this input before a link."""
        has_source_suffix = is_cxx(self.path) or self.path.endswith((".c", ".i", ".h"))
        return not self.is_library and bool(self.language or has_source_suffix)

    def is_header(self) -> bool:
        """Return whether clang precompiles this input as a header."""
        return self.language.endswith("-header") if self.language else self.path.endswith((".h", ".hpp"))

    def get_clang_arguments(self) -> list[str]:
        """Return the arguments that pass this input to clang."""
        if self.is_empty:
            return ["-Wno-empty-translation-unit", "-x", "c", os.devnull]
        return ["-x", self.language or "none", self.path]


class CommandLine:
    """The parsed `arguments` of a driver. `is_cxx` selects the behavior of `ll2js-c++`."""

    def __init__(self, arguments: list[str], is_cxx: bool = False) -> None:
        self.is_cxx = is_cxx
        self.triple = DEFAULT_TRIPLE
        self.output_path: str | None = None
        self.inputs: list[Input] = []
        self.linker_arguments: list[str | Input] = []
        """The inputs and the linker's flags, in order. As with a native compiler, only a link parses the flags."""
        self.response_files = ResponseFiles()
        self.clang_arguments: list[str] = []
        self.translator_arguments: list[str] = []
        self.emit_llvm = False
        self._language: str | None = None
        self._remaining = deque(arguments)
        while self._remaining:
            self._parse_argument(self._remaining.popleft())
        self.stop_flag = next((flag for flag in STOP_FLAGS if flag in self.clang_arguments), None)

    def requires_link(self) -> bool:
        """Return whether the command links, as opposed to only compiling or querying the compiler."""
        is_query = any(flag.startswith(_QUERY_FLAGS) for flag in self.clang_arguments)
        has_only_headers = self.inputs and all(item.is_header() for item in self.inputs)
        return bool(self.linker_arguments) and not (self.stop_flag or is_query or has_only_headers)

    def reject_assembly(self) -> None:
        """Raise `UsageError` if an input is assembly, unless it is only preprocessed, or is empty after that."""
        for item in self.inputs:
            if item.path.endswith((".s", ".S")) and self.stop_flag not in ("-E", "-M", "-MM"):
                flags = [*self.clang_arguments, "-MD", "-MF", os.devnull, "-E", "-P", "-x", "assembler-with-cpp"]
                command = build_clang_command([*flags, item.path], self.triple)
                result = subprocess.run(command, capture_output=True, check=False)
                if result.returncode or result.stdout.strip():
                    raise UsageError(f"{item.path}: assembly cannot run in JavaScript; configure the build without it")
                item.language, item.is_empty = "c", True

    def _parse_argument(self, argument: str) -> None:
        name, equals, joined_value = argument.partition("=")
        flag_text = f"-s {self._remaining[0]}" if argument == "-s" and self._remaining else argument
        self.emit_llvm |= argument == "-emit-llvm"
        if argument.startswith("@"):
            self._remaining.extendleft(reversed(self.response_files.read_arguments(argument[1:])))
        elif argument == "-" or not argument.startswith("-"):
            self.inputs.append(Input(argument, self._language))
            self.linker_arguments.append(self.inputs[-1])
        elif name in ("--target", "-target"):
            self._parse_target(joined_value if equals else self._pop_value(name))
        elif name == "--whole-archive":
            path = joined_value if equals else self._pop_value(name)
            self.linker_arguments += ["--push-state", "--whole-archive", Input(path), "--pop-state"]
        elif _EMSCRIPTEN_FLAG.fullmatch(flag_text):
            driver = "ll2js-em++" if self.is_cxx else "ll2js-emcc"
            raise UsageError(f"{flag_text} is an option of Emscripten; use {driver}, which takes emcc's command line")
        elif argument == "-lembind":
            self.translator_arguments.append("--bind")
        elif name in LONG_OPTIONS:
            self.translator_arguments.append(
                f"{name}={self._pop_value(name)}" if LONG_OPTIONS[name].metavar and not equals else argument
            )
        elif argument.startswith("-Wl,"):
            self.linker_arguments += argument.split(",")[1:]
        elif name in ("-Xlinker", "--for-linker"):
            self.linker_arguments.append(joined_value if equals else self._pop_value(name))
        elif argument in ("-static", "--static", "-static-pie"):
            self.linker_arguments.insert(0, "-static")
        elif argument in LINKER_FLAGS:
            self.linker_arguments.append(LINKER_FLAGS[argument])
        elif name in LINKER_FLAGS_WITH_VALUE:
            self.linker_arguments += [LINKER_FLAGS_WITH_VALUE[name], joined_value if equals else self._pop_value(name)]
        elif re.match("-[lLTz]|-u(?!ndef$|nwindlib=)", argument):
            self.linker_arguments += [argument[:2], argument[2:]]
        elif name == "--output":
            self.output_path = joined_value if equals else self._pop_value(name)
        elif argument[:2] in ("-o", "-x", "-D"):
            self._parse_short_option(argument[:2], argument[2:] or self._pop_value(argument))
        elif argument in CLANG_FLAGS_WITH_VALUE:
            self.clang_arguments += [argument, self._pop_value(argument)]
        elif argument == "-gsource-map":
            self.clang_arguments.append("-g")
            self.translator_arguments.append("-g")
        elif argument == "-pthread":
            self.clang_arguments.append("-D_REENTRANT")
        elif not IGNORED_FLAG.fullmatch(argument):
            self.clang_arguments.append(argument)
            if argument.startswith("-O"):
                self.translator_arguments.append(LINK_LEVELS.get(argument, "-O2"))

    def _parse_target(self, target: str) -> None:
        if target in ("asmjs", "js"):
            self.translator_arguments.append(f"--target={target}")
        else:
            self.triple = DEFAULT_TRIPLE if target == "wasm32" else target

    def _parse_short_option(self, flag: str, value: str) -> None:
        if flag == "-o":
            self.output_path = value
        elif flag == "-x":
            self._language = None if value == "none" else value
        else:
            self.clang_arguments.append(flag + value)
            if value.partition("=")[0].isidentifier():
                self.translator_arguments.append(flag + value)

    def _pop_value(self, flag: str) -> str:
        if not self._remaining:
            raise UsageError(f"{flag} requires a value")
        return self._remaining.popleft()
