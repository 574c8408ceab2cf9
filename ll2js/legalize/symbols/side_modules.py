"""Make a side module position-independent, and export the function pointers of a main module.

A side module is laid out like any other, and its loader moves the data. So every address becomes an addition or a
call of the loader, evaluated once on entry to a function:

    load i32, ptr @mine          =>   load i32, ptr @mine + __ll2js_offset()
    store ptr @puts, ptr %p      =>   store ptr (call @"__ll2js_address puts"()), ptr %p
    @list = global ptr @mine     =>   @list = global ptr null, and a store in __ll2js_relocate

No function's address is left, so the module has no tables and its indirect calls go to the main module.
"""

from collections.abc import Iterator
from itertools import islice

from ll2js.ir import references
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import is_internal_name
from ll2js.ir.types import I8, I32, PTR, VOID, array
from ll2js.ir.values import Aggregate, ConstExpr, Function, Global, Module, Value, Variable, const
from ll2js.legalize.calls import js_interface
from ll2js.options import Options
from ll2js.transform.definitions import define_function
from ll2js.transform.entry_block import insert_at_entry

FUNCTIONS = "__ll2js_functions"
RELOCATE = "__ll2js_relocate"
_MAX_STORES_PER_FUNCTION = 200


def run(module: Module, options: Options) -> None:
    if options.main_module:
        _export_function_list(module)
    if not options.side_module:
        return
    module.exports[RELOCATE] = _define_relocations(module)
    names = {_get_wrapped_symbol(symbol): name for name, symbol in module.exports.items()}
    for function in module.get_definitions():
        _load_addresses(module, function, names)
    for name, symbol in list(module.globals.items()):
        if isinstance(symbol, Variable) and symbol.initializer is None:
            del module.globals[name]


def _get_wrapped_symbol(symbol: Global) -> Global:
    return (symbol.wrapped_function or symbol) if isinstance(symbol, Function) else symbol


def _export_function_list(module: Module) -> None:
    """Export a pointer to each function that other modules can name, in the order of those names."""
    exported = [symbol for name, symbol in sorted(module.exports.items()) if not is_internal_name(name)]
    pointers: list[Value] = [_get_wrapped_symbol(symbol) for symbol in exported if isinstance(symbol, Function)]
    content = array(PTR, len(pointers))
    table = Variable(name=FUNCTIONS, content=content, initializer=Aggregate(content, pointers), align=8)
    module.exports[FUNCTIONS] = module.add(table)


def _define_relocations(module: Module) -> Function:
    variables = [symbol for symbol in module.globals.values() if isinstance(symbol, Variable)]
    stores = (
        (variable, *relocation) for variable in variables for relocation in _extract_relocations(module, variable)
    )
    entry_builder = define_function(module, RELOCATE, VOID)
    while batch := list(islice(stores, _MAX_STORES_PER_FUNCTION)):
        builder = define_function(module, f"{RELOCATE}.part", VOID)
        for variable, offset, value in batch:
            builder.store(_materialize_constant(builder, value), builder.emit_offset(variable, offset), 1)
        builder.ret()
        entry_builder.call(builder.function, VOID)
    entry_builder.ret()
    return entry_builder.function


def _extract_relocations(module: Module, variable: Variable) -> Iterator[tuple[int, Value]]:
    """Each part of the initialiser that depends on an address, with its offset. It is replaced by zero."""
    if variable.initializer is None:
        return
    root = [variable.initializer]
    worklist = [(root, 0, 0)]
    while worklist:
        container, index, offset = worklist.pop()
        value = container[index]
        if isinstance(value, Aggregate):
            worklist += [
                (value.elements, member, offset + module.layout.get_offset(value.type, member))
                for member in range(value.type.count)
            ]
        elif any(references.find_symbols([value])):
            container[index] = const(value.type, 0)
            yield offset, value
    variable.initializer = root[0]


def _materialize_constant(builder: Builder, value: Value) -> Value:
    if not isinstance(value, ConstExpr):
        return value
    return builder.emit(
        value.op, value.type, *[_materialize_constant(builder, arg) for arg in value.args], aux=value.aux
    )


def _load_addresses(module: Module, function: Function, names: dict[Global, str]) -> None:
    uses = [
        (inst, index, arg)
        for inst in function.iterate_instructions()
        for index, arg in enumerate(inst.args)
        if isinstance(arg, Variable) or (isinstance(arg, Function) and (index or inst.op is not Op.CALL))
    ]
    addresses: dict[Global, Value] = {}
    offset = None
    with insert_at_entry(module, function) as builder:
        for symbol in dict.fromkeys(symbol for _, _, symbol in uses):
            if import_name := _get_address_import(module, symbol, names):
                addresses[symbol] = builder.resize(builder.call_named(import_name, I32), PTR)
            else:
                offset = offset or builder.emit_binary(Op.AND, builder.call_named("__ll2js_offset", I32), -16)
                addresses[symbol] = builder.emit(Op.GETELEMENTPTR, PTR, symbol, offset, aux=I8)
    for inst, index, symbol in uses:
        inst.args[index] = addresses[symbol]


def _get_address_import(module: Module, symbol: Global, names: dict[Global, str]) -> str | None:
    """The import that gives a symbol's address, or None for a variable that is private to this module."""
    is_shared = symbol in names and symbol.linkage.startswith(("weak", "linkonce"))
    if isinstance(symbol, Variable):
        return f"__ll2js_address {symbol.name}" if is_shared or symbol.initializer is None else None
    assert isinstance(symbol, Function)
    if is_shared or symbol.import_name:
        return f"__ll2js_address {symbol.import_name or names[symbol]}"
    if symbol not in names:
        names[symbol] = f"__ll2js_private {len(names)}"
        module.exports[names[symbol]] = js_interface.wrap_export(module, symbol)
    return f"__ll2js_own_address {names[symbol]}"
