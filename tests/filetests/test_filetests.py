"""Run each `PASS/NAME.ll` through the pass of its directory, without LLVM or the C library.

A file is IR in the syntax of `ll2js.ir.internal_syntax`, with directives in comments:

    ; OPTIONS: checked=true, optimize="0"    fields of `Options`, in TOML
    ; CHECK: text                            FileCheck directives for the printed result
    ; UNCHANGED                              the pass must not change the module
    ; ERROR: text                            the pass must raise an error whose message contains the text
    ;% for i in range(1000)                  a Jinja statement, for large inputs; `${i}` is an expression
"""

import re
import tomllib
from pathlib import Path

import filecheck.options
import jinja2
import pytest
from filecheck.finput import FInput
from filecheck.matcher import Matcher
from filecheck.parser import Parser

import ll2js
from ll2js.analysis.form_verifier import verify_form
from ll2js.options import Options
from ll2js.parse.internal import parse_internal_module
from ll2js.pipeline.pass_manager import PassManager
from ll2js.pipeline.pass_table import PASSES
from tests.filetests.round_trip import assert_round_trips

DIRECTORY = Path(__file__).parent
PASSES_BY_NAME = {entry.name: entry for entry in reversed(PASSES)}
"""The first entry of each pass."""
TEMPLATES = jinja2.Environment(line_statement_prefix=";%", variable_start_string="${", variable_end_string="}")


def find_directive(text, name):
    match = re.search(rf"^; {name}\b:? *(.*)", text, re.MULTILINE)
    return match and match[1]


def parse_options(text):
    fields = tomllib.loads(f"options = {{ {find_directive(text, 'OPTIONS') or ''} }}")["options"]
    return Options(**{name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()})


def verify_module(module, form):
    for function in module.get_definitions():
        for part in (function, *function.outlined_functions):
            verify_form(part, form)


@pytest.mark.parametrize("path", sorted(DIRECTORY.glob("*/*.ll")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_pass_on_file(path):
    entry = PASSES_BY_NAME[path.parent.name]
    text = TEMPLATES.from_string(path.read_text()).render()
    module = parse_internal_module(text, path.name)
    verify_module(module, entry.requires)
    before = assert_round_trips(module)
    manager = PassManager(module, parse_options(text))
    if message := find_directive(text, "ERROR"):
        with pytest.raises(ll2js.Error, match=re.escape(message)):
            manager.run_stage([entry], module.get_definitions())
        return
    manager.run_stage([entry], module.get_definitions())
    verify_module(module, entry.produces)
    after = assert_round_trips(module)
    if find_directive(text, "UNCHANGED") is not None:
        assert after == before
    else:
        assert after != before
        options = filecheck.options.Options(str(path))
        assert Matcher(options, FInput("result", after), Parser.from_opts(options)).run() == 0, after


@pytest.mark.parametrize("name", sorted(PASSES_BY_NAME))
def test_pass_has_positive_and_negative_files(name):
    """A negative file is `UNCHANGED`, or is named `keeps_*` if the pass changes every module."""
    texts = {path.name: path.read_text() for path in (DIRECTORY / name).glob("*.ll")}
    is_negative = {file: file.startswith("keeps_") or "; UNCHANGED" in text for file, text in texts.items()}
    assert any(is_negative.values())
    assert any("; CHECK" in text and not is_negative[file] for file, text in texts.items())


def test_every_pass_module_is_in_the_table():
    root = Path(ll2js.__file__).parent
    modules = {
        ".".join(path.relative_to(root).with_suffix("").parts)
        for package in ("legalize", "opt", "emit/prepare")
        for path in (root / package).rglob("*.py")
        if re.search(r"^def run\(", path.read_text(), re.MULTILINE)
    }
    assert modules == {entry.path for entry in PASSES}
