"""The front end: read the user's inputs, and link and optimise them into one `Module`."""

import re
from collections.abc import Iterable
from typing import Self

from ll2js import abi, bindings, sysroot
from ll2js.errors import Error, InternalCompilerError
from ll2js.frontend import (
    error_locations,
    inputs,
    libcalls,
    library_members,
    symbol_renaming,
    symbol_resolution,
    target_check,
    text_queries,
    undefined_symbols,
    units,
)
from ll2js.frontend.disabled_handlers import disable_handlers
from ll2js.frontend.large_constants import LargeConstants
from ll2js.frontend.program_linker import Host, ProgramLinker
from ll2js.ir.layout import DataLayout
from ll2js.ir.values import Function, Module
from ll2js.llvm.client import LLVMError, LLVMProcess
from ll2js.options import Options, Source
from ll2js.parse import parse_module

__all__ = ["Frontend"]

_LOWERED_NAME = re.compile(r"__(?!wrap_|real_)|_Unwind_|_?(?:sig)?(?:set|long)jmp$")
"""Symbols whose uses a pass may lower, so that they need no definition."""


class Frontend:
    """Loads `sources` under `options`. It is a context manager, whose exit terminates the LLVM process."""

    def __init__(self, sources: Iterable[Source], options: Options) -> None:
        self.warnings: list[str] = []
        self._constants = LargeConstants()
        self._inputs = [
            item for source in sources for item in inputs.unpack_source(source, self._constants, options.link)
        ]
        self._options = options
        self._units: list[units.Unit] = []
        self._llvm_process = LLVMProcess()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Terminate the LLVM process. Only `locate_error` may be called afterwards."""
        self._llvm_process.close()

    def _load_units(self) -> None:
        llvm, options = self._llvm_process.worker, self._options
        # A shared library contains copies of its dependencies. All copies of a member share one unit.
        keys = [(item.library_tag, item.data) if item.library_tag else index for index, item in enumerate(self._inputs)]
        texts: dict[object, tuple[inputs.Input, str]] = {}
        for index, (key, input_file) in enumerate(zip(keys, self._inputs, strict=True)):
            if options.progress:
                options.progress("reading", index, len(self._inputs))
            if key not in texts:
                texts[key] = input_file, units.read_text(llvm, input_file, self._constants)
        uses_val = any(f"@{bindings.VAL_PREFIX}" in text for _, text in texts.values())
        loaded = {
            key: units.load_unit(llvm, input_file, disable_handlers(text, keeps_cleanups=uses_val), options)
            for key, (input_file, text) in texts.items()
        }
        self._units = [loaded[key] for key in keys]
        self._inputs.clear()
        for unit, renames in symbol_renaming.plan_renames(self._units, options.link).items():
            units.rename_symbols(llvm, unit, renames, options)

    def check_references(self, host: Host) -> None:
        """Raise `Error` for the first referenced symbol that no input, library or `host` defines.

        This is an alternative to `load_module`, and builds no module.
        """
        self._load_units()
        linked = symbol_resolution.select_units(self._units, (), ())
        triple, layout = target_check.get_common_target(linked)
        scripts = {name: code for unit in linked for name, code in text_queries.find_em_js_scripts(unit.text).items()}
        host.load_user_scripts(DataLayout(layout or sysroot.get_default_layout(triple)).pointer_bytes, scripts)
        defined = {name for unit in linked for name, symbol in unit.symbols.items() if symbol.is_linkable}
        libraries = sysroot.select_sysroot(triple, layout, set(), False)
        for unit in linked:
            for name, symbol in unit.symbols.items():
                is_missing = symbol.needs_definition and not symbol.is_defined and name not in defined
                if is_missing and not (
                    _LOWERED_NAME.match(name) or host.provides_symbol(name) or libraries.defines(name)
                ):
                    raise Error("link", f"undefined symbol {name}", unit.name, hint=libraries.get_hint(name))

    def load_module(self, host: Host) -> Module:
        """Return the linked and optimised program. The symbols that `host` provides remain declarations."""
        llvm, options = self._llvm_process.worker, self._options
        self._load_units()
        self._host = host
        try:
            self._program = program = ProgramLinker(llvm, self._units, host, options)
            self._units = program.units
            text = program.build()
            self.warnings += program.warnings
        except LLVMError as llvm_error:
            raise self._convert_llvm_error(llvm_error) from None
        if options.progress:
            options.progress("parsing", 0, 1)
        module = self._parse_linked_text(text)
        self._constants.restore(module)
        module.triple, module.layout = program.triple, program.layout
        module.exports = {key: module.globals[name] for key, name in program.exports.items() if name in module.globals}
        self._finalize_symbols(module)
        return module

    def _convert_llvm_error(self, llvm_error: LLVMError) -> Error:
        name = self._units[0].name if len(self._units) == 1 else None
        reason = next((line for line in llvm_error.message.splitlines() if "ignoring" not in line), "")
        if llvm_error.crashed:
            return Error("invalid", f"LLVM crashed while optimising: {reason}", name, hint="try -O0")
        return Error("link", reason, name)

    def _parse_linked_text(self, text: str) -> Module:
        """Parse `text`. On an error, parse the original inputs too, to report it at a line of the user's file."""
        try:
            return parse_module(text, "the linked program")
        except Error as error:
            for unit in self._units:
                parse_module(unit.original_text, unit.name)
            if error.code in ("syntax", "invalid"):
                raise InternalCompilerError(f"cannot parse the IR that LLVM printed:\n{error}") from None
            raise Error(error.code, error.message, function=error.function, hint=error.hint) from None

    def _finalize_symbols(self, module: Module) -> None:
        for name, symbol in list(module.globals.items()):
            if isinstance(symbol, Function) and self._program.is_from_library(name):
                symbol.is_library = True
            if undefined_symbols.is_undefined(symbol):
                if self._host.provides_symbol(name):
                    symbol.linkage = "external"
                    if isinstance(symbol, Function):
                        symbol.attributes['"ll2js-import"'] = True
                if self._host.provides_symbol(abi.ASYNC_IMPORT_PREFIX + name) and not self._options.side_module:
                    symbol.name = abi.ASYNC_IMPORT_PREFIX + name
                    module.add(module.globals.pop(name))
            elif symbol.linkage == "available_externally" and isinstance(symbol, Function):
                symbol.linkage = "internal"
            elif library_members.is_libcall_name(name) and name not in self._program.libcall_symbols:
                # A call that a pass adds to `floor`, for example, must not bind to the user's definition.
                symbol.name = f"{name}.own"
                module.add(module.globals.pop(name))

    def link_libcalls(self, module: Module) -> list[Function]:
        """Link into `module` the library functions that passes have declared, and return the new definitions."""
        return libcalls.link_libcalls(self._llvm_process.worker, self._program, self._host, module)

    def check_undefined(self, module: Module, host: Host) -> None:
        """Raise `Error` if `module` uses a symbol that it does not define and `host` does not provide."""
        candidates = [
            symbol
            for name, symbol in module.globals.items()
            if undefined_symbols.is_undefined(symbol) and not host.provides_symbol(name)
        ]
        if not self._options.emscripten.get("ERROR_ON_UNDEFINED_SYMBOLS", True):
            # The runtime defines each missing function as one that aborts.
            missing_functions = [symbol for symbol in candidates if isinstance(symbol, Function)]
            candidates = [symbol for symbol in candidates if not isinstance(symbol, Function)]
            if self._options.emscripten["WARN_ON_UNDEFINED_SYMBOLS"]:
                self.warnings += (f"undefined symbol {symbol.name}" for symbol in missing_functions)
        if candidates and (error := undefined_symbols.create_error(module, candidates, self._program.sysroot.get_hint)):
            raise self.locate_error(error)

    def locate_error(self, error: Error) -> Error:
        """Return `error`, which a pass raised, with the file and line of the user's input."""
        return error_locations.locate_error(error, self._units)
