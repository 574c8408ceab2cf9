"""CPU tests find a baseline processor, and the code behind them does not stop a translation."""

import pytest

import ll2js
from devkit import process
from tests.harness import AARCH64, I386, WASM32, X86_64

X86_PROGRAM = r"""
#include <cpuid.h>
#include <immintrin.h>
#include <stdio.h>

/* The result reaches the test through a struct, and the implementation is called through a table. */
struct context { int has_sha, (*hash)(int); };
__attribute__((target("sha,sse2"), noinline)) static int hash_with_sha(int x) {
    return _mm_cvtsi128_si32(_mm_sha256msg1_epu32(_mm_set1_epi32(x), _mm_set1_epi32(x)));
}
int hash_avx2(int);
static int hash_portably(int x) { return x + 1; }
int (*volatile implementations[])(int) = {hash_portably, hash_with_sha, hash_avx2};
__attribute__((noinline)) void initialize(struct context *context) {
    unsigned eax, ebx = 0, ecx, edx;
    __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx);
    if (ebx & bit_SHA) context->has_sha = 1;
    context->hash = implementations[context->has_sha];
}
__attribute__((noinline)) int rotate(struct context *context, int x) {
    if (context->has_sha) __asm__("rorx $3, %0, %0" : "+r"(x));
    return x;
}
__attribute__((target_clones("avx2", "default"))) int triple(int x) { return 3 * x; }

int main(int argc, char **argv) {
    unsigned vendor[4] = {0}, eax, ebx, ecx, edx, low, high;
    __get_cpuid(0, &eax, vendor, vendor + 2, vendor + 1);
    __get_cpuid(argc > 9 ? 0 : 1, &eax, &ebx, &ecx, &edx);
    __asm__(".byte 0x0f, 0x01, 0xd0" : "=a"(low), "=d"(high) : "c"(0));
    printf("%s %x %d %x:%x\n", (char *)vendor, ecx, !!(edx & bit_SSE2), high, low);
    __asm__("push %%rbx; cpuid; mov %%ebx, %1; pop %%rbx" : "=a"(eax), "=m"(ebx) : "a"(0) : "ecx", "edx");
    __builtin_cpu_init();
    printf("%.4s %d %d %d %d %d\n", (char *)&ebx, !!__builtin_cpu_supports("sse2"), !!__builtin_cpu_supports("x86-64"),
           !!__builtin_cpu_supports("sse4.2"), !!__builtin_cpu_supports("avx2"), __builtin_cpu_is("intel"));
    if (__builtin_cpu_supports("rdrnd")) __asm__ volatile("rdrand %0" : "=r"(eax));
    struct context context = {0};
    initialize(&context);
    printf("%d %d %d\n", context.hash(1), rotate(&context, 8), triple(2));
    fflush(stdout);
    context.has_sha |= argc == 2;
    return argc > 2 ? implementations[argc - 2](argc) : rotate(&context, 0);
}
"""


@pytest.mark.parametrize(("triple", "level", "is_64_bit"), [(X86_64, "-O2", 1), (I386, "-O0", 0)])
def test_x86_reports_a_baseline_cpu(workspace, triple, level, is_64_bit):
    source = X86_PROGRAM if is_64_bit else X86_PROGRAM.replace("rbx", "ebx")
    script = workspace.build_script(source, triple, [level])
    expected = f"ll2jsGeneric 0 {is_64_bit} 0:3\nll2j {is_64_bit} {is_64_bit} 0 0 0\n2 8 6\n"
    result = workspace.run_script(script)
    assert (result.status, result.text) == (0, expected)
    for args, message in (
        (["a"], ": the assembly `rorx $$3, $0, $0` cannot run"),
        (["a", "b"], "hash_with_sha: llvm.x86.sha256msg1 cannot run"),
        (["a", "b", "c"], "hash_avx2: no input defines this function"),
    ):
        result = workspace.run_script(script, args)
        assert result.status == 134
        assert message in result.stderr_text


