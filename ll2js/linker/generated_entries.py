"""Library entries that the linker generates, because they depend on the build or must be in the libraries' scope."""

import json
import re
from collections.abc import Iterable, Iterator

from ll2js import abi
from ll2js.options import Options
from ll2js.preprocess.directives import Line
from ll2js.preprocess.entries import Entry
from ll2js.preprocess.settings import get_settings

_SCRIPT_NAMES = """Module out err abort assert HEAP8 HEAPU8 HEAP16 HEAPU16 HEAP32 HEAPU32 HEAPF32 HEAPF64 getValue
setValue UTF8ToString stringToUTF8 lengthBytesUTF8 ENVIRONMENT_IS_NODE ENVIRONMENT_IS_WEB
ENVIRONMENT_IS_WORKER""".split()
"""The runtime's names that the argument of `eval` can always use."""


def _create_entry(name: str, value: str, free_names: Iterable[str], *, is_function: bool = True) -> Entry:
    code = f"var {name}={value};"
    return Entry([name], code, Line(name, 1, code), free_names=list(free_names), is_function=is_function)


def create_builtin_entries(options: Options) -> Iterator[Entry]:
    """The entries that every link with `options` has, unless a library replaces them."""
    yield _create_entry("ASSERTIONS", str(options.emscripten.get("ASSERTIONS", 0)), [])
    if options.emscripten.get("DYNAMIC_EXECUTION", 1):
        yield _create_entry("runScript", "function(){return eval(UTF8ToString(arguments[0]))}", ["eval"])
    else:
        yield _create_entry("runScript", 'function(){abort("DYNAMIC_EXECUTION=0 was set, cannot eval")}', ["abort"])
    yield _create_entry("_emscripten_run_script", "function(p){runScript(p)}", ["runScript"])
    yield _create_entry("_emscripten_run_script_int", "function(p){return runScript(p)|0}", ["runScript"])
    function = "function(p){return storeScriptResult(runScript(p))}"
    yield _create_entry("_emscripten_run_script_string", function, ["runScript", "storeScriptResult"])
    if options.emscripten.get("RETAIN_COMPILER_SETTINGS"):
        function = f"function(name){{return {json.dumps(get_settings(options, 4))}[name]}}"
        yield _create_entry("getCompilerSetting", function, [])
        function = 'function(p){p=getCompilerSetting(UTF8ToString(p));return typeof p=="string"?stringToNewUTF8(p):p}'
        free_names = ["getCompilerSetting", "UTF8ToString", "stringToNewUTF8"]
        yield _create_entry("_emscripten_get_compiler_setting", function, free_names)
    elif options.emscripten:
        function = 'function(){abort("You must build with -sRETAIN_COMPILER_SETTINGS")}'
        yield _create_entry("_emscripten_get_compiler_setting", function, ["abort"])


def list_evaluation_names(options: Options) -> list[str]:
    """The names that a link with `options` retains for code that calls `eval`, whose argument is unknown."""
    file_system_names = ["FS", "MEMFS"] * bool(options.emscripten.get("FORCE_FILESYSTEM"))
    return [*_SCRIPT_NAMES, *file_system_names, *(f"_{name}" for name in options.exports if name != "main")]


def create_dynamic_call(name: str) -> Entry | None:
    """The entry for `name` if it has the form `dynCall_SIGNATURE`."""
    match = re.fullmatch(r"dynCall_([vijpfd][ijpfd]*)", name)
    return match and _create_entry(name, f'createDynCall("{match[1]}")', ["createDynCall"])


def create_alias(name: str, target: str) -> Entry:
    """The entry for the C function `name`, whose `import_name` attribute names the JavaScript function `target`."""
    entry = _create_entry(f"_{name}", f"_{target}", [], is_function=False)
    entry.dependencies = [f"_{target}"]
    return entry


def create_suspending_import(name: str, *, can_sleep: bool) -> Entry:
    """The entry through which C calls the library function `name` and waits for the promise that it returns.

    With `can_sleep`, the function may call `Asyncify.handleSleep` instead.
    """
    target = f"_{name}"
    value, free_names = (f"wrapSleepingImport({target})", ["wrapSleepingImport"]) if can_sleep else (target, [])
    return _create_entry(f"_{abi.ASYNC_IMPORT_PREFIX}{name}", value, [*free_names, target], is_function=False)
