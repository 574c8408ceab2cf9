"""Resolve the settings of a link by `ll2js-emcc`: the given ones, the implied ones and the defaults."""

import os
import re

from ll2js.drivers import link_step
from ll2js.drivers.linker_flags import LinkRequest
from ll2js.drivers.response_files import UsageError
from ll2js.emscripten import installation, linker_arguments
from ll2js.emscripten.command_line import EmccCommandLine
from ll2js.emscripten.settings import get_integer, get_list
from ll2js.emscripten.settings_table import GROUPS_BY_NAME, Value
from ll2js.options.table import MODULARIZE_INSTANCE

_DEFAULT_STACK_SIZE = 1 << 20
"""Larger than Emscripten's default, where an overflow can go unnoticed. Here it is a trap."""
_ENVIRONMENTS = ("web", "webview", "worker", "node", "shell")
_MIN_BIGINT_VERSIONS = {"MIN_CHROME_VERSION": 67, "MIN_FIREFOX_VERSION": 68, "MIN_SAFARI_VERSION": 150000}
_EXPORT_ALL_METHODS = tuple("UTF8ToString abort err getValue out setValue stackAlloc stackRestore stackSave".split())
"""The names that Emscripten links by default, and that `EXPORT_ALL` therefore exports."""


def is_configure_probe(command_line: EmccCommandLine) -> bool:
    """Return whether a configure script runs `command_line`, to run its output as a native program."""
    has_probe_source = any(item.path in ("conftest.c", "conftest.cpp") for item in command_line.inputs)
    return has_probe_source or bool(os.environ.get("EMMAKEN_JUST_CONFIGURE"))


def resolve_settings(command_line: EmccCommandLine, request: LinkRequest) -> dict[str, Value]:
    """Return the value of every setting for `command_line`, and of the derived ones that only the linker reads.

    Emscripten's own libraries are removed from `request`, the parsed linker arguments.
    """
    given = command_line.settings
    settings = {name: group.defaults[name] for name, group in GROUPS_BY_NAME.items()} | given
    output_path = link_step.get_output_path(command_line, request, "")
    output_format = command_line.get_output_format(output_path)
    if output_format == "wasm" and request.output_kind == "program" and not settings["SIDE_MODULE"]:
        raise UsageError("a .wasm output is not supported: ll2js writes no WebAssembly")
    libraries = linker_arguments.extract_libraries(request)
    has_old_engines = any(get_integer(settings, name) < version for name, version in _MIN_BIGINT_VERSIONS.items())
    has_default_stack = settings["ALLOW_MEMORY_GROWTH"] or "INITIAL_MEMORY" not in given
    implied: dict[str, Value] = {
        "ABORTING_MALLOC": not settings["ALLOW_MEMORY_GROWTH"],
        "ASSERTIONS": command_line.get_optimization_level() == "0",
        "ASYNCIFY": 2 if settings["JSPI"] else 0,
        "ERROR_ON_UNDEFINED_SYMBOLS": settings["WARN_ON_UNDEFINED_SYMBOLS"] and not settings["LINKABLE"],
        "EXPORT_ES6": output_format == "mjs" or settings["MODULARIZE"] == MODULARIZE_INSTANCE,
        "MODULARIZE": output_format == "mjs" or settings["EXPORT_ES6"],
        "NODERAWFS": "noderawfs" in libraries,
        "STACK_SIZE": _DEFAULT_STACK_SIZE if has_default_stack else settings["STACK_SIZE"],
        "USE_CLOSURE_COMPILER": command_line.get_flag_value("--closure") not in (None, "0"),
        "WASM_BIGINT": settings["WASM"] == 1 and not (settings["LEGACY_VM_SUPPORT"] or has_old_engines),
    }
    settings |= {name: get_integer(implied, name) for name in implied if name not in given}
    if settings["NODERAWFS"] and any(command_line.flag_values[flag] for flag in ("--embed-file", "--preload-file")):
        raise UsageError("--embed-file and --preload-file cannot be used with -sNODERAWFS")
    if is_probe := is_configure_probe(command_line):
        settings |= {"EXIT_RUNTIME": 1, "NODERAWFS": 1, "ERROR_ON_UNDEFINED_SYMBOLS": 1, "MODULARIZE": 0}
        settings |= {"EXPORT_ES6": 0, "ENVIRONMENT": ("node",), "INVOKE_RUN": 1, "FILESYSTEM": 1}
    _check_settings(settings)

    exported = get_list(settings, "EXPORTED_FUNCTIONS")
    omits_main = "EXPORTED_FUNCTIONS" in given and "_main" not in exported and not is_probe
    # A name without an underscore is that of a JavaScript function.
    methods = [*get_list(settings, "EXPORTED_RUNTIME_METHODS"), *(name for name in exported if name[0] != "_")]
    environments = get_list(settings, "ENVIRONMENT") or _ENVIRONMENTS
    return settings | {
        **{f"ENVIRONMENT_MAY_BE_{name.upper()}": int(name in environments) for name in _ENVIRONMENTS},
        "CHECK_SOCKETS": int(not (is_probe or link_step.is_cmake_probe(output_path) or "meson-private" in output_path)),
        "CHECK_VALUE_RANGES": int(get_integer(settings, "ASSERTIONS") > 1),
        "EMSCRIPTEN_VERSION": installation.VERSION,
        "EXCLUDE_FILES": tuple(command_line.flag_values["--exclude-file"]),
        "EXPECT_MAIN": int(not (command_line.has_no_entry or omits_main or settings["SIDE_MODULE"])),
        "EXPORTED_RUNTIME_METHODS": (*methods, *(_EXPORT_ALL_METHODS if settings["EXPORT_ALL"] else ())),
        "GENERATE_SOURCE_MAP": int("-g" in command_line.translator_arguments),
        "JS_LIBRARIES": libraries,
        "PRELOAD_FILES": tuple(command_line.flag_values["--preload-file"]),
        "WARN_UNUSED_MAIN": int(omits_main and command_line.warns_of_unused_main and not command_line.has_no_entry),
    }


def _check_settings(settings: dict[str, Value]) -> None:
    if settings["EXPORT_ES6"] and not settings["MODULARIZE"]:
        raise UsageError("an ES module requires -sMODULARIZE")
    if not re.fullmatch(r"(?!\d)[\w$]+", str(settings["EXPORT_NAME"])):
        raise UsageError(f"EXPORT_NAME must be a JavaScript identifier, not {settings['EXPORT_NAME']!r}")
    for name in get_list(settings, "ENVIRONMENT"):
        if name not in _ENVIRONMENTS:
            raise UsageError(f"ENVIRONMENT has {name}, which is not one of {', '.join(_ENVIRONMENTS)}")
