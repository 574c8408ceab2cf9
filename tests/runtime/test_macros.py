"""The macro stage, and the analyses of expanded JavaScript."""

import pytest

from ll2js import Error, Source
from ll2js.preprocess import expand_macros, library, minify, syntax
from ll2js.preprocess.fragments import Reference


def expand_text(text, **defines):
    return expand_macros(Source("lib.js", text), defines)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("A == 2", True),
        ("A != 2 || MISSING", False),
        ("!MISSING && (A === 2)", True),
        ("!A == 1", False),
        ("!ZERO", True),
        ("NAME == 'a && !b' // why", True),
        ("NAME == 2", False),
        ("defined(ZERO) && !defined MISSING", True),
    ],
)
def test_conditions(condition, expected):
    text = expand_text(f"#if {condition}\nyes\n#else\nno\n#endif\n", A="2", ZERO="0", NAME="a && !b").text
    assert text == ("yes\n" if expected else "no\n")


def test_only_the_chosen_branch_is_read():
    text = "#if 0\n#if (\n#error no\n#endif\n{{{ X }}}\n#elif 1\na\n#elif (\nb\n#else\nc\n#endif\n"
    assert expand_text(text).text == "a\n"


def test_substitutions():
    text = "{{{ N }}} {{{ N * 2 }}} {{{ 'a' + N }}} {{{ N > 1 }}} {{ a }} {% b %} {a:{{{ N }}}}"
    assert expand_text(text, N="0x10").text == "0x10 32 a16 true {{ a }} {% b %} {a:0x10}\n"
    assert expand_text("{{{ makeGetValue('a | b', 8, 'double') }}}").text == "heapView.getFloat64((a | b) + 8, true)\n"
    constants = "{{{ makeGetValue(8, 4, 'i32') }}} {{{ makeGetValue(8, 1, 'i32') }}}"
    assert expand_text(constants).text == "HEAP32[3] heapView.getInt32(8 + 1, true)\n"


def test_includes_and_saved_files_keep_their_lines(workspace):
    workspace.write_file("inner/part.js", "\ufeff// é\r\n{{{\r\n1 }}}\r\nlast")
    main = workspace.write_file("main.js", 'first\n#include "inner/part.js"\nend\n')
    result = expand_macros(Source(str(main), main.read_bytes()), {})
    assert result.text == "first\n// é\n1\nlast\nend\n"
    assert [line.number for line in result.origins] == [1, 1, 3, 4, 3]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a\n#if 1\n", 2, "no #endif"),
        ("#endif", 1, "without #if"),
        ("#if 1\n#else\n#else\n#endif", 3, "after #else"),
        ("\n#error too old", 2, "too old"),
        ("\n\n{{{ MISSING }}}", 3, "MISSING"),
        ("{{{ 1 / 0 }}}", 1, "division"),
        ("{{{ makeGetValue('p', 0, 'i7') }}}", 1, "i7"),
        ("{{{ makeGetValue.__self__ }}}", 1, "unsafe"),
        ("a {{{ 1", 1, "no }}}"),
        ('#include "nowhere.js"', 1, "cannot include"),
        ("#if 0\n\n#endif\naddToLibrary({ f: (a) => a b });", 4, "syntax error"),
        ("addToLibrary({\n f: () => <b/> });", 2, "syntax error"),
        ("addToLibrary({\n f() { g(1 }\n});", 2, "syntax error"),
        ("\nconsole.log(1);", 2, "only hold declarations"),
        (b"// \xe9", 1, "not UTF-8"),
    ],
)
def test_errors_point_at_the_users_line(text, line, message):
    with pytest.raises(Error, match=message) as raised:
        library.read_library(expand_text(text))
    assert (raised.value.file, raised.value.line) == ("lib.js", line)


def test_free_names_follow_scopes():
    code = """(function self(a, {b, c: [d = e]}, ...f) {
      { let g; g; } g; try { h.i[j]; } catch (k) { k; } k; label: for (const l of m) { n = { o: l, p }; }
      var n; class Q { r() { return Q + self + a + b + d + f; } }
    })"""
    assert syntax.find_free_names(syntax.parse_script(expand_text(code))) == ["e", "g", "h", "j", "k", "m", "p"]


def test_minifying_keeps_names_apart():
    code = "function f(one) {\n  var two = one + +g;\n  return function (three) { return two - -three || true; };\n}"
    (declaration,) = minify.split_declarations(expand_text(code), minified=True).values()
    assert declaration.code == (
        "function ",
        Reference("f"),
        "(a){var b=a+ +",
        Reference("g"),
        ";return function(c){return b- -c||!0}}",
    )


def test_only_a_typeof_expression_guards_a_name():
    code = 'addToLibrary({ f: () => typeof (a) + "typeof b" + b /* typeof c */ + c, f__postset: "typeof d" });'
    (entry,) = library.read_library(expand_text(code)).entries
    assert (entry.typeof_operands, entry.postset.typeof_operands) == ({"a"}, {"d"})


def test_current_syntax_is_read():
    code = """import first, { second as third } from "module" with { type: "json" };
    class A extends B { static #x = 1n; static { var hidden; } get y() { return #x in c?.[d] ?? import.meta.url; } }
    for await (const { e = f, ...rest } of g) { using file = h(e, rest); var hoisted = file; }
    try { i ||= /[\\p{L}--a]/v; } catch { j = `${k}${1_000}`; }
    return await l;"""
    program = syntax.parse_script(expand_text(code))
    declared = ["first", "third", "A", "hoisted"]
    assert syntax.get_declared_names(program) == declared
    assert set(syntax.find_free_names(program)) - {*declared, "second"} == set("Bcdfghijkl")


def test_a_library_is_assembled_from_statements():
    code = r"""(function () {
      "use strict";
      const Shared = { $state: "={ text: '\u00e9' };" };
      var Library = { ...Shared, f() {}, f__postset: () => `state.ready` + " = true" };
      Library["g"] = async () => 1;
      autoAddDeps(Library, "$state");
      if (typeof mergeInto !== "undefined") mergeInto(LibraryManager.library, Library);
      LibraryManager.library.g__deps = ["f"];
      extraLibraryFuncs.push("$state");
    })();"""
    parsed = library.read_library(expand_text(code))
    state, f, g = parsed.entries[2:]
    assert (state.code, f.postset.code) == ("var state = { text: 'é' }\n;", "state.ready = true\n;")
    assert (f.dependencies, g.dependencies, g.is_async, parsed.roots) == (["state"], ["state", "_f"], True, ["state"])
