"""Programs whose shape or size would exceed an engine's limits if they were emitted unchanged."""

import esprima
import pytest

import ll2js
from ll2js.ir.values import const
from suites import scale

MAIN_HEADER = "@seed = global i32 1\ndefine i32 @main() local_unnamed_addr {\n"
LOAD = "load volatile i32, ptr @seed"


def get_exit_status(workspace, text, engine="node", **options):
    result = workspace.run_script(workspace.translate_ir(text, **options), engine=engine)
    assert not result.stderr
    return result.status


@pytest.mark.parametrize("shape", [scale.generate_diamonds, scale.generate_early_exits, scale.generate_switch])
def test_thousands_of_blocks(workspace, shape):
    (text,), _, expected = shape(3000)
    script = workspace.translate_ir(text)
    assert [workspace.run_script(script, engine=engine).status for engine in ("node", "node-noasm")] == [expected] * 2


def test_loops_nested_beyond_parser_recursion_limits(workspace):
    depth = 1500
    heads = "".join(f"h{n}:\n store volatile i32 {n}, ptr @seed\n br label %h{n + 1}\n" for n in range(depth))
    tails = "".join(
        f"t{n}:\n %v{n} = {LOAD}\n %c{n} = icmp eq i32 %v{n}, -1\n br i1 %c{n}, label %h{n - 1}, label %t{n - 1}\n"
        for n in range(depth, 0, -1)
    )
    text = f"{MAIN_HEADER} br label %h0\n{heads}h{depth}:\n br label %t{depth}\n{tails}t0:\n ret i32 %v1\n}}"
    assert get_exit_status(workspace, text, optimize="0") == (depth - 1) % 256


def test_more_live_values_than_variables(workspace):
    count = 6000
    loads = "".join(f" %v{n} = {LOAD}\n" for n in range(count)) + " store volatile i32 0, ptr @seed\n"
    sums = "".join(f" %s{n + 1} = add i32 %s{n}, %v{n}\n" for n in range(count))
    text = f"{MAIN_HEADER} %s0 = {LOAD}\n{loads}{sums} ret i32 %s{count}\n}}"
    script = workspace.translate_ir(text, optimize="0")
    assert workspace.run_script(script).status == (count + 1) % 256
    assert max(line.count("=0") for line in script.read_text().splitlines()) < 1500


def make_module_with_parameters(count):
    params = ", ".join(f"{'double' if n % 2 else 'i32'} %p{n}" for n in range(count))
    args = ", ".join(f"double {n}.0" if n % 2 else f"i32 {n}" for n in range(count))
    return f"""define i32 @f({params}) {{
      %a = fptosi double %p{count - 1} to i32
      %r = add i32 %a, %p{count - 2}
      ret i32 %r
    }}
    {MAIN_HEADER} %r = call i32 @f({args})\n ret i32 %r\n}}"""


def test_parameter_count_above_the_v8_limit(workspace):
    assert get_exit_status(workspace, make_module_with_parameters(1200), optimize="0") == (1199 + 1198) % 256
    with pytest.raises(ll2js.Error, match="limit"):
        workspace.translate_ir(make_module_with_parameters(3000), optimize="0")


@pytest.mark.parametrize("options", [{"optimize": "0"}, {"debug": True}, {}], ids=str)
def test_names_that_are_invalid_javascript_identifiers(workspace, options):
    names = ["var", "arguments", "a.b", "a_b", "a$b", "a b", "é", "Math", "HEAP32", "__proto__", "1", "</script>"]
    text = "".join(
        f'define i32 @"{name}"(i32 %"{name}", i32 %this) noinline {{\n %new = {LOAD}\n %in = add i32 %"{name}", %new\n'
        f" %r = add i32 %in, {number}\n ret i32 %r\n}}\n"
        for number, name in enumerate(names)
    )
    calls = "".join(f' %r{n + 1} = call i32 @"{name}"(i32 %r{n}, i32 0)\n' for n, name in enumerate(names))
    script = workspace.translate_ir(f"{text}{MAIN_HEADER} %r0 = {LOAD}\n{calls} ret i32 %r{len(names)}\n}}", **options)
    assert workspace.run_script(script).status == 1 + sum(range(1, len(names) + 1))
    assert esprima.parseScript(script.read_text()).body


def test_irreducible_loop(workspace):
    text = f"""{MAIN_HEADER} %n = {LOAD}
      %odd = trunc i32 %n to i1
      br i1 %odd, label %b, label %a
    a:
      %x = phi i32 [0, %0], [%y2, %b]
      %x2 = add i32 %x, 3
      br label %b
    b:
      %y = phi i32 [%n, %0], [%x2, %a]
      %y2 = shl i32 %y, 1
      %more = icmp ult i32 %y2, 100
      br i1 %more, label %a, label %done
    done:
      ret i32 %y2
    }}"""
    assert get_exit_status(workspace, text, optimize="0") == 122


def test_output_is_deterministic(workspace):
    (text,), _, _ = scale.generate_diamonds(2000)
    path = workspace.write_file("many.ll", text)
    for seed in "12":
        assert workspace.run_command("ll2js", path, "-o", "out.js", env={"PYTHONHASHSEED": seed}).status == 0
        assert (workspace.directory / "out.js").read_text() == ll2js.translate(path).js


def test_output_does_not_depend_on_the_constant_cache(workspace):
    path = workspace.compile_ir('#include <stdio.h>\nint main(void) { printf("%g", 1.5); }')
    expected = ll2js.translate(path).js
    const.cache_clear()
    assert ll2js.translate(path).js == expected
