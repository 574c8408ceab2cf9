"""Print the runtime's declarations inside the functions that contain them.

The translated module is the last argument of the outermost function, so that neither sees the other's names.
"""

from collections.abc import Iterable, Mapping, Sequence

from ll2js.linker import literals
from ll2js.linker.module_wrapper import format_wrapper
from ll2js.linker.runtime_library import get_symbol_index
from ll2js.linker.runtime_linker import SKELETON_NAMES, RuntimeLinker
from ll2js.linker.user_scope import read_user_scope
from ll2js.linker.wrappers import emit_runtime_call
from ll2js.options import Options
from ll2js.preprocess.fragments import Code, Reference, join_code

_ENVIRONMENT_NAMES = [f"ENVIRONMENT_IS_{name}" for name in ("NODE", "WEB", "WORKER", "SHELL")]
"""The variables that Emscripten initializes before `--pre-js`, which may read them and assign to them."""
_HEAP_VIEWS = [name for name in get_symbol_index() if name.startswith("HEAP") or name == "heapView"]


def format_call(function: str, is_es_module: bool) -> tuple[str, str]:
    """The call of `function`, before and after its last argument. `is_es_module` exports the result."""
    return f"export default {function}(0,\n" if is_es_module else f"{function}(this,\n", "\n);\n"


class Skeleton:
    """The output of a link with `options`, whose declarations `linker` provides.

    `external_names` are the free names of users' JavaScript, and `shared_names` the declarations that it can see.
    """

    def __init__(
        self, linker: RuntimeLinker, options: Options, external_names: Sequence[str], shared_names: Iterable[str]
    ) -> None:
        self._linker, self._options, self._external_names = linker, options, external_names
        self._scope = scope = read_user_scope(options)
        self._shared_names = [name for name in shared_names if name not in scope.defined_names or name == "Module"]

    def format_factory(self, features: Mapping[str, bool]) -> tuple[str, str]:
        """The text before and after the translated module, for a synchronous factory with `features`."""
        linker, scope = self._linker, self._scope
        self._retain_declarations(["launch", *["prepareModule"] * features["USER_SCOPE"]])
        root, translated, create, options, node_fs = map(Reference, SKELETON_NAMES)
        declarations, start = linker.emit_declarations(outside_factory=False), emit_runtime_call("start")
        body = t"{options}={options}||{{}};{declarations}return {start}"
        if features["USER_SCOPE"]:
            pre_js, post_js = map(literals.escape_script_markup, (scope.pre_js, scope.post_js))
            prologue = t"var Module={emit_runtime_call('prepareModule')};"
            body = t"{prologue}\n{pre_js};{options}=Module;{declarations}{start};\n{post_js};return {options}"
        factory = t"function {create}({options},{node_fs}){{{body}}}"
        shell, launch = linker.emit_declarations(outside_factory=True), emit_runtime_call("launch")
        (runtime,) = self._print_code(t"(function({root},{translated}){{{shell}{factory}return {launch}}})")
        return format_call(runtime, features["ES_MODULE"])

    def format_module(self, global_names: Iterable[str]) -> tuple[str, str]:
        """The text before and after the translated module, for Emscripten's lifecycle.

        `global_names` are variables of the scripts' scope even if no script references them.
        """
        linker, scope = self._linker, self._scope
        environment_names = [] if set(scope.free_names).isdisjoint(_ENVIRONMENT_NAMES) else _ENVIRONMENT_NAMES
        self._shared_names += environment_names
        self._retain_declarations([])
        early_variables = linker.extract_variables(environment_names)
        visible_names = {*scope.free_names, *global_names} - {"Module"}
        scope_names = dict.fromkeys(linker.get_reachable(filter(visible_names.__contains__, self._shared_names)))

        root, translated, _, options, node_fs = map(Reference, SKELETON_NAMES)
        initializer = '=typeof process=="object"&&process.getBuiltinModule("fs")'
        statements: list[Code] = [
            t"var {node_fs}{initializer if self._options.emscripten['NODERAWFS'] else ''};",
            linker.emit_declarations(outside_factory=True),
            linker.emit_declarations(outside_factory=False, assigned_names=scope_names),
            t"return {emit_runtime_call('start')}",
        ]
        function = t"(function({root},{options},{translated}){{{join_code('', statements)}}})"
        prologue, runtime = self._print_code(early_variables, function)
        used_names = [*self._external_names, *["_scriptName"] * bool(linker.get_reachable(["scriptDirectory"]))]
        head, tail = format_wrapper(self._options, scope, list(scope_names), used_names, prologue)
        return f"{head}{runtime}(this,Module,\n", f"\n){tail}"

    def _retain_declarations(self, entry_points: list[str]) -> None:
        linker = self._linker
        linker.mark_reachable(join_code("", map(Reference, ["start", *self._shared_names, *entry_points])))
        views = linker.get_reachable(_HEAP_VIEWS)
        linker.define_constant("RECREATE_VIEWS", join_code("", (t"{view.code};" for view in views.values())))
        linker.define_constant("HEAP_VIEWS", join_code("=", map(Reference, views)))

    def _print_code(self, *parts: Code) -> list[str]:
        reserved_names = [*self._external_names, *self._scope.free_names, *self._scope.defined_names]
        return self._linker.print_code(parts, set(self._shared_names), reserved_names)
