"""Link the user's inputs and the library members that they need into one optimised LLVM module.

The user's code is optimised first, while the C library is only declarations. LLVM can therefore treat `printf`
and `malloc` as built-ins, the calls that it introduces are linked normally, and the library is not optimised twice.
"""

import difflib
import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from ll2js import abi, bindings, sysroot
from ll2js.errors import Error
from ll2js.frontend import library_members, printf_features, sockets, symbol_resolution, target_check, text_queries
from ll2js.frontend.symbol_renaming import MAIN_NAMES, LinkDirectives, check_aliases
from ll2js.frontend.thread_support import needs_threads
from ll2js.frontend.units import Unit
from ll2js.ir.layout import DataLayout
from ll2js.llvm import tuning
from ll2js.llvm.symbols import Symbols
from ll2js.options import Options
from ll2js.options.table import get_list_setting
lazy from ll2js.llvm.worker import Worker

INIT, MAIN = "__ll2js_init", "__ll2js_main"
_ENTRY_POINTS = ("__ll2js_main_void", MAIN, MAIN, "__ll2js_main_envp")
"""The library's entry point, indexed by the number of parameters that `main` uses."""
_SETJMP_FUNCTIONS = ("setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp")
_NO_OPTIMIZATION_ATTRIBUTES = ("noinline", "optnone")
_NEVER_INLINED = frozenset((*library_members.ALLOCATOR_FUNCTIONS, "main", *bindings.INTERCEPTED_FUNCTIONS))
_GENERIC_TRIPLES = {32: "i386-unknown-linux-musl", 64: "x86_64-unknown-linux-musl"}
"""The triple during optimisation, by pointer width, so that LLVM introduces no system-specific library call."""


def _strip_suffix(name: str) -> str:
    """Return `name` without the suffix that LLVM adds to clones and to static symbols whose names conflict."""
    return name.partition(".")[0]


class Host(Protocol):
    """The part of the JavaScript linker's interface that the front end uses."""

    def load_user_scripts(self, pointer_bytes: int, scripts: dict[str, bytes]) -> None: ...
    def provides_symbol(self, name: str) -> bool: ...
    def get_required_symbols(self, imports: Iterable[str], exports: Iterable[str]) -> list[str]: ...


