"""Remove the comments and the white space of users' JavaScript. Its names and tokens are unchanged.

let sum = 0  // total        =>   let sum=0
for (const x of list) {           for(const x of list){sum+=x}
  sum += x
}
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ll2js.preprocess import syntax

_ATOMIC_TYPES = ("string", "template_string", "regex")
_CONTINUING_TOKENS = frozenset("; { , ( [ = => : ? && ||".split())
"""No semicolon is inserted after these, so a line break that follows has no effect."""
_CLOSING_TOKENS = frozenset("} ) ] , ; . : ?".split())
"""A line break before these has no effect."""
_MERGING_CHARACTERS = "+-*/<>!"
_LICENSE = re.compile(r"/\*!|.*@(license|preserve)\b", re.DOTALL)


def remove_whitespace(program: Node) -> str:
    """The text of the syntax tree `program` without its comments, other than licenses, and without indentation.

    A line break stays wherever automatic semicolon insertion could depend on it.
    """
    chunks: list[str] = []
    previous: Node | None = None
    for token in _iterate_tokens(program):
        text = syntax.get_text(token)
        if token.type in ("comment", "html_comment"):
            # Elsewhere, the line break after a license could insert a semicolon.
            if _LICENSE.match(text) and (previous is None or previous.type in (";", "{")):
                chunks.append(f"{text}\n")
            continue
        if previous:
            chunks.append(_choose_separator(previous, token))
        chunks.append(text)
        previous = token
    return "".join(chunks)


def _iterate_tokens(program: Node) -> Iterator[Node]:
    worklist = list(reversed(program.children))
    while worklist:
        node = worklist.pop()
        if node.child_count and node.type not in _ATOMIC_TYPES:
            worklist += reversed(node.children)
        elif node.end_byte > node.start_byte:
            yield node


def _choose_separator(left: Node, right: Node) -> str:
    if left.end_byte == right.start_byte:
        return ""
    # `Point` is a tuple of the row and the column.
    has_line_break = left.end_point[0] != right.start_point[0]
    if has_line_break and left.type not in _CONTINUING_TOKENS and right.type not in _CLOSING_TOKENS:
        return "\n"
    last, first = syntax.get_text(left)[-1], syntax.get_text(right)[0]
    is_one_word = all(
        character.isalnum() or character in "_$\\" or not character.isascii() for character in last + first
    )
    is_one_operator = last in _MERGING_CHARACTERS and first in _MERGING_CHARACTERS
    return " " * (is_one_word or is_one_operator or left.type == "regex" or (left.type == "number" and first == "."))
