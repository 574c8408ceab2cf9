"""Load one input into LLVM: directly if LLVM can parse it, otherwise upgraded through our parser and printer."""

import re
from collections.abc import Mapping
from functools import partial

import attrs

from ll2js.archive import SharedLibraryTag
from ll2js.errors import Error
from ll2js.frontend import em_asm, text_edits, text_queries
from ll2js.frontend.inputs import Input
from ll2js.frontend.large_constants import LargeConstants
from ll2js.ir.values import Alias, Function, Global, Module, Variable
from ll2js.llvm.client import LLVMError
from ll2js.llvm.symbols import Symbols
from ll2js.options import Options
from ll2js.parse import parse_module
lazy from ll2js.analysis.verifier import VerifierError, verify_function
lazy from ll2js.frontend import upgrade
lazy from ll2js.ir.printer import print_module
lazy from ll2js.llvm.worker import Worker

_LARGE_NUMBER = re.compile(r"[i<](?<![\w.$%]i)\d{5}")
"""The start of a wide integer type or a long vector, but not a part of a name such as `%call.i12345`."""
_TYPE_DEFINITION = re.compile(r'\n%(?:[-\w.$]+|"[^"\n]*") = type .*')
_LLVM_DIAGNOSTIC = re.compile(r"<string>:(\d+):(\d+): error: (.*)")


@attrs.define(eq=False)
class Unit:
    name: str
    original_text: str
    """The user's IR text, or the disassembly of their bitcode."""
    is_text: bool
    is_member: bool
    library_tag: SharedLibraryTag | None
    text: str
    """The text that LLVM parsed, after any upgrade and edits."""
    module_id: int
    symbols: Symbols


def read_text(llvm: Worker, source: Input, constants: LargeConstants) -> str:
    """Return the IR text of `source`. `llvm` disassembles bitcode, whose large initializers move to `constants`."""
    if isinstance(source.data, str):
        return source.data
    disassembly = constants.extract_from_bitcode(source.data, partial(_disassemble_bitcode, llvm, source.name))
    return disassembly.decode("utf-8", "surrogateescape")


def load_unit(llvm: Worker, source: Input, original_text: str, options: Options) -> Unit:
    """Parse `original_text`, the IR of `source`, into a module of `llvm` under `options`."""
    is_text = isinstance(source.data, str)
    _check_type_limits(source.name, original_text)
    needs_locations = options.debug and is_text and "!dbg" not in original_text
    imports = {*options.imports, *options.async_imports}
    defines_import = imports and any(name in imports for name, _, _ in text_queries.find_function_spans(original_text))
    loaded = None
    has_old_locations = options.debug and not text_queries.has_debug_info(original_text) and "!dbg" in original_text
    if not (needs_locations or has_old_locations or defines_import or '@"\\01' in original_text):
        try:
            loaded = _parse_with_llvm(llvm, original_text, options)
        except LLVMError as llvm_error:
            if llvm_error.crashed:
                raise _diagnose_invalid_ir(source.name, original_text, llvm_error) from None
    text, module_id = loaded or _parse_upgraded(llvm, source.name, original_text, options, needs_locations)
    symbols = llvm.get_symbols(module_id) | text_queries.find_aliases(text)
    return Unit(source.name, original_text, is_text, source.is_member, source.library_tag, text, module_id, symbols)


def rename_symbols(llvm: Worker, unit: Unit, renames: Mapping[str, str], options: Options) -> None:
    """Load `unit` into `llvm` again under `options`, with the new symbol names in `renames`.

    A declaration that gets the name of another symbol merges with it.
    """
    needs_locations = options.debug and unit.is_text and "!dbg" not in unit.original_text
    unit.text, unit.module_id = _parse_upgraded(llvm, unit.name, unit.original_text, options, needs_locations, renames)
    unit.symbols = llvm.get_symbols(unit.module_id) | text_queries.find_aliases(unit.text)


