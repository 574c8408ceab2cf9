"""Time the builds of a program in one engine, and check their output."""

import html
import json
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from devkit import engines, process
from devkit.process import ProcessResult

type Samples = dict[str, list[float]]
"""The seconds that each build took, by its name, with one element for each round."""

CHROMIUM = engines.Engine("chromium", "chromium")
ENGINES = {**engines.ENGINES, "chromium": CHROMIUM}
TIMEOUT_SECONDS = 300

_CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--dump-dom",
)
# Emscripten's script reads `Module`, and calls `main` from a promise job, which runs before the next script element.
# ll2js's script defines a factory, named after the file.
_PAGE = """<!doctype html><pre id="result"></pre>
<script>
var text = "", start = performance.now();
var Module = { arguments: [%(scale)s], print: function (line) { text += line + "\\n"; } };
</script>
<script src="%(script)s"></script>
<script>
if (typeof main === "function") main({ print: Module.print }).callMain(Module.arguments);
result.textContent = JSON.stringify([text, (performance.now() - start) / 1000]);
</script>
"""


class WrongResultError(Exception):
    """A build's output or exit status differs from the native program's."""


def time_builds(
    scripts: Mapping[str, Path], engine: engines.Engine, scale: int | str, expected: ProcessResult, round_count: int
) -> tuple[Samples, list[str]]:
    """Run each of `scripts` in `engine` with the argument `scale`, once in each of `round_count` rounds.

    The order rotates between rounds, so that drift in the machine's speed affects all builds equally. Return the
    samples, and an error message for each build whose result differs from `expected`. Such a build has no samples.
    """
    names = list(scripts)
    samples: Samples = {name: [] for name in names}
    errors = []
    for round_index in range(round_count):
        first = round_index % len(names)
        for name in names[first:] + names[:first]:
            if name not in samples:
                continue
            try:
                samples[name].append(_time_script(scripts[name], engine, scale, expected))
            except (WrongResultError, process.CommandError) as error:
                errors.append(str(error))
                del samples[name]
    return samples, errors


def require_asmjs(script: Path) -> None:
    """Raise `WrongResultError` unless SpiderMonkey validates `script` as asm.js and V8 runs it as asm.js."""
    if error := engines.find_asm_error(script.read_text("utf-8")):
        raise WrongResultError(f"{script}: {error}")
    if not engines.has_v8_asm_compiler():
        return
    with tempfile.TemporaryDirectory() as directory:
        instrumented = Path(directory) / script.name
        instrumented.write_text(engines.add_asm_probe(script.read_text("utf-8")), "utf-8")
        result = process.run(ENGINES["node"].get_command(instrumented, ["0"], [engines.ASM_PROBE_FLAG]))
    if not engines.split_asm_probe_output(result)[0]:
        raise WrongResultError(f"{script} did not run as asm.js\n{result.stderr_text[-500:]}")


def _time_script(script: Path, engine: engines.Engine, scale: int | str, expected: ProcessResult) -> float:
    """Return the wall time of the process. In Chromium it is the time from loading `script` until `main` returns."""
    if engine is CHROMIUM:
        result = _run_in_chromium(script, scale)
    else:
        result = process.run(engine.get_command(script, [str(scale)]), timeout=TIMEOUT_SECONDS)
    if result != expected:
        raise WrongResultError(
            f"{script} in {engine.name}: expected status {expected.status} and {expected.text!r}, "
            f"got {result.status} and {result.text[-500:]!r}\n{result.stderr_text[-500:]}"
        )
    return result.seconds


def _run_in_chromium(script: Path, scale: int | str) -> ProcessResult:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        page = Path(directory) / "page.html"
        page.write_text(_PAGE % {"scale": json.dumps(str(scale)), "script": script.as_uri()})
        flags = [
            *_CHROMIUM_FLAGS,
            f"--user-data-dir={directory}/profile",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        result = process.run(CHROMIUM.get_command(page, flags=flags), timeout=TIMEOUT_SECONDS)
    match = re.search('<pre id="result">(.+?)</pre>', result.text)
    if match is None:
        return result
    text, seconds = json.loads(html.unescape(match[1]))
    # `performance.now` has a resolution of 0.1 ms, and a time of zero has no ratio.
    return ProcessResult(result.status, text.encode(), seconds=max(seconds, 1e-4))
