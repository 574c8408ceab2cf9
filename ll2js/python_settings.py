"""Python interpreter settings for a translation. The last translation to finish, in any thread, restores them."""

import contextlib
import gc
import sys
import threading
from collections.abc import Iterator

_RECURSION_LIMIT = 10_000
"""Nesting depth is always bounded, but each level uses several stack frames."""

_lock = threading.Lock()
_saved_settings: list[tuple[bool, int]] = []


@contextlib.contextmanager
def override_settings() -> Iterator[None]:
    """Disable the cycle collector and raise the recursion limit for the duration of the context."""
    with _lock:
        _saved_settings.append((gc.isenabled(), sys.getrecursionlimit()))
        # The IR is millions of objects that all live to the end, so cycle collection would free nothing.
        gc.disable()
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    try:
        yield
    finally:
        with _lock:
            was_gc_enabled, limit = _saved_settings.pop()
            sys.setrecursionlimit(limit)
            if was_gc_enabled:
                gc.enable()
