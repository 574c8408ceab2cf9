"""The scope that `--pre-js` and `--post-js` share. Under Emscripten's lifecycle, the runtime is a call between them.

    PRE_JS
    var HEAP8,_malloc;   The runtime's names that the scripts use. The runtime assigns to them.
    (function(...){RUNTIME})(...);
    POST_JS

Neither script has to be complete by itself: one may open a function that the other closes.
"""

import re
from functools import cache

import attrs

from ll2js.errors import Error
from ll2js.linker import literals
from ll2js.linker.script_declarations import COMMENT_PREFIX
from ll2js.options import Options, Source
from ll2js.options.table import get_list_setting
lazy from ll2js.linker import whitespace
lazy from ll2js.preprocess import expand_macros, syntax
lazy from ll2js.preprocess.directives import Expansion, Line
lazy from ll2js.preprocess.entries import to_javascript_name
lazy from ll2js.preprocess.settings import get_settings

_RUNTIME_MARKER = '"the runtime of ll2js"'
"""The statement that stands for the runtime while the scripts are parsed."""


@attrs.frozen
class UserScope:
    """The text of the scripts, and their names."""

    pre_js: str = ""
    post_js: str = ""
    free_names: tuple[str, ...] = ()
    """The names that the scripts use and do not define."""
    defined_names: tuple[str, ...] = ()
    """The names that the scripts define at the top level."""
    tested_names: frozenset[str] = frozenset()
    """The names that the scripts test with `typeof`."""
    required_methods: tuple[str, ...] = ()
    """The methods that the scripts call without testing for them, such as `FS.open`."""


def read_user_scope(options: Options) -> UserScope:
    """The scope of `options.pre_js` and `options.post_js`."""
    if not options.pre_js and not options.post_js:
        return UserScope()
    pre_js, post_js = (
        tuple(apply_macro_stage(source, options) for source in sources) for sources in (options.pre_js, options.post_js)
    )
    return _parse_scripts(pre_js, post_js, _is_minified(options))


def apply_macro_stage(source: Source, options: Options) -> Source:
    """`source`, expanded with the settings of `options` if its first line is `#preprocess`."""
    text, marker_count = re.subn(r"\A(\s*)#preprocess[ \t]*$", r"\1", decode_script(source), flags=re.MULTILINE)
    if not marker_count:
        return source
    expansion = expand_macros(
        Source(source.name, text), options.defines, allows_growth=True, settings=get_settings(options, 4)
    )
    return Source(source.name, expansion.text)


def format_library_code(code: str, options: Options) -> str:
    """The text in the output of `code`, the entries that a link with `options` takes from libraries and `EM_JS`."""
    if code and _is_minified(options):
        code = whitespace.remove_whitespace(syntax.parse_script(Expansion(code, (Line("a library", 1, ""),))))
    return literals.escape_script_markup(code)


def _is_minified(options: Options) -> bool:
    """Emscripten minifies users' JavaScript from `-O2` on. The other commands promise to copy it as written."""
    return bool(options.emscripten) and options.optimize in ("2", "s") and not options.debug


def find_root_names(options: Options) -> list[str]:
    """The JavaScript names that a link with `options` retains, whether or not the program references them."""
    included = get_list_setting(options, "DEFAULT_LIBRARY_FUNCS_TO_INCLUDE")
    return [
        *read_user_scope(options).free_names,
        *get_list_setting(options, "EXPORTED_RUNTIME_METHODS"),
        *(to_javascript_name(name) for name in included),
        *["createDynCall"] * bool(options.emscripten.get("DYNCALLS")),
        *["FS"] * bool(options.emscripten.get("FORCE_FILESYSTEM")),
    ]


def decode_script(source: Source) -> str:
    """The text of `source`, with a final line feed and without a byte order mark or carriage returns."""
    try:
        text = source.data if isinstance(source.data, str) else source.data.decode()
    except UnicodeDecodeError as error:
        raise Error("input", f"byte {error.start} is not UTF-8; save the file as UTF-8", source.name) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").removesuffix("\n") + "\n"


@cache
def _parse_scripts(pre_js: tuple[Source, ...], post_js: tuple[Source, ...], is_minified: bool) -> UserScope:
    pre_lines, post_lines = (
        [
            Line(source.name, number, text)
            for source in sources
            for number, text in enumerate(decode_script(source).split("\n")[:-1], 1)
            if not text.startswith(COMMENT_PREFIX)
        ]
        for sources in (pre_js, post_js)
    )
    pre_text, post_text = ("".join(f"{line.text}\n" for line in lines) for lines in (pre_lines, post_lines))
    runtime_line = (pre_lines[-1:] or post_lines)[0]
    program = syntax.parse_script(
        Expansion(f"{pre_text};{_RUNTIME_MARKER};\n{post_text}", (*pre_lines, runtime_line, *post_lines))
    )
    if is_minified:
        pre_text, _, post_text = whitespace.remove_whitespace(program).partition(f";{_RUNTIME_MARKER};")
        pre_text, post_text = (f"{text}\n" if text else "" for text in (pre_text, post_text))
    # `var HEAP8;` only announces the runtime's variable to a linter.
    announced_names = {
        syntax.get_text(declarator)
        for statement in syntax.get_children(program)
        if statement.type == "variable_declaration"
        for declarator in syntax.get_children(statement)
    }
    defined_names = [name for name in syntax.get_declared_names(program) if name not in announced_names]
    free_names = (name for name in syntax.find_free_names(program) if name not in defined_names)
    return UserScope(
        pre_text,
        post_text,
        tuple(free_names),
        tuple(defined_names),
        frozenset(syntax.find_typeof_operands(program)),
        tuple(syntax.find_required_methods(program)),
    )
