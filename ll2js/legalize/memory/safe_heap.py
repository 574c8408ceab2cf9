"""With `--checked`, call `checked.c` before each access to memory and each division.

    store i32 %v, ptr %p   =>   call @__ll2js_check_access(ptr %p, i32 4, i32 4, ptr @"name of this function")
                                store i32 %v, ptr %p

Users of the allocator get wrappers instead, which record which bytes of the heap are valid.
"""

from ll2js import abi
from ll2js.analysis.queries import get_intrinsic
from ll2js.demangling import demangle_name
from ll2js.ir import references, types
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import DIVISIONS, Op
from ll2js.ir.symbol_names import Intrinsic, Namespace
from ll2js.ir.types import I8, I32, PTR, VOID
from ll2js.ir.values import Bytes, Const, Function, Inst, Module, Value, Variable, const
from ll2js.options import Options
from ll2js.transform.definitions import define_function
from ll2js.transform.emitters import append_instruction
from ll2js.transform.rewrite import expand_instructions

_ALLOCATOR_FUNCTIONS = {
    "malloc": ("malloc",),
    "free": ("free",),
    "realloc": ("realloc", "malloc", "free"),
    "malloc_usable_size": ("malloc_usable_size",),
}
"""The functions that get a wrapper, and the original functions that each wrapper passes to `checked.c`."""
_CHECK_ACCESS = "__ll2js_check_access"
_ADDRESS_COUNTS: dict[Intrinsic | None, int] = {Intrinsic.MEMCPY: 2, Intrinsic.MEMMOVE: 2, Intrinsic.MEMSET: 1}


def run(module: Module, function: Function, options: Options) -> None:
    if not options.checked or function.namespace is Namespace.INTERNAL or function.unwind_kind:
        return
    # Library code that is linked along with the checks, or after them, serves only the calls that passes generate.
    if isinstance(checker := module.globals.get(_CHECK_ACCESS), Function) and checker.blocks:
        return
    if function.name in _ALLOCATOR_FUNCTIONS:
        _wrap_non_instruction_uses(module, function)
        return
    references.replace_symbol_uses(function, lambda value: _get_wrapper(module, value))
    text = demangle_name(function.name).encode(errors="surrogateescape") + b"\0"
    content = types.array(I8, len(text))
    name = module.add(Variable(name=f"{function.name}.name", content=content, initializer=Bytes(content, text)))

    def insert_checks(builder: Builder, inst: Inst) -> None:
        if inst.op in DIVISIONS:
            is_zero = builder.resize(builder.icmp(Op.EQ, inst.args[1], 0), I32)
            builder.call_named("__ll2js_check_divisor", VOID, is_zero, name)
        elif inst.op is Op.CALL:
            size = builder.resize(inst.args[3], module.layout.intptr)
            for address in inst.args[1 : 1 + _count_addresses(inst)]:
                builder.call_named("__ll2js_check_range", VOID, address, size, name)
        else:
            _check_access(builder, inst, name)
        append_instruction(builder, inst)

    expand_instructions(module, function, _can_fail, insert_checks)


def _get_wrapper(module: Module, value: Value) -> Value:
    if not (isinstance(value, Function) and value.name in _ALLOCATOR_FUNCTIONS and value.blocks):
        return value
    name = f"__ll2js_wrapped_{value.name}"
    if name not in module.globals:
        builder = define_function(module, name, value.result, *value.signature.params)
        originals = [
            module.globals.get(original_name) or const(PTR, 0) for original_name in _ALLOCATOR_FUNCTIONS[value.name]
        ]
        builder.ret(
            builder.call_named(f"__ll2js_checked_{value.name}", value.result, *builder.function.params, *originals)
        )
    return module.globals[name]


def _wrap_non_instruction_uses(module: Module, function: Function) -> None:
    def wrap_symbol(value: Value) -> Value:
        return _get_wrapper(module, value) if value is function else value

    for symbol in list(module.globals.values()):
        if isinstance(symbol, Variable):
            references.replace_symbol_uses(symbol, wrap_symbol)
    for name, symbol in module.exports.items():
        if isinstance(wrapper := wrap_symbol(symbol), Function):
            module.exports[name] = wrapper


def _count_addresses(call: Inst) -> int:
    return _ADDRESS_COUNTS.get(get_intrinsic(call), 0)


def _can_fail(inst: Inst) -> bool:
    if inst.op in DIVISIONS:
        return not (isinstance(inst.args[1], Const) and inst.args[1].bits)
    if inst.op not in (Op.LOAD, Op.STORE):
        return bool(_count_addresses(inst))
    address = inst.args[-1]
    if isinstance(address, Const):
        return not abi.NULL_GUARD <= address.bits < abi.DATA_START
    return not (isinstance(address, Variable) or (isinstance(address, Inst) and address.op is Op.ALLOCA))


def _check_access(builder: Builder, inst: Inst, name: Value) -> None:
    type = inst.type if inst.op is Op.LOAD else inst.args[0].type
    size, align = builder.layout.get_store_size(type), min(inst.align, builder.layout.get_alignment(type))
    builder.call_named(_CHECK_ACCESS, VOID, inst.args[-1], const(I32, size), const(I32, align), name)
