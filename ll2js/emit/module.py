"""Emit the module function around the reachable functions: its views, imports, tables and exports."""

import re
from collections.abc import Iterable, Mapping
from itertools import batched

from ll2js import abi
from ll2js.analysis.heap_growth import has_growing_heap
from ll2js.analysis.scc import find_strongly_connected_components
from ll2js.emit import js_ast as js
from ll2js.emit.expressions import make_float_literal
from ll2js.emit.functions import EmittedFunction
from ll2js.emit.js_ast import Kind, make_reference
from ll2js.emit.name_table import Builtin, Helper, NameTable, SlotVariable
from ll2js.emit.printer import print_statements
from ll2js.ir.operands import MathFunction, View
from ll2js.ir.symbol_names import Namespace
from ll2js.ir.types import Type
from ll2js.ir.values import Function, Module, Variable
from ll2js.options import Options

_STDLIB, _IMPORTS, _BUFFER = map(make_reference, "geb")
_MODULE = make_reference("ll2js")
_VIEWS_BY_USE: tuple[Builtin, ...] = (
    *(View.I32, View.U8, View.U16, View.F64),
    *(Helper.DATA_VIEW, View.I16, View.I8, View.F32),
)
_MAX_TRACKED_VARIABLES = 2
"""V8's `--function-context-cells-max-size`."""
_DEEPLY_RECURSIVE_LIBRARY = re.compile("^_Z|^tre_|glob|nftw")


