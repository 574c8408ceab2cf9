"""Run another program in place of this process, or as a supervised child, on every operating system."""

import os
import signal
import sys
lazy import subprocess


def replace_process(command: list[str]) -> int:
    """Replace this process with `command`, which preserves signals and the exit status and leaves no orphan.

    On Windows `os.execv` neither quotes arguments nor waits, so there this returns the status of a child process.
    """
    sys.stderr.flush()
    if sys.platform == "win32":
        return supervise_process(command, None)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(command[0], command)


def supervise_process(command: list[str], timeout: float | None) -> int:
    """Return the status of `command` as a shell reports it. After `timeout` seconds, kill it and raise TimeoutError."""
    with subprocess.Popen(command) as process:
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda signal_number, _: _forward_signal(process, signal_number))
        try:
            return_code = process.wait(timeout)
        except subprocess.TimeoutExpired:
            process.kill()
            raise TimeoutError from None
    return return_code if return_code >= 0 else 128 - return_code


def _forward_signal(process: subprocess.Popen[bytes], signal_number: int) -> None:
    # A Windows console sends Ctrl-C to the child itself, and `send_signal` refuses SIGINT there.
    if sys.platform != "win32" or signal_number != signal.SIGINT:
        process.send_signal(signal_number)
