"""Run JavaScript against a translated library."""

from pathlib import Path

PROGRAMS = Path(__file__).with_name("programs")


def run_with_library(workspace, library, script, **run_options):
    """Run `script` in Node with `assert` and `create`, the factory of `library`, in scope. It may use `await`."""
    text = f"""const assert = require("assert"), create = require({str(library)!r});
    process.on("warning", (warning) => {{ throw warning; }});
    (async () => {{ {script}\n }})().then(() => console.log("finished"));"""
    result = workspace.run_script(text, **run_options)
    assert result.status == 0 and result.text.endswith("finished\n"), result.stderr_text[-3000:]
    return result.text.removesuffix("finished\n")
