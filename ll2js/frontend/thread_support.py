"""Decide whether a program links the thread library."""

from collections.abc import Callable, Collection

from ll2js.options import Options

_CREATE_FUNCTIONS = ("pthread_create", "thrd_create")


def needs_threads(referenced_names: Collection[str], is_defined: Callable[[str], bool], options: Options) -> bool:
    """Whether `referenced_names` has a function that creates threads, which the user has not defined by `is_defined`.

    `options` can rule threads out. The frames of a side module could not be suspended.
    """
    if options.no_threads or options.main_module or options.side_module:
        return False
    return any(name in referenced_names and not is_defined(name) for name in _CREATE_FUNCTIONS)
