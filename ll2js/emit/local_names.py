"""Name a function's variables so that similar code has the same text in every function, which compresses best."""

import enum
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ll2js.emit.js_ast import Identifier
from ll2js.emit.name_table import generate_short_names
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import VIEW_REFERENCE
from ll2js.ir.values import Inst, Value

_LETTERS = string.ascii_lowercase[6:] + string.ascii_lowercase[:6]
"""For the other variables, whose names then do not depend on the number of parameters."""


class Role(enum.Enum):
    """What a variable holds. Only values of one role share a variable. Each value has the role's preferred names."""

    PARAMETER = "abcdef"
    OTHER = ""
    FRAME = "z"
    FRAME_INDEX = "y"
    VIEW = "wx"
    INDEX = "qpon"

    # `Enum` hashes its members in Python, which would slow every table lookup.
    __hash__ = object.__hash__


def get_role(value: Value) -> Role:
    """The role of the variable that holds `value`."""
    if type(value) is not Inst:
        return Role.PARAMETER
    if value.type is VIEW_REFERENCE:
        return Role.VIEW
    if value.op is Op.CHECKED_INDEX:
        return Role.INDEX
    if value.op is Op.ASHR and Flag.ELEMENT_INDEX in value.flags:
        is_frame = type(base := value.args[0]) is Inst and Flag.FRAME_POINTER in base.flags
        return Role.FRAME_INDEX if is_frame else Role.INDEX
    return Role.FRAME if Flag.FRAME_POINTER in value.flags else Role.OTHER


def generate_local_names(roles: Sequence[Role]) -> Iterator[str]:
    """A name for the variable of each of `roles`, which start with the parameters, and then further unused names."""
    letters = {role: iter(role.value) for role in Role}
    preferred = [next(letters[role], "") for role in roles]
    longer_names = islice(generate_short_names(string.ascii_lowercase), len(_LETTERS), None)
    unused = chain((letter for letter in _LETTERS if letter not in preferred), longer_names)
    return chain([name or next(unused) for name in preferred], unused)


def sort_by_name[T](variables: Iterable[tuple[Identifier, T]]) -> list[tuple[Identifier, T]]:
    """`variables` in the order of their names, shortest first, which makes lists of them compress best."""
    return sorted(variables, key=lambda item: (len(item[0].name), item[0].name))