class ProgramLinker:
    """Selects the `loaded` units to link and the matching sysroot. `build` then links them in `llvm`."""

    def __init__(self, llvm: Worker, loaded: Sequence[Unit], host: Host, options: Options) -> None:
        self._llvm, self._host, self._options = llvm, host, options
        self.warnings: list[str] = []
        # Optimising would delete the invalid operations that --checked must report.
        self._level = tuning.LEVELS["0" if options.checked else options.optimize]
        link = options.link
        self._required = [*link.required_symbols, *link.symbol_aliases.values()]
        self._optional_exports = get_list_setting(options, "EXPORT_IF_DEFINED")
        roots = [*MAIN_NAMES, *options.exports, *self._optional_exports, *link.undefined_symbols, *self._required]
        roots += LinkDirectives.from_units(loaded).get_patterns("undefined")
        self.units = symbol_resolution.select_units(loaded, roots, link.as_needed_libraries)
        self.triple, layout = target_check.get_common_target(self.units or loaded[:1])
        self.layout = DataLayout(layout or sysroot.get_default_layout(self.triple))
        self.exports: dict[str, str] = {}
        """The symbol name for each export name."""
        # A member that JavaScript needs can contain `EM_JS` itself, so iterate until no member is added.
        linked_count = -1
        while linked_count < len(self.units):
            linked_count = len(self.units)
            scripts = {
                name: code for unit in self.units for name, code in text_queries.find_em_js_scripts(unit.text).items()
            }
            host.load_user_scripts(self.layout.pointer_bytes, scripts)
            self.exports = self._find_marked_exports(scripts) | {name: name for name in options.exports}
            if linked_count < len(loaded):
                roots += self._get_js_dependencies(self._get_undefined_names())
                self.units = symbol_resolution.select_units(loaded, roots, link.as_needed_libraries)
        check_aliases(self.units, link.symbol_aliases)
        for unit, name in symbol_resolution.find_duplicates(self.units, link.allow_multiple_definition):
            llvm.set_linkage(unit.module_id, {name: "weak_any"})
        self._defined = {
            name: symbol for unit in self.units for name, symbol in unit.symbols.items() if symbol.is_linkable
        }
        main_names = MAIN_NAMES if options.emscripten.get("EXPECT_MAIN", not options.side_module) else ()
        self._main = next((name for name in main_names if name in self._defined), None)
        if options.emscripten.get("WARN_UNUSED_MAIN") and not self._defined.keys().isdisjoint(MAIN_NAMES):
            self.warnings.append("main does not run, since EXPORTED_FUNCTIONS lacks _main [-Wunused-main]")
        may_lack_main = not main_names or options.emscripten.get("IGNORE_MISSING_MAIN")
        if options.emscripten and not (self._main or may_lack_main):
            raise Error("link", "entry symbol not defined (pass --no-entry to suppress): main")
        if not (self._main or self.exports or may_lack_main or options.embind or options.pre_js or options.post_js):
            hint = "define main, or name the functions that JavaScript will call with --export"
            raise Error(
                "link", "there is no main and nothing is exported", loaded[0].name if loaded else None, hint=hint
            )
        uses_long_double = any("x86_fp80" in unit.text or "fp128" in unit.text for unit in self.units)
        self.sysroot = sysroot.select_sysroot(
            self.triple, layout, set(self._get_undefined_names()), uses_long_double, options.progress
        )
        if options.emscripten:
            self.sysroot.follow_emscripten()
        self.triple = self.triple or self.sysroot.triple
        self.library_variables: set[str] = set()
        """The names of the library's variables that are linked into the program."""
        self.libcall_symbols: set[str] = set()
        """The definitions to which passes may add calls."""
        self._library_base_names: set[str] = set()
        if self._main and options.emscripten:
            self.exports["main"] = "main"
        self._check_exports()

    def is_from_library(self, name: str) -> bool:
        """Whether the symbol `name` of the built program is known to come from the library, not from the user."""
        return _strip_suffix(name) in self._library_base_names

    def _is_user_defined(self, name: str) -> bool:
        return name in self._defined or self._host.provides_symbol(name)

    def _get_undefined_names(self) -> list[str]:
        return [name for unit in self.units for name, symbol in unit.symbols.items() if not symbol.is_defined]

    def _find_marked_exports(self, scripts: dict[str, bytes]) -> dict[str, str]:
        exports: dict[str, str] = {}
        settings = self._options.emscripten
        visibility = LinkDirectives.from_units([unit for unit in self.units if not unit.library_tag])
        for unit in self.units:
            renamed = self._llvm.get_export_names(unit.module_id) if '"wasm-export-name"' in unit.text else {}
            linkable = {
                name: symbol for name, symbol in unit.symbols.items() if symbol.is_linkable and name not in scripts
            }
            used_functions = [
                name
                for name in text_queries.find_used_symbols(unit.text)
                if name in linkable and linkable[name].is_function
            ]
            marked = [
                name
                for name in used_functions + text_queries.find_dll_exports(unit.text)
                if name not in renamed.values()
            ]
            if settings.get("LINKABLE"):
                marked += linkable
            elif self._options.side_module or self._options.main_module or settings.get("EXPORT_DYNAMIC"):
                hidden = text_queries.find_hidden_symbols(unit.text)
                marked += (name for name in linkable if name not in hidden and not visibility.is_local(name))
            marked += filter(linkable.__contains__, self._optional_exports)
            exports |= {name: name for name in marked if name not in MAIN_NAMES} | renamed
        return exports

    def _check_exports(self) -> None:
        for name in self._required:
            is_defined = name in self._defined or name in self._options.link.symbol_aliases
            if not (is_defined or (name == "main" and self._main) or self.sysroot.defines(name)):
                raise Error("link", f"undefined symbol {name}, which --require-defined or --defsym names")
        settings = self._options.emscripten
        for name in self._options.exports:
            if name in self._defined or (name == "main" and self._main) or self.sysroot.defines(name):
                continue
            # Emscripten also exports the functions of JavaScript libraries.
            if settings and (
                self._host.provides_symbol(name) or not settings["ERROR_ON_UNDEFINED_SYMBOLS"] or name == "main"
            ):
                del self.exports[name]
            else:
                similar_names = difflib.get_close_matches(name, self._defined)
                hint = f"did you mean {' or '.join(similar_names)}?" if similar_names else None
                if any(name in unit.symbols and unit.symbols[name].is_local for unit in self.units):
                    hint = "it is static; only symbols with external linkage can be exported"
                raise Error("link", f"cannot export {name}: no input defines it", hint=hint)

    def _get_js_dependencies(self, undefined: Iterable[str]) -> list[str]:
        """Return the C symbols that the JavaScript implementations of the `undefined` names use."""
        imports = list(dict.fromkeys([*undefined, *(self._options.exports if self._options.emscripten else ())]))
        has_main = any(name in unit.symbols for unit in self.units for name in MAIN_NAMES)
        return self._host.get_required_symbols(imports, list(dict.fromkeys([*["main"] * has_main, *self.exports])))

    def build(self) -> str:
        """Return the IR text of the whole program. Adds the entry points and the host's dependencies to `exports`."""
        llvm, options = self._llvm, self._options
        init_array_entries = [name for unit in self.units for name in text_queries.find_init_array_entries(unit.text)]
        overriding_names = {
            name
            for name, symbol in self._defined.items()
            if library_members.overrides_library_symbol(name, symbol, self.sysroot)
        }
        roots = [*self.exports.values(), *init_array_entries]
        user_module, symbols = self._link_user_code(
            [*roots, *overriding_names, *self._get_js_dependencies(self._get_undefined_names()), "main"]
        )
        if options.emscripten.get("CHECK_SOCKETS") and "socket" in symbols and not self._is_user_defined("socket"):
            self.warnings.append(sockets.check_socket_users(self.units, options))
        entry_points = {} if options.side_module else {INIT: INIT}
        if self._main:
            entry_points[MAIN] = _ENTRY_POINTS[min(llvm.count_used_parameters(user_module, "main"), 3)]
        if needs_threads({*roots, *symbols}, self._is_user_defined, options):
            self.sysroot.enable_threads()
            entry_points |= {name: name for name in abi.THREAD_EXPORTS}
        roots += entry_points.values()
        roots += ["__ll2js_argv"] * bool(init_array_entries) + ["free", "malloc_usable_size"] * options.checked

        self._report_progress("linking the C library")
        members = library_members.LibraryMembers(
            llvm, self.sysroot, lambda name: name in overriding_names or self._host.provides_symbol(name)
        )
        declared = [name for name, symbol in symbols.items() if symbol.needs_definition or not symbol.is_defined]
        js_dependencies: list[str] = []
        pending_names = [*roots, *declared]
        while pending_names:
            members.load_definitions(name for name in pending_names if name not in self._defined)
            pending_names = [
                name
                for name in self._get_js_dependencies([*declared, *members.declared])
                if name not in js_dependencies
            ]
            js_dependencies += pending_names
        if printf_features.SYMBOL in members.declared:
            has_unknown_formats = members.calls_printf or any(
                map(printf_features.is_printf_like, [*roots, *js_dependencies])
            )
            used = (
                printf_features.ALL_FEATURES
                if has_unknown_formats
                else printf_features.find_features(unit.text for unit in self.units)
            )
            if options.emscripten.get("PRINTF_LONG_DOUBLE") == 0:
                used |= printf_features.ROUNDS_LONG_DOUBLE
            members.module_ids.append(llvm.parse(printf_features.format_definition(used)))
        program_module = self._link_library(user_module, members, overriding_names)

        symbols = llvm.internalize_and_prune(program_module, [*roots, *js_dependencies])
        live_js_dependencies = self._get_js_dependencies(
            name for name, symbol in symbols.items() if not symbol.is_defined
        )
        if len(live_js_dependencies) < len(js_dependencies):
            symbols = llvm.internalize_and_prune(program_module, [*roots, *live_js_dependencies])
        library_names = [
            name for name, symbol in members.defined.items() if symbol.is_linkable and name not in self._defined
        ]
        self.libcall_symbols = {
            name for name in (*library_names, *overriding_names) if library_members.is_libcall_name(name)
        }
        llvm.set_linkage(program_module, dict.fromkeys(self.libcall_symbols, "external"))
        self.library_variables = {name for name in symbols if name in members.defined and not symbols[name].is_function}
        user_names = (name for unit in self.units for name, symbol in unit.symbols.items() if symbol.is_defined)
        self._library_base_names = set(map(_strip_suffix, members.defined)) - set(map(_strip_suffix, user_names))
        if self._level.speed_level:
            self._report_progress("optimising the whole program")
            llvm.optimize_program(program_module, self._level, _NEVER_INLINED)
        self.exports |= entry_points | {name: name for name in live_js_dependencies if name not in self.exports}
        return llvm.print_and_release(program_module)

    def link(self, module_ids: Sequence[int]) -> int:
        """Link the modules `module_ids`, with the triple and data layout for optimisation. Returns the new ID."""
        layout = re.sub(r"(?:^|-)n\d[\d:]*", "", self.layout.text)
        layout = "-".join(filter(None, (layout, tuning.NATIVE_INTEGERS)))
        return self._llvm.link(module_ids, _GENERIC_TRIPLES[self.layout.pointer_bits], layout)

    def _link_user_code(self, roots: list[str]) -> tuple[int, Symbols]:
        """Link the units, and remove what `roots` do not reach. Returns the module's ID and its symbols.

        Units that are already optimised are not optimised again. The others are optimised after linking if every unit
        is unoptimised, and otherwise one by one.
        """
        llvm = self._llvm
        unoptimized = {unit for unit in self.units if not text_queries.is_optimized(unit.original_text)}
        optimize_together = len(unoptimized) == len(self.units)
        for unit in self.units:
            # LLVM discards an unreferenced linkonce definition, even one that is a root.
            linkages = {name: unit.symbols[name].linkage for name in (*roots, *MAIN_NAMES) if name in unit.symbols}
            if weak := {
                name: linkage.replace("linkonce", "weak") for name, linkage in linkages.items() if "linkonce" in linkage
            }:
                llvm.set_linkage(unit.module_id, weak)
            self._prepare_unit(unit, is_unoptimized=unit in unoptimized)
            if unit in unoptimized and not optimize_together:
                self._optimize_module(unit.module_id)
        user_module = self.link([unit.module_id for unit in self.units] or [llvm.parse("")])
        if self._main and self._main != "main":
            llvm.rename_function(user_module, self._main, "main")
        symbols = llvm.internalize_and_prune(user_module, roots)
        if optimize_together:
            self._optimize_module(user_module)
            symbols = llvm.get_symbols(user_module)
        return user_module, symbols

    def _prepare_unit(self, unit: Unit, is_unoptimized: bool) -> None:
        """Promote the allocas of `unit`, and mark `optnone` the functions that LLVM would change or be slow on."""
        llvm, text = self._llvm, unit.text
        module_id = unit.module_id = self.link([unit.module_id])
        spans = list(text_queries.find_function_spans(text))
        if self._options.dump:
            llvm.add_attributes(module_id, [self._options.dump], ["noinline"])
        if is_unoptimized:
            llvm.add_attributes(module_id, _SETJMP_FUNCTIONS, ["returns_twice"])
            llvm.add_attributes(
                module_id,
                {name for name, *span in spans if text_queries.can_observe_optimization(text, *span)},
                _NO_OPTIMIZATION_ATTRIBUTES,
            )
            llvm.promote_allocas(module_id)
        llvm.add_attributes(
            module_id,
            {name for name, *span in spans if text_queries.is_huge_function(text, *span)},
            _NO_OPTIMIZATION_ATTRIBUTES,
        )

    def _optimize_module(self, module_id: int) -> None:
        if self._level.speed_level:
            self._report_progress("optimising")
            self._llvm.optimize_module(module_id, self._level)

    def _link_library(
        self, user_module: int, members: library_members.LibraryMembers, overriding_names: set[str]
    ) -> int:
        if not members.module_ids:
            return user_module
        linked = self.link(members.module_ids)
        if not self._level.speed_level:  # The unused features of printf are most of a small program.
            self._llvm.fold_constant_branches(linked)
        conflicts = (name for name, symbol in members.defined.items() if symbol.is_linkable and name in self._defined)
        self._llvm.set_linkage(
            linked, {name: "weak_any" if name in overriding_names else "internal" for name in conflicts}
        )
        return self.link([user_module, linked])

    def _report_progress(self, step: str) -> None:
        if self._options.progress:
            self._options.progress(step, 0, 1)
