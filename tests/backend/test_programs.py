"""Word form and emission, against native execution."""

from pathlib import Path

import pytest

from tests.harness import WASM32

PROGRAMS = Path(__file__).parent / "programs"


@pytest.mark.parametrize("options", [{}, {"optimize": "0"}, {"optimize": "s", "target": "js"}], ids=str)
def test_word_operations_match_native(workspace, triple, options):
    workspace.assert_matches_native(PROGRAMS / "words.c", triple, **options)


@pytest.mark.parametrize("engine", ["node-noasm", "jsc", "qjs"])
def test_other_engines_match_native(workspace, engine):
    expected = workspace.run_native(PROGRAMS / "words.c").text
    assert (
        workspace.run_script(workspace.build_script(PROGRAMS / "words.c", memory="16M"), engine=engine).text.rstrip()
        == expected
    )


def test_heap_growth_preserves_stores(workspace):
    source = r"""
    #include <stdio.h>
    #include <stdlib.h>
    char *blocks[4];
    __attribute__((noinline)) char *filled(int n) { char *p = malloc(40 << 20); p[(40 << 20) - 1] = n; return p; }
    int main(int argc, char **argv) {
      int sum = 0;
      for (int i = 0; i < 3 + argc; i++) blocks[i] = filled(i), sum += filled(9)[(40 << 20) - 1];
      for (int i = 0; i < 4; i++) printf("%d %d\n", blocks[i][(40 << 20) - 1], sum);
    }"""
    workspace.assert_matches_native(source, WASM32, target="js")


def test_a_handler_is_not_mistaken_for_sig_ign(workspace, triple):
    source = r"""
    #include <signal.h>
    #include <stdio.h>
    void handle(int n) { puts("handled"); }
    int main(void) { signal(SIGTERM, handle); return raise(SIGTERM); }"""
    assert workspace.assert_matches_native(source, triple).text == "handled\n"


@pytest.mark.parametrize(
    "call",
    [
        'printf("%d %5.2s %hhd %hu %llx|", -1, "abc", 200, -1, -2LL)',
        'printf("%2$s %1$.3f", 2.5, "x")',
        'printf("%ls %lc", L"ab", L\'c\')',
        'char format[] = "%d"; format[1] += argc + 1; printf(format, 0.5)',
    ],
)
def test_printf_keeps_the_features_that_are_used(workspace, triple, call):
    workspace.assert_matches_native(f"#include <stdio.h>\nint main(int argc, char **argv) {{ {call}; }}", triple)
