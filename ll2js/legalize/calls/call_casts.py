"""Make every direct call match its callee, passing arguments as native registers would.

Integers and pointers pair up in order, and so do floats. A missing argument is zero.

    define i32 @f(i64 %n, double %x)
    call void @f(double %y, i32 %m)    =>   call i32 @f(i64 sext %m, double %y)

An import has no definition to fix its signature. One without a prototype takes the signature of its
first call, and a variadic one takes the address of its arguments as a last parameter.
"""

from functools import partial

import attrs

from ll2js import abi
from ll2js.analysis.queries import get_argument_attributes
from ll2js.ir.builder import Builder, get_abi_slot
from ll2js.ir.opcodes import Op
from ll2js.ir.types import DOUBLE, FLOAT, I32, PTR, VOID, Type
from ll2js.ir.values import Function, Inst, Module, Param, Value, const
from ll2js.options import Options
from ll2js.transform.calling_convention import convert_scalar, is_sign_extended
from ll2js.transform.rewrite import expand_instructions


def run(module: Module, options: Options) -> None:
    functions = [symbol for symbol in module.globals.values() if isinstance(symbol, Function)]
    unprototyped = set()
    variadic_imports: set[Function] = set()
    for function in functions:
        if function.variadic and not function.blocks:
            if not function.params:
                unprototyped.add(function)
            elif not options.side_module:
                function.params.append(Param(PTR))
                variadic_imports.add(function)
        function.variadic = False
    signatures = {function: function.signature for function in functions}

    def has_signature_mismatch(inst: Inst) -> bool:
        if inst.op is not Op.CALL:
            return False
        callee = inst.args[0]
        if type(callee) is not Function or callee.intrinsic:
            return False
        if callee in unprototyped:
            unprototyped.remove(callee)
            callee.result, callee.params = inst.type, [Param(arg.type) for arg in inst.args[1:]]
            signatures[callee] = callee.signature
        return inst.call_info.signature is not signatures[callee]

    for function in functions:
        expand_instructions(module, function, has_signature_mismatch, partial(_adapt_call, variadic_imports))


def _adapt_call(variadic_imports: set[Function], builder: Builder, call: Inst) -> Value | None:
    callee = call.args[0]
    assert isinstance(callee, Function)
    if not callee.blocks and (
        unsupported_type := next((type for type in callee.signature.parts if not _is_scalar(type)), None)
    ):
        hint = "pass it through a pointer"
        raise builder.function.make_error(
            "unsupported", f"JavaScript cannot exchange {unsupported_type} with {callee.name}", call, hint
        )
    arguments = list(zip(call.args[1:], get_argument_attributes(call), strict=True))
    if callee in variadic_imports:
        arguments.append((builder.load(I32, get_abi_slot(abi.VARARGS)), {}))
    arguments_by_class = {
        is_float: iter([pair for pair in arguments if (pair[0].type.kind == "float") == is_float])
        for is_float in (False, True)
    }
    args = []
    for param in callee.params:
        value, attributes = next(arguments_by_class[param.type.kind == "float"], (const(param.type, 0), {}))
        args.append(convert_scalar(builder, value, param.type, is_sign_extended(value.type, attributes)))
    result = builder.call(callee, callee.result, *args)
    result.flags = call.flags
    result.call_info = attrs.evolve(
        result.call_info, params=[param.attributes for param in callee.params], result=callee.result_attributes
    )
    if call.type is VOID:
        return None
    if result.type is VOID or (result.type.kind == "float") != (call.type.kind == "float"):
        return const(call.type, 0)
    return convert_scalar(builder, result, call.type, is_sign_extended(result.type, callee.result_attributes))


def _is_scalar(type: Type) -> bool:
    return type.kind in ("void", "int", "ptr") or type in (FLOAT, DOUBLE)
