"""Check that production builds and Jest run a translated library with the right result and no asm.js warning.

Code generation from strings is off while a bundle runs, as it is under a strict Content-Security-Policy.
"""

import argparse
import itertools
import tempfile
from pathlib import Path

from devkit import npm
from devkit.compilers import SCRIPTS
from devkit.process import CommandError, run_checked

PACKAGES = ("esbuild@0.28", "jest@30", "terser@5", "vite@8", "webpack@5", "webpack-cli@7")
BUNDLERS = {
    "esbuild": "main.mjs --bundle --minify --platform=browser --outfile=dist/main.js",
    "terser": "lib.{suffix} --compress --mangle --output lib.{suffix}",
    "vite": "build",
    "webpack": "./main.mjs --mode production --no-performance",
}
LIBRARY = r"""
#include <stdio.h>
const char *format(double x, float y) {
  static char text[32];
  snprintf(text, sizeof text, "%g", x * 2.0 + y * 1.5f);
  return text;
}
int main(void) { return !fopen("/tmp/a", "w"); }
"""
CALL = 'create().ccall("format", "string", ["number", "number"], [1, 3])'
EXPECTED = "6.5"
FILES = {
    "lib.c": LIBRARY,
    "package.json": "{}",
    "index.html": '<script type="module" src="./main.mjs"></script>',
    # Vite's bundle starts with a polyfill that looks at the document.
    "document.cjs": "globalThis.document = { createElement: () => ({ relList: { supports: () => true } }) };",
    "lib.test.js": f"""const create = require("./lib.js");
        test("library", () => expect({CALL}).toBe("{EXPECTED}"));
        test("program", () => expect(require("./program.js")().callMain()).toBe(0));""",
}
JEST_MODES = {"default": (), "without a transform": ("--transform={}",), "with coverage": ("--coverage",)}


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(argv)
    tools = npm.install_packages("bundlers", PACKAGES)
    variants = [*itertools.product(BUNDLERS, ("js", "mjs")), *((mode, "js") for mode in JEST_MODES)]
    failure_count = 0
    for variant, suffix in variants:
        title = f"{'Jest, ' * (variant in JEST_MODES)}{variant}, .{suffix}"
        with tempfile.TemporaryDirectory() as directory:
            try:
                _create_project(Path(directory), suffix)
                if variant in JEST_MODES:
                    _check_jest(tools, Path(directory), variant)
                else:
                    _check_bundler(tools, Path(directory), variant, suffix)
                print(f"ok     {title}", flush=True)
            except CommandError as error:
                failure_count += 1
                print(f"FAILED {title}: {error}", flush=True)
    return int(failure_count > 0)


def _create_project(directory: Path, suffix: str) -> None:
    entry = f'import create from "./lib.{suffix}"; console.log({CALL});'
    for name, text in {**FILES, "main.mjs": entry}.items():
        (directory / name).write_text(text, encoding="utf-8")
    run_checked([SCRIPTS / "ll2js-cc", "-O2", "lib.c", "--export", "format", "-o", f"lib.{suffix}"], cwd=directory)


def _check_bundler(tools: Path, directory: Path, bundler: str, suffix: str) -> None:
    build_result = run_checked([tools / bundler, *BUNDLERS[bundler].format(suffix=suffix).split()], cwd=directory)
    messages = build_result.text + build_result.stderr_text
    if "warn" in messages.lower() or "externalized" in messages:
        raise CommandError(f"the build printed a warning:\n{messages}")
    (bundle,) = list(directory.glob("dist/**/*.js")) or [directory / "main.mjs"]
    node: list[str | Path] = ["node", "--disallow-code-generation-from-strings", "--require", "./document.cjs"]
    result = run_checked([*node, bundle], cwd=directory)
    if result.stderr_text or result.text != f"{EXPECTED}\n":
        raise CommandError(f"the bundle printed:\n{result.text}{result.stderr_text}")


def _check_jest(tools: Path, directory: Path, mode: str) -> None:
    run_checked([SCRIPTS / "ll2js-cc", "-O2", "lib.c", "-o", "program.js"], cwd=directory)
    result = run_checked([tools / "jest", "--no-cache", *JEST_MODES[mode]], cwd=directory)
    if "asm.js" in result.text + result.stderr_text:
        raise CommandError(f"Jest printed a warning:\n{result.stderr_text}")
