"""Refuse sockets in a link by `ll2js-emcc`. Emscripten emulates them with WebSockets, and the C library has none."""

from collections.abc import Iterable

from ll2js.errors import Error
from ll2js.frontend.units import Unit
from ll2js.options import Options


def check_socket_users(units: Iterable[Unit], options: Options) -> str:
    """Return the warning for a program of `units` that reaches the C library's `socket`.

    Raise `Error` instead if the program's own objects reference it, unless `options` allow undefined symbols. A library
    often has network code that its callers never run, and Emscripten links it.
    """
    users = [unit for unit in units if "socket" in unit.symbols]
    own_users = [unit for unit in users if not unit.is_member and not unit.library_tag]
    if own_users and options.emscripten["ERROR_ON_UNDEFINED_SYMBOLS"]:
        hint = "if the program can run without them, link with -sERROR_ON_UNDEFINED_SYMBOLS=0; socket then gives ENOSYS"
        raise Error("unsupported", "socket is not supported: ll2js has no sockets", own_users[0].name, hint=hint)
    return f"{users[0].name} can call socket, which fails with ENOSYS: ll2js has no sockets"
