"""Link the library functions to which passes have added calls since the main link: soft float, libm, `memcpy`."""

import attrs

from ll2js.errors import InternalCompilerError
from ll2js.frontend.library_members import LibraryMembers
from ll2js.frontend.program_linker import Host, ProgramLinker
from ll2js.ir import references
from ll2js.ir.symbol_names import Namespace
from ll2js.ir.values import Alias, Function, Global, Module, Value, Variable
from ll2js.parse import parse_module
lazy from ll2js.llvm.worker import Worker

_ERRNO = "__ll2js_errno"
"""Libcalls implement instructions, which do not set `errno`, so they may use a separate copy of it."""


def link_libcalls(llvm: Worker, program: ProgramLinker, host: Host, module: Module) -> list[Function]:
    """Define the declarations in `module` that the sysroot of `program` implements and `host` does not.

    `llvm` loads the library members. Returns all new function definitions.
    """
    missing = [
        name
        for name, symbol in module.globals.items()
        if isinstance(symbol, Function) and not symbol.blocks and symbol.linkage != "extern_weak"
        if symbol.namespace is not Namespace.INTRINSIC
        and not host.provides_symbol(name)
        and program.sysroot.defines(name)
    ]
    if not missing:
        return []

    def is_defined_elsewhere(name: str) -> bool:
        existing = module.globals.get(name)
        return host.provides_symbol(name) or (
            name in program.libcall_symbols and isinstance(existing, Function) and bool(existing.blocks)
        )

    members = LibraryMembers(llvm, program.sysroot, is_defined_elsewhere)
    members.load_definitions(missing)
    linked = program.link(members.module_ids)
    llvm.internalize_and_prune(linked, missing)
    library_module = parse_module(llvm.print_and_release(linked), "the C library")
    for symbol in library_module.globals.values():
        if isinstance(symbol, Variable) and symbol.initializer and not symbol.constant and symbol.name != _ERRNO:
            if symbol.name in program.library_variables and symbol.name in module.globals:
                raise InternalCompilerError(
                    f"linking {', '.join(missing)} after optimisation would duplicate {symbol.name}"
                )
            program.library_variables.add(symbol.name)
    program.libcall_symbols.update(missing)
    return _merge_module(module, library_module, set(missing))


def _merge_module(module: Module, library_module: Module, missing: set[str]) -> list[Function]:
    replacements: dict[Value, Value] = {}
    added: list[Global] = []
    for name, symbol in library_module.globals.items():
        existing = module.globals.get(name)
        if isinstance(symbol, Alias):
            replacements[symbol] = symbol.target
        elif isinstance(symbol, Function) and isinstance(existing, Function) and name in missing:
            for field in attrs.fields(Function):
                setattr(existing, field.name, getattr(symbol, field.name))
            replacements[symbol] = existing
            added.append(existing)
        elif existing and not (symbol.blocks if isinstance(symbol, Function) else getattr(symbol, "initializer", None)):
            replacements[symbol] = existing
        elif isinstance(symbol, Function) or symbol.namespace is not Namespace.INTRINSIC:
            added.append(module.add(symbol))
    replacements = {symbol: replacements.get(target, target) for symbol, target in replacements.items()}
    # A declaration whose definition is an alias is replaced by the alias's target.
    aliased = {
        module.globals.pop(name): replacements[symbol]
        for name, symbol in library_module.globals.items()
        if name in missing and isinstance(symbol, Alias)
    }
    replacements.update(aliased.items())
    for symbol in module.globals.values() if aliased else added:
        references.replace_symbol_uses(symbol, lambda value: replacements.get(value, value))
    functions = [symbol for symbol in added if isinstance(symbol, Function) and symbol.blocks]
    for function in functions:
        function.is_library = True
        for inst in function.iterate_instructions():
            if inst.metadata:
                # Node references are only valid in `library_module`. The typed fields contain none.
                inst.metadata = attrs.evolve(inst.metadata, nodes={})
    return functions
