"""Report undefined symbols, with the functions and variables that use them."""

from collections.abc import Callable

from ll2js.errors import Error
from ll2js.ir import references
from ll2js.ir.symbol_names import Namespace
from ll2js.ir.values import Function, Global, Module, Value, Variable

_MAX_LISTED_SYMBOLS = 20


def is_undefined(symbol: Global) -> bool:
    """Whether `symbol` is a declaration, other than that of an intrinsic."""
    if isinstance(symbol, Variable):
        return symbol.initializer is None
    return isinstance(symbol, Function) and not symbol.blocks and symbol.namespace is not Namespace.INTRINSIC


def create_error(module: Module, candidates: list[Global], get_hint: Callable[[str], str | None]) -> Error | None:
    """Return the link error for the `candidates` that `module` uses, or None if it uses none.

    `get_hint` maps a symbol name to advice that is specific to it.
    """
    users: dict[Value, list[Global]] = {symbol: [] for symbol in candidates}
    for user in module.globals.values():
        for used in dict.fromkeys(references.find_symbols(references.get_constant_operands(user))):
            if used in users:
                users[used].append(user)
    missing = [symbol for symbol in candidates if users[symbol]]
    if not missing:
        return None
    rows = [f"{symbol.name}, used by {_format_names([user.name for user in users[symbol]])}" for symbol in missing]
    if len(rows) > _MAX_LISTED_SYMBOLS:
        rows[_MAX_LISTED_SYMBOLS:] = [f"and {len(rows) - _MAX_LISTED_SYMBOLS} more"]
    heading = "undefined symbol " if len(missing) == 1 else f"{len(missing)} undefined symbols:\n  "
    first, user = missing[0], users[missing[0]][0]
    hint = next(filter(None, (get_hint(symbol.name) for symbol in missing)), None)
    hint = hint or "add the input that defines it" + (
        f", or supply it from JavaScript with --import {first.name} or --js-library" * isinstance(first, Function)
    )
    function = user.name if isinstance(user, Function) else None
    return Error("link", heading + "\n  ".join(rows), function=function, hint=hint, subject=first)


def _format_names(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
