"""Turn the lists of constructors and destructors into the two functions that the C library calls.

@llvm.global_ctors = [{ 200, @b }, { 101, @a }]   =>   define void @__ll2js_constructors() {
                                                         call @a()
                                                         call @b()
"""

import re
from collections.abc import Iterator

from ll2js.ir import references
from ll2js.ir.builder import Builder
from ll2js.ir.types import I32, PTR, VOID
from ll2js.ir.values import Const, Function, Module, Value, Variable, const
from ll2js.options import Options
from ll2js.transform.definitions import define_declaration

_LISTS = {"llvm.global_ctors": "init", "llvm.global_dtors": "fini"}
_SECTION = re.compile(r"\.(preinit|init|fini)_array(?:\.(\d{1,5}))?")
_DEFAULT_PRIORITY = 65535


def _find_constructor_lists(module: Module) -> list[Variable]:
    """LLVM's own lists, and the variables that a native linker would collect by section name."""
    return [
        symbol
        for symbol in module.globals.values()
        if isinstance(symbol, Variable) and (symbol.name in _LISTS or _SECTION.fullmatch(symbol.section or ""))
    ]


def run(module: Module, options: Options) -> None:
    entries: dict[str, list[tuple[int, Value]]] = {"preinit": [], "init": [], "fini": []}
    for symbol in _find_constructor_lists(module):
        for kind, priority, callee in _iterate_entries(symbol):
            entries[kind].append((priority, callee))
        symbol.section = None
        if symbol.name in _LISTS:
            del module.globals[symbol.name]
    order = {
        kind: [callee for _, callee in sorted(group, key=lambda entry: entry[0])] for kind, group in entries.items()
    }
    sequences = {"__ll2js_constructors": order["preinit"] + order["init"], "__ll2js_destructors": order["fini"][::-1]}
    for name, callees in sequences.items():
        if options.side_module and callees:
            module.exports[name] = module.declare(name, VOID)
        if builder := define_declaration(module, name):
            _emit_calls(builder, callees)


def _iterate_entries(symbol: Variable) -> Iterator[tuple[str, int, Value]]:
    if section := _SECTION.fullmatch(symbol.section or ""):
        for callee in references.find_symbols(references.get_constant_operands(symbol)):
            yield section[1], int(section[2] or _DEFAULT_PRIORITY), callee
    elif symbol.initializer:
        for fields in map(references.get_subconstants, references.get_subconstants(symbol.initializer)):
            if len(fields) >= 2 and isinstance(fields[0], Const):
                for callee in references.find_symbols(fields[1:2]):
                    yield _LISTS[symbol.name], fields[0].bits, callee


def _emit_calls(builder: Builder, callees: list[Value]) -> None:
    arguments: list[Value] = []
    for callee in callees:
        if isinstance(callee, Function) and callee.params:
            arguments = arguments or _emit_main_arguments(builder)
            builder.call(callee, VOID, *arguments)
        else:
            builder.call(callee, VOID)
    builder.ret()


def _emit_main_arguments(builder: Builder) -> list[Value]:
    """glibc gives constructors the arguments of `main`. That is how Rust's `std::env::args` gets them."""
    count = builder.alloca(I32)
    argv = builder.call_named("__ll2js_argv", PTR, count)
    environ = builder.module.globals.get("__environ")
    return [builder.load(I32, count), argv, builder.load(PTR, environ) if environ else const(PTR, 0)]
