"""The libraries and linker flags that only Emscripten has."""

import re
from collections import deque
from pathlib import Path

from ll2js.drivers.command_line import Input
from ll2js.drivers.linker_flags import LinkRequest
from ll2js.drivers.response_files import UsageError
from ll2js.emscripten.command_line import EmccCommandLine
from ll2js.emscripten.settings import get_list, parse_settings

_BUILT_IN_JS_LIBRARIES = frozenset(
    """addfunction async base64 browser ccall core dylink embind emval eventloop exceptions exports fs fs_shared
    getvalue html5 idbfs int53 legacy lz4 math memfs nodefs nodepath noderawfs path pipefs proxyfs pthread
    pthread_stub stack_trace strings syscall time tty wasi workerfs""".split()
)
"""The names for `-lNAME.js` that need no file. A function that the runtime lacks is an undefined symbol."""
_BUILT_IN_LIBRARIES = ("compiler_rt", "dlmalloc", "emmalloc", "html5", "noexit", "stubs")
"""Emscripten's names for parts of the C library, besides those that every driver knows."""
_REFUSED_LIBRARIES = {
    "SDL": re.compile(r"sdl.*", re.IGNORECASE),
    "OpenGL": re.compile(r"e?gl|glu|glut|glew|glfw3?|glesv\d|glemu|webgl2?|webgpu|html5_webgl", re.IGNORECASE),
    "OpenAL": re.compile(r"(open)?al", re.IGNORECASE),
    "sockets": re.compile(r"websocket|sockfs|fetch"),
}
_SETTING_FLAGS = {
    "--allow-undefined": "ERROR_ON_UNDEFINED_SYMBOLS=0",
    "--import-undefined": "ERROR_ON_UNDEFINED_SYMBOLS=0",
    "--unresolved-symbols=ignore-all": "ERROR_ON_UNDEFINED_SYMBOLS=0",
    "--warn-unresolved-symbols": "ERROR_ON_UNDEFINED_SYMBOLS=0",
    "--export-all": "LINKABLE",
    "--initial-heap": "INITIAL_HEAP",
    "--initial-memory": "INITIAL_MEMORY",
    "--max-memory": "MAXIMUM_MEMORY",
}
"""The flags of `wasm-ld` that are equivalent to a setting."""
_IGNORED_FLAG = re.compile(
    r"--((ex|im)port-(memory|table)|growable-table|stack-first|shared-memory|(no-)?check-features|lto-O\d|global-base=.*)"
    r"|-bind_at_load"
)


def convert_linker_flags(command_line: EmccCommandLine) -> None:
    """Remove the flags that are particular to `wasm-ld` from `command_line`, and apply them to its settings."""
    settings, remaining = command_line.settings, deque(command_line.linker_arguments)
    command_line.linker_arguments = []
    while remaining:
        argument = remaining.popleft()
        text = argument if isinstance(argument, str) else ""
        name, equals, value = text.partition("=")
        if assignment := _SETTING_FLAGS.get(text) or (name in _SETTING_FLAGS and _SETTING_FLAGS[name] + equals + value):
            settings |= parse_settings([assignment], command_line.response_files)
        elif text == "--no-entry":
            command_line.has_no_entry = True
        elif text in ("--export-dynamic", "-export-dynamic", "-E"):
            settings["EXPORT_DYNAMIC"] = 1
        elif name == "--export-if-defined":
            symbol = value if equals or not remaining else str(remaining.popleft())
            settings["EXPORT_IF_DEFINED"] = (*get_list(settings, "EXPORT_IF_DEFINED"), symbol)
        elif not _IGNORED_FLAG.fullmatch(text):
            command_line.linker_arguments.append(argument)


def extract_libraries(request: LinkRequest) -> tuple[str, ...]:
    """Remove Emscripten's libraries from the inputs of `request`, and return the names of its `-lNAME.js` ones.

    Users' `-lNAME.js` become `--js-library` arguments. Raise `UsageError` for a library that is out of scope.
    """
    built_in_names = []
    for item, state in list(request.inputs):
        if not item.is_library:
            continue
        name = item.path.removesuffix(".js")
        paths = _find_files(item, request.library_directories)
        for feature, pattern in _REFUSED_LIBRARIES.items():
            if pattern.fullmatch(name) and not paths:
                raise UsageError(f"-l{item.path} is not supported: ll2js has no {feature}")
        if name != item.path and paths:
            request.translator_arguments.append(f"--js-library={paths[0]}")
        elif name != item.path and name in _BUILT_IN_JS_LIBRARIES:
            built_in_names.append(name)
        elif name in ("embind", "embind-rtti"):
            request.translator_arguments.append("--bind")
        elif name not in _BUILT_IN_LIBRARIES or paths:
            continue
        request.inputs.remove((item, state))
    return tuple(built_in_names)


def _find_files(library: Input, directories: list[str]) -> list[Path]:
    name = library.path
    names = [f"lib{name}", name] if name.endswith(".js") else [f"lib{name}.a", f"lib{name}.so"]
    return [path for directory in directories for file_name in names if (path := Path(directory, file_name)).is_file()]
