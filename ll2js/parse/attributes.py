"""Read attributes. Any word in attribute position is accepted, so attributes of newer compilers parse too."""

import re

from ll2js.ir.types import Type
from ll2js.ir.values import Attributes
from ll2js.parse.tokens import unquote
from ll2js.parse.values import VALUE_WORDS, ValueReader

_TYPED_ATTRIBUTES = frozenset("byval sret byref inalloca preallocated elementtype".split())
_WORD = re.compile(r"(?!(?:[fus]0x|i[0-9]+$))[a-z][a-z0-9_]*")
_CONVENTION = re.compile(r"\w*cc[0-9]*|\w+_(?:kernel|device|func)")


class AttributeReader(ValueReader):
    def __init__(self, text: str, file: str) -> None:
        super().__init__(text, file)
        self.group_uses: list[tuple[Attributes, str]] = []
        self._attribute_words: set[str] = set()

    def _is_attribute(self, token: str) -> bool:
        if token in self._attribute_words or token[0] == '"':
            return token[-1] != ":" and token != '"'
        if token in VALUE_WORDS or token in self.known_types or not _WORD.fullmatch(token):
            return False
        self._attribute_words.add(token)
        return True

    def parse_attributes(self, pointee: Type | None = None) -> Attributes:
        """The attributes of a parameter, argument or result. `pointee` is the type of an old, untyped `byval`."""
        attributes: Attributes = {}
        tokens = self.tokens
        while (token := tokens[-1])[0] not in "%@" and self._is_attribute(token):
            self._parse_attribute(attributes, pointee)
        return attributes

    def parse_function_attributes(self, attributes: Attributes, stop_words: frozenset[str]) -> None:
        """Add the attributes of a function, call or group to `attributes`. The list ends at any of `stop_words`."""
        while (token := self.tokens[-1]) not in stop_words:
            if token[0] == "#":
                self.group_uses.append((attributes, self.pop()))
            elif self._is_attribute(token):
                self._parse_attribute(attributes, None)
            else:
                return

    def _parse_attribute(self, attributes: Attributes, pointee: Type | None) -> None:
        name = self.pop()
        following = self.tokens[-1]
        if name[0] == '"':
            attributes[f'"{unquote(name)}"'] = self.parse_string() if self.accept("=") else True
        elif name == "align":
            bracketed = self.accept("(")
            self.accept("=")
            attributes[name] = self.convert_alignment(self.pop())
            if bracketed:
                self.expect(")")
        elif name in _TYPED_ATTRIBUTES and following == "(":
            self.pop()
            attributes[name] = self.parse_sized_type()
            self.expect(")")
        elif name in _TYPED_ATTRIBUTES:
            if pointee is None:
                raise self.make_error(f"{name} needs a type", "invalid")
            attributes[name] = pointee
        elif following == "(":
            attributes[name] = self.parse_bracketed()[1:-1]
        else:
            attributes[name] = str(self.parse_natural()) if self.accept("=") else True

    def parse_convention(self) -> str:
        token = self.tokens[-1]
        if token in self.known_types or not _CONVENTION.fullmatch(token):
            return ""
        self.pop()
        return f"cc {self.parse_natural()}" if token == "cc" else "" if token == "ccc" else token
