"""The JavaScript names of functions, tables, views and variables.

Minified global names start with a capital letter and local names do not, so the two never collide. Readable global
names start with `_`, and readable local names with `$`.
"""

import enum
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, product
from typing import NamedTuple

from ll2js import abi
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import MathFunction, View
from ll2js.ir.tables import Table
from ll2js.ir.values import Const, Function, Module


class GlobalNumber(enum.Enum):
    NAN = "NaN"
    INFINITY = "Infinity"


class Helper(enum.Enum):
    """The further globals of `--target js`."""

    DATA_VIEW = "DataView"
    MISALIGNED_KEY = "misalignedKey"


class SlotVariable(NamedTuple):
    """The variable that stands for the ABI slot at `address`, when it is accessed through `view`."""

    address: int
    view: View


Builtin = View | MathFunction | GlobalNumber | Helper
"""What the module declares before its functions."""
GlobalEntity = Builtin | Function | Table | Const | SlotVariable
"""What has a name at the module's level. The constants are floats."""

_BUILTIN_NAMES: dict[Builtin, tuple[str, str]] = {
    View.I32: ("H", "HEAP32"),
    View.U8: ("B", "HEAPU8"),
    View.I8: ("C", "HEAP8"),
    View.U16: ("W", "HEAPU16"),
    View.I16: ("S", "HEAP16"),
    View.F32: ("G", "HEAPF32"),
    View.F64: ("D", "HEAPF64"),
    Helper.DATA_VIEW: ("V", "HEAP_DATA_VIEW"),
    Helper.MISALIGNED_KEY: ("K", "misalignedKey"),
    MathFunction.IMUL: ("M", "imul"),
    MathFunction.FROUND: ("F", "fround"),
    MathFunction.CLZ32: ("Z", "clz32"),
    MathFunction.SQRT: ("Q", "sqrt"),
    MathFunction.ABS: ("A", "abs"),
    MathFunction.FLOOR: ("L", "floor"),
    MathFunction.CEIL: ("U", "ceil"),
    GlobalNumber.NAN: ("N", "nan"),
    GlobalNumber.INFINITY: ("I", "inf"),
}
"""The minified name and the readable one."""
_SHARED_SLOT_NAMES = {abi.STACK_POINTER: ("P", "STACK_POINTER"), abi.UNWINDING: ("E", "UNWINDING")}
_RESERVED_WORDS = frozenset("as do if in of for int let new try var NaN true".split())
_SHORTEST_NAME_COUNT = 10


def generate_short_names(initials: str) -> Iterator[str]:
    """All identifiers that start with one of `initials`, shortest first."""
    for length in count():
        for initial, *rest in product(initials, *[string.ascii_letters + string.digits] * length):
            if (name := initial + "".join(rest)) not in _RESERVED_WORDS:
                yield name


def generate_readable_names(prefix: str, hints: Iterable[str]) -> Iterator[str]:
    """Distinct identifiers that start with `prefix` and resemble `hints`.

    None ends in `$` and a number, as the name of an outlined function does.
    """
    counts: Counter[str] = Counter()
    for hint in hints:
        name = prefix + re.sub(r"[^A-Za-z0-9_]", "_", hint)
        counts[name] += 1
        yield name if counts[name] == 1 else f"{name}${counts[name]}_"


class NameTable:
    """The module's global names."""

    def __init__(self, module: Module, is_readable: bool) -> None:
        self.is_readable = is_readable
        self.builtins = {builtin: names[is_readable] for builtin, names in _BUILTIN_NAMES.items()}
        self.method_aliases = {} if is_readable else {"getInt32": "g", "setInt32": "s"}
        """The short names that the module gives to the commonest methods of its `DataView`."""
        symbols: list[Function | Table] = [symbol for symbol in module.globals.values() if isinstance(symbol, Function)]
        symbols += module.tables
        if is_readable:
            hints = (symbol.name if isinstance(symbol, Function) else "table" for symbol in symbols)
            names = generate_readable_names("_", hints)
        else:
            # The few one-letter names go to the most called. The rest stay in order, which compresses best.
            call_counts = _count_calls(module)
            most_called = sorted(symbols, key=lambda symbol: -call_counts[symbol])[:_SHORTEST_NAME_COUNT]
            symbols = list(dict.fromkeys(most_called + symbols))
            taken = {*self.builtins.values(), *(names[0] for names in _SHARED_SLOT_NAMES.values())}
            names = (name for name in generate_short_names(string.ascii_uppercase) if name not in taken)
        self._names: dict[GlobalEntity, str] = dict(zip(symbols, names, strict=False))
        self._names.update(self.builtins.items())

    def get_name(self, entity: GlobalEntity) -> str:
        if type(entity) is SlotVariable:
            if names := _SHARED_SLOT_NAMES.get(entity.address):
                return names[self.is_readable]
            return f"O${entity.view.type.name[0]}{(entity.address - abi.OUTLINED) // 8}"
        return f"F${entity.bits:x}_" if type(entity) is Const else self._names[entity]

    def add_outlined_functions(self, function: Function) -> None:
        """Name the `outlined_functions` of `function` after it."""
        for number, outlined in enumerate(function.outlined_functions, 1):
            self._names[outlined] = f"{self._names[function]}${number}"


def _count_calls(module: Module) -> Counter[object]:
    return Counter(
        inst.args[0] if inst.op is Op.CALL else inst.table
        for function in module.get_definitions()
        for block in function.blocks
        for inst in block.insts
        if inst.op.is_call
    )
