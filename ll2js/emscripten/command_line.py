"""The parse step of `ll2js-emcc`: take Emscripten's own flags, and leave the others to the common driver."""

import os
import re
from pathlib import Path
lazy import shlex

from ll2js.drivers.command_line import CommandLine
from ll2js.drivers.response_files import UsageError
from ll2js.emscripten import installation
from ll2js.emscripten.settings import get_list, parse_settings
from ll2js.emscripten.settings_table import GROUPS_BY_NAME
from ll2js.sysroot.clang import CATCHING_ATTRIBUTE, EMSCRIPTEN_TRIPLE
from ll2js.sysroot.clang import is_cxx as is_cxx_source

_RECORDED_FLAGS = frozenset(
    """--closure --embed-file --embind-emit-tsd --emit-tsd --exclude-file --extern-post-js --extern-pre-js --oformat
    --output-eol --output_eol --preload-file --shell-file""".split()
)
"""Flags with a value, which the link step reads."""
_IGNORED_FLAGS_WITH_VALUE = frozenset(
    """--cache --closure-args --em-config --js-opts --llvm-lto --llvm-opts --memory-init-file --minify --source-map-base
    --valid-abspath""".split()
)
_IGNORED_FLAG = re.compile(
    r"--(emit-symbol-map|ignore-dynamic-linking|no-heap-copy|use-preload-(cache|plugins)|emrun)|-gseparate-dwarf(=.*)?"
    r"|--profiling(-funcs)?|-m(no-)?(bulk-memory-opt|call-indirect-overlong)"
    r"|-W(no-)?(error=)?(emcc|absolute-paths|warn-absolute-paths|almost-asm|closure|compatibility|experimental"
    r"|export-main|js-compiler|legacy-settings|limited-postlink-optimizations|linkflags|map-unrecognized-libraries"
    r"|pthreads-mem-growth|transpile|undefined|unsupported|unused-main|version-check)"
)
"""Flags for tools and warnings that only Emscripten has."""
_REFUSED_FLAGS = {
    "--use-port": "ll2js has no ports; build the library from its source, and link it",
    "--proxy-to-worker": "the runtime starts no workers; load the output in a worker of your own",
    "--js-transform": "run the command on the output after the link",
    "--emit-minification-map": "the names of imports and exports are not minified",
    **dict.fromkeys(
        ("--tracing", "--cpuprofiler", "--memoryprofiler", "--threadprofiler"), "ll2js lacks Emscripten's profilers"
    ),
}
_NAME_PRESERVING_FLAGS = ("-g", "-g2", "-g3", "--profiling", "--profiling-funcs")


