"""Write the files of a link by `ll2js-emcc`."""

import json
import os
import urllib.parse
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs

from ll2js import files
from ll2js.cli import exit_status, output
from ll2js.emscripten.command_line import EmccCommandLine
from ll2js.errors import Error
from ll2js.linker import literals, packaged_files, source_map
from ll2js.linker.user_scope import apply_macro_stage, decode_script
from ll2js.options import Options
from ll2js.options.parsers import Input, load_source
lazy from ll2js.pipeline import Result

_SCRIPT_PLACEHOLDER = "{{{ SCRIPT }}}"
_EMPTY_WASM_MODULE = b"\0asm\1\0\0\0"


def write_outputs(command_line: EmccCommandLine, inputs: Iterable[Input], keywords: Mapping[str, Any]) -> None:
    """Translate `inputs` with `keywords`, and write the script and the other files that `command_line` requests."""
    settings = keywords["emscripten"]
    page_path = keywords["output"] if command_line.get_output_format(keywords["output"]) == "html" else None
    script_path = os.path.splitext(page_path)[0] + ".js" if page_path else keywords["output"]
    keywords = {**keywords, "output": script_path}
    extra_files: dict[str, bytes] = {}
    macro_options = Options(emscripten=settings)
    with files.record_inputs() as recorded_paths:
        header, footer = (
            "".join(
                decode_script(apply_macro_stage(load_source(path), macro_options))
                for path in command_line.flag_values[flag]
            )
            for flag in ("--extern-pre-js", "--extern-post-js")
        )
        shell = _read_shell(command_line.get_flag_value("--shell-file")) if page_path else ""
        if settings["PRELOAD_FILES"]:
            extra_files[packaged_files.get_package_path(script_path)] = packaged_files.read_package(settings)
        result = _add_header_and_footer(output.run_translation(inputs, keywords), header, footer, keywords)
    if declarations_name := command_line.get_flag_value("--emit-tsd", "--embind-emit-tsd"):
        extra_files[os.path.join(os.path.dirname(script_path), declarations_name)] = (
            result.declarations or ""
        ).encode()
        result = attrs.evolve(result, declarations=None)
    if page_path:
        page = shell.replace(_SCRIPT_PLACEHOLDER, _format_script_element(script_path, result.js, settings))
        extra_files[page_path] = page.encode("utf-8", "surrogateescape")
    if command_line.settings.get("WASM") and not (
        settings["SINGLE_FILE"] or settings["SIDE_MODULE"] or keywords["executable"]
    ):
        wasm_path = os.path.splitext(script_path)[0] + ".wasm"
        exit_status.print_diagnostic(
            f"ll2js: warning: despite -sWASM, the program is JavaScript; {wasm_path} is an empty module"
        )
        extra_files[wasm_path] = _EMPTY_WASM_MODULE
    if command_line.get_flag_value("--output-eol", "--output_eol") == "windows":
        result = attrs.evolve(result, js=result.js.replace("\n", "\r\n"))
    input_paths = [*recorded_paths, *command_line.response_files.paths, *(item.path for item in command_line.inputs)]
    output.check_output_paths([*output.get_output_paths(keywords), *extra_files], input_paths)
    for path, data in extra_files.items():
        files.write_atomically(path, data)
    if not (page_path and settings["SINGLE_FILE"]):
        output.write_result(script_path, result, keywords["executable"])


def _add_header_and_footer(result: Result, header: str, footer: str, keywords: Mapping[str, Any]) -> Result:
    script, map_text = result.js, result.source_map
    if script.startswith("#!"):
        interpreter_line, _, script = script.partition("\n")
        header = f"{interpreter_line}\n{header}"
    if map_text:
        comment = source_map.format_url_comment(keywords["output"])
        script = script.removesuffix(comment)
        if keywords["emscripten"]["GENERATE_SOURCE_MAP"]:
            fields = json.loads(map_text)
            added_line_count = header.count("\n") - keywords["executable"]
            map_text = json.dumps(fields | {"mappings": ";" * added_line_count + fields["mappings"]})
            footer += comment
        else:
            map_text = None
    return attrs.evolve(result, js=header + script + footer, source_map=map_text)


def _read_shell(path: str | None) -> str:
    shell = decode_script(load_source(path or Path(__file__).with_name("shell.html")))
    if _SCRIPT_PLACEHOLDER not in shell:
        raise Error("input", f"a shell file must contain {_SCRIPT_PLACEHOLDER}", path)
    return shell


def _format_script_element(script_path: str, script: str, settings: Mapping[str, Any]) -> str:
    """As with Emscripten, the page calls a factory itself, unless it is the export of an ES module."""
    url, name = urllib.parse.quote(os.fsencode(os.path.basename(script_path))), settings["EXPORT_NAME"]
    inline_script = literals.escape_script_markup(script) if settings["SINGLE_FILE"] else None
    if settings["EXPORT_ES6"]:
        definition = inline_script or f'import {name} from "./{url}";'
        return f'<script type="module">{definition}{name}(globalThis.Module);</script>'
    if inline_script:
        return f"<script>{inline_script}</script>"
    return f'<script{"" if settings["MODULARIZE"] else " async"} src="{url}"></script>'
