"""Map a function over many items on all cores. Forked workers inherit the items, so only results are copied."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any
lazy import multiprocessing
lazy from concurrent.futures import ProcessPoolExecutor

_MAX_WORKERS = 8
_BATCHES_PER_WORKER = 24
_process_batch: Callable[[int], list[Any]]
"""Set only in a worker."""


def map_in_workers[Item, Result](
    process_item: Callable[[Item], Result], items: Sequence[Item], is_parallel: bool
) -> Iterator[tuple[Item, Result]]:
    """Each of `items`, which should be sorted slowest first, with its result from `process_item`.

    If `is_parallel`, what `process_item` changes may be lost.
    """
    # Forking is safe only on Linux, and only while no other thread can hold a lock. `threading` would not
    # count those that native libraries start.
    can_fork = is_parallel and sys.platform == "linux" and _is_single_threaded()
    worker_count = min(os.process_cpu_count() or 1, _MAX_WORKERS) if can_fork else 1
    if worker_count == 1 or multiprocessing.current_process().daemon:
        yield from ((item, process_item(item)) for item in items)
        return
    batch_count = worker_count * _BATCHES_PER_WORKER
    batches = [items[start::batch_count] for start in range(batch_count)]
    arguments = (lambda index: [process_item(item) for item in batches[index]],)
    pool = ProcessPoolExecutor(worker_count, multiprocessing.get_context("fork"), _initialize_worker, arguments)
    try:
        for batch, results in zip(batches, pool.map(_run_batch, range(batch_count)), strict=True):
            yield from zip(batch, results, strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _is_single_threaded() -> bool:
    """False if `/proc` is not mounted, since the number of threads is then unknown."""
    return os.path.isdir("/proc/self/task") and len(os.listdir("/proc/self/task")) == 1


def _initialize_worker(process_batch: Callable[[int], list[Any]]) -> None:
    global _process_batch
    _process_batch = process_batch
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)


def _run_batch(index: int) -> list[Any]:
    return _process_batch(index)