class EmccCommandLine(CommandLine):
    """The parsed `arguments` of `ll2js-emcc`, or of `ll2js-em++` if `is_cxx`, followed by those of `$EMCC_CFLAGS`."""

    def __init__(self, arguments: list[str], is_cxx: bool = False) -> None:
        self.flag_values: dict[str, list[str]] = {flag: [] for flag in _RECORDED_FLAGS}
        self.has_no_entry = False
        self.preserves_names = False
        self.warns_of_unused_main = True
        self._is_position_independent = False
        self._assignments: list[str] = []
        if extra_flags := os.environ.get("EMCC_CFLAGS"):
            try:
                arguments = [*arguments, *shlex.split(extra_flags)]
            except ValueError as error:
                raise UsageError(f"cannot split EMCC_CFLAGS: {error}") from None
        super().__init__(arguments, is_cxx)
        self.triple = EMSCRIPTEN_TRIPLE
        self.settings = parse_settings(self._assignments, self.response_files)
        """The settings that the command line gives."""
        self.clang_arguments[:0] = self._get_default_flags()

    def get_flag_value(self, *flags: str) -> str | None:
        """Return the last value of the first of `flags` that is present, or None."""
        return next((self.flag_values[flag][-1] for flag in flags if self.flag_values[flag]), None)

    def get_output_format(self, output_path: str) -> str:
        """Return the format that `--oformat` or else the suffix of `output_path` names, such as `html`."""
        return self.get_flag_value("--oformat") or os.path.splitext(output_path)[1][1:]

    def get_optimization_level(self) -> str:
        """Return the value of the last `-O`, or Emscripten's default."""
        return next((flag[2:] for flag in reversed(self.clang_arguments) if flag.startswith("-O")), "0")

    def _get_default_flags(self) -> list[str]:
        """The flags for clang that the settings imply. Those of the command line follow, and override them."""
        settings = self.settings
        flags = ["-Dunix=1", *["-DEMSCRIPTEN=1"] * (not settings.get("STRICT"))]
        for part, number in zip(("major", "minor", "tiny"), installation.VERSION.split("."), strict=True):
            flags.append(f"-D__EMSCRIPTEN_{part}__={number}")
        # Emscripten's clang is newer, and knows more warnings.
        flags.append("-Wno-unknown-warning-option")
        # Emscripten's maths functions do not set errno, so its programs do not read it.
        flags.append("-fno-math-errno")
        if any(is_cxx_source(item.path) for item in self.inputs):
            flags.append("-D_GNU_SOURCE=1")
        if settings.get("PTHREADS"):
            flags += ["-D_REENTRANT", "-D__EMSCRIPTEN_PTHREADS__=1", "-D__EMSCRIPTEN_SHARED_MEMORY__=1"]
        if not (self._is_position_independent or any(map(settings.get, ("MAIN_MODULE", "SIDE_MODULE", "RELOCATABLE")))):
            flags.append("-fvisibility=hidden")
        catching_functions = get_list(settings, "EXCEPTION_CATCHING_ALLOWED")
        if catching_functions or settings.get("DISABLE_EXCEPTION_CATCHING") != 0:
            # Unlike `-fignore-exceptions`, this keeps the cleanups, which a JavaScript exception runs.
            attribute = f"{CATCHING_ATTRIBUTE}={','.join(catching_functions)}"
            flags += ["-Xclang=-default-function-attr", f"-Xclang={attribute}"]
            # Inlining would move the handlers into a function that is not listed.
            flags += (flag for name in catching_functions for flag in ("-mllvm", f"--force-attribute={name}:noinline"))
        if settings.get("INLINING_LIMIT"):
            flags.append("-fno-inline-functions")
        sysroot_headers = installation.get_directory() / installation.SYSROOT / "include"
        return [*flags, f"-idirafter{sysroot_headers}", f"-idirafter{Path(__file__).with_name('unsupported')}"]

    def _parse_argument(self, argument: str) -> None:
        name, equals, joined_value = argument.partition("=")
        self.preserves_names = argument in _NAME_PRESERVING_FLAGS or (self.preserves_names and argument != "-g0")
        self._is_position_independent |= argument in ("-fPIC", "-fpic")
        if argument == "-s" and self._remaining and re.match(r"[A-Z][A-Z\d_]*(=|$)", self._remaining[0].strip("'\"")):
            self._add_assignment(self._remaining.popleft())
        elif re.match(r"""-s[\s'"]*[A-Z]""", argument):
            self._add_assignment(argument[2:].strip())
        elif name in _RECORDED_FLAGS or name in _IGNORED_FLAGS_WITH_VALUE:
            self.flag_values.get(name, []).append(joined_value if equals else self._pop_value(name))
        elif name in _REFUSED_FLAGS:
            raise UsageError(f"{argument} is not supported: {_REFUSED_FLAGS[name]}")
        elif name == "-fsanitize" and not {"address", "leak"}.isdisjoint(joined_value.split(",")):
            raise UsageError(
                f"{argument} is not supported: ll2js has no sanitizer runtime; -sSAFE_HEAP checks accesses"
            )
        elif argument.startswith("-jsD"):
            if name[4:] in GROUPS_BY_NAME:
                raise UsageError(f"{argument}: {name[4:]} is a setting; give it with -s")
            self.translator_arguments.append(f"-D{argument[4:]}")
        elif argument.startswith("-D"):
            # A macro for C must not override the setting of the same name in a library.
            self.clang_arguments.append(f"-D{argument[2:] or self._pop_value(argument)}")
        elif argument in ("-Wno-unused-main", "-w"):
            self.warns_of_unused_main = False
            self.clang_arguments += [argument] * (argument == "-w")
        elif argument == "--no-entry":
            self.has_no_entry = True
        elif argument in ("-pthread", "-pthreads"):
            self._assignments.append("PTHREADS")
        elif argument in ("-fexceptions", "-fwasm-exceptions"):
            self._assignments.append("DISABLE_EXCEPTION_CATCHING=0")
            self.clang_arguments.append("-fexceptions")
        elif name in ("--target", "-target"):
            target = joined_value if equals else self._pop_value(name)
            if not re.fullmatch("js|wasm32(-.*)?", target):
                raise UsageError(f"the target {target} is not supported: this driver compiles for wasm32")
        elif argument.startswith("-l") and argument.endswith(".js"):
            self.linker_arguments += ["-l", argument[2:]]
        elif argument in ("-g4", "-gsource-map=inline"):
            super()._parse_argument("-gsource-map")
        elif not _IGNORED_FLAG.fullmatch(argument):
            super()._parse_argument(argument)

    def _add_assignment(self, text: str) -> None:
        self._assignments.append(text[1:-1] if text[0] == text[-1] and text[0] in "'\"" else text)
