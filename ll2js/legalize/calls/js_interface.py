"""Legalize the signatures of imports and exports to i32, i64, float and double.

    export  define i8 @f(ptr %p)   =>   define i32 @f.export(i32 %a) { ret sext (call @f(inttoptr %a)) }
    import  call void @g(ptr %p)   =>   call void @g(i32 trunc %p)

asm.js passes no float to an import and allows no import in a table, so floats are passed as doubles, and an import
whose address is taken is replaced by a thunk.
"""

from collections.abc import Sequence

from ll2js.errors import Error
from ll2js.ir import references
from ll2js.ir.builder import Builder
from ll2js.ir.layout import align_up
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import is_internal_name
from ll2js.ir.types import DOUBLE, FLOAT, I1, I32, PTR, VOID, Type, integer
from ll2js.ir.values import Attributes, Function, Inst, Module, Param, Value
from ll2js.options import Options
from ll2js.transform.calling_convention import convert_scalar
from ll2js.transform.definitions import define_function
from ll2js.transform.rewrite import expand_instructions


def run(module: Module, options: Options) -> None:
    links_modules = options.main_module or options.side_module
    _wrap_imports(module, links_modules)
    wrappers: dict[Function, Function] = {}
    for name, symbol in module.exports.items():
        if isinstance(symbol, Function):
            if not links_modules:
                _check_widths(symbol)
            wrappers[symbol] = module.exports[name] = wrappers.get(symbol) or wrap_export(module, symbol)
    if options.emscripten.get("DYNCALLS"):
        module.pointer_signatures = tuple(map(_encode_signature, references.find_address_taken(module)))
    if any(name != "main" and not is_internal_name(name) for name in module.exports) and not options.side_module:
        module.exports["__ll2js_dispatch"] = module.declare("__ll2js_dispatch", VOID, I32)


def wrap_export(module: Module, function: Function) -> Function:
    """The function through which JavaScript calls `function`: a wrapper, or itself if its types are legal."""
    external = function
    types = [_get_js_type(module, type) for type in function.signature.parts]
    if types != list(function.signature.parts):
        builder = define_function(module, f"{function.name}.export", *types)
        external = builder.function
        args = [
            _convert_from_js(builder, argument, param.type)
            for argument, param in zip(external.params, function.params, strict=True)
        ]
        result = builder.call(function, function.result, *args)
        builder.ret(_convert_to_js(builder, result, external.result, function.result_attributes))
    external.js_signature = _encode_signature(function)
    external.wrapped_function = function
    return external


def _wrap_imports(module: Module, links_modules: bool) -> None:
    callees = {
        inst.args[0]
        for function in module.get_definitions()
        for inst in function.iterate_instructions()
        if _is_call(inst)
    }
    declarations = [
        symbol
        for symbol in module.globals.values()
        if isinstance(symbol, Function) and not symbol.blocks and not symbol.intrinsic
    ]
    address_taken = {*references.find_address_taken(module), *module.exports.values()}
    imports: dict[Value, Function] = {}
    for internal in declarations:
        if internal not in callees and internal not in address_taken:
            continue
        if not links_modules:
            _check_widths(internal)
        types = [DOUBLE if type is FLOAT else _get_js_type(module, type) for type in internal.signature.parts]
        external = internal
        if types != list(internal.signature.parts) or internal in address_taken:
            external = Function(name=internal.name, result=types[0], params=[Param(type) for type in types[1:]])
            module.globals[internal.name] = imports[internal] = external
        external.js_signature = _encode_signature(internal)

    def emit_import_call(builder: Builder, internal: Function, args: Sequence[Value]) -> Value:
        external = imports[internal]
        triples = zip(args, external.params, internal.params, strict=True)
        widened = [_convert_to_js(builder, arg, param.type, declared.attributes) for arg, param, declared in triples]
        return _convert_from_js(builder, builder.call(external, external.result, *widened), internal.result)

    def lower_call(builder: Builder, inst: Inst) -> Value:
        assert isinstance(inst.args[0], Function)
        return emit_import_call(builder, inst.args[0], inst.args[1:])

    for function in module.get_definitions() if imports else ():
        expand_instructions(module, function, lambda inst: inst.op is Op.CALL and inst.args[0] in imports, lower_call)
    for internal in declarations:
        if internal in address_taken:
            internal.import_name = internal.name
            internal.name, internal.linkage = f"{internal.name}.import", "internal"
            builder = Builder(module, module.add(internal))
            builder.ret(emit_import_call(builder, internal, internal.params))


def _is_call(inst: Inst) -> bool:
    return inst.op is Op.CALL


def _get_js_type(module: Module, type: Type) -> Type:
    if type is PTR:
        return I32 if module.layout.pointer_bits > 32 else PTR
    return integer(32 if type.bits <= 32 else align_up(type.bits, 64)) if type.kind == "int" else type


def _convert_to_js(builder: Builder, value: Value, type: Type, attributes: Attributes) -> Value:
    return value if value.type is type else convert_scalar(builder, value, type, "signext" in attributes)


def _convert_from_js(builder: Builder, value: Value, type: Type) -> Value:
    if type is I1:
        return builder.icmp(Op.NE, value, 0)
    return value if value.type is type else convert_scalar(builder, value, type, False)


def _encode_signature(function: Function) -> str:
    """Integers above 64 bits only pass between modules: as several `j`, or as the result `w`."""
    result = _encode_type(function.result)
    return (result if len(result) == 1 else "w") + "".join(_encode_type(param.type) for param in function.params)


def _encode_type(type: Type) -> str:
    if type.kind == "int":
        return "i" if type.bits <= 32 else "j" * (align_up(type.bits, 64) // 64)
    return {VOID: "v", PTR: "p", FLOAT: "f", DOUBLE: "d"}[type]


def _check_widths(function: Function) -> None:
    if any(type.bits > 64 for type in function.signature.parts):
        message = f"{function.name} takes or returns a value of more than 64 bits, which JavaScript cannot hold"
        raise Error("unsupported", message, function=function.name, hint="pass it through a pointer")
