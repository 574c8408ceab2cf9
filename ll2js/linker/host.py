"""The symbols that JavaScript provides to a program, and the C symbols that this JavaScript requires."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import attrs

from ll2js import abi
from ll2js.errors import Error
from ll2js.linker import embind
from ll2js.linker.file_system import is_disabled_call
from ll2js.linker.runtime_library import get_symbol_index
from ll2js.linker.runtime_names import NAMES_REQUIRING_EXPORTS, NAMES_REQUIRING_SIGNATURES
from ll2js.linker.user_code import UserCode
from ll2js.options import Options

_WASI_IMPORT_PREFIX = "__imported_wasi_snapshot_preview1_"
CXX_EXCEPTION_SYMBOLS = tuple(f"__ll2js_cxx_{name}" for name in "catch release rethrow restore_depth depth".split())
RUNTIME_IMPORT_PREFIXES = ("__wasi_", "__ll2js_", "emscripten_", "_emscripten_")
"""C code can import any declaration of the runtime whose name has one of these prefixes."""
LOADER_FUNCTIONS = ("dlopen", "dlsym", "dlclose", "dlerror")
_LIFECYCLE_IMPORTS = {"exit": "exitJS", "__wasi_proc_exit": "quit", "__assert_fail": "abortForAssertion"}
"""The imports that the runtime implements in a link by `ll2js-emcc`."""
_CALLBACK_TEMPLATES = ("event_loop", "main_loop", "promises", "requests")
"""The templates whose imports call C function pointers and the allocator."""
_LIFECYCLE_TEMPLATES = (*_CALLBACK_TEMPLATES, "keepalive")
"""The templates whose imports exist only in a link by `ll2js-emcc`."""
_SUSPENDING_IMPORTS = ("__ll2js_await_promise", "__ll2js_copy_saved_frames")


class Host:
    """The JavaScript side of a link with `options`: the runtime and the user's code."""

    def __init__(self, options: Options) -> None:
        if options.side_module and options.main_module:
            raise Error("option", "a module cannot be both --side-module and --main-module")
        if options.async_imports and (options.side_module or options.main_module):
            raise Error("option", "--async cannot be used with --side-module or --main-module")
        if options.side_module and (options.js_libraries or options.imports or options.embed):
            message = "a side module cannot have --js-library, --import or --embed"
            raise Error("option", message, hint="pass them to the main module")
        self.options = options
        self.warnings: list[str] = []
        self.user_exports: list[str] = []
        """The symbols that the user exports, as opposed to those that the runtime requires."""
        self._user_code: UserCode | None = None

    def load_user_scripts(self, pointer_bytes: int, scripts: Mapping[str, bytes]) -> None:
        """Read the libraries for a target with `pointer_bytes`, and `scripts`: the `EM_JS` data by symbol."""
        self._user_code = UserCode(self.options, pointer_bytes, scripts)
        self.warnings = self._user_code.warnings

    @property
    def user_code(self) -> UserCode:
        assert self._user_code, "load_user_scripts() must be called first"
        return self._user_code

    def provides_symbol(self, name: str) -> bool:
        """Whether the undefined symbol `name` can be an import of the module."""
        if self.options.side_module and not name.startswith(("__ll2js_", "llvm.")):
            return True
        if self.options.emscripten and name in abi.LAYOUT_SYMBOLS:
            return True
        return self.is_user_import(name) or self.find_runtime_symbol(name) is not None or embind.is_operation(name)

    def is_user_import(self, name: str) -> bool:
        """Whether the import `name` comes from a library, `EM_JS` or the factory's `imports`."""
        if f"_{name}" in self.user_code.entries or name in self.options.imports:
            return True
        return name in self.options.async_imports and self.find_runtime_symbol(name) is None

    def find_runtime_symbol(self, name: str) -> str | None:
        """The name of the runtime declaration that implements the import `name`, if there is one."""
        if name.startswith(_WASI_IMPORT_PREFIX):
            name = f"__wasi_{name.removeprefix(_WASI_IMPORT_PREFIX)}"
        if self.options.emscripten and name in _LIFECYCLE_IMPORTS:
            return _LIFECYCLE_IMPORTS[name]
        if name in LOADER_FUNCTIONS:
            return name if self.options.main_module else None
        if name == "emscripten_sleep" and name not in self.options.async_imports:
            return "abortWithoutAsyncify" if self.options.emscripten else None
        if name.removeprefix(abi.ASYNC_IMPORT_PREFIX) in _SUSPENDING_IMPORTS:
            name = name.removeprefix(abi.ASYNC_IMPORT_PREFIX)
        if not name.startswith(RUNTIME_IMPORT_PREFIXES) or name not in get_symbol_index():
            return None
        if is_disabled_call(self.options, name):
            return "__ll2js_no_file_system"
        return name if self.options.emscripten or get_symbol_index()[name][0] not in _LIFECYCLE_TEMPLATES else None

    def legalize_signature(self, symbol: abi.Symbol) -> abi.Symbol:
        """`symbol` as users' JavaScript sees it. Without `WASM_BIGINT`, an i64 is two words, or a result's low word."""
        if self.options.emscripten.get("WASM_BIGINT", True):
            return symbol
        signature = abi.Signature(symbol.signature.result.replace("j", "i"), symbol.signature.params.replace("j", "ii"))
        return attrs.evolve(symbol, signature=signature)

    def _uses_callbacks(self, imports: Iterable[str]) -> bool:
        symbols = filter(None, map(self.find_runtime_symbol, imports))
        return any(get_symbol_index()[symbol][0] in _CALLBACK_TEMPLATES for symbol in symbols)

    def get_required_symbols(self, imports: Iterable[str], exports: Iterable[str]) -> list[str]:
        """The C symbols to link and export, if they exist, for a program with `imports` and `exports`."""
        imports = list(imports)
        self.user_exports = [name for name in exports if name != "main"]
        if self.options.side_module:
            return []
        _, external_names = self.user_code.find_reachable(imports)
        required = [name[1:] for name in external_names if name.startswith("_") and not self.provides_symbol(name[1:])]
        is_library = (self.user_exports or embind.has_registrations(imports)) and not self.options.emscripten
        required += embind.get_required_symbols(imports)
        calls_exports = not NAMES_REQUIRING_EXPORTS.isdisjoint(external_names)
        uses_callbacks = self._uses_callbacks([*imports, *(name[1:] for name in external_names)])
        if is_library or self.options.main_module or calls_exports or uses_callbacks:
            required += ["malloc", "free"]
        if not NAMES_REQUIRING_SIGNATURES.isdisjoint(external_names):
            required.append(abi.GET_SIGNATURE)
        can_throw = "__ll2js_throw" in imports or embind.needs_unwinding(imports)
        if can_throw and (required or any(map(self.is_user_import, imports))):
            required += CXX_EXCEPTION_SYMBOLS
        if is_library:
            required.append("__ll2js_flush_streams")
        if self.options.emscripten.get("EXIT_RUNTIME"):
            required.append("__ll2js_finalize")
        if self.options.main_module:
            lines = Path(__file__).with_name("shared_symbols.txt").read_text(encoding="utf-8").splitlines()
            required += [name for line in lines if not line.startswith("#") for name in line.split()]
        return list(dict.fromkeys(required))
