"""Split a file of the runtime into its top-level declarations, and minify them.

    function twice(value) {        =>   function <twice>(a){return <add>(a,a)}
      return add(value, value);
    }

Local variables get lower-case names. Free and top-level names become references, which the linker resolves.
The runtime is ES5 and ends every statement with a semicolon, so white space can be removed.
"""

import itertools
import string
from collections.abc import Iterator, Mapping, Sequence

from ll2js.preprocess import es5_syntax
from ll2js.preprocess.directives import Expansion
from ll2js.preprocess.es5_syntax import Node
from ll2js.preprocess.fragments import Declaration, Fragment, Reference

_MINIFIED_BOOLEANS = {"true": "!0", "false": "!1"}


def split_declarations(expansion: Expansion, *, minified: bool) -> dict[str, Declaration]:
    """Each top-level declaration of `expansion` by name. Unless `minified`, its layout and local names are kept."""
    program = es5_syntax.parse_script(expansion)
    declarations = {}
    for statement in program.body:
        replacements: dict[int, str | Reference] = {}
        for node, slot in es5_syntax.resolve_identifiers(statement):
            if slot is None:
                replacements[node.range[0]] = Reference(node.name)
            elif minified:
                replacements[node.range[0]] = _format_local_name(slot)
        is_variable = statement.type == "VariableDeclaration"
        start, end = statement.range
        tokens = [token for token in program.tokens if start <= token.range[0] < end]
        if is_variable:
            tokens = tokens[1:-1]  # Without `var` and `;`.
        chunks = _emit_minified(tokens, replacements) if minified else _emit_verbatim(tokens, replacements, expansion)
        (declarator,) = statement.declarations or [statement]
        declarations[declarator.id.name] = Declaration(_merge_text_chunks(chunks), is_variable)
    return declarations


def _format_local_name(slot: int) -> str:
    number, letter = divmod(slot, 26)
    return string.ascii_lowercase[letter] + (str(number) if number else "")


def _emit_verbatim(
    tokens: Sequence[Node], replacements: Mapping[int, str | Reference], expansion: Expansion
) -> Iterator[str | Reference]:
    offset = tokens[0].range[0]
    for token in tokens:
        yield expansion.text[offset : token.range[0]]
        yield replacements.get(token.range[0], token.value)
        offset = token.range[1]


def _emit_minified(tokens: Sequence[Node], replacements: Mapping[int, str | Reference]) -> Iterator[str | Reference]:
    previous: str | Reference | None = None
    for token, next_token in itertools.zip_longest(tokens, tokens[1:]):
        if token.value == ";" and next_token and next_token.value == "}":
            continue
        chunk = replacements.get(token.range[0], token.value)
        if token.type == "Boolean":
            chunk = _MINIFIED_BOOLEANS[token.value]
        if previous and _needs_separator(previous, chunk):
            yield " "
        yield chunk
        previous = chunk


def _needs_separator(left: str | Reference, right: str | Reference) -> bool:
    """Whether the tokens `left` and `right` would lex differently with no space between them."""
    last = "_" if isinstance(left, Reference) else left[-1]
    first = "_" if isinstance(right, Reference) else right[0]
    is_one_word = all(character.isalnum() or character in "_$" for character in (last, first))
    return is_one_word or last + first in ("++", "--", "<!")


def _merge_text_chunks(chunks: Iterator[str | Reference]) -> Fragment:
    merged: list[str | Reference] = []
    for chunk in chunks:
        if merged and isinstance(chunk, str) and isinstance(merged[-1], str):
            merged[-1] += chunk
        elif chunk:
            merged.append(chunk)
    return tuple(merged)
