"""Regular-expression queries on IR text, for information that llvmlite does not expose.

They rely on the formatting that compilers and our printer use, and never decide whether the text is valid.
"""

import re
from collections.abc import Iterator

from ll2js.llvm import tuning
from ll2js.llvm.symbols import Symbol, Symbols
from ll2js.parse.tokens import unescape, unquote

_GLOBAL_NAME = r'@([-\w.$]+|"[^"\n]*")'
_DEFINITION = re.compile(rf"\n[ \t]*define [^@\n]*{_GLOBAL_NAME}")
_CASE = re.compile(r"i\d+ -?\d+, label ")
_ALIAS = re.compile(rf"\n{_GLOBAL_NAME} = ((?:\w+ )*)(?:alias|ifunc) ")
_USED_LIST = re.compile(r"\n@llvm\.(?:compiler\.)?used = .*")
_DLL_EXPORT, _HIDDEN = (
    re.compile(rf"\n(?:define [a-z_ ]*{keyword} [^@\n]*{_GLOBAL_NAME}|{_GLOBAL_NAME} = [a-z_ ]*{keyword} )")
    for keyword in ("dllexport", "hidden")
)
_INIT_ARRAY_ENTRY = re.compile(rf'\n{_GLOBAL_NAME} = .*, section "\.(?:preinit|init|fini)_array')
_EM_JS_VARIABLE = re.compile(r'\n@(__em_(?:js__|lib_deps_)\w+) = [^"\n]*?(?:c("[^"]*")|zeroinitializer)')
_IMPORT_NAME = re.compile(r'\nattributes (#\d+) = (?!.*"wasm-import-module"="(?!env")).*"wasm-import-name"="(\w+)"')
_DECLARATION_ATTRIBUTES = re.compile(r"\ndeclare [^@\n]*@(\w+)\(.* (#\d+)")
_TARGET = re.compile(r'target\s+(triple|datalayout)\s*=\s*"([^"]*)"')
DEBUG_VERSION = re.compile(r'\n(!\d+) = !\{i32 \d, !"Debug Info Version", i32 3\}')
_OBSERVES_OPTIMIZATION = re.compile(r"setjmp\(|@llvm\.frameaddress\.")


def is_optimized(text: str) -> bool:
    """Whether `text` contains a keyword that only an optimiser adds."""
    return "local_unnamed_addr" in text or " tail call " in text


def has_debug_info(text: str) -> bool:
    """Whether `text` declares the current version of debug information."""
    return DEBUG_VERSION.search(text) is not None


def can_observe_optimization(text: str, start: int, end: int) -> bool:
    """Whether optimisation could change the behaviour of the function at `text[start:end]`.

    At -O0 every local keeps its value across `longjmp`, volatile or not, and programs rely on that.
    """
    return _OBSERVES_OPTIMIZATION.search(text, start, end) is not None


def find_target(text: str) -> tuple[str, str]:
    """Return the triple and the data layout that `text` declares. A missing one is the empty string."""
    lines = (line.strip() for line in re.findall(r"\n[ \t]*target\s.*", "\n" + text))
    values_by_name = {match[1]: match[2] for line in lines if (match := _TARGET.match(line))}
    return values_by_name.get("triple", ""), values_by_name.get("datalayout", "")


def find_function_spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Yield the name, the start offset and the end offset of each function definition in `text`."""
    matches = list(_DEFINITION.finditer("\n" + text))
    for match, next_start in zip(matches, [*(match.start() for match in matches[1:]), len(text)], strict=False):
        end = text.find("\n}", match.start(), next_start)
        yield unquote(match[1]), match.start(), end if end >= 0 else next_start


def is_huge_function(text: str, start: int, end: int) -> bool:
    """Whether the function at `text[start:end]` has too many lines or switch cases for LLVM's pipeline."""
    lines = text.count("\n", start, end)
    if lines <= tuning.HUGE_FUNCTION_CASES:
        return False
    return lines > tuning.HUGE_FUNCTION_LINES or len(_CASE.findall(text, start, end)) > tuning.HUGE_FUNCTION_CASES


def find_aliases(text: str) -> Symbols:
    """Return the aliases and ifuncs that `text` defines."""
    values_by_name = {}
    for name, keywords in _ALIAS.findall("\n" + text):
        linkage = next((keyword for keyword in keywords.split() if keyword in ("internal", "private")), "external")
        values_by_name[unquote(name)] = Symbol(
            "weak_any" if "weak" in keywords or "linkonce" in keywords else linkage, True, False
        )
    return values_by_name


def find_used_symbols(text: str) -> list[str]:
    """Return the names in the `llvm.used` and `llvm.compiler.used` lists of `text`."""
    return [unquote(name) for line in _USED_LIST.findall("\n" + text) for name in re.findall(_GLOBAL_NAME, line)[1:]]


def find_hidden_symbols(text: str) -> set[str]:
    """Return the names of the symbols in `text` that have hidden visibility."""
    return {unquote(function or variable) for function, variable in _HIDDEN.findall("\n" + text)}


def find_dll_exports(text: str) -> list[str]:
    """Return the names of the `dllexport` symbols in `text`."""
    return (
        [unquote(function or variable) for function, variable in _DLL_EXPORT.findall("\n" + text)]
        if "dllexport" in text
        else []
    )


def find_init_array_entries(text: str) -> list[str]:
    """Return the variables of `text` in the sections `.preinit_array`, `.init_array` and `.fini_array`."""
    return [unquote(name) for name in _INIT_ARRAY_ENTRY.findall("\n" + text)] if "_array" in text else []


def has_constructors_or_destructors(text: str) -> bool:
    """Whether `text` has global constructors or destructors."""
    return re.search(r"\n@llvm\.global_[cd]tors = ", text) is not None or bool(find_init_array_entries(text))


def find_em_js_scripts(text: str) -> dict[str, bytes]:
    """Return the JavaScript that `EM_JS` and `EM_JS_DEPS` store in `text`, by variable name.

    For a function `f` whose `import_name` attribute has another name, the key `__em_import__f` has that name.
    """
    scripts = {name: unescape(data or '""').removesuffix(b"\0") for name, data in _EM_JS_VARIABLE.findall("\n" + text)}
    if '"wasm-import-name"' in text:
        import_names = dict(_IMPORT_NAME.findall(text))
        for name, group in _DECLARATION_ATTRIBUTES.findall(text):
            if import_names.get(group, name) != name:
                scripts[f"__em_import__{name}"] = import_names[group].encode()
    return scripts
