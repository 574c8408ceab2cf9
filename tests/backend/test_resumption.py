"""Suspensions in the functions that take the emitter's rare paths."""

import pytest

VALUE_COUNT = 520
"""More variables than one call saves."""
STEP_COUNT = 700
"""Enough calls for the function to be outlined, and to need several dispatch blocks."""
HOST = """
    const imports = { next: async (n) => n + 1, widen: async (n) => BigInt(n) << 33n, halve: async (x) => x / 2 };
    const m = require("./lib.js")({ imports });
    (async () => console.log(await m._sum(3), await m._count(5), await m._convert(7)))();
"""


def generate_ir():
    lines = ["declare i32 @next(i32)", "declare i64 @widen(i32)", "declare float @halve(float)"]
    lines += ["@cell = global i32 2", "define i32 @sum(i32 %n) noinline optnone {"]
    lines += [f"%v{index} = load volatile i32, ptr @cell" for index in range(VALUE_COUNT)]
    lines += ["%s0 = call i32 @next(i32 %n)"]
    lines += [f"%s{index + 1} = add i32 %s{index}, %v{index}" for index in range(VALUE_COUNT)]
    lines += [f"ret i32 %s{VALUE_COUNT}", "}", "define i32 @count(i32 %n0) noinline optnone {"]
    for index in range(STEP_COUNT):
        lines += [f"%n{index + 1} = call i32 @next(i32 %n{index})", f"%c{index} = icmp eq i32 %n{index + 1}, 0"]
        lines += [f"br i1 %c{index}, label %exit, label %b{index}", f"b{index}:"]
    lines += [f"ret i32 %n{STEP_COUNT}", "exit: ret i32 0", "}"]
    lines += ["define i64 @convert(i32 %n) {", "%wide = call i64 @widen(i32 %n)", "%x = call float @halve(float 5.0)"]
    lines += ["%low = fptosi float %x to i64", "%result = add i64 %wide, %low", "ret i64 %result", "}"]
    return "\n".join(lines)


@pytest.mark.parametrize("target", ["asmjs", "js"])
def test_large_functions_and_wide_results_resume(workspace, target):
    options = {"exports": ["sum", "count", "convert"], "async_imports": ["next", "widen", "halve"]}
    script = workspace.translate_ir(generate_ir(), output="lib.js", target=target, debug=True, **options)
    assert "function _count$1(" in script.read_text()
    result = workspace.run_script(HOST)
    assert result.text == f"{4 + 2 * VALUE_COUNT} {5 + STEP_COUNT} {(7 << 33) + 2}n\n", result.stderr_text
