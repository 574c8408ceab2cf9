"""The text around the runtime in an output with Emscripten's `Module` lifecycle."""

import re
from collections.abc import Collection, Iterable, Sequence

from ll2js.linker.user_scope import UserScope
from ll2js.options import Options
from ll2js.options.table import MODULARIZE_INSTANCE

_SCRIPT_URL = 'typeof document=="object"&&document.currentScript?document.currentScript.src:""'


def format_wrapper(
    options: Options, scope: UserScope, shared_names: Sequence[str], used_names: Collection[str], variables: str
) -> tuple[str, str]:
    """The text before and after the expression that runs the runtime, for the settings in `options`.

    `shared_names` are the runtime's variables in `scope`. `used_names` are the free names of all the code inside.
    `variables` are declarations that precede `--pre-js`.
    """
    settings = options.emscripten
    name = settings["EXPORT_NAME"]
    declarations = f"var {','.join(shared_names)};" if shared_names else ";"
    if settings["MINIMAL_RUNTIME"]:
        # There, `--pre-js` redirects the output by assigning to these names.
        redirections = (("out", "print"), ("err", "printErr"))
        declarations += "".join(f"if({old})Module.{new}={old};" for old, new in redirections if old in shared_names)
    strict_mode = '"use strict";' * bool(settings["STRICT_JS"])
    prologue = strict_mode + _format_host_variables(options, {*used_names} - {*scope.defined_names})
    if not settings["MODULARIZE"]:
        head = f'{prologue}var Module=typeof {name}!="undefined"?{name}:{{}};{variables}\n{scope.pre_js}{declarations}'
        node_export = 'if(typeof module=="object"&&typeof process=="object")module.exports=Module;'
        return head + node_export * bool(settings["ENVIRONMENT_MAY_BE_NODE"]), f";\n{scope.post_js}"

    head = f"var Module=moduleArg||{{}};{variables}\n{scope.pre_js}{declarations}var moduleRtn="
    tail = f";\n{scope.post_js};return moduleRtn"
    if settings["WASM_ASYNC_COMPILATION"]:
        # This has the timing of an `async` function, which ES5 lacks.
        prefix = "async " * bool(re.search(r"\bawait\b", scope.pre_js + scope.post_js))
        head, tail = f"return Promise.resolve().then({prefix}function(){{{head}", f"{tail}}}.bind(this))"
    head = f"var {name}=function(){{{prologue}return function(moduleArg){{{head}"
    if settings["MODULARIZE"] == MODULARIZE_INSTANCE:
        return head, f"{tail}}}}}();\n"
    if settings["EXPORT_ES6"]:
        return head, f"{tail}}}}}();\nexport default {name};\n"
    return head, (
        f'{tail}}}}}();\nif(typeof exports=="object"&&typeof module=="object")module.exports={name}.default={name};'
        f'else if(typeof define=="function"&&define.amd)define([],function(){{return {name}}});\n'
    )


def format_instance_exports(options: Options, member_names: Iterable[str]) -> str:
    """The end of the output for `-sMODULARIZE=instance` in `options`: a live binding for each of `member_names`.

    The default export starts the instance, and is called at once if the file is Node's main script.
    """
    settings = options.emscripten
    if settings["MODULARIZE"] != MODULARIZE_INSTANCE:
        return ""
    bindings = {f"$export{index}": name for index, name in enumerate(filter(str.isidentifier, member_names))}
    accessors = ",".join(
        f"{name}:{{enumerable:!0,configurable:!0,get:function(){{return {binding}}},set:function(v){{{binding}=v}}}}"
        for binding, name in bindings.items()
    )
    return (
        "".join(f"var {binding};export{{{binding} as {name}}};" for binding, name in bindings.items())
        + f"\nfunction $init(m){{return {settings['EXPORT_NAME']}(Object.defineProperties(m||{{}},{{{accessors}}}))}}"
        + "\nexport default $init;\n"
        + "if(import.meta.main)$init();\n" * bool(settings["ENVIRONMENT_MAY_BE_NODE"])
    )


def _format_host_variables(options: Options, used_names: Collection[str]) -> str:
    """The declarations of those of `used_names` that Emscripten takes from the host when the file is loaded."""
    settings = options.emscripten
    url = "import.meta.url" if settings["EXPORT_ES6"] else _SCRIPT_URL
    variables = {"_scriptName": url, "_scriptDir": url}
    if settings["ENVIRONMENT_MAY_BE_NODE"]:
        load_module = (
            'typeof process=="object"&&process.getBuiltinModule?process.getBuiltinModule("{}"){}:void 0'.format
        )
        variables |= {"fs": load_module("fs", ""), "nodePath": load_module("path", "")}
        if settings["EXPORT_ES6"]:
            variables["require"] = load_module("module", ".createRequire(import.meta.url)")
    return "".join(f"var {name}={value};" for name, value in variables.items() if name in used_names)
