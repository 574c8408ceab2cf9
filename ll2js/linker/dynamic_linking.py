"""Emit the symbol tables of a main module's loader, and the descriptor object of a side module."""

from collections.abc import Iterable, Mapping

from ll2js import abi
from ll2js.linker import literals, wrappers
from ll2js.linker.literals import format_array, format_string
from ll2js.options import Options
from ll2js.preprocess.fragments import Code, Reference, join_code

_SERVICES = (
    abi.TRAP,
    "__ll2js_fault",
    "__ll2js_escape",
    *abi.LEAF_IMPORTS,
    abi.MISALIGNED_KEY,
    abi.MISALIGNED_VIEW,
    *abi.SHARED_ATOMICS,
)
"""The runtime functions that a side module's own support routines may import."""


def format_stdlib_object(program: abi.Program) -> str:
    """The `stdlib` argument of `program`. The global object would work, but V8 rejects that of a `vm` context."""
    return "{" + ",".join(f"{name}:{name}" for name in dict.fromkeys(path[0] for path in program.stdlib)) + "}"


def emit_loader_constants(
    program: abi.Program, options: Options, imports: Mapping[abi.Symbol, Code]
) -> dict[str, Code]:
    """The constants of dynamic_linking.js for the main module `program`. `imports` has the value of each import."""
    functions = sorted((s for s in program.exports if _is_public(s.name)), key=lambda symbol: symbol.name)
    return {
        "MAIN_FUNCTIONS": _emit_array(
            _emit_array([format_string(symbol.name), wrappers.emit_raw_export(symbol)]) for symbol in functions
        ),
        "MAIN_IMPORTS": _emit_array(
            _emit_array([format_string(symbol.name), value, _format_signature(symbol)])
            for symbol, value in imports.items()
            if _is_public(symbol.name) and not symbol.name.startswith("__wasi_")
        ),
        "MAIN_VARIABLES": _format_variable_table(program),
        "FUNCTION_LIST": program.addresses["__ll2js_functions"],
        "MODULE_KIND": _format_module_kind(program, options),
        "SIDE_MODULE_HEADER": format_string(abi.SIDE_MODULE_HEADER),
        "SERVICES": t"({{{join_code(',', (t'{name}:{Reference(name)}' for name in _SERVICES))}}})",
    }


def format_side_module(program: abi.Program, options: Options) -> str:
    """The descriptor object of the side module `program`. It expects the module function in `translated`."""
    fields = {
        "sideModule": _format_module_kind(program, options),
        "instantiate": "translated",
        "sourceLength": len(program.code),
        "stdlib": f"function(){{return{format_stdlib_object(program)}}}",
        "size": program.data_end - abi.DATA_START,
        "data": literals.format_segments(program.segments),
        "imports": format_array(
            format_array([format_string(symbol.name), format_string(symbol.key)]) for symbol in program.imports
        ),
        "functions": format_array(
            format_array([format_string(symbol.name), format_string(symbol.key), _format_signature(symbol)])
            for symbol in program.exports
        ),
        "variables": _format_variable_table(program),
    }
    return "{" + ",".join(f"{name}:{value}" for name, value in fields.items()) + "}"


def _emit_array(elements: Iterable[Code]) -> Code:
    return t"[{join_code(',', elements)}]"


def _is_public(name: str) -> bool:
    return not name.startswith("__ll2js_")


def _format_signature(symbol: abi.Symbol) -> str:
    return format_string(symbol.signature.result + symbol.signature.params)


def _format_variable_table(program: abi.Program) -> str:
    return format_array(
        format_array([format_string(name), address]) for name, address in program.addresses.items() if _is_public(name)
    )


def _format_module_kind(program: abi.Program, options: Options) -> str:
    command = "ll2js-emcc" if options.emscripten else f"--target {options.target}"
    return format_string(f"{command} with {8 * program.pointer_bytes}-bit pointers")
