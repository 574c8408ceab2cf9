"""The expected values for code that random functions do not generate, or generate only rarely."""

from pathlib import Path

import pytest

import ll2js
from devkit import engines
from tests.harness import WASM32

DIRECTORY = Path(__file__).parent
WASM_HEADER = 'target datalayout = "e-p:32:32-i64:64%s"\ntarget triple = "wasm32-unknown-unknown"\n'

FUNCTIONS = """
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@buffer = global [64 x i8] zeroinitializer
define i32 @shift_sign_mask(i32 %key, i32 %seed) {
  %wide.key = sext i32 %key to i64
  %wide.seed = zext i32 %seed to i64
  %mixed = xor i64 %wide.key, %wide.seed
  %shifted = ashr i64 %mixed, 8
  %low = trunc i64 %shifted to i32
  ret i32 %low
}
define i32 @shift_by_zero(i32 %x, i32 %bit) {
  %count = and i32 %bit, -32
  %shifted = lshr i32 %x, %count
  ret i32 %shifted
}
define i32 @switch_with_impossible_case(i32 %x) {
  %masked = and i32 %x, 3
  switch i32 %masked, label %default [i32 0, label %a  i32 1, label %b  i32 2, label %c  i32 4, label %d]
a: ret i32 10
b: ret i32 11
c: ret i32 12
d: ret i32 14
default: ret i32 -1
}
define i32 @sparse_switch(i32 %x) {
  switch i32 %x, label %default [i32 1, label %a  i32 2000000, label %b  i32 4000000, label %c  i32 6000000, label %d]
a: ret i32 1
b: ret i32 2
c: ret i32 3
d: ret i32 4
default:
  %unreached = load volatile i32, ptr inttoptr (i64 2147483632 to ptr)
  ret i32 %unreached
}
define i32 @fits(i32 %length) {
  %wide = zext i32 %length to i64
  %payload.end = getelementptr inbounds i8, ptr @buffer, i64 %wide
  %end = getelementptr inbounds i8, ptr %payload.end, i64 4
  %fits = icmp ule ptr %end, getelementptr inbounds (i8, ptr @buffer, i64 64)
  %result = zext i1 %fits to i32
  ret i32 %result
}
define i32 @extend_undefined(i32 %x) {
entry:
  %is.zero = icmp eq i32 %x, 0
  br i1 %is.zero, label %defined, label %join
defined:
  %loaded = load volatile i8, ptr @buffer
  br label %join
join:
  %byte = phi i8 [undef, %entry], [%loaded, %defined]
  %frozen = freeze i8 %byte
  %extended = zext i8 %frozen to i32
  %bound = load volatile i32, ptr @buffer
  %limit = add i32 %bound, 256
  %is.below = icmp ult i32 %extended, %limit
  %result = zext i1 %is.below to i32
  ret i32 %result
}
define double @minimum(double %a, double %b) {
  %result = call double @llvm.minnum.f64(double %a, double %b)
  ret double %result
}
define float @maximum(float %a, float %b) {
  %result = call float @llvm.maxnum.f32(float %a, float %b)
  ret float %result
}
define i32 @saturate_31_bits(i32 %x) {
  %narrow = trunc i32 %x to i31
  %sum = call i31 @llvm.uadd.sat.i31(i31 %narrow, i31 %narrow)
  %result = zext i31 %sum to i32
  ret i32 %result
}
define linkonce_odr i32 @discardable() { ret i32 7 }
"""
EXPECTED_RESULTS = {
    "shift_sign_mask(1, 0x9e3779b9 | 0)": "10368889",
    "shift_by_zero(-1, 1)": "-1",
    "switch_with_impossible_case(3)": "-1",
    "sparse_switch(4000000)": "3",
    "fits(60)": "1",
    "fits(61)": "0",
    "fits(-16)": "0",
    "extend_undefined(1000)": "1",
    "minimum(-0, 0)": "-0",
    "minimum(0, -0)": "-0",
    "minimum(NaN, 2)": "2",
    "maximum(0, -0)": "0",
    "maximum(-0, 0)": "0",
    "maximum(-3, NaN)": "-3",
    "saturate_31_bits(0x40000001)": "2147483647",
    "discardable()": "7",
}


def call_exports(workspace, text, calls, **options):
    """Return what Node prints for each of `calls`."""
    script = workspace.translate_ir(text, exports=[call.partition("(")[0] for call in calls], **options)
    assert engines.find_asm_error(script.read_text()) is None
    statements = "".join(f"console.log(instance._{call});" for call in calls)
    process_result = workspace.run_script(f"const instance = require('./{script.name}')(); {statements}")
    assert process_result.stderr_text == ""
    return dict(zip(calls, process_result.text.split(), strict=True))


