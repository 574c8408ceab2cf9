"""Install the last commit from a wheel and from a git URL, and run a sample with only Python and Node on PATH."""

import argparse
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from devkit.cache import ROOT
from devkit.engines import find_asm_error
from devkit.process import CommandError, run_checked


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(argv)
    with tempfile.TemporaryDirectory() as temporary:
        try:
            _check_both_installs(Path(temporary))
        except CommandError as error:
            print(f"FAILED {error}")
            return 1
    return 0


def _check_both_installs(directory: Path) -> None:
    url = f"git+{ROOT.as_uri()}"
    run_checked([sys.executable, "-m", "venv", directory / "venv"])
    scripts = directory / "venv" / "bin"
    pip: list[str | Path] = [scripts / "pip", "--quiet"]
    run_checked([*pip, "wheel", "--no-deps", "--wheel-dir", directory, url])
    (wheel,) = directory.glob("*.whl")
    committed = run_checked(["git", "ls-tree", "-r", "--name-only", "HEAD", "ll2js"], cwd=ROOT).text.splitlines()
    with zipfile.ZipFile(wheel) as archive:
        if missing := set(committed) - set(archive.namelist()):
            raise CommandError(f"the wheel lacks {', '.join(sorted(missing))}")

    (scripts / "node").symlink_to(shutil.which("node") or "node")
    minimal_environment = {"PATH": str(scripts), "LL2JS_CACHE": str(directory / "cache"), "PYTHONPATH": ""}
    samples = shutil.copytree(ROOT / "samples", directory / "samples")
    for name, requirement in (("a wheel", str(wheel)), ("a git URL", url)):
        run_checked([*pip, "install", "--constraint", ROOT / "requirements.lock", requirement], cwd=directory)
        run_checked([scripts / "ll2js-cc", "hello.c", "-o", "hello"], cwd=samples, env=minimal_environment)
        commands: list[list[str | Path]] = [[scripts / "ll2js", "run", "hello.ll"], [samples / "hello"]]
        for command in commands:
            if (text := run_checked(command, cwd=samples, env=minimal_environment).text) != "Hello, world!\n":
                raise CommandError(f"installed from {name}, {command[0]} printed {text!r}")
        if asm_error := find_asm_error((samples / "hello").read_text("utf-8")):
            raise CommandError(f"installed from {name}: {asm_error}")
        print(f"Installed from {name}: the sample runs.")
        run_checked([*pip, "uninstall", "--yes", "ll2js"], cwd=directory)
