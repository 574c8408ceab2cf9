"""Convert a command's exception to a diagnostic and an exit status."""

import os
import signal
import sys
from collections.abc import Callable
lazy import traceback

lazy from ll2js.errors import Error

INPUT_ERROR, USAGE_ERROR, INTERNAL_ERROR, TIMED_OUT = 1, 2, 70, 124
_SIGPIPE = 13
"""Windows reports a broken pipe, but has no such signal."""


def get_signal_status(signal_number: int) -> int:
    """Return the status that a shell reports for a process terminated by the signal `signal_number`."""
    return 128 + signal_number


def get_error_status(error: Error) -> int:
    """Return the exit status of a command that fails with `error`."""
    return USAGE_ERROR if error.code == "option" else INPUT_ERROR


def run_command(command: Callable[[], int]) -> int:
    """Call `command` and return its exit status, or report its exception and return the matching status."""
    # SIGTERM raises `SystemExit`, so that unwinding terminates child processes and removes incomplete files.
    previous_handler = signal.signal(
        signal.SIGTERM, lambda signal_number, _: sys.exit(get_signal_status(signal_number))
    )
    try:
        status = command()
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return get_signal_status(signal.SIGINT)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return get_signal_status(_SIGPIPE)
    except Exception as exception:
        return _report_exception(exception)
    finally:
        signal.signal(signal.SIGTERM, previous_handler)


def _report_exception(exception: Exception) -> int:
    if isinstance(exception, MemoryError):
        exception = Error("limit", "out of memory")
    elif isinstance(exception, OSError):
        exception = Error("input", exception.strerror or str(exception), exception.filename)
    if isinstance(exception, Error):
        print_diagnostic(str(exception) if exception.file else f"ll2js: {exception}")
        return get_error_status(exception)
    traceback.print_exception(exception)
    print_diagnostic(
        "ll2js: this is a bug in ll2js, not in your input; please report it with the input and the command"
    )
    return INTERNAL_ERROR


def print_diagnostic(message: str) -> None:
    """Print `message` to stderr. Control characters, which may come from an input, are replaced with `?`."""
    print("".join(char if char.isprintable() or char in "\n\t" else "?" for char in message), file=sys.stderr)
