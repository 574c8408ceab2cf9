"""Run a library that computes its entries, as Emscripten runs every library. This needs Node."""

import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from ll2js.preprocess import library
from ll2js.preprocess.directives import Expansion, Line

_EVALUATOR = Path(__file__).with_name("evaluate_library.js")


def read_or_evaluate_library(expansion: Expansion, settings: Mapping[str, object]) -> library.Library:
    """The library in `expansion`. If it cannot be read, it is run, with `settings` as global variables."""
    try:
        return library.read_library(expansion)
    except library.ComputedLibraryError as error:
        node = shutil.which("node")
        if node is None:
            error.hint = "a library that computes its entries has to be run, which needs `node` on PATH"
            raise
    name = expansion.origins[0].file
    request = json.dumps({"name": name, "text": expansion.text, "settings": dict(settings)})
    result = subprocess.run([node, _EVALUATOR], input=request, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if result.returncode:
        failure = json.loads(result.stdout or '{"message": "node stopped", "line": 1}')
        line = expansion.origins[min(failure["line"], len(expansion.origins)) - 1]
        raise line.create_error(f"the library failed when it was run: {failure['message']}")
    origins = tuple(Line(f"{name}, after it was run", 1, text) for text in result.stdout.split("\n"))
    return library.read_library(Expansion(result.stdout, origins))
