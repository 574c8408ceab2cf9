"""Emit the import for each operation of `emscripten::val`, specialised for the types of its operands and its result.

v.call<int>("f", 1.5)   =>   function(a0,a1,a2){try{var r=handleValues[a0][NAME(a1)](a2)}catch(e){return raiseInCpp(e)}
                                                return r}
"""

from collections.abc import Callable, Mapping

from ll2js.bindings import BoundType, Kind, Operation
from ll2js.linker import literals
from ll2js.linker.embind_conversions import HANDLE_KINDS, INT64_KINDS, UNIT_SIZES, Converter, get_type_reference
from ll2js.linker.wrappers import emit_callback_frame, emit_runtime_call
from ll2js.preprocess.fragments import Code, Reference, join_code

OPERATIONS: dict[str, Callable[..., Code]] = {
    "array": lambda: "[]",
    "array_from": lambda view: t"[].slice.call({view})",
    "await": lambda promise: emit_runtime_call("suspendIfPromise", emit_runtime_call("getOutcome", promise), '"i"'),
    "call": lambda callee, *args: t"(0,{callee})({join_code(',', args)})",
    "call_method": lambda receiver, name, *args: t"{receiver}[{name}]({join_code(',', args)})",
    "construct": lambda callee, *args: t"new({callee})({join_code(',', args)})",
    "convert": lambda value: value,
    "delete": lambda target, key: t"delete {target}[{key}]",
    "equal": lambda left, right: t"{left}=={right}",
    "get": lambda target, key: t"{target}[{key}]",
    "global": lambda: emit_runtime_call("getGlobalObject"),
    "global_property": lambda name: t"{emit_runtime_call('getGlobalObject')}[{name}]",
    "greater": lambda left, right: t"{left}>{right}",
    "greater_or_equal": lambda left, right: t"{left}>={right}",
    "has_own_property": lambda target, key: t"({{}}).hasOwnProperty.call({target},{key})",
    "in": lambda key, target: t"({key} in {target})",
    "instance_of": lambda value, constructor: t"{value} instanceof {constructor}",
    "is_array": lambda value: t"{Reference('Array')}.isArray({value})",
    "is_number": lambda value: t'typeof {value}=="number"',
    "is_string": lambda value: t'typeof {value}=="string"',
    "iterate": lambda iterable: t"{iterable}[{Reference('Symbol')}.iterator]()",
    "less": lambda left, right: t"{left}<{right}",
    "less_or_equal": lambda left, right: t"{left}<={right}",
    "module_property": lambda name: t"{Reference('instance')}[{name}]",
    "object": lambda: "{}",
    "set": lambda target, key, value: t"{target}[{key}]={value}",
    "strictly_equal": lambda left, right: t"{left}==={right}",
    "type_of": lambda value: t"typeof {value}",
}
"""The expression of each operation, given those of its operands."""
_CALLS = ("call", "call_method", "construct")
"""A C++ exception that passes through one of these is thrown again in C++."""


def emit_operation(operation: Operation, features: Mapping[str, bool]) -> Code:
    """The function to import for `operation`, in a runtime with `features`."""
    signature = operation.signature
    converter = Converter(features["EMBIND_CHECKS"], lambda reference: t"{Reference('boundTypes')}[{reference >> 2}]")
    params: list[str] = []
    prologue: list[Code] = []
    operands: list[Code] = []
    for index, type in enumerate(signature.params):
        words = [f"a{index}", f"b{index}"] if type.kind in INT64_KINDS else [f"a{index}"]
        params += words
        operand = converter.emit_from_wire(type, emit_runtime_call("joinWords", *words) if words[1:] else words[0])
        # The handles that C++ gives away are taken before anything can throw.
        if type.kind in HANDLE_KINDS or type.kind in UNIT_SIZES:
            prologue.append(t"{words[0]}={operand};")
            operand = words[0]
        operands.append(operand)
    if signature.role == "constant":
        body = _emit_constant(signature.params[1], *operands)
    else:
        body = _emit_guarded(operation, operands, converter, features)
    params += ["o"] * operation.has_owner
    return t"function({','.join(params)}){{{join_code('', prologue)}{body}}}"


def _emit_constant(type: BoundType, name: Code, value: Code) -> Code:
    convert = t"function(){{return {value}}}"
    if type.kind in INT64_KINDS:
        # In an engine without BigInt the conversion can throw, which must not stop the start-up.
        return emit_runtime_call("defineLazyConstant", name, convert)
    if (type_reference := get_type_reference(type)) is None:
        return t"{Reference('instance')}[{name}]={value}"
    return emit_runtime_call("defineConstant", name, literals.format_array([type_reference]), convert)


def _emit_guarded(
    operation: Operation, operands: list[Code], converter: Converter, features: Mapping[str, bool]
) -> Code:
    """Evaluate `operation` on `operands` and return the wire of its result, or make C++ unwind if that throws."""
    role, result = operation.signature.role, operation.signature.result
    statements: Code = t"throw {operands[0]}" if role == "throw" else t"var r,v={OPERATIONS[role](*operands)}"
    wire = emit_runtime_call("toHandle", "v", "o") if operation.has_owner else converter.emit_to_wire(result, "v")
    if result.kind in INT64_KINDS:
        wire = emit_runtime_call("writeInt64Result", wire)
    elif wire == "v" and result.kind is not Kind.VOID:
        # The module would coerce it outside the `try`.
        wire = "+v"
    if result.kind is not Kind.VOID:
        statements = t"{statements};v={wire}"

    before: Code = ""
    after: Code = ""
    handler: Code = t"return {emit_runtime_call('raiseInCpp', 'e')}"
    if role in _CALLS and features["CXX_EXCEPTIONS"]:
        before, after, is_rethrown = emit_callback_frame()
        handler = t"return {is_rethrown}||{emit_runtime_call('raiseInCpp', 'e')}"
    if operation.returns_temporary:
        release = Reference("releaseTemporaries")
        save_scratch = emit_runtime_call("addTemporary", Reference("releaseScratch"), Reference("scratchEnd"))
        before = t"{before}var m={Reference('temporaryCount')};{save_scratch};"
        after = t"{after}{emit_runtime_call('addTemporary', release, 'm')};"
        handler = t"{release}(m);{handler}"
    return t"{before}try{{{statements}}}catch(e){{{handler}}}{after}{'' if result.kind is Kind.VOID else 'return v'}"
