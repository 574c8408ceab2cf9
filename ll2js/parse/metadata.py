"""Parse metadata nodes, and read source locations and instruction metadata from them.

A node is parsed on first use and cached, since most debug information is never used. A node that is malformed, or of
an unknown shape, is ignored.
"""

import ntpath
import posixpath
import re

from ll2js import limits
from ll2js.ir.metadata import InstMetadata, TbaaTag, TbaaType
from ll2js.ir.values import Location
from ll2js.parse.tokens import unquote

type Attachments = tuple[tuple[str, str], ...]
"""The kind and node of each attachment of an instruction, such as `(("tbaa", "!7"),)`."""

type Node = dict[str | int, str | Node]
"""The operands of a tuple by index, or of a specialised node by name. Each is an inline node or its first token."""

# A typed integer such as `i32 7` is one token, and so is a field name with its colon.
_TOKEN = re.compile(
    r"""\s*+(?:(?:distinct|metadata)\s++)?+
    ( !?"[^"]*+" | ![-\w.$]*+\s*+[({]?+ | i\d++\s++[-\w]++ | [-\w.]++:?+ | \S )""",
    re.VERBOSE | re.ASCII,
)
_MAX_SCOPE_DEPTH = 16
_MAX_TBAA_DEPTH = 100


def parse_node(text: str) -> Node:
    """The node that `text` defines. It is empty if `text` is not a node or has unbalanced brackets."""
    root: Node = {}
    node, index, stack = root, 0, []
    key: str | int = 0
    for token in _TOKEN.findall(text):
        last = token[-1]
        if last == ":":
            key = token[:-1]
        elif last == ",":
            key = index = index + 1
        elif last in "({[<":
            child: Node = {}
            if key not in node:
                node[key] = child if token[0] == "!" else token
            stack.append((node, index, key))
            node, index, key = child, 0, 0
        elif last in ")}]>":
            if not stack:
                return {}
            node, index, key = stack.pop()
        elif key not in node:
            node[key] = token.rstrip() if last <= " " else token
    match root:
        case {0: dict(result)} if not stack:
            return result
    return {}


def _read_integer(operand: str | Node | None) -> int | None:
    """The unsigned value of a typed integer such as `i8 -1`."""
    match operand.split() if isinstance(operand, str) else None:
        case [type, digits] if type[0] == "i" and type[1:].isdecimal():
            try:
                width, number = int(type[1:]), int({"true": "1", "false": "0"}.get(digits, digits))
            except ValueError:
                return None
            return number % (1 << width) if width <= limits.MAX_INTEGER_BITS else None
    return None


def _read_integers(operands: list[str | Node]) -> tuple[int, ...]:
    """The values of `operands`, or none if any is not an integer."""
    numbers = tuple(number for operand in operands if (number := _read_integer(operand)) is not None)
    return numbers if len(numbers) == len(operands) else ()


def _read_string(operand: str | Node | None) -> str | None:
    if isinstance(operand, str) and len(literal := operand.removeprefix("!")) > 1 and literal[0] == '"':
        return unquote(literal)
    return None


def _read_path(node: Node) -> str | None:
    """The path that `node` holds, if it describes a file. Before LLVM 3.7 that is a tuple with an optional tag."""
    first = 0 if _read_integer(node.get(0)) is None else 1
    name = _read_string(node.get("filename", node.get(first)))
    directory = _read_string(node.get("directory", node.get(first + 1)))
    if name is None or directory is None:
        return None
    # The compiler that wrote the metadata may have run on Windows.
    return name if ntpath.isabs(name) else posixpath.join(directory, name)


def _find_first_reference(node: Node) -> str | None:
    """Before LLVM 3.7 a scope is a tuple, whose first reference leads to its file."""
    operands = (operand for key, operand in node.items() if isinstance(key, int) and isinstance(operand, str))
    return next((operand for operand in operands if operand[0] == "!" and operand[1:].isdecimal()), None)


