"""Link the factory of one program from the runtime, the user's JavaScript and the wrappers around the module."""

from collections.abc import Collection

from ll2js import abi
from ll2js.errors import Error, InternalCompilerError
from ll2js.linker import dynamic_linking, embind, literals, wrappers
from ll2js.linker.constants import CONSTANTS, ENTRY_POINTS
from ll2js.linker.embed import format_file_constants
from ll2js.linker.features import select_features
from ll2js.linker.host import Host
from ll2js.linker.host_calls import emit_host_call
from ll2js.linker.library_scope import LibraryScope
from ll2js.linker.memory_layout import compute_memory_constants
from ll2js.linker.module_wrapper import format_instance_exports
from ll2js.linker.runtime_library import RuntimeLibrary
from ll2js.linker.runtime_linker import RuntimeLinker
from ll2js.linker.runtime_names import PUBLIC_RUNTIME_NAMES
from ll2js.linker.skeleton import Skeleton
from ll2js.linker.stack_names import format_demangled_names
from ll2js.linker.threads import compute_thread_constants
from ll2js.linker.user_scope import read_user_scope
from ll2js.linker.wrappers import emit_runtime_call
from ll2js.options.table import get_list_setting
from ll2js.preprocess.fragments import Code, Reference, join_code

_DEFAULT_PRINTERS = {"print": "printLine", "printErr": "printError"}
"""Options that `EXPORTED_RUNTIME_METHODS` may name, each with the runtime function that is its default."""


