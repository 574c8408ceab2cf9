"""Read the JavaScript that is written in C source: the functions of `EM_JS`, and the snippets of `EM_ASM`."""

import re

from ll2js import abi
from ll2js.preprocess.directives import Line
from ll2js.preprocess.entries import Entry, parse_entry

_STRING_LITERAL = r'''"(?:\\.|[^"\\])*"'''
_STRING_OR_BRACKET = re.compile(rf"{_STRING_LITERAL}|'(?:\\.|[^'\\])*'|[(){{}}]")


def read_script(name: str, script: str) -> Entry:
    """The entry for the `EM_JS` function `name`, whose `script` has the form `(int a, char *b)<::>{ body }`."""
    declaration, _, body = script.partition("<::>")
    # A parameter's name is its last word, once the arguments of a function pointer and array sizes are removed.
    declaration = re.sub(r"\)\s*\([^()]*\)|\[[^\]]*\]", "", declaration.strip()[1:-1])
    words = [re.findall(r"[\w$]+", parameter) for parameter in declaration.split(",")]
    parameters = ", ".join(parts[-1] for parts in words if parts and parts != ["void"])
    is_async = name.startswith(abi.ASYNC_IMPORT_PREFIX)
    code = f"var _{name} = {'async ' * is_async}function ({parameters}) {body};"
    entry = parse_entry(code, Line(f"EM_JS({name})", 1, code))
    entry.is_async, entry.is_function = is_async, True
    return entry


def read_snippet(name: str, text: str) -> Entry:
    """The entry for the import `name` of an `EM_ASM` snippet, whose `text` is the macro's stringified argument."""
    body = _remove_delimiters(text)
    parameter_count = max((int(number) + 1 for number in re.findall(r"(?<![\w$])\$(\d\d?)\b", body)), default=0)
    parameters = ",".join(f"${index}" for index in range(parameter_count))
    entry = parse_entry(f"var _{name}=wrapEmAsm(function({parameters}){{{body}\n}});", Line("EM_ASM", 1, body))
    entry.is_function = True
    return entry


def _remove_delimiters(text: str) -> str:
    """`text` without the parentheses, braces and double quotes that only delimit it for the C preprocessor."""
    while True:
        text = text.strip()
        if re.fullmatch(_STRING_LITERAL, text):
            text = text[1:-1].replace('\\"', '"')
        elif text.startswith(("(", "{")) and _find_closing_bracket(text) == len(text) - 1:
            text = text[1:-1]
        else:
            return text


def _find_closing_bracket(text: str) -> int | None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "({") - (token[0] in ")}")
        if not depth:
            return token.start()
    return None


def create_script_alias(script: Entry) -> Entry:
    """An entry through which JavaScript calls the `EM_JS` function `script` by its C name, with no underscore."""
    (target,) = script.names
    name = target[1:].removeprefix(abi.ASYNC_IMPORT_PREFIX)
    return Entry([name], f"var {name} = {target};", script.line, free_names=[target])
