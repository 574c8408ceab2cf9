"""Run a command to completion, and capture its exit status and output."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import attrs

Command = Sequence[str | Path]

TIMED_OUT = 124


class CommandError(Exception):
    """A build step failed. The message holds the command and its output."""


@attrs.frozen
class ProcessResult:
    """Two results are equal when their status and standard output are."""

    status: int
    """The exit status, 128 plus the number of a fatal signal, or `TIMED_OUT`."""
    stdout: bytes
    stderr: bytes = attrs.field(default=b"", eq=False)
    seconds: float = attrs.field(default=0.0, eq=False, repr=False)

    @property
    def text(self) -> str:
        return self.stdout.decode(errors="replace")

    @property
    def stderr_text(self) -> str:
        return self.stderr.decode(errors="replace")


def run(
    command: Command,
    *,
    stdin: bytes = b"",
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = 120,
) -> ProcessResult:
    """Run `command` in `cwd` with the input `stdin`, and with `env` added to this process's environment.

    After `timeout` seconds, or on an interrupt, its whole process group is killed.
    """
    start = time.perf_counter()
    pipe = subprocess.PIPE
    environment = {**os.environ, **(env or {})}
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=cwd, env=environment, process_group=0
    ) as child:
        try:
            stdout, stderr = child.communicate(stdin, timeout)
        except subprocess.TimeoutExpired as error:
            return ProcessResult(TIMED_OUT, error.stdout or b"", b"timed out", error.timeout)
        finally:
            if child.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
    status = child.returncode if child.returncode >= 0 else 128 - child.returncode
    return ProcessResult(status, stdout, stderr, time.perf_counter() - start)


def run_checked(command: Command, *, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> ProcessResult:
    """Run `command` with `cwd` and `env` as `run` does, without a timeout. Raise `CommandError` if it fails."""
    result = run(command, cwd=cwd, env=env, timeout=None)
    if result.status:
        raise CommandError(f"{' '.join(map(str, command))}\n{result.text[-2000:]}{result.stderr_text[-4000:]}")
    return result
