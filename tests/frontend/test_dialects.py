import re
import shutil
from pathlib import Path

import pytest

from devkit import process
from tests.harness import AARCH64, APPLE, I386, WASI, WASM32, X86_64

DIALECTS = sorted((Path(__file__).parent / "dialects").glob("*.ll"))
SYSTEM_CLANGS = [name for version in range(14, 24) if shutil.which(name := f"clang-{version}")]

ISO_C = r"""
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct mixed { char tag; double weight; long long count; };
#ifndef __wasi__
#include <setjmp.h>
static jmp_buf back;
#endif

static double total(int count, ...) {
    va_list list;
    double sum = 0;
    va_start(list, count);
    while (count--) {
        struct mixed item = va_arg(list, struct mixed);
        sum += item.weight * item.count + va_arg(list, double) + va_arg(list, int);
    }
    va_end(list);
    return sum;
}

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(int argc, char **argv) {
    char text[32];
    int numbers[] = {5, 3, 9, 1}, scanned = 0;
    struct mixed item = {'x', 1.5, 1LL << 33};
    snprintf(text, sizeof text, "%d %s", 41 + argc, "apples");
    sscanf(text, "%d", &scanned);
    qsort(numbers, 4, sizeof *numbers, compare);
    char *copy = strcpy(malloc(strlen(text) + 1), text);
    errno = 0;
    strtol("99999999999999999999", NULL, 10);
#ifndef __wasi__
    if (!setjmp(back)) longjmp(back, 1);
#endif
    fprintf(stdout, "%d %d %c %d %d ", scanned, numbers[1], toupper(copy[3]), !!isdigit(copy[0]), errno == ERANGE);
    printf("%.1f %.6f %g\n", total(2, item, 0.25, 1, item, 0.5, 2), sin(argc) + cos(argc), 0.1f * argc);
    fputs("done", stdout);
    return 3;
}
"""
EXPECTED_OUTPUT = "42 3 A 1 1 25769803779.8 1.381773 0.1\ndone"


@pytest.mark.parametrize("options", [{}, {"optimize": "0", "debug": True}], ids=["O2", "O0-g"])
@pytest.mark.parametrize("path", DIALECTS, ids=lambda path: path.stem)
def test_dialect(workspace, path, options):
    expected = "".join(re.findall(r"; prints: (.*\n)", path.read_text()))
    result = workspace.run_script(workspace.translate_ir(path, **options))
    assert (result.status, result.text) == (0, expected), result.stderr_text


def test_the_expected_output_is_the_native_one(workspace):
    assert workspace.run_native(ISO_C).text == EXPECTED_OUTPUT


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("target", [X86_64, I386, AARCH64, APPLE, WASI, WASM32])
def test_triple(workspace, target, level):
    result = workspace.run_script(workspace.build_script(ISO_C, target, [level]))
    assert (result.status, result.text) == (3, EXPECTED_OUTPUT), result.stderr_text


def test_fortified_and_stack_protected_code_links(workspace):
    workspace.assert_matches_native(ISO_C, X86_64, ["-O2", "-g", "-D_FORTIFY_SOURCE=2", "-fstack-protector-all"])


@pytest.mark.parametrize("clang", SYSTEM_CLANGS)
def test_installed_clang(workspace, clang):
    source, ir = workspace.write_file("a.c", ISO_C), workspace.directory / "a.ll"
    process.run_checked([clang, "-S", "-emit-llvm", "-O2", "-g", source, "-o", ir])
    result = workspace.run_script(workspace.translate_ir(ir))
    assert (result.status, result.text) == (3, EXPECTED_OUTPUT), result.stderr_text


def test_unoptimised_undefined_behaviour_matches_native(workspace):
    """None of this is promised by C, and all of it is relied on by programs that are only built at -O0."""
    source = r"""
    #include <setjmp.h>
    #include <stdio.h>
    static jmp_buf back;
    static int grows(int x) { return x + 1 > x; }
    static int first(int a, int unused) { return a; }
    static int jumps(void) {
        int tries = 0;
        setjmp(back);
        if (++tries < 3) longjmp(back, 1);
        return tries;
    }
    static int is_constant(int x) { return __builtin_constant_p(x); }
    int main(int argc, char **argv) {
        int never_set;
        if (never_set == argc) fflush(stdout);
        printf("%d %d %d %d\n", grows(2147483646 + argc), first(4, never_set), jumps(), is_constant(1));
    }
    """
    assert workspace.assert_matches_native(source, X86_64, ["-O0"]).text == "0 4 3 0\n"


def test_bom_crlf_and_non_ascii_file_names_are_accepted(workspace):
    text = (DIALECTS[0]).read_text()
    plain = workspace.translate_ir(text, output="a.js").read_bytes()
    variant = workspace.write_file("é ü.ll", b"\xef\xbb\xbf; caf\xe9\r\n" + text.replace("\n", "\r\n").encode())
    assert workspace.translate_ir(variant, output="a.js").read_bytes() == plain
