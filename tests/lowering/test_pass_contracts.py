"""A pass that gets input outside its contract raises an internal error instead of emitting wrong code."""

import pytest

from ll2js.errors import InternalCompilerError
from ll2js.legalize.integers import div64, expand_integers
from ll2js.options import Options
from ll2js.parse import parse_module


@pytest.mark.parametrize(
    ("legalize_pass", "instruction"),
    [
        (div64, "udiv i128 %wide, %wide"),
        (expand_integers, "udiv i128 %wide, %wide"),
        (expand_integers, "fptosi double %real to i128"),
        (expand_integers, "fpext double %real to fp128"),
    ],
)
def test_illegal_input_is_rejected(legalize_pass, instruction):
    module = parse_module(f"define void @f(i128 %wide, double %real) {{\n%x = {instruction}\nret void\n}}", "test.ll")
    with pytest.raises(InternalCompilerError, match="cannot"):
        legalize_pass.run(module, module.globals["f"], Options())