class ModuleEmitter:
    """Create it in linked form, since word form changes the signatures that JavaScript sees."""

    def __init__(self, module: Module, options: Options) -> None:
        self._module, self._options = module, options
        self.names = NameTable(module, is_readable=options.optimize == "0" or options.debug)
        functions = [symbol for symbol in module.globals.values() if isinstance(symbol, Function)]
        self._imports = [
            self._describe_symbol(function.name, function) for function in functions if not function.blocks
        ]
        self._exports = [
            self._describe_symbol(name, symbol)
            for name, symbol in module.exports.items()
            if isinstance(symbol, Function)
        ]

    def _describe_symbol(self, name: str, function: Function) -> abi.Symbol:
        def get_letter(type: Type) -> str:
            return {"void": "v", "ptr": "p", "float": "f", "double": "d", "i64": "j"}.get(type.name, "i")

        letters = function.js_signature or "".join(map(get_letter, function.signature.parts))
        return abi.Symbol(name, self.names.get_name(function), abi.Signature(letters[0], letters[1:]))

    def emit(self, functions: Mapping[Function, EmittedFunction]) -> abi.Program:
        """The program of those `functions` that an export reaches."""
        module, options, get_name = self._module, self._options, self.names.get_name
        references = {get_name(function): sorted(emitted.used_names) for function, emitted in functions.items()}
        references |= {get_name(table): list(map(get_name, table.functions)) for table in module.tables}
        if options.target == "js":
            references[get_name(Helper.MISALIGNED_KEY)] = [self._get_key_import()]
        used = _find_reachable((symbol.key for symbol in self._exports), references)
        functions = {function: emitted for function, emitted in functions.items() if get_name(function) in used}
        imports = [symbol for symbol in self._imports if symbol.key in used]
        shared_slots = {
            address: name for address in abi.SHARED_SLOTS if (name := get_name(SlotVariable(address, View.I32))) in used
        }
        if shared_slots:
            used.add(get_name(View.I32))
        builtins = [builtin for builtin, name in self.names.builtins.items() if name in used]

        can_rebind = has_growing_heap(options)
        rebound_views = [view for view in _VIEWS_BY_USE if view in builtins and can_rebind]

        variables = self._declare_variables(builtins, rebound_views, functions.values(), imports)
        definitions = [*(code for emitted in functions.values() for code in emitted.code), *self._declare_tables(used)]
        body: list[js.Statement]
        if options.target == "asmjs":
            body = [js.Directive("use asm"), *variables, *definitions]
        else:
            body = [*definitions, *variables, *self._emit_method_aliases(builtins)]
        exports = list(self._exports)
        properties: dict[str, js.Expression] = {symbol.key: make_reference(symbol.key) for symbol in exports}
        if shared_slots:
            slot_users = _find_reachable(shared_slots.values(), _invert_references(references))
            for function in module.exports.values():
                if isinstance(function, Function) and get_name(function) in slot_users:
                    properties[get_name(function)] = self._emit_export_wrapper(
                        function, functions[function].parameter_count, shared_slots
                    )
        if can_rebind:
            properties[abi.GROW] = self._emit_rebind(builtins)
            exports.append(abi.Symbol(abi.GROW, abi.GROW, abi.Signature("v", "")))
        body.append(js.Return(js.ObjectLiteral(Kind.OTHER, properties)))
        body = self._enclose_in_view_scopes(body, rebound_views)
        declaration = js.FunctionDeclaration(_MODULE.name, [_STDLIB.name, _IMPORTS.name, _BUFFER.name], body)
        printed = print_statements([declaration], is_indented=False, has_positions=options.debug)
        return abi.Program(
            code=printed.text,
            stdlib=tuple(_get_stdlib_path(builtin) for builtin in builtins if builtin is not Helper.MISALIGNED_KEY),
            imports=tuple(imports),
            exports=tuple(exports),
            addresses={
                name: module.addresses[symbol]
                for name, symbol in module.exports.items()
                if isinstance(symbol, Variable)
            },
            segments=tuple(module.segments),
            data_end=module.data_end,
            bindings=module.bindings,
            table_end=module.table_end,
            pointer_bytes=module.layout.pointer_bytes,
            recursive=self._can_recurse_deeply(
                functions, {name: references[name] for name in used & references.keys()}
            ),
            positions=tuple(
                abi.Position(line, column, origin.file, origin.line, origin.column)
                for line, column, origin in printed.source_positions
            ),
            sizes={
                function.name: sum(len(code.text) + 1 for code in emitted.code)
                for function, emitted in functions.items()
            },
        )

    def _declare_variables(
        self,
        builtins: list[Builtin],
        rebound_views: list[Builtin],
        functions: Iterable[EmittedFunction],
        imports: list[abi.Symbol],
    ) -> list[js.Statement]:
        initializers: dict[str, js.Expression | None] = {
            self.names.get_name(builtin): self._emit_key_function(builtins)
            if builtin is Helper.MISALIGNED_KEY
            else _emit_builtin(builtin)
            for builtin in builtins
            if builtin not in rebound_views
        }
        fround = make_reference(self.names.get_name(MathFunction.FROUND))
        for name, number in sorted({item for emitted in functions for item in emitted.float_constants.items()}):
            initializers[name] = js.Call(Kind.FLOATING, fround, [make_float_literal(number)])
        slot_names = sorted({name for emitted in functions for name in emitted.slot_names})
        initializers |= dict.fromkeys(slot_names, js.make_integer(0))
        initializers |= {symbol.key: js.Member(Kind.OTHER, _IMPORTS, symbol.key) for symbol in imports}
        if self._options.target == "js":  # QuickJS looks up each name linearly, from the last declaration.
            initializers = dict(reversed(initializers.items()))
        return [js.VariableDeclaration(initializers)] if initializers else []

    def _enclose_in_view_scopes(self, body: list[js.Statement], views: list[Builtin]) -> list[js.Statement]:
        """Nest `body` in functions that declare `views`, the first ones innermost.

        In a scope with few variables, V8 compiles each as a constant until it is assigned again.
        """
        for group in batched(views, _MAX_TRACKED_VARIABLES, strict=False):
            body = [
                js.VariableDeclaration({self.names.get_name(view): _emit_builtin(view) for view in group}),
                js.FunctionDeclaration(_MODULE.name, [], body),
                js.Return(js.Call(Kind.OTHER, _MODULE, [])),
            ]
        return [js.FunctionDeclaration(_MODULE.name, [], body), body[-1]] if views else body

    def _declare_tables(self, used: set[str]) -> Iterable[js.Statement]:
        for table in self._module.tables:
            if (name := self.names.get_name(table)) in used:
                entries = [make_reference(self.names.get_name(function)) for function in table.functions]
                if self._options.target == "asmjs":
                    entries += entries[-1:] * (table.padded_size - len(entries))
                yield js.VariableDeclaration({name: js.ArrayLiteral(Kind.OTHER, entries)})

    def _emit_export_wrapper(self, function: Function, parameter_count: int, slots: Mapping[int, str]) -> js.Expression:
        """Call `function` with the variables of `slots`, by address, loaded from memory before and stored after."""
        heap, result = make_reference(self.names.get_name(View.I32)), make_reference("r")
        pairs = [
            (make_reference(name), js.Index(Kind.LOADED, heap, js.make_integer(address >> 2)))
            for address, name in slots.items()
        ]
        params = [f"p{index}" for index in range(parameter_count)]
        call = js.Call(Kind.OTHER, make_reference(self.names.get_name(function)), list(map(make_reference, params)))
        body = [
            *(js.ExpressionStatement(js.Assignment(Kind.OTHER, variable, word)) for variable, word in pairs),
            js.VariableDeclaration({result.name: call}),
            *(js.ExpressionStatement(js.Assignment(Kind.OTHER, word, variable)) for variable, word in pairs),
            js.Return(result),
        ]
        return js.FunctionExpression(Kind.OTHER, params, body)

    def _get_key_import(self) -> str:
        function = self._module.globals[abi.MISALIGNED_KEY]
        assert isinstance(function, Function)
        return self.names.get_name(function)

    def _emit_key_function(self, builtins: list[Builtin]) -> js.Expression:
        """The slow path of a checked index, which passes the views among `builtins` to the runtime."""
        views = [make_reference(self.names.get_name(view)) for view in builtins if isinstance(view, View)]
        list_views = js.FunctionExpression(Kind.OTHER, [], [js.Return(js.ArrayLiteral(Kind.OTHER, views))])
        call = js.Call(Kind.OTHER, make_reference(self._get_key_import()), [make_reference("a"), list_views])
        return js.FunctionExpression(Kind.OTHER, ["a"], [js.Return(call)])

    def _emit_rebind(self, builtins: list[Builtin]) -> js.Expression:
        assignments = (
            js.Assignment(Kind.OTHER, make_reference(self.names.get_name(view)), _emit_builtin(view))
            for view in builtins
            if _is_view(view)
        )
        body = [*map(js.ExpressionStatement, assignments), *self._emit_method_aliases(builtins)]
        return js.FunctionExpression(Kind.OTHER, [_BUFFER.name], body)

    def _emit_method_aliases(self, builtins: list[Builtin]) -> Iterable[js.Statement]:
        view = make_reference(self.names.get_name(Helper.DATA_VIEW))
        for name, alias in self.names.method_aliases.items() if Helper.DATA_VIEW in builtins else ():
            target, method = js.Member(Kind.OTHER, view, alias), js.Member(Kind.OTHER, view, name)
            yield js.ExpressionStatement(js.Assignment(Kind.OTHER, target, method))

    def _can_recurse_deeply(self, functions: Iterable[Function], references: dict[str, list[str]]) -> bool:
        """The C library's own cycles, such as those through a stream's callbacks, have a small depth."""
        candidates = {
            self.names.get_name(function)
            for function in functions
            if not (function.is_library or function.namespace is Namespace.INTERNAL)
            or _DEEPLY_RECURSIVE_LIBRARY.search(function.name)
        }
        return any(
            (len(cycle) > 1 or cycle[0] in references[cycle[0]]) and not candidates.isdisjoint(cycle)
            for cycle in find_strongly_connected_components(references)
        )


def _find_reachable(roots: Iterable[str], references: Mapping[str, list[str]]) -> set[str]:
    worklist = list(roots)
    reachable = set(worklist)
    for name in worklist:
        worklist += (other for other in references.get(name, ()) if other not in reachable)
        reachable.update(references.get(name, ()))
    return reachable


def _invert_references(references: Mapping[str, list[str]]) -> dict[str, list[str]]:
    users: dict[str, list[str]] = {}
    for user, names in references.items():
        for name in names:
            users.setdefault(name, []).append(user)
    return users


def _is_view(builtin: Builtin) -> bool:
    return isinstance(builtin, View) or builtin is Helper.DATA_VIEW


def _get_stdlib_path(builtin: Builtin) -> tuple[str, ...]:
    if isinstance(builtin, View):
        return (builtin.constructor,)
    return ("Math", builtin.value) if isinstance(builtin, MathFunction) else (builtin.value,)


def _emit_builtin(builtin: Builtin) -> js.Expression:
    expression: js.Expression = _STDLIB
    for name in _get_stdlib_path(builtin):
        expression = js.Member(Kind.OTHER, expression, name)
    return js.New(Kind.OTHER, js.Call(Kind.OTHER, expression, [_BUFFER])) if _is_view(builtin) else expression
