"""Find and replace the references to symbols in functions and initializers."""

from collections.abc import Callable, Iterable, Iterator

from ll2js.ir.opcodes import CALLS
from ll2js.ir.values import (
    Aggregate,
    Alias,
    BlockAddress,
    Const,
    ConstExpr,
    Function,
    Global,
    Inst,
    Module,
    Param,
    Value,
    Variable,
)

_SYMBOL_FREE_CLASSES = frozenset((Inst, Param, Const))


def get_subconstants(value: Value) -> list[Value]:
    """The elements or operands of the constant `value`."""
    if isinstance(value, Aggregate):
        return value.elements
    return value.args if isinstance(value, ConstExpr) else []


def find_symbols(values: Iterable[Value]) -> Iterator[Value]:
    """The globals and block addresses in `values` and their subconstants, in order."""
    stack = [iter(values)]
    while stack:
        for value in stack[-1]:
            if isinstance(value, Global | BlockAddress):
                yield value
            elif subconstants := get_subconstants(value):
                stack.append(value for value in subconstants if type(value) is not Const)
                break
        else:
            stack.pop()


def get_constant_operands(symbol: Global) -> list[Value]:
    """The constants in the definition of `symbol` that can refer to other symbols."""
    if isinstance(symbol, Function):
        return [arg for arg in symbol.iterate_operands() if type(arg) not in _SYMBOL_FREE_CLASSES]
    if isinstance(symbol, Alias):
        return [symbol.target]
    return [symbol.initializer] if isinstance(symbol, Variable) and symbol.initializer else []


def find_address_taken(module: Module) -> list[Function]:
    """The functions of `module` that are used other than as a direct callee, in module order."""
    taken: set[Value] = set()
    for symbol in module.globals.values():
        if not isinstance(symbol, Function):
            taken.update(find_symbols(get_constant_operands(symbol)))
            continue
        for inst in symbol.iterate_instructions():
            for arg in inst.args:
                if type(arg) is Function and (inst.op not in CALLS or arg in inst.args[1:]):
                    taken.add(arg)
    return [symbol for symbol in module.globals.values() if symbol in taken and isinstance(symbol, Function)]


def replace_in_constant(value: Value, map_symbol: Callable[[Value], Value]) -> Value:
    """Apply `map_symbol` to each global and block address in the constant `value`, in place."""
    if isinstance(value, Global | BlockAddress):
        return map_symbol(value)
    stack = [get_subconstants(value)]
    while stack:
        items = stack.pop()
        for index, item in enumerate(items):
            if isinstance(item, Global | BlockAddress):
                items[index] = map_symbol(item)
            elif type(item) is not Const:
                stack.append(get_subconstants(item))
    return value


def replace_symbol_uses(symbol: Global, map_symbol: Callable[[Value], Value]) -> None:
    """Apply `map_symbol` to each reference in the body or initializer of `symbol`."""
    if isinstance(symbol, Variable) and symbol.initializer:
        symbol.initializer = replace_in_constant(symbol.initializer, map_symbol)
    elif isinstance(symbol, Function):
        for inst in symbol.iterate_instructions():
            if not _SYMBOL_FREE_CLASSES.issuperset(map(type, inst.args)):
                inst.args = [replace_in_constant(arg, map_symbol) for arg in inst.args]
