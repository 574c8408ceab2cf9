"""Start the LLVM process, and forward method calls to it."""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
from typing import Any, cast

from ll2js.errors import Error, InternalCompilerError
lazy from ll2js.llvm.worker import Worker

_WORKER_COMMAND = "import sys; sys.path[:] = sys.argv[1:]; from ll2js.llvm.worker import serve; serve()"
_PACKAGE_PARENT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


class LLVMError(Exception):
    """An LLVM operation failed with `message`. If `crashed`, the process has exited and accepts no more calls."""

    def __init__(self, message: str, crashed: bool = False) -> None:
        super().__init__(message)
        self.message, self.crashed = message.strip(), crashed


class LLVMProcess:
    """A child process with a new LLVM context. `worker` is a proxy for the `Worker` in that process."""

    def __init__(self) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        paths = [*filter(None, sys.path), _PACKAGE_PARENT]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-S", "-c", _WORKER_COMMAND, *paths],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
            )
        except OSError as error:
            self._log.close()
            raise Error("toolchain", f"cannot start {sys.executable} to run LLVM: {error.strerror}") from None
        self.worker = cast("Worker", _WorkerProxy(self))

    def call(self, method: str, *args: object) -> Any:
        """Call the `Worker` method named `method` with `args` in the child process, and return its result."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        log_offset = os.fstat(self._log.fileno()).st_size
        try:
            pickle.dump((method, args), requests)
            requests.flush()
            result, error_message = pickle.load(replies)
        except OSError, EOFError, pickle.UnpicklingError:
            raise self._create_exit_error(log_offset) from None
        if error_message is not None:
            raise LLVMError(error_message)
        return result

    def _create_exit_error(self, log_offset: int) -> Exception:
        status = self._process.wait()
        self._log.seek(0)
        log = self._log.read().decode(errors="replace")
        if "out of memory" in log or "MemoryError" in log or "bad_alloc" in log:
            return Error("limit", "LLVM needs more than 4 GB of memory for this input")
        if "Traceback (most recent call last)" in log:
            return InternalCompilerError(f"the process that runs LLVM failed:\n{log[log_offset:]}")
        return LLVMError(log[log_offset:] or f"the process exited with status {status}", crashed=True)

    def close(self) -> None:
        """Terminate the child process."""
        self._process.kill()
        self._log.close()
        with contextlib.suppress(OSError), self._process:
            pass


class _WorkerProxy:
    def __init__(self, process: LLVMProcess) -> None:
        self._process = process

    def __getattr__(self, method: str) -> Any:
        return lambda *args: self._process.call(method, *args)
