"""Atomic operations on a mapping that two processes share."""

import struct
import subprocess

import pytest

from tests.harness import WASM32, X86_64
from tests.runtime.support import PROGRAMS

ROUND_COUNT = 100_001


@pytest.mark.parametrize(("triple", "target"), [(WASM32, "asmjs"), (X86_64, "js")])
def test_concurrent_atomic_updates_are_not_lost(workspace, triple, target):
    script = workspace.build_script(PROGRAMS / "shared_counters.c", triple, target=target)
    counters = workspace.directory / "counters"
    counters.write_bytes(bytes(4096))
    processes = [subprocess.Popen(["node", script, str(ROUND_COUNT)], cwd=workspace.directory) for _ in range(2)]
    try:
        assert [process.wait(timeout=120) for process in processes] == [0, 0]
    finally:
        for process in processes:
            process.kill()
    total = 2 * ROUND_COUNT
    expected = (total * 0x80000001, total / 2, -total, 0, total, total % 65536, total % 256)
    assert struct.unpack_from("<QdiIIHB", counters.read_bytes()) == expected
