"""The JavaScript that users supply, and the part of it that a program reaches."""

from collections.abc import Iterable, Iterator, Mapping

from ll2js import abi
from ll2js.errors import Error
from ll2js.linker import generated_entries
from ll2js.linker.runtime_names import EMSCRIPTEN_INTERNAL_NAME, LIFECYCLE_NAMES, PUBLIC_RUNTIME_NAMES
from ll2js.linker.user_scope import find_root_names, read_user_scope
from ll2js.options import Options
from ll2js.preprocess.entries import Entry, to_javascript_name
lazy from ll2js.preprocess import expand_macros, inline_scripts, library, library_evaluation
lazy from ll2js.preprocess.settings import get_settings

_RENAMED_IMPORT_PREFIX = "__em_import__"


class UserCode:
    """The entries of `options.js_libraries`, expanded for `pointer_bytes`, and of `scripts`: the `EM_JS` data."""

    def __init__(self, options: Options, pointer_bytes: int, scripts: Mapping[str, bytes]) -> None:
        self.entries: dict[str, Entry] = {}
        self.warnings: list[str] = []
        self._options = options
        self._common_dependencies: list[str] = []
        self._import_names: dict[str, str] = {}
        self._root_names = find_root_names(options)
        library_entries = list(self._read_libraries(pointer_bytes, scripts))
        script_entries = list(self._read_scripts(scripts))
        for entry in library_entries + script_entries:
            for name in entry.names:
                first = self.entries.get(name)
                # In Emscripten, a later library overrides an earlier one.
                if first and not options.emscripten:
                    raise entry.line.create_error(f"{name} is already defined at {first.line.file}:{first.line.number}")
                self.entries[name] = entry
        aliases = map(inline_scripts.create_script_alias, script_entries) if script_entries else ()
        for entry in (*aliases, *generated_entries.create_builtin_entries(options)):
            self.entries.setdefault(entry.names[0], entry)
        for name, import_name in self._import_names.items() if options.emscripten else ():
            self.entries.setdefault(f"_{name}", generated_entries.create_alias(name, import_name))
        self._add_suspending_imports()

    def _read_libraries(self, pointer_bytes: int, scripts: Mapping[str, bytes]) -> Iterator[Entry]:
        options = self._options
        has_async_scripts = any(abi.ASYNC_IMPORT_PREFIX in symbol for symbol in scripts)
        allows_growth = options.target == "js" and bool(options.emscripten.get("ALLOW_MEMORY_GROWTH", True))
        for source in options.js_libraries:
            settings = get_settings(options, pointer_bytes, has_async_scripts=has_async_scripts)
            expansion = expand_macros(
                source, options.defines, pointer_bytes=pointer_bytes, allows_growth=allows_growth, settings=settings
            )
            self.warnings += expansion.warnings
            if options.emscripten:
                parsed = library_evaluation.read_or_evaluate_library(expansion, settings)
            else:
                parsed = library.read_library(expansion)
            self._root_names += parsed.roots
            yield from parsed.entries

    def _read_scripts(self, scripts: Mapping[str, bytes]) -> Iterator[Entry]:
        for symbol, data in scripts.items():
            text = data.rstrip(b"\0").decode(errors="replace")
            if self._options.emscripten:
                # Emscripten does this, so its users write `\\n` for a line feed.
                text = text.replace("\\\\", "\\")
            name = symbol.removeprefix("__em_js__")
            if symbol.startswith(_RENAMED_IMPORT_PREFIX):
                self._import_names[symbol.removeprefix(_RENAMED_IMPORT_PREFIX)] = text
            elif name == symbol:
                dependencies = filter(None, map(str.strip, text.split(",")))
                self._common_dependencies += map(to_javascript_name, dependencies)
            elif name.startswith(abi.EM_ASM_PREFIX):
                yield inline_scripts.read_snippet(name, text)
            else:
                yield inline_scripts.read_script(name, text)

    def _add_suspending_imports(self) -> None:
        """Add the entry `___asyncjs__f` for each function `f` that C waits for."""
        settings = self._options.emscripten
        uses_asyncify = {id(entry) for entry in self.entries.values() if "Asyncify" in entry.free_names}
        can_sleep = bool(uses_asyncify) or "Asyncify" in self._root_names
        infers_imports = settings.get("ASYNCIFY") or settings.get("JSPI")
        for javascript_name, entry in list(self.entries.items()):
            name = javascript_name[1:]
            if not javascript_name.startswith("_") or name.startswith((abi.ASYNC_IMPORT_PREFIX, abi.EM_ASM_PREFIX)):
                continue
            is_inferred = infers_imports and (entry.has_async_flag or id(entry) in uses_asyncify)
            if name in self._options.async_imports or is_inferred:
                suspending = generated_entries.create_suspending_import(name, can_sleep=can_sleep)
                suspending.has_i53_abi = entry.has_i53_abi
                self.entries[suspending.names[0]] = suspending
            elif settings:
                # As in Emscripten, C does not wait for an `async` function that is not marked.
                entry.is_async = False

    def find_reachable(self, imports: Iterable[str]) -> tuple[list[Entry], list[str]]:
        """The entries that `imports` reach, each after its dependencies, and the names that no entry declares."""
        ordered: list[Entry] = []
        external_names: list[str] = []
        visited: set[int] = set()
        roots = [f"_{name}" for name in imports if f"_{name}" in self.entries]
        if roots or self._options.emscripten:
            roots += self._common_dependencies
        stack: list[tuple[Entry | None, Iterable[str]]] = [(None, iter(roots + self._root_names))]
        while stack:
            for name in stack[-1][1]:
                entry = self._find_entry(name)
                if entry is None:
                    external_names.append(name)
                    if name == "eval":
                        external_names += generated_entries.list_evaluation_names(self._options)
                elif id(entry) not in visited:
                    visited.add(id(entry))
                    postset_names = entry.postset.free_names if entry.postset else []
                    stack.append((entry, iter(entry.dependencies + entry.free_names + postset_names)))
                    break
            else:
                if finished := stack.pop()[0]:
                    ordered.append(finished)
        postsets = [entry.postset for entry in ordered if entry.postset]
        return sorted(ordered, key=lambda entry: not entry.is_function) + postsets, list(dict.fromkeys(external_names))

    def _find_entry(self, name: str) -> Entry | None:
        if name not in self.entries and (entry := generated_entries.create_dynamic_call(name)):
            self.entries[name] = entry
        return self.entries.get(name)

    def check_references(self, entries: Iterable[Entry], exported: Iterable[str]) -> None:
        """Raise a link error if one of `entries` requires a name that neither JavaScript nor `exported` defines.

        Such a name in `--pre-js` or `--post-js` gives a warning, since those are linked whole, with any dead code.
        """
        scope = read_user_scope(self._options)
        runtime_names = PUBLIC_RUNTIME_NAMES if self._options.emscripten else PUBLIC_RUNTIME_NAMES - LIFECYCLE_NAMES
        user_names = {*self.entries, *scope.defined_names}
        defined_names = {*user_names, *runtime_names, *(f"_{name}" for name in exported)}

        def describe_missing_name(name: str) -> str | None:
            if name.partition(".")[0] in user_names:
                return None
            if name in LIFECYCLE_NAMES and name not in defined_names:
                return f"uses {name}, which only the output of ll2js-emcc has"
            if name not in defined_names and EMSCRIPTEN_INTERNAL_NAME.fullmatch(name):
                return f"uses {name}, a part of Emscripten's runtime that ll2js does not have"
            return None

        used_names = (*scope.free_names, *scope.required_methods)
        problems = (describe_missing_name(name) for name in used_names if name not in scope.tested_names)
        self.warnings += (f"--pre-js or --post-js {problem}" for problem in problems if problem)
        for entry in entries:
            for name in entry.dependencies:
                if name not in defined_names:
                    dependency = name[1:] if name.startswith("_") else f"${name}"
                    raise _create_link_error(entry, f"this function depends on {dependency}, which nothing defines")
            for name in entry.free_names:
                if name not in entry.typeof_operands and (problem := describe_missing_name(name)):
                    hint = f"define ${name} in a library, or write globalThis.{name} for a global of your own"
                    raise _create_link_error(entry, f"this function {problem}", hint)
            for name in entry.required_methods:
                if name.partition(".")[0] in entry.free_names and (problem := describe_missing_name(name)):
                    raise _create_link_error(entry, f"this function {problem}")


def _create_link_error(entry: Entry, message: str, hint: str | None = None) -> Error:
    return Error("link", message, entry.line.file, entry.line.number, hint=hint, source_line=entry.line.text)
