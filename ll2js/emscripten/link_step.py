"""The link step of `ll2js-emcc`: convert the settings to options, and run the common link step."""

import functools
from typing import Any

from ll2js.drivers import link_step
from ll2js.drivers.linker_flags import LinkRequest, parse_linker_arguments
from ll2js.emscripten import installation, linker_arguments, outputs
from ll2js.emscripten.command_line import EmccCommandLine
from ll2js.emscripten.link_settings import is_configure_probe, resolve_settings
from ll2js.emscripten.settings import get_integer, get_list
from ll2js.emscripten.settings_table import Value


def link_inputs(command_line: EmccCommandLine) -> int:
    """Run the link that `command_line` describes, and return the exit status."""
    linker_arguments.convert_linker_flags(command_line)
    request = parse_linker_arguments(command_line)
    # Before version 2, emcc took the kind of output from its suffix, and builds of that time have no -c or -r.
    suffix = command_line.get_output_format(link_step.get_output_path(command_line, request, ""))
    if request.output_kind == "program" and suffix in ("o", "bc"):
        request.output_kind = "relocatable"
    request.library_directories.append(str(installation.get_directory() / installation.SYSROOT / "lib"))
    settings = resolve_settings(command_line, request)
    _add_translator_arguments(command_line, request, settings)
    write_outputs = functools.partial(outputs.write_outputs, command_line)
    return link_step.link_request(command_line, request, _build_keywords(command_line, settings), write_outputs)


def _add_translator_arguments(command_line: EmccCommandLine, request: LinkRequest, settings: dict[str, Value]) -> None:
    """Add the repeatable options, which extend those that the command line has."""
    request.translator_arguments += (f"--embed={path}" for path in command_line.flag_values["--embed-file"])
    exported = get_list(settings, "EXPORTED_FUNCTIONS")
    request.translator_arguments += (f"--export={name[1:]}" for name in exported if name[0] == "_")
    if settings["ASYNCIFY"]:
        imports = ["emscripten_sleep", *get_list(settings, "ASYNCIFY_IMPORTS"), *get_list(settings, "JSPI_IMPORTS")]
        if "idbfs" in get_list(settings, "JS_LIBRARIES"):
            imports.append("__wasi_fd_sync")  # `fsync` waits for IndexedDB.
        request.translator_arguments += (f"--async={name.removeprefix('env.')}" for name in imports)


def _build_keywords(command_line: EmccCommandLine, settings: dict[str, Value]) -> dict[str, Any]:
    is_probe = is_configure_probe(command_line)
    return {
        "output": "a.out" if is_probe else "a.out.js",
        "executable": is_probe,
        "target": "js",
        "emscripten": settings,
        "stack": get_integer(settings, "STACK_SIZE"),
        "checked": bool(settings["SAFE_HEAP"]),
        "debug": command_line.preserves_names and not is_probe,
        "dts": bool(command_line.get_flag_value("--emit-tsd", "--embind-emit-tsd")),
        "no_threads": not settings["PTHREADS"],
        "main_module": bool(settings["MAIN_MODULE"]),
        "side_module": bool(settings["SIDE_MODULE"]),
    }
