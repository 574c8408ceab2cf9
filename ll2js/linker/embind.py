"""What the linker adds to a program that uses Embind or `emscripten::val`."""

from collections.abc import Collection, Mapping

from ll2js import abi, bindings
from ll2js.linker import literals
from ll2js.options import Options
from ll2js.preprocess.fragments import Code
lazy from ll2js.linker.embind_converters import emit_converter_table
lazy from ll2js.linker.embind_invokers import emit_constructor_factory, emit_signature_table
lazy from ll2js.linker.embind_operations import emit_operation

ENTRY_POINTS = {"EMBIND_CALL_HELPER": bindings.CALL_HELPER, "EMBIND_RAISE": bindings.RAISE}
"""The constants of the runtime that denote an export of the module."""
CONSTANT_NAMES = """EMBIND_CONVERTERS EMBIND_CREATE_CONSTRUCTOR EMBIND_SCRATCH EMBIND_SCRATCH_LIMIT EMBIND_SIGNATURES
EMBIND_STRINGS EMBIND_TYPE_NAMES""".split()
"""The constants that `emit_constants` defines."""
PUBLIC_NAMES = """BindingError Emval InternalError PureVirtualError UnboundTypeError count_emval_handles
flushPendingDeletes getInheritedInstanceCount getLiveInheritedInstances setDelayFunction""".split()
"""The declarations of the runtime that users' JavaScript can use."""


def is_operation(name: str) -> bool:
    """Whether `name` is that of an import which is generated for an operation of `val`."""
    return name.removeprefix("__asyncjs__").startswith(bindings.OPERATION_PREFIX)


def get_required_symbols(imports: Collection[str]) -> list[str]:
    """The C symbols that Embind's runtime calls, in a program with the undefined symbols `imports`."""
    return ["malloc", "free"] if any(name.startswith(bindings.IMPORT_PREFIXES) for name in imports) else []


def needs_unwinding(imports: Collection[str]) -> bool:
    """Whether a program with the undefined symbols `imports` has destructors to run when `val` throws."""
    return "__gxx_personality_v0" in imports and any(name.startswith("__ll2js_val_operation_") for name in imports)


def has_registrations(imports: Collection[str]) -> bool:
    """Whether a program with the undefined symbols `imports` binds anything, so that it is a library."""
    return any(name.startswith("__ll2js_embind_") for name in imports)


def select_features(options: Options, program: abi.Program) -> dict[str, bool]:
    """The features of Embind's templates for `program`, which is linked with `options`."""
    imports = {symbol.name for symbol in program.imports}
    operations = program.bindings.operations.values() if program.bindings else ()
    return {
        "EMVAL": any(operation.has_owner for operation in operations)
        or any(f"{bindings.VAL_PREFIX}{name}" in imports for name in ("adopt", "copy", "from_int", "from_double")),
        "EMVAL_UNWINDING": any(symbol.name == bindings.RAISE for symbol in program.exports),
        "EMVAL_COROUTINES": "__ll2js_val_guard_frame" in imports,
        "EMBIND_CHECKS": bool(options.emscripten.get("ASSERTIONS", True)),
        "EMBIND_LATIN1": not options.emscripten.get("EMBIND_STD_STRING_IS_UTF8", True),
    }


def emit_constants(program: abi.Program, features: Mapping[str, bool]) -> dict[str, Code]:
    """The value of each of `CONSTANT_NAMES` for `program`, whose runtime has `features`."""
    if not program.bindings:
        return {}
    scratch = program.addresses[bindings.SCRATCH]
    return {
        "EMBIND_CONVERTERS": emit_converter_table(program.bindings, has_checks=features["EMBIND_CHECKS"]),
        "EMBIND_CREATE_CONSTRUCTOR": emit_constructor_factory(program.bindings),
        "EMBIND_SCRATCH": scratch,
        "EMBIND_SCRATCH_LIMIT": scratch + bindings.SCRATCH_SIZE,
        "EMBIND_SIGNATURES": emit_signature_table(program, features),
        "EMBIND_STRINGS": literals.format_array(map(literals.format_string, program.bindings.strings)),
        "EMBIND_TYPE_NAMES": literals.format_array(map(literals.format_string, program.bindings.type_names)),
    }


def emit_import(program: abi.Program, name: str, features: Mapping[str, bool]) -> Code:
    """The import `name` of `program`, which is an operation of `val`, in a runtime with `features`."""
    assert program.bindings
    return emit_operation(program.bindings.operations[name], features)
