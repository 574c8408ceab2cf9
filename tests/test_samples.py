import os
import re

import pytest

from devkit import process
from tests.harness import ROOT, SCRIPTS

SAMPLES = ROOT / "samples"
PROGRAMS = sorted(path.stem for path in SAMPLES.glob("*.c") if "int main(" in path.read_text())
TEXT = b"The cat and the dog and THE bird\n"


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_shipped_ir_matches_its_source(workspace, name):
    expected = workspace.run_native(SAMPLES / f"{name}.c", ["Zoë"], stdin=TEXT)
    assert expected.stdout
    assert workspace.run_script(workspace.translate_ir(SAMPLES / f"{name}.ll"), ["Zoë"], stdin=TEXT) == expected


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_source_runs_from_each_triple(workspace, name, triple):
    workspace.assert_matches_native(SAMPLES / f"{name}.c", triple, stdin=TEXT)


def test_the_library_gives_the_published_fnv_1a_hash(workspace):
    workspace.translate_ir(SAMPLES / "checksum.ll", output="checksum.js", exports=["hash_text"])
    script = """
        const m = require("./checksum.js")();
        console.log(BigInt.asUintN(64, m._hash_text(m.stringToNewUTF8("foobar"))).toString(16));
    """
    assert workspace.run_script(script).text == "85944171f73967e8\n"


def test_getting_started_commands_print_the_documented_output(workspace):
    (workspace.directory / "samples").symlink_to(SAMPLES)
    page = (ROOT / "docs/getting-started.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert len(steps) > 5
    for command, documented_output in steps:
        result = process.run(
            ["sh", "-c", command], cwd=workspace.directory, env={"PATH": f"{SCRIPTS}:{os.environ['PATH']}"}
        )
        assert (result.status, result.text) == (0, documented_output), result.stderr_text