def _apply_renames(module: Module, renames: Mapping[str, str]) -> None:
    renamed = [(module.globals.pop(name), target) for name, target in renames.items() if name in module.globals]
    for symbol, target in renamed:
        symbol.name = target
        if isinstance(symbol, Function) and symbol.linkage == "available_externally":
            symbol.blocks, symbol.linkage, symbol.personality = [], "external", None
        if target not in module.globals or _is_definition(symbol):
            module.globals[target] = symbol


def _is_definition(symbol: Global) -> bool:
    if isinstance(symbol, Variable):
        return symbol.initializer is not None
    return isinstance(symbol, Alias) or (isinstance(symbol, Function) and bool(symbol.blocks))


def _disassemble_bitcode(llvm: Worker, name: str, bitcode: bytes, is_incomplete: bool) -> bytes:
    try:
        return llvm.disassemble(bitcode, is_incomplete)
    except LLVMError as llvm_error:
        reason = llvm_error.message.removeprefix("LLVM bitcode parsing error").strip().partition("\n")[0]
        hint = "it may be truncated or damaged; from a compiler newer than LLVM 22, write text with -S -emit-llvm"
        raise Error("input", f"LLVM cannot read this bitcode: {reason}", name, hint=hint) from None


def _check_type_limits(name: str, text: str) -> None:
    """Raise `Error` if a type in `text` exceeds our limits. LLVM has none, and may not terminate on such a type."""
    may_exceed_limit = _LARGE_NUMBER.search(text) is not None
    definitions = _TYPE_DEFINITION.findall("\n" + text)
    try:
        if not may_exceed_limit:
            parse_module("".join(definitions), name)
    except Error as error:
        may_exceed_limit = error.code == "limit"
    if may_exceed_limit:
        try:
            parse_module(text, name)
        except Error as error:
            if error.code == "limit":
                raise


def _parse_with_llvm(llvm: Worker, text: str, options: Options) -> tuple[str, int]:
    text = em_asm.import_snippets(text_edits.prepare_for_linking(text, options.debug))
    if not text_queries.is_optimized(text):
        text = text_edits.prepare_for_optimization(text)
    return text, llvm.parse(text)


def _parse_upgraded(
    llvm: Worker,
    name: str,
    text: str,
    options: Options,
    needs_locations: bool,
    renames: Mapping[str, str] | None = None,
) -> tuple[str, int]:
    module = parse_module(text, name, locate=needs_locations)
    upgrade.upgrade_module(module, {*options.imports, *options.async_imports}, options.debug)
    _apply_renames(module, renames or {})
    while True:
        try:
            return _parse_with_llvm(llvm, print_module(module), options)
        except LLVMError as llvm_error:
            if llvm_error.crashed or not module.metadata:
                raise _diagnose_invalid_ir(name, text, llvm_error) from None
            upgrade.drop_metadata(module)


def _diagnose_invalid_ir(name: str, text: str, llvm_error: LLVMError) -> Error:
    """Return our parser's or verifier's error for `text`, which has a line number, or else that of `llvm_error`."""
    module = parse_module(text, name, locate=True)
    for function in module.get_definitions():
        try:
            verify_function(function)
        except VerifierError as verifier_error:
            location = verifier_error.inst.location if verifier_error.inst else function.location
            line = location.line if location else None
            source_line = text.split("\n", line)[line - 1] if line else None
            return Error("invalid", verifier_error.problem, name, line, function=function.name, source_line=source_line)
    lines = llvm_error.message.removeprefix("LLVM IR parsing error\n").splitlines()
    reason = _LLVM_DIAGNOSTIC.sub(r"\3", lines[0] if lines else "")
    source_line = lines[1].strip() if len(lines) > 1 else None
    message = f"LLVM {'crashed on' if llvm_error.crashed else 'refuses'} this IR: {reason}"
    return Error("invalid", message, name, source_line=source_line)
