"""IR with instructions that clang rarely emits. Each program prints numbers through `@show`."""

import pytest

import ll2js

PRELUDE = """
@format = constant [6 x i8] c"%lld \\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %n) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  ret void
}
"""


def run_and_get_output(workspace, text, **options):
    """Translate `text` at -O0, so that LLVM does not fold its instructions, and return its output."""
    result = workspace.run_script(workspace.translate_ir(text + PRELUDE, optimize="0", **options))
    assert result.status == 0, result.stderr_text
    return [int(word) for word in result.text.split()]


def test_aggregates_cross_calls_phis_and_memory(workspace):
    text = """
    %S = type { i8, [2 x { i64, <2 x i16> }], {}, double }
    @cell = global %S zeroinitializer
    @byte = global i8 0
    define %S @next(%S %s) {
      %n = extractvalue %S %s, 1, 1, 0
      %m = shl i64 %n, 20
      %r = insertvalue %S %s, i64 %m, 1, 1, 0
      ret %S %r
    }
    define {} @empty({} %e) { ret {} %e }
    define i32 @main() {
    entry:
      call {} @empty({} zeroinitializer)
      br label %loop
    loop:
      %s = phi %S [{ i8 1, [2 x { i64, <2 x i16> }] [{ i64, <2 x i16> } { i64 ptrtoint (ptr @byte to i64),
                     <2 x i16> poison }, { i64, <2 x i16> } { i64 3, <2 x i16> <i16 1, i16 2> }],
                     {} zeroinitializer, double 2.5 }, %entry], [%t, %loop]
      %again = phi i1 [true, %entry], [false, %loop]
      %t = call %S @next(%S %s)
      br i1 %again, label %loop, label %done
    done:
      %u = select i1 %again, %S zeroinitializer, %S %t
      %v = freeze %S %u
      store %S %v, ptr @cell
      %n = load i64, ptr getelementptr (%S, ptr @cell, i32 0, i32 1, i32 1, i32 0)
      call void @show(i64 %n)
      %w = load %S, ptr @cell
      %lanes = extractvalue %S %w, 1, 1, 1
      %word = bitcast <2 x i16> %lanes to i32
      %wide = zext i32 %word to i64
      call void @show(i64 %wide)
      %address = extractvalue %S %w, 1, 0, 0
      %distance = sub i64 %address, ptrtoint (ptr @byte to i64)
      call void @show(i64 %distance)
      ret i32 0
    }"""
    assert run_and_get_output(workspace, text) == [3 << 40, 0x20001, 0]


def test_masks_gathers_and_reductions(workspace):
    text = """
    @data = global [4 x i64] [i64 10, i64 20, i64 30, i64 40]
    @bits = global i8 -1
    define void @all(<4 x i64> %v) {
      %scaled = mul <4 x i64> %v, <i64 1000000, i64 10000, i64 100, i64 1>
      %sum = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %scaled)
      call void @show(i64 %sum)
      ret void
    }
    define i32 @main() {
      %mask = bitcast i4 10 to <4 x i1>
      %a = call <4 x i64> @llvm.masked.load.v4i64.p0(ptr @data, i32 8, <4 x i1> %mask, <4 x i64> splat (i64 99))
      call void @all(<4 x i64> %a)
      %b = call <4 x i64> @llvm.masked.expandload.v4i64(ptr @data, <4 x i1> %mask, <4 x i64> zeroinitializer)
      call void @all(<4 x i64> %b)
      %places = getelementptr i64, ptr @data, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
      call void @llvm.masked.scatter.v4i64.v4p0(<4 x i64> %b, <4 x ptr> %places, i32 8, <4 x i1> %mask)
      %c = load <4 x i64>, ptr @data, align 8
      %d = call <4 x i64> @llvm.vector.reverse.v4i64(<4 x i64> %c)
      call void @all(<4 x i64> %d)
      %large = icmp ugt <4 x i64> %d, splat (i64 15)
      store <4 x i1> %large, ptr @bits
      %e = load i4, ptr @bits
      %f = zext i4 %e to i64
      call void @show(i64 %f)
      %g = bitcast <3 x i8> <i8 33, i8 67, i8 101> to <2 x i12>
      %h = extractelement <2 x i12> %g, i4 %e
      %i = extractelement <2 x i12> %g, i1 true
      %j = zext i12 %i to i64
      call void @show(i64 %j)
      ret i32 0
    }"""
    assert run_and_get_output(workspace, text) == [99209940, 100020, 40102020, 0b1101, 0x654]


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("vector.splice.left.v2i64(<2 x i64> %a, <2 x i64> %b, i32 1)", [2, 30]),
        ("vector.splice.left.v2i64(<2 x i64> %a, <2 x i64> %b, i32 0)", [1, 2]),
        ("vector.splice.right.v2i64(<2 x i64> %a, <2 x i64> %b, i32 0)", [30, 40]),
        ("vector.splice.right.v2i64(<2 x i64> %a, <2 x i64> %b, i32 2)", [1, 2]),
        ("vector.partial.reduce.add.v2i64.v4i64(<2 x i64> %a, <4 x i64> splat (i64 5))", [11, 12]),
    ],
)
def test_intrinsics_on_two_vectors(workspace, call, expected):
    text = f"""
    define i32 @main() {{
      %a = freeze <2 x i64> <i64 1, i64 2>
      %b = freeze <2 x i64> <i64 30, i64 40>
      %r = call <2 x i64> @llvm.{call}
      %x = call i64 @llvm.experimental.vector.extract.last.active(<2 x i64> %r, <2 x i1> <i1 1, i1 0>, i64 9)
      %y = call i64 @llvm.experimental.vector.extract.last.active(<2 x i64> %r, <2 x i1> <i1 1, i1 1>, i64 9)
      call void @show(i64 %x)
      call void @show(i64 %y)
      ret i32 0
    }}"""
    assert run_and_get_output(workspace, text) == expected


