"""What LLVM may assume while it optimises must hold in the generated code."""

import pytest


@pytest.mark.parametrize("optimize", ["0", "2"])
def test_missing_align_means_the_preferred_alignment(workspace, optimize):
    # The ABI alignment of i16 is 2 and its preferred alignment is 64. JavaScript receives the addresses, so that LLVM
    # cannot fold a check of them to the alignment that it assumes.
    text = """target datalayout = "e-p:32:32-i64:64-i16:16:512"
        target triple = "wasm32-unknown-unknown"
        @before = global i8 1
        @first = global i16 1
        @between = global i8 1
        @second = global i16 1
        declare void @report(ptr, ptr, ptr, ptr)
        define void @report_addresses() {
          %before = alloca i8
          %first = alloca i16
          %between = alloca i8
          %second = alloca i16
          call void @report(ptr @before, ptr @between, ptr @first, ptr @second)
          call void @report(ptr %before, ptr %between, ptr %first, ptr %second)
          ret void
        }"""
    workspace.translate_ir(
        text, output="library.js", optimize=optimize, exports=["report_addresses"], imports=["report"]
    )
    script = """function report(before, between, first, second) {
            console.log(first % 64, second % 64, first !== second);
        }
        require("./library.js")({imports: {report: report}})._report_addresses();"""
    assert workspace.run_script(workspace.write_file("main.js", script)).stdout == b"0 0 true\n" * 2


def test_inbounds_in_unoptimized_ir_does_not_fold_an_overflow_check(workspace, triple):
    # With `inbounds`, LLVM folds `p + length < p` to `length < 0`, and `p + length <= p + size` to a signed comparison
    # of the offsets. Both are wrong for this `length`, which makes the address wrap around or cross the sign boundary.
    source = """#include <stdint.h>
        #include <stdio.h>
        static char buffer[64];
        int fits(const char *p, size_t size, size_t length) {
            const char *end = p + size;
            return p + length <= end;
        }
        int wraps(const char *p, size_t length) { return p + length < p; }
        int main(int argc, char **argv) {
            size_t huge = SIZE_MAX / 2 + argc;
            printf("%d %d %d", fits(buffer, 63 + argc, 64), fits(buffer, 63 + argc, huge), wraps(buffer, huge));
        }"""
    ir_path = workspace.compile_ir(source, triple, ("-O0",))
    assert "getelementptr inbounds" in ir_path.read_text()
    assert workspace.run_native(source, flags=("-O0",)).stdout == b"1 0 0"
    assert workspace.run_script(workspace.translate_ir(ir_path)).stdout == b"1 0 0"
