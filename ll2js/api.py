"""The Python interface, which the commands also use."""

import inspect
from collections.abc import Callable, Iterable
from typing import Protocol

from ll2js import python_settings
from ll2js.errors import Error
from ll2js.options import OPTIONS, Options
from ll2js.options.parsers import Input, ensure_list, load_source
lazy from ll2js.pipeline import Result, build


class _Translate[**Keywords](Protocol):
    def __call__(self, inputs: Input | Iterable[Input], *args: Keywords.args, **options: Keywords.kwargs) -> Result: ...


def _define_translate[**Keywords](parse_options: Callable[Keywords, Options]) -> _Translate[Keywords]:
    """Return `translate` with the keywords of `parse_options`, both for type checkers and for `inspect.signature`."""

    def translate(inputs: Input | Iterable[Input], *args: Keywords.args, **options: Keywords.kwargs) -> Result:
        """Link and translate `inputs`: IR text, bitcode and archives, as paths or as `Source`s.

        The keywords are the command's options; a size is a byte count, or text such as `"64M"`. Nothing is written
        or printed: `output` only names the file that the result is intended for. Invalid input raises `Error`.
        """
        parsed_options = parse_options(*args, **options)
        items = ensure_list(inputs)
        if not items:
            raise Error("option", "there is no input to translate")
        with python_settings.override_settings():
            # Files are read on demand, so that a large one is freed as soon as the front end has unpacked it.
            return build(map(load_source, items), parsed_options)

    parameters = [inspect.Parameter("inputs", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
    for option in OPTIONS:
        parameters.append(inspect.Parameter(option.keyword, inspect.Parameter.KEYWORD_ONLY, default=option.default))
    vars(translate)["__signature__"] = inspect.Signature(parameters)
    translate.__qualname__ = "translate"  # `pickle` finds a function by this name.
    return translate


translate = _define_translate(Options)