def test_memset_pattern(workspace):
    text = """
    @words = global [4 x i32] [i32 1, i32 1, i32 1, i32 0]
    define i32 @main() {
      call void @llvm.experimental.memset.pattern(ptr @words, i32 7, i64 3, i1 false)
      %last = load i64, ptr getelementptr (i32, ptr @words, i32 2)
      call void @show(i64 %last)
      ret i32 0
    }"""
    assert run_and_get_output(workspace, text) == [7]


@pytest.mark.parametrize(
    "triple", ["x86_64-linux-gnu", "aarch64-linux-gnu", "i386-linux-gnu", "wasm32-unknown-unknown", "le32-unknown-nacl"]
)
def test_the_va_arg_instruction(workspace, triple):
    pairs = "".join(f", i32 {n}, double {n}.0, i64 {n << 32}" for n in range(1, 11))
    text = f"""
    target triple = "{triple}"
    define void @each(i32 %count, ...) {{
    entry:
      %list = alloca [32 x i8], align 8
      call void @llvm.va_start(ptr %list)
      br label %loop
    loop:
      %a = va_arg ptr %list, i32
      %b = va_arg ptr %list, double
      %c = va_arg ptr %list, i64
      %whole = fptosi double %b to i64
      %sum = add i64 %whole, %c
      call void @show(i64 %sum)
      %more = icmp ult i32 %a, %count
      br i1 %more, label %loop, label %done
    done:
      ret void
    }}
    define i32 @main() {{
      call void (i32, ...) @each(i32 10{pairs})
      ret i32 0
    }}"""
    assert run_and_get_output(workspace, text) == [(n << 32) + n for n in range(1, 11)]


def test_symbols_and_rare_intrinsics(workspace):
    text = """
    @pair = global [2 x i64] [i64 5, i64 6]
    @second = alias i64, getelementptr (i64, ptr @first, i32 1)
    @first = alias i64, ptr @pair
    @missing = extern_weak global i8
    @holder = global ptr @missing
    @table = constant [1 x i32] [i32 trunc (i64 sub (i64 ptrtoint (ptr @pair to i64),
                                                    i64 ptrtoint (ptr @table to i64)) to i32)]
    @chosen = ifunc void (i64), ptr @choose
    define ptr @choose() { ret ptr @show }
    define void @jump(ptr %buffer) {
      call void @llvm.eh.sjlj.longjmp(ptr %buffer)
      unreachable
    }
    define i32 @main() {
      %buffer = alloca [5 x ptr]
      %jumped = call i32 @llvm.eh.sjlj.setjmp(ptr %buffer)
      switch i32 %jumped, label %after [i32 0, label %before]
    before:
      call void @jump(ptr %buffer)
      ret i32 1
    after:
      %a = load i64, ptr @second
      call void @chosen(i64 %a)
      %b = load i64, ptr @holder
      call void @show(i64 %b)
      %p = call ptr @llvm.load.relative.i32(ptr @table, i32 0)
      %c = atomicrmw udec_wrap ptr %p, i64 3 seq_cst
      %d = load i64, ptr %p
      call void @show(i32 -7, double 1.0)
      call void @show(i64 %d)
      %e = call i64 @llvm.sdiv.fix.i64(i64 -7, i64 8, i32 2)
      call void @show(i64 %e)
      %f = call double @llvm.experimental.constrained.fdiv.f64(double 9.0, double 2.0,
                       metadata !"round.dynamic", metadata !"fpexcept.strict")
      %g = call i64 @llvm.lrint.i64.f64(double %f)
      call void @show(i64 %g)
      ret i32 0
    }"""
    assert run_and_get_output(workspace, text) == [6, 0, -7, 3, -4, 4]


