"""The option table, and the commands, the Python interface and the manual that are derived from it."""

import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ll2js
from ll2js.cli import arguments
from ll2js.drivers.command_line import CommandLine
from ll2js.options import OPTIONS, Options

MANUAL = Path(__file__).parent.parent / "docs" / "commands.md"
FLAG_OPTIONS = [option for option in OPTIONS if option.flag]
COMMAND_NAMES = {"run": "`run`", "size": "`size`", "driver": "drivers"}


def parse_keywords(command, argv):
    parser = arguments.create_parser("ll2js", "", "")
    arguments.add_options(parser, command)
    return arguments.collect_keywords(parser.parse_args(argv))


def test_manual_matches_the_table():
    section = MANUAL.read_text("utf-8").partition("\n## Options\n")[2].partition("\n## ")[0]
    rows = [
        [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in re.findall(r"(?m)^\| `.*", section)
    ]
    assert sorted(row[1] for row in rows) == sorted(f"`{option.keyword}`" for option in FLAG_OPTIONS)
    rows_by_keyword = {row[1].strip("`"): row for row in rows}
    for option in FLAG_OPTIONS:
        usage, _, default, excluded_commands, meaning = rows_by_keyword[option.keyword]
        assert usage.replace("\\|", "|") == f"`{option.flag} {option.metavar}`".replace(" `", "`")
        assert excluded_commands == ", ".join(name for key, name in COMMAND_NAMES.items() if key not in option.commands)
        assert meaning
        if option.default is False:
            assert default == "off"
        elif option.default:
            assert f"`{option.default}`" in default


def test_flags_become_validated_options():
    argv = "-Oz --memory 64M --export a,b --export a -DA -D B=2 --checked --whole-archive x.a".split()
    options = Options(**parse_keywords("translate", argv))
    assert (options.optimize, options.memory, options.stack) == ("s", 64 << 20, 8 << 20)
    assert (options.exports, options.defines) == (("a", "b"), {"A": "1", "B": "2"})
    assert (options.checked, options.debug, options.link.whole_archives) == (True, False, ("x.a",))
    with pytest.raises(AttributeError):
        options.debug = True


@pytest.mark.parametrize(("command", "flag"), [("run", "--dts"), ("size", "--executable"), ("preprocess", "--checked")])
def test_command_rejects_the_options_of_other_commands(command, flag, capsys):
    with pytest.raises(SystemExit, match="2"):
        parse_keywords(command, [flag])
    assert f"{flag} is not an option of this command" in capsys.readouterr().err


def test_driver_forwards_every_long_option():
    for option in FLAG_OPTIONS:
        if "driver" in option.commands and option.flag.startswith("--") and option.keyword != "link":
            argv = [option.flag, "js"] if option.metavar else [option.flag]
            assert CommandLine(argv).translator_arguments == ["=".join(argv)]


def test_translate_has_the_keywords_of_the_table():
    assert list(inspect.signature(ll2js.translate).parameters) == ["inputs", *(option.keyword for option in OPTIONS)]
    assert pickle.loads(pickle.dumps(ll2js.translate)) is ll2js.translate
    with pytest.raises(TypeError, match="'export'"):
        ll2js.translate("a.ll", export=["f"])
    with pytest.raises(ll2js.Error, match="not a size for the stack"):
        ll2js.translate(inputs="a.ll", stack=0)


def test_driver_start_up_imports_neither_attrs_nor_the_compiler():
    script = "import sys, ll2js.drivers.cc; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"attrs", "argparse", "ll2js.api", "ll2js.pipeline"} & set(modules)