class Factory:
    """The JavaScript around `program`, whose imports `host` provides."""

    def __init__(self, host: Host, program: abi.Program) -> None:
        self._host, self._program, self._options = host, program, host.options
        self._exports = {symbol.name: host.legalize_signature(symbol) for symbol in program.exports}
        user_code = host.user_code
        self._libraries = libraries = LibraryScope(host, program, self._exports)
        self._exported_runtime_symbols = {
            f"_{name}": runtime_symbol
            for name in self._options.exports
            if name not in self._exports and (runtime_symbol := host.find_runtime_symbol(name))
        }
        """The C functions in `EXPORTED_FUNCTIONS` that the runtime implements."""
        self._referenced_c_names = [
            name[1:] for name in libraries.external_names if name.startswith("_") and not name.startswith("___ll2js")
        ]
        """The C symbols that user JavaScript may be referencing."""
        provided_names = filter(host.provides_symbol, self._referenced_c_names)
        user_code.check_references(libraries.entries, [*self._exports, *program.addresses, *provided_names])
        self.instance_imports = [
            symbol
            for symbol in program.imports
            if host.is_user_import(symbol.name) and f"_{symbol.name}" not in user_code.entries
        ]
        """The imports that come from the factory's `imports` option."""
        public_names = dict.fromkeys(
            [*host.user_exports, "malloc", "free"] if host.user_exports or program.bindings else []
        )
        public_names |= dict.fromkeys([*self._referenced_c_names, *["main"] * bool(self._options.emscripten)])
        self.public_functions = [
            symbol for name in public_names if (symbol := self._exports.get(name)) and symbol.signature.result != "w"
        ]
        self.public_variables = [name for name in public_names if name in program.addresses]
        has_user_code = bool(libraries.entries or self.instance_imports)
        self.features = select_features(host, program, libraries.external_names, has_user_code=has_user_code)
        self._library = RuntimeLibrary(self.features, minified=self._options.optimize != "0")

    def link_runtime(self, global_name: str) -> tuple[str, str]:
        """The text before and after the translated module.

        In a plain script, the factory is assigned to the global variable `global_name`.
        """
        constants = self._emit_constants() | {"GLOBAL_NAME": literals.format_string(global_name)}
        linker = RuntimeLinker(self._library, constants, self._emit_variables())
        external_names, global_names = self._libraries.external_names, self._list_global_names()
        c_names = {f"_{name}" for name in self._referenced_c_names}
        shared_names = [name for name in external_names if name in PUBLIC_RUNTIME_NAMES or name in c_names]
        shared_names += self._libraries.shared_names + global_names
        skeleton = Skeleton(linker, self._options, external_names, shared_names)
        if not self._options.emscripten:
            return skeleton.format_factory(self.features)
        prefix, suffix = skeleton.format_module(global_names)
        return prefix, suffix + format_instance_exports(self._options, self._emit_instance_members())

    def _list_global_names(self) -> list[str]:
        """The exported names that are also top-level variables of the output, as in Emscripten's."""
        settings = self._options.emscripten
        if not settings or settings["MODULARIZE"] or settings["USE_CLOSURE_COMPILER"]:
            return []
        functions = (f"_{symbol.name}" for symbol in self.public_functions)
        return [*filter(str.isidentifier, functions), *get_list_setting(self._options, "EXPORTED_RUNTIME_METHODS")]

    def _emit_constants(self) -> dict[str, Code]:
        """The value of each name that the templates use and that is substituted at link time."""
        program, options = self._program, self._options
        imports = {symbol: self._emit_import(symbol) for symbol in program.imports}
        constants: dict[str, Code] = {**CONSTANTS, **compute_memory_constants(program, options)}
        for name, export_name in ENTRY_POINTS.items():
            if export_name in self._exports:
                constants[name] = wrappers.emit_raw_export(self._exports[export_name])
        if self.features["CXX_EXCEPTIONS"]:
            constants["EXCEPTION_DEPTH"] = wrappers.emit_heap_word(program.addresses["__ll2js_cxx_depth"])
        if self.features["LIBRARY"]:
            constants["INITIALIZE"] = t"({self._emit_library_initializer()})"
        separator = ",\n" if options.optimize == "0" else ","
        import_properties = (t"{literals.format_property_key(s.key)}:{value}" for s, value in imports.items())
        member_assignments = (
            t"{Reference('instance')}{literals.format_member_access(name)}={value}"
            for name, value in self._emit_instance_members().items()
        )
        constants |= {
            "STANDARD_LIBRARY": dynamic_linking.format_stdlib_object(program),
            "SOURCE_LENGTH": len(program.code),
            "IMPORTS": t"{{{join_code(separator, import_properties)}}}",
            "EXPORTS": join_code(separator, member_assignments),
        }
        constants |= format_file_constants(options)
        constants |= embind.emit_constants(program, self.features)
        if self.features["THREADS"]:
            constants |= compute_thread_constants(program, options)
        constants["EXPORT_SIGNATURES"] = literals.format_string(
            " ".join(f"_{symbol.name} {symbol.signature.result}{symbol.signature.params}" for symbol in program.exports)
        )
        if options.debug:
            constants["DEMANGLED_NAMES"] = format_demangled_names(program)
        if options.main_module:
            constants |= dynamic_linking.emit_loader_constants(program, options, imports)
        return constants

    def _emit_library_initializer(self) -> Code:
        if symbol := self._exports.get("__ll2js_init"):
            return wrappers.emit_export_wrapper(symbol, may_suspend=False, may_unwind=False, has_exceptions=False)
        return "function(){}"

    def _emit_instance_members(self) -> dict[str, Code]:
        """The value of each exported name. A wrapper that other code also calls is shared through its variable."""
        members: dict[str, Code] = {}
        variable_names = {"_malloc", "_free", *self._libraries.external_names, *self._list_global_names()}
        for symbol in self.public_functions:
            name = f"_{symbol.name}"
            if self._is_direct_export(symbol):
                function = wrappers.emit_raw_export(symbol)
                members[name] = t"{Reference(name)}={function}" if name in variable_names else function
            elif name in variable_names:
                members[name] = Reference(name)
            elif self._is_leaf_export(symbol):
                members[name] = wrappers.emit_leaf_wrapper(symbol)
            else:
                members[name] = self._emit_export(symbol)
        members |= {name: Reference(symbol) for name, symbol in self._exported_runtime_symbols.items()}
        members |= {f"_{name}": self._program.addresses[name] for name in self.public_variables}
        members |= {name: Reference(name) for name in self._libraries.exported_names}
        for signature in sorted({signature.replace("p", "i") for signature in self._program.pointer_signatures}):
            members[f"dynCall_{signature}"] = emit_runtime_call("createDynCall", literals.format_string(signature))
        return self._emit_runtime_methods(members) | members

    def _emit_runtime_methods(self, c_members: Collection[str]) -> dict[str, Code]:
        """The value of each name in `EXPORTED_RUNTIME_METHODS`, which may also list one of `c_members`."""
        methods: dict[str, Code] = {}
        user_names = {*self._libraries.shared_names, *read_user_scope(self._options).defined_names}
        for name in get_list_setting(self._options, "EXPORTED_RUNTIME_METHODS"):
            if name in _DEFAULT_PRINTERS:
                methods[name] = t"{Reference('options')}.{name}||{Reference(_DEFAULT_PRINTERS[name])}"
            # The runtime lacks `callMain`, for example, if there is no `main`.
            elif name in user_names or (name in PUBLIC_RUNTIME_NAMES and self._library.find_declaration(name)):
                methods[name] = Reference(name)
            elif name not in PUBLIC_RUNTIME_NAMES and name not in c_members:
                message = f"EXPORTED_RUNTIME_METHODS has {name}, which neither the runtime nor a library defines"
                raise Error("link", message)
        return methods

    def _emit_variables(self) -> dict[str, Code]:
        """The initializer of `_name` for each C symbol, and of `userFunctions`, the array of library functions."""
        variables: dict[str, Code] = {f"_{name}": address for name, address in self._program.addresses.items()}
        for name in self._referenced_c_names:
            if name in self._options.imports:
                variables[f"_{name}"] = emit_runtime_call("getImportedFunction", literals.format_string(name))
            elif runtime_symbol := self._host.find_runtime_symbol(name):
                variables[f"_{name}"] = Reference(runtime_symbol)
        variables |= {f"_{name}": self._emit_export(symbol) for name, symbol in self._exports.items()}
        variables |= {f"_{symbol.name}": "" for symbol in self.public_functions if self._is_direct_export(symbol)}
        library_variables = self._libraries.emit_variables()
        return {name: value for name, value in variables.items() if name not in library_variables} | library_variables

    def _is_direct_export(self, symbol: abi.Symbol) -> bool:
        """Whether JavaScript calls the module's function for `symbol` with no wrapper, which is smaller and faster.

        As in Emscripten's output, the C stack pointer is then not restored after an exception. So an export that can
        call users' JavaScript, which may throw and be caught, keeps its wrapper.
        """
        settings, signature = self._options.emscripten, symbol.signature
        return (
            bool(settings.get("DISABLE_EXCEPTION_CATCHING"))
            and (symbol.name == "main" or symbol.name not in self._program.calling_exports)
            and not any(self.features[name] for name in ("ASYNC", "EMVAL", "ESCAPES", "THREADS"))
            and "j" not in signature.result + signature.params
            # A library may read the variable before the module is instantiated.
            and f"_{symbol.name}" not in self._libraries.free_names
        )

    def _is_leaf_export(self, symbol: abi.Symbol) -> bool:
        """Whether a call of `symbol` needs no conversion, and leaves no state to restore if it traps."""
        return (
            symbol.name in self._program.leaf_exports
            and not any(self.features[name] for name in ("ASYNC", "DYNAMIC", "THREADS"))
            and "j" not in symbol.signature.result + symbol.signature.params
        )

    def _emit_export(self, symbol: abi.Symbol) -> Code:
        return wrappers.emit_export_wrapper(
            symbol,
            may_suspend=self.features["ASYNC"] and symbol.name not in ("malloc", "free"),
            may_unwind=self._options.main_module,
            has_exceptions=self.features["CXX_EXCEPTIONS"],
        )

    def _emit_import(self, symbol: abi.Symbol) -> Code:
        name = symbol.name
        if embind.is_operation(name):
            return embind.emit_import(self._program, name, self.features)
        if name.startswith(abi.HOST_CALL_PREFIX):
            return emit_host_call(name, self.features)
        entry = self._host.user_code.entries.get(f"_{name}")
        may_suspend = name in self._options.async_imports or name.startswith(abi.ASYNC_IMPORT_PREFIX)
        target: Code
        if entry:
            if entry.is_async and not may_suspend:
                raise entry.line.create_error(f"{name} is asynchronous", hint=f"build with --async {name}")
            target = self._libraries.emit_reference(f"_{name}")
        elif symbol in self.instance_imports:
            target = emit_runtime_call("getImportedFunction", literals.format_string(name))
        elif runtime_symbol := self._host.find_runtime_symbol(name):
            target = Reference(runtime_symbol)
            if not may_suspend:
                return target
        elif self._options.emscripten.get("ERROR_ON_UNDEFINED_SYMBOLS") == 0:
            return t"function(){{{emit_runtime_call('abort', literals.format_string(f'missing function: {name}'))}}}"
        else:
            raise InternalCompilerError(f"nothing provides the import {name}")
        if self.features["CXX_EXCEPTIONS"]:
            target = emit_runtime_call("wrapCallback", target)
        has_i53_abi = bool(entry and entry.has_i53_abi)
        return wrappers.emit_import_wrapper(
            target,
            (symbol if has_i53_abi else self._host.legalize_signature(symbol)).signature,
            may_suspend=may_suspend,
            may_unwind=self.features["ESCAPES"],
            has_i53_abi=has_i53_abi,
        )