def test_landing_pads_run_cleanups_and_resume(workspace):
    text = """
    declare void @__ll2js_throw(ptr, ptr)
    define i32 @personality(...) { ret i32 0 }
    define void @uncaught(ptr %e) {
      call void @show(i64 99)
      call void @exit(i32 0)
      unreachable
    }
    declare void @exit(i32)
    define void @inner() personality ptr @personality {
      invoke void @__ll2js_throw(ptr inttoptr (i64 5 to ptr), ptr @uncaught) to label %never unwind label %pad
    never:
      unreachable
    pad:
      %e = landingpad { ptr, i32 } cleanup
      call void @show(i64 1)
      resume { ptr, i32 } %e
    }
    define i32 @main() personality ptr @personality {
    entry:
      invoke void @show(i64 0) to label %next unwind label %pad
    next:
      invoke void @inner() to label %done unwind label %pad
    pad:
      %from = phi i64 [10, %entry], [20, %next]
      %e = landingpad { ptr, i32 } catch ptr null
      %p = extractvalue { ptr, i32 } %e, 0
      %n = ptrtoint ptr %p to i64
      %sum = add i64 %n, %from
      call void @show(i64 %sum)
      call void @inner()
      br label %done
    done:
      ret i32 1
    }"""
    assert run_and_get_output(workspace, text) == [0, 1, 25, 1, 99]


UNSUPPORTED_INSTRUCTIONS = {
    "inline assembly": 'call i64 asm "rdtsc", "=A"()',
    "llvm.x86.rdtsc": "call i64 @llvm.x86.rdtsc()",
    "ppc_fp128": "fadd ppc_fp128 %x, %x\n store volatile ppc_fp128 %r, ptr @main",
    "limit": "load volatile [1000000 x i8], ptr @main",
}


def make_module_with_instruction(instruction, is_reachable):
    return f"""
    define void @culprit(<16 x i8> %v, ppc_fp128 %x) {{
      %r = {instruction}
      ret void
    }}
    define i32 @main() {{
      {"call void @culprit(<16 x i8> poison, ppc_fp128 poison)" * is_reachable}
      ret i32 0
    }}"""


@pytest.mark.parametrize("cause", UNSUPPORTED_INSTRUCTIONS)
def test_unsupported_instruction_error_names_the_function(workspace, cause):
    with pytest.raises(ll2js.Error, match=cause) as raised:
        workspace.translate_ir(
            make_module_with_instruction(UNSUPPORTED_INSTRUCTIONS[cause], is_reachable=True), optimize="0"
        )
    assert raised.value.function == "culprit"


def test_unreachable_unsupported_instruction_is_accepted(workspace):
    assert (
        run_and_get_output(
            workspace, make_module_with_instruction(UNSUPPORTED_INSTRUCTIONS["inline assembly"], is_reachable=False)
        )
        == []
    )


@pytest.mark.parametrize("pointer", ["null", "inttoptr (i64 123456 to ptr)"])
def test_invalid_function_pointer_traps(workspace, pointer):
    text = f"""
    @pointers = global [2 x ptr] [ptr {pointer}, ptr @main]
    define i32 @main() {{
      %f = load volatile ptr, ptr @pointers
      %r = call i32 %f()
      ret i32 %r
    }}"""
    result = workspace.run_script(workspace.translate_ir(text))
    assert result.status == 134
    assert "function pointer" in result.stderr_text