class MetadataReader:
    def __init__(self, definitions: dict[str, str]) -> None:
        """`definitions` has the text of each node, by its name."""
        self._definitions = definitions
        self._nodes: dict[str, Node] = {}
        self._locations: dict[str, Location | None] = {}
        self._files: dict[str, str | None] = {}
        self._tbaa_types: dict[str, TbaaType | None] = {}
        self._inst_metadata: dict[Attachments, InstMetadata] = {}

    def _get_node(self, operand: str | Node | None) -> Node:
        """The node that `operand` is, names, or holds as text."""
        if not isinstance(operand, str):
            return operand or {}
        if operand not in self._nodes:
            self._nodes[operand] = parse_node(self._definitions.get(operand, operand))
        return self._nodes[operand]

    def find_location(self, reference: str) -> Location | None:
        """The source location that the `!dbg` attachment `reference` describes, if any."""
        if reference not in self._locations:
            self._locations[reference] = self._read_location(parse_node(self._definitions.get(reference, reference)))
        return self._locations[reference]

    def _read_location(self, node: Node) -> Location | None:
        if "line" in node:
            try:
                line, column = int(node["line"]), int(node.get("column", "0"))  # type: ignore[arg-type]
            except TypeError, ValueError:
                return None
            scope = node["file"] if "file" in node and node["file"] != "null" else node.get("scope")
        else:  # Before LLVM 3.7 a location is a tuple.
            line, column, scope = _read_integer(node.get(0)) or 0, _read_integer(node.get(1)) or 0, node.get(2)
        if type(scope) is not str:
            file = self._find_file(scope)
        elif scope in self._files:
            file = self._files[scope]
        else:
            file = self._files[scope] = self._find_file(scope)
        return Location(file, line, column) if file and 0 < line < 1 << 32 and 0 <= column < 1 << 32 else None

    def _find_file(self, scope: str | Node | None) -> str | None:
        for _ in range(_MAX_SCOPE_DEPTH):
            node = self._get_node(scope)
            scope = node["file"] if "file" in node and node["file"] != "null" else node.get("scope")
            if scope is None and ((path := _read_path(node)) or not (scope := _find_first_reference(node))):
                return path
            if type(scope) is str and scope in self._files:
                return self._files[scope]
        return None

    def get_inst_metadata(self, attachments: Attachments) -> InstMetadata:
        """The parsed form of `attachments`. Equal attachments share one object."""
        if attachments not in self._inst_metadata:
            nodes = dict(attachments)
            self._inst_metadata[attachments] = InstMetadata(
                self._read_tbaa_tag(nodes["tbaa"]) if "tbaa" in nodes else None,
                self._read_value_ranges(nodes["range"]) if "range" in nodes else (),
                self._read_branch_weights(nodes["prof"]) if "prof" in nodes else (),
                nodes,
            )
        return self._inst_metadata[attachments]

    def _read_value_ranges(self, reference: str) -> tuple[tuple[int, int], ...]:
        bounds = _read_integers(list(self._get_node(reference).values()))
        ranges = () if len(bounds) % 2 else tuple(zip(bounds[::2], bounds[1::2], strict=True))
        return ranges if all(start != end for start, end in ranges) else ()

    def _read_branch_weights(self, reference: str) -> tuple[int, ...]:
        match list(self._get_node(reference).values()):
            case ['!"branch_weights"', '!"expected"', *weights] | ['!"branch_weights"', *weights]:
                return _read_integers(weights)
        return ()

    def _read_tbaa_tag(self, reference: str) -> TbaaTag | None:
        node = self._get_node(reference)
        if _read_string(node.get(0)) is not None:  # Before LLVM 3.4 the tag is the scalar type itself.
            base_type = access_type = self._get_tbaa_type(reference, 0)
            offset: int | None = 0
        else:
            base_type, access_type = self._get_tbaa_type(node.get(0), 0), self._get_tbaa_type(node.get(1), 0)
            offset = _read_integer(node.get(2))
        return TbaaTag(base_type, access_type, offset) if base_type and access_type and offset is not None else None

    def _get_tbaa_type(self, reference: str | Node | None, depth: int) -> TbaaType | None:
        if not isinstance(reference, str) or depth > _MAX_TBAA_DEPTH:
            return None
        if reference not in self._tbaa_types:
            self._tbaa_types[reference] = None  # A type that contains itself is malformed.
            self._tbaa_types[reference] = self._read_tbaa_type(self._get_node(reference), depth)
        return self._tbaa_types[reference]

    def _read_tbaa_type(self, node: Node, depth: int) -> TbaaType | None:
        if (name := _read_string(node.get(0))) is None:
            return None
        members = []
        for index in range(1, len(node), 2):
            member_type = self._get_tbaa_type(node.get(index), depth + 1)
            offset = 0 if len(node) == 2 else _read_integer(node.get(index + 1))
            if member_type is None or offset is None:
                return None
            members.append((member_type, offset))
        return TbaaType(name, tuple(members))
