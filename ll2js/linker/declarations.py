"""Write the TypeScript declarations of a factory and its instance."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from ll2js import abi
from ll2js.bindings import Bindings
from ll2js.linker import literals, script_declarations
from ll2js.options import Options, Source
from ll2js.options.table import get_list_setting
lazy from ll2js.linker.embind_declarations import format_bindings
lazy from ll2js.preprocess import expand_macros

_TEMPLATE_PATH = Path(__file__).with_name("declarations.d.ts")
_MODULE_TEMPLATE_PATH = Path(__file__).with_name("module_declarations.d.ts")


def get_declarations_path(output: str) -> str:
    """The path at which TypeScript looks for the declarations of the JavaScript file `output`."""
    stem, suffix = os.path.splitext(output)
    return {".js": f"{stem}.d.ts", ".mjs": f"{stem}.d.mts", ".cjs": f"{stem}.d.cts"}.get(suffix, f"{output}.d.ts")


def format_declarations(
    options: Options,
    features: Mapping[str, bool],
    exports: Iterable[abi.Symbol] = (),
    variables: Iterable[str] = (),
    imports: Iterable[abi.Symbol] = (),
    bindings: Bindings | None = None,
) -> str:
    """The `.d.ts` file for a runtime with `features`, whose instance has the functions `exports` and the addresses
    `variables` and Embind's `bindings`, and whose factory takes `imports`.
    """
    members = [
        _format_method(
            f"_{symbol.name}",
            symbol.signature,
            "number | bigint",
            "bigint",
            features["ASYNC"] and not _is_synchronous(symbol),
        )
        for symbol in exports
    ]
    members += [f"readonly {literals.format_property_key(f'_{name}')}: number;" for name in variables]
    script_members, script_types = script_declarations.read_declarations(options.post_js)
    members += script_members
    if options.emscripten and not options.side_module:
        return _format_module_declarations(options, members, bindings) + script_types
    import_members = [
        _format_method(symbol.name, symbol.signature, "bigint", "number | bigint", symbol.name in options.async_imports)
        for symbol in imports
    ]
    defines = {name: str(int(value)) for name, value in features.items()} | {
        "SIDE_MODULE": str(int(options.side_module)),
        "HAS_IMPORTS": str(len(import_members)),
        "EXPORTS": "\n    ".join(members),
        "IMPORTS": "\n      ".join(import_members),
    }
    defines |= _define_bindings(bindings, _TEMPLATE_PATH, "\n  ", may_suspend=features["ASYNC"])
    text = expand_macros(Source(_TEMPLATE_PATH.name, _TEMPLATE_PATH.read_bytes()), defines).text
    return text + f"declare namespace create {{\n{script_types}}}\n" * bool(script_types)


def _format_module_declarations(options: Options, members: list[str], bindings: Bindings | None) -> str:
    """The declarations of a `Module` with the C symbols `members`, under the names that Emscripten's have."""
    methods = (name for name in get_list_setting(options, "EXPORTED_RUNTIME_METHODS") if not name.startswith("HEAP"))
    defines = {
        "EXPORTS": "\n  ".join(members),
        "RUNTIME_METHODS": "\n  ".join(
            f"{literals.format_property_key(name)}: any;" for name in dict.fromkeys(methods)
        ),
        "IS_FACTORY": str(options.emscripten["MODULARIZE"]),
        "IS_ASYNCHRONOUS": str(options.emscripten["WASM_ASYNC_COMPILATION"]),
    }
    defines |= _define_bindings(bindings, _MODULE_TEMPLATE_PATH, "\n", may_suspend=False)
    return expand_macros(Source(_MODULE_TEMPLATE_PATH.name, _MODULE_TEMPLATE_PATH.read_bytes()), defines).text


def _define_bindings(bindings: Bindings | None, template: Path, separator: str, *, may_suspend: bool) -> dict[str, str]:
    lines = format_bindings(bindings, template.read_text("utf-8"), may_suspend=may_suspend) if bindings else []
    return {"HAS_BINDINGS": str(len(lines)), "BINDINGS": separator.join(lines)}


def _is_synchronous(symbol: abi.Symbol) -> bool:
    return symbol.name in ("malloc", "free")


def _format_method(
    name: str, signature: abi.Signature, i64_param_type: str, i64_result_type: str, may_suspend: bool
) -> str:
    params = (
        f"a{index}: {i64_param_type if letter == 'j' else 'number'}" for index, letter in enumerate(signature.params)
    )
    result = {"v": "void", "j": i64_result_type}.get(signature.result, "number")
    if may_suspend:
        result += f" | Promise<{result}>"
    return f"{literals.format_property_key(name)}: ({', '.join(params)}) => {result};"