@pytest.mark.parametrize(("level", "target"), [("0", "js"), ("0", "asmjs"), ("2", "js")])
def test_functions_return_native_results(workspace, level, target):
    # With a constant base, LLVM itself folds the `inbounds` comparison, as it does for native code.
    calls = [call for call in EXPECTED_RESULTS if level == "0" or call != "fits(-16)"]
    results = call_exports(workspace, FUNCTIONS, calls, optimize=level, target=target)
    assert results == {call: EXPECTED_RESULTS[call] for call in calls}


def test_linkonce_main_is_the_entry_point(workspace):
    assert workspace.run_script(workspace.translate_ir("define linkonce_odr i32 @main() {\n ret i32 7\n}")).status == 7


def test_nan_bits_and_variadic_pointers_match_native_execution(workspace, triple):
    source, flags = DIRECTORY / "moves.c", ("-O2", "-w")
    expected = workspace.run_native(source, flags=flags).text
    script = workspace.build_script(source, triple, flags)
    for engine in ("node", "jsc", "spidermonkey", "spidermonkey-nojit"):
        assert workspace.run_script(script, engine=engine).text == expected, engine


@pytest.mark.parametrize("flags", [("-O0",), ("-O2", "-Xclang", "-target-feature", "-Xclang", "-tail-call")])
def test_symmetric_transfer_uses_no_stack(workspace, flags):
    script = workspace.build_script(DIRECTORY / "coroutines.cpp", WASM32, ("-std=c++20", *flags))
    assert workspace.run_script(script).text == "3000000\n"


def test_data_layout_entries_decide_sizes(workspace):
    types = {"aggregate": "{i8}", "packed": "<{i8}>", "pointer": "ptr addrspace(1)", "field": "{i8, ptr addrspace(1)}"}
    text = WASM_HEADER % "-p1:64:64-a:64" + "".join(
        f"define ptr @{name}(i32 %i) {{\n %p = getelementptr {type}, ptr null, i32 %i\n ret ptr %p\n}}\n"
        for name, type in types.items()
    )
    assert list(call_exports(workspace, text, [f"{name}(1)" for name in types], optimize="0").values()) == [
        "8",
        "1",
        "8",
        "16",
    ]


@pytest.mark.parametrize(
    ("entry", "body", "message"),
    [
        ("-p1:64:64", "%x = load volatile i32, ptr addrspace(1) null", "another size or alignment"),
        ("-p:64:64:64:32", "", "32-bit indices for 64-bit pointers"),
        ("-Fi64", "", "function pointers to 8 bytes"),
    ],
)
def test_an_unsupported_data_layout_entry_is_an_error(workspace, entry, body, message):
    with pytest.raises(ll2js.Error, match=message):
        workspace.translate_ir(WASM_HEADER % entry + f"define i32 @main() {{\n {body}\n ret i32 0\n}}")


def test_inputs_with_conflicting_data_layouts_do_not_link(workspace):
    main = WASM_HEADER % "" + "define i32 @main() {\n ret i32 0\n}"
    with pytest.raises(ll2js.Error, match="aligns double differently"):
        workspace.translate_ir(main, WASM_HEADER % "-f64:32" + "@value = global double 0.0")


def test_a_nan_keeps_its_bits_across_an_invoke_and_a_suspension(workspace):
    source = """
    #include <cstdio>
    #include <cstring>
    extern "C" void yield_to_host();
    volatile unsigned long long input = 0xfffc000012345678;
    volatile double product;
    __attribute__((noinline)) double check(double x) {
      yield_to_host();
      if (x < 0) throw 1;
      product = x * 2;
      return x;
    }
    int main() {
      unsigned long long bits = input;
      double x;
      std::memcpy(&x, &bits, 8);
      try { x = check(x); } catch (int) { x = 0; }
      std::memcpy(&bits, &x, 8);
      std::printf("%llx\\n", bits);
    }
    """
    library = workspace.write_file("library.js", "addToLibrary({ yield_to_host: () => Promise.resolve() });")
    options = {"async_imports": ["yield_to_host"], "js_libraries": [library]}
    script = workspace.build_script(workspace.ensure_file(source, ".cpp"), WASM32, **options)
    assert workspace.run_script(script, engine="jsc").text == "fffc000012345678\n"


def test_a_mismatched_call_traps_if_arguments_would_be_lost(workspace):
    parameters = ", ".join(f"i32 %p{index}" for index in range(33))
    text = f"""
    @pointer = global ptr @get_last
    define i32 @get_last({parameters}) {{ ret i32 %p32 }}
    define i32 @main() {{
      %callee = load volatile ptr, ptr @pointer
      %result = call i32 %callee({", ".join(["i64 5"] * 33)})
      ret i32 %result
    }}
    """
    assert "invalid function pointer" in workspace.run_script(workspace.translate_ir(text, optimize="0")).stderr_text
