"""A seeded slice of `python -m suites functions`."""

import pytest

from devkit.engines import ENGINES
from ll2js.ir import word_builder
from ll2js.ir.opcodes import Op
from suites import functions


def get_installed_engines():
    return tuple(name for name in functions.DEFAULT_ENGINES if ENGINES[name].path)


@pytest.mark.parametrize("seed", range(8))
def test_random_functions_match_native_execution(tmp_path, seed):
    """The seeds cover every level, target and triple."""
    assert functions.check_module(seed, 60, 2, get_installed_engines(), tmp_path) is None


def test_a_wrong_rule_is_found_and_shrunk(tmp_path, monkeypatch):
    """`ashr` as `lshr` is wrong only for negative operands, so the driver and the C library still print."""
    original_rule = word_builder.FOLDING_RULES[Op.ASHR]
    monkeypatch.setitem(
        word_builder.FOLDING_RULES, Op.ASHR, lambda builder, _, *operands: original_rule(builder, Op.LSHR, *operands)
    )
    assert "node printed" in functions.check_module(0, 10, 1, ("node",), tmp_path)
    shrunk = (tmp_path / "0.ll").read_text().partition("\n}")[0]
    assert shrunk.count("\n") < 60
