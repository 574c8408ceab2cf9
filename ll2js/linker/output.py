"""Write the output file: the runtime, and then the translated module, verbatim and on lines of its own."""

import os
import re

from ll2js import abi
from ll2js.errors import Error
from ll2js.linker import dynamic_linking, literals, source_map
from ll2js.linker.declarations import format_declarations
from ll2js.linker.factory import Factory
from ll2js.linker.host import Host
from ll2js.linker.skeleton import format_call
from ll2js.options import Options


def link_output(host: Host, program: abi.Program) -> tuple[str, str | None, str | None]:
    """The JavaScript for `program`, and its source map and TypeScript declarations if `host.options` request them."""
    options = host.options
    is_es_module = options.output.endswith(".mjs")
    if options.side_module:
        for symbol in program.imports:
            entry = host.user_code.entries.get(f"_{symbol.name.split()[-1]}")  # It may be `__ll2js_address NAME`.
            if entry and entry.line.file.startswith(("EM_ASM", "EM_JS")):
                message = f"a side module cannot contain {entry.line.file}"
                raise Error("unsupported", message, hint="move the JavaScript to the main module")
        runtime = f"(function(root,translated){{{_format_side_module_body(program, options, is_es_module)}}})"
        prefix, suffix = format_call(runtime, is_es_module)
        prefix = abi.SIDE_MODULE_HEADER + prefix
        declarations = (
            format_declarations(options, {"ASYNC": False, "ES_MODULE": is_es_module}) if options.dts else None
        )
    else:
        factory = Factory(host, program)
        prefix, suffix = factory.link_runtime(_get_global_name(options))
        prefix = "#!/usr/bin/env node\n" * options.executable + prefix
        interface = (factory.public_functions, factory.public_variables, factory.instance_imports)
        declarations = (
            format_declarations(options, factory.features, *interface, program.bindings) if options.dts else None
        )
    js = f"{prefix}{program.code}{suffix}"
    if not options.debug:
        return js, None, declarations
    source_map_text = source_map.format_source_map(program, prefix.count("\n"), options.output)
    return js + source_map.format_url_comment(options.output), source_map_text, declarations


def _get_global_name(options: Options) -> str:
    stem = os.path.splitext(os.path.basename(options.output))[0]
    return options.name or re.sub(r"[^\w$]|^(?=\d)", "_", stem)


def _format_side_module_body(program: abi.Program, options: Options, is_es_module: bool) -> str:
    descriptor = dynamic_linking.format_side_module(program, options)
    if is_es_module:
        return f"return{descriptor}"
    name = literals.format_string(_get_global_name(options))
    return f'var side={descriptor};if(typeof module=="object")module.exports=side;else root[{name}]=side'
