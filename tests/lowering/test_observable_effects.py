"""Effects that the compiler may not assume away."""

from tests.harness import WASM32


def test_maths_functions_set_errno_on_wasm32(workspace):
    source = r"""
    #include <errno.h>
    #include <math.h>
    #include <stdio.h>
    #define PRINT_ERRNO(call) { errno = 0; volatile double result = call; printf("%d ", errno); }
    int main(int argc, char **argv) { PRINT_ERRNO(acos(2)) PRINT_ERRNO(sqrt(-argc)) PRINT_ERRNO(log(argc - 1)) }
    """
    assert workspace.run_script(workspace.build_script(source, WASM32)).text == "33 33 34 "


def test_checked_finds_an_unused_volatile_load_beside_vectors(workspace):
    text = """
    @vector = global <2 x i32> zeroinitializer
    define i32 @main() {
      store volatile <2 x i32> zeroinitializer, ptr @vector
      load volatile i32, ptr inttoptr (i32 8 to ptr)
      ret i32 0
    }
    """
    assert "null pointer access" in workspace.run_script(workspace.translate_ir(text, checked=True)).stderr_text
