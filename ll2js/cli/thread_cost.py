"""The line of `ll2js size` that gives the cost of threads."""

from collections.abc import Iterable, Mapping
from typing import Any

from ll2js import abi, api
from ll2js.options.parsers import Input
from ll2js.pipeline import Result


def describe_thread_cost(result: Result, inputs: Iterable[Input], keywords: Mapping[str, Any]) -> str:
    """Compare `result`, if it has threads, with a translation of the same `inputs` and `keywords` that has none."""
    if not any(symbol.name == abi.START_THREAD for symbol in result.program.exports):
        return ""
    size = len(result.js.encode())
    cost = size - len(api.translate(inputs, **{**keywords, "no_threads": True}).js.encode())
    return f"\nThreads take {cost:,} of these bytes ({cost / size:.1%}). --no-threads removes them.\n"
