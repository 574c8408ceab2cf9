"""A progress bar for translations that take long enough to need one."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

lazy from tqdm import tqdm

_DELAY_SECONDS = 0.7


@contextlib.contextmanager
def open_progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """Yield the callback for `Options.progress`, or None if stderr is not a terminal."""
    start_time = time.monotonic()
    bar: Any = None

    def update_bar(step: str, completed: int, total: int) -> None:
        nonlocal bar
        if time.monotonic() - start_time < _DELAY_SECONDS:
            return
        if bar is None:
            tqdm.monitor_interval = 0  # The monitor thread would make forking unsafe.
            bar = tqdm(desc=step, total=total, leave=False, miniters=1, bar_format="{l_bar}{bar}| {elapsed}")
        is_new_step = (bar.desc, bar.total) != (step, total)
        bar.desc, bar.total = step, total
        bar.update(completed - bar.n)
        if is_new_step:
            bar.refresh()

    try:
        yield update_bar if sys.stderr.isatty() else None
    finally:
        if bar is not None:
            bar.close()