def test_aarch64_reports_a_baseline_cpu(workspace):
    source = r"""
    #include <arm_neon.h>
    #include <stdio.h>
    #include <sys/auxv.h>
    int has_sha;
    __attribute__((constructor)) static void detect(void) { has_sha = (getauxval(AT_HWCAP) & HWCAP_SHA1) != 0; }
    __attribute__((target("sha2"))) static unsigned hash(unsigned x) { return vsha1h_u32(x); }
    __attribute__((target_clones("dotprod", "default"))) int triple(int x) { return 3 * x; }
    int main(int argc, char **argv) {
        unsigned long features = 0;
        if (getauxval(AT_HWCAP) & HWCAP_CPUID) __asm__("mrs %0, ID_AA64ISAR0_EL1" : "=r"(features));
        printf("%lu %lu %lu %u", getauxval(AT_HWCAP), getauxval(AT_HWCAP2), features, has_sha ? hash(argc) : 7);
        printf(" %d %d %d", __builtin_cpu_supports("simd"), __builtin_cpu_supports("sve"), triple(argc));
    }
    """
    script = workspace.build_script(source, AARCH64, ["-O2", "--rtlib=compiler-rt"])
    assert workspace.run_script(script).text == "3 0 0 7 1 0 3"


def test_undefined_functions_near_a_cpu_test(workspace):
    source = """
    int hash_avx2(void), hash_sse2(void), hash(void), imported_asm(void);
    int main(void) { return __builtin_cpu_supports("sse2") ? imported_asm() + hash() : hash_avx2(); }
    __attribute__((used)) int get_hash(void) { return hash_sse2(); }
    """
    with pytest.raises(ll2js.Error, match="2 undefined symbols") as caught:
        workspace.build_script(source, X86_64, imports=["imported_asm"])
    assert "hash, used by" in caught.value.message
    assert "hash_sse2, used by" in caught.value.message
    assert "imported_asm" in workspace.build_script(source, imports=["imported_asm", "hash", "hash_sse2"]).read_text()


def test_wasm32_reports_no_x86_feature(workspace):
    source = """
    #include <cpuid.h>
    int main(void) { unsigned a, b, c = 1, d = bit_SSE2; return __get_cpuid(1, &a, &b, &c, &d) + c + d; }
    """
    assert workspace.run_script(workspace.build_script(source, WASM32)).status == 0


def test_rust_feature_detection(workspace):
    source = """
    #![no_std]
    use core::arch::x86_64::*;
    #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
    #[target_feature(enable = "sha")]
    unsafe fn hash(x: i32) -> i32 { _mm_cvtsi128_si32(_mm_sha1msg1_epu32(_mm_set1_epi32(x), _mm_set1_epi32(1))) }
    #[no_mangle] pub unsafe extern "C" fn main(argc: i32) -> i32 {
        if __cpuid_count(7, 0).ebx & 1 << 29 != 0 { hash(argc) } else { (__cpuid(0).ebx & 0xff) as i32 }
    }
    """
    path = workspace.write_file("main.rs", source)
    process.run_checked(["rustc", "-O", "--crate-type=lib", "--edition=2021", "--emit=llvm-ir", path], cwd=path.parent)
    assert workspace.run_script(workspace.translate_ir(path.with_suffix(".ll"))).status == ord("l")


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ('if (argc > 1) __asm__("bswap %0" : "+r"(argc));', "inline assembly cannot run in JavaScript: `bswap $0`"),
        ('__asm__ volatile("cpuid; rdtsc" : "=a"(argc) :: "ebx", "ecx", "edx");', "`cpuid; rdtsc`"),
        ("argc = __builtin_ia32_rdtsc();", "the intrinsic llvm.x86.rdtsc is not supported"),
    ],
)
def test_code_that_no_cpu_test_guards_is_an_error(workspace, statement, message):
    source = f"""
    int puts(const char *);
    int main(int argc, char **argv) {{ if (__builtin_cpu_supports("avx")) puts("AVX"); {statement} return argc; }}
    """
    with pytest.raises(ll2js.Error) as caught:
        workspace.build_script(source, X86_64)
    assert message in caught.value.message
    assert "--import" not in caught.value.hint
