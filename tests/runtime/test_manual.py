"""The examples of the manual, and the samples that go with them."""

import os
import re
import shutil

import pytest

from devkit import process
from tests.harness import ROOT, SCRIPTS


@pytest.mark.parametrize(
    "page", ["bindings.md", "embedding.md", "emscripten.md", "emscripten-api.md", "files.md", "threads.md"]
)
def test_examples_print_the_documented_output(workspace, page):
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)
    assert blocks
    for language, text in blocks:
        if language != "console":
            workspace.write_file(text.split()[1], text)
            continue
        for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
            environment = {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
            result = process.run(["sh", "-c", command], cwd=workspace.directory, env=environment)
            assert (result.status, result.text) == (0, expected), f"{command}\n{result.stderr_text}"


def test_the_node_test_sample(workspace):
    shutil.copytree(ROOT / "samples/node-test", workspace.directory, dirs_exist_ok=True)
    assert workspace.run_command("ll2js-cc", "-O2", "runs.c", "--export", "encode,decode", "-o", "runs.js").status == 0
    result = process.run(["node", "--test", "runs.test.js"], cwd=workspace.directory)
    assert result.status == 0 and "pass 3" in result.text
