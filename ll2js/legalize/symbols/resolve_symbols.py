"""Resolve the symbols that a native linker and loader would: aliases, weak symbols, ifuncs and labels.

@a = alias @f              call @a()            =>   call @f()
declare extern_weak @w     icmp eq @w, null     =>   icmp eq null, null
@i = ifunc @resolver                            =>   a function that calls @resolver once
blockaddress(@f, %block)                        =>   the block's number
indirectbr ptr %p, [...]                        =>   switch; see `_block_addresses`
"""

from ll2js.errors import Error
from ll2js.ir import references
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import PTR
from ll2js.ir.values import Alias, BlockAddress, Function, Global, Module, Value, Variable, const
from ll2js.legalize.symbols import _block_addresses
from ll2js.options import Options
from ll2js.transform.definitions import define_function, get_or_add_variable


def run(module: Module, options: Options) -> None:
    resolved: dict[Value, Value] = {}
    for symbol in list(module.globals.values()):
        if isinstance(symbol, Alias):
            del module.globals[symbol.name]
            resolved[symbol] = _define_ifunc_dispatcher(module, symbol) if symbol.is_ifunc else symbol.target
        elif symbol.linkage == "extern_weak" and _is_undefined(symbol) and symbol.name not in options.imports:
            del module.globals[symbol.name]
            resolved[symbol] = const(PTR, 0)
    _resolve_alias_chains(resolved)
    numbering = _block_addresses.BlockNumbering()

    def resolve_value(value: Value) -> Value:
        return numbering.get_address(value) if isinstance(value, BlockAddress) else resolved.get(value, value)

    for symbol in module.globals.values():
        used = references.find_symbols(references.get_constant_operands(symbol))
        if any(leaf in resolved or isinstance(leaf, BlockAddress) for leaf in used):
            references.replace_symbol_uses(symbol, resolve_value)
    for function in module.get_definitions():
        _block_addresses.lower_branches(module, function, numbering)
    for name, symbol in module.exports.items():
        target = resolved.get(symbol, symbol)
        if not isinstance(target, Global):
            raise Error("unsupported", f"cannot export {name}, which does not name a whole function or variable")
        module.exports[name] = target


def _is_undefined(symbol: Global) -> bool:
    return not (symbol.initializer if isinstance(symbol, Variable) else isinstance(symbol, Function) and symbol.blocks)


def _resolve_alias_chains(resolved: dict[Value, Value]) -> None:
    """Resolve aliases of aliases. Each round at least halves the length of every chain."""
    for _ in range(len(resolved).bit_length() + 1):
        for symbol, target in resolved.items():
            if symbol in references.find_symbols([target]):
                raise Error("invalid", f"the alias {symbol!r} refers to itself")
            resolved[symbol] = references.replace_in_constant(target, lambda value: resolved.get(value, value))


def _define_ifunc_dispatcher(module: Module, ifunc: Alias) -> Function:
    signature = ifunc.content
    if signature.kind != "function":
        raise Error("invalid", f"the ifunc {ifunc.name} does not have a function's type")
    builder = define_function(module, ifunc.name, signature.result, *signature.params)
    function = builder.function
    function.variadic = signature.variadic
    cached_target = get_or_add_variable(module, f"{ifunc.name}.choice", PTR)
    call_resolver, forward = builder.new_block("resolve"), builder.new_block("forward")
    builder.branch(builder.icmp(Op.EQ, builder.load(PTR, cached_target), 0), call_resolver, forward)
    builder.block = call_resolver
    builder.store(builder.call(ifunc.target, PTR), cached_target)
    builder.jump(forward)
    builder.block = forward
    call = builder.call(builder.load(PTR, cached_target), signature.result, *function.params)
    call.call_info.signature = signature
    call.flags = (Flag.MUSTTAIL,) if signature.variadic else ()
    builder.ret(call)
    return function
