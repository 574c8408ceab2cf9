import attrs
import pytest

from ll2js.errors import InternalCompilerError
from ll2js.pipeline.contracts import check_pass_order
from ll2js.pipeline.pass_table import PASSES

NAMES = [entry.name for entry in PASSES]


@pytest.mark.parametrize(
    ("first", "second", "expected_message"),
    [
        ("large_div_rem", "div64", "div64 must run after large_div_rem"),
        ("lower_inline_asm", "lower_invoke", "lower_invoke must run after lower_inline_asm"),
        ("expand_integers", "simplify_phis", "simplify_phis requires WORD form, not LINKED"),
    ],
)
def test_swapped_passes_are_rejected(first, second, expected_message):
    passes, first_index, second_index = list(PASSES), NAMES.index(first), NAMES.index(second)
    passes[first_index], passes[second_index] = passes[second_index], passes[first_index]
    with pytest.raises(InternalCompilerError, match=expected_message):
        check_pass_order(passes)


def test_a_missing_dependency_is_rejected():
    with pytest.raises(InternalCompilerError, match="must run after outline"):
        check_pass_order(entry for entry in PASSES if entry.name != "outline")


def test_a_pass_that_changes_the_form_cannot_be_optional():
    with pytest.raises(InternalCompilerError, match="must always run"):
        check_pass_order(attrs.evolve(entry, levels="2") if entry.name == "div64" else entry for entry in PASSES)


def test_the_last_pass_must_produce_structured_form():
    with pytest.raises(InternalCompilerError, match="cannot be emitted"):
        check_pass_order(PASSES[: NAMES.index("canonicalize")])
