"""A slice of `python -m suites simd`, with one intrinsic from most families."""

import random

import pytest

from suites import simd
from tests.harness import WASM32

PATTERNS = {
    "x86-64": r"^(_mm_(madd_epi16|sra_epi32|cmpistri|cvtps_epi32|min_ps|aesenc_si128|crc32_u64|hadds_pi16)"
    r"|_mm256_(packus_epi16|shuffle_epi8|i32gather_epi32)|_addcarry_u64)$",
    "sse-on-wasm32": r"^_mm_(alignr_epi8|cmpnlt_ps|movemask_epi8|shuffle_ps|srli_epi16|sad_epu8|mul_epu32)$",
    "aarch64": r"^v(qrshlq_s32|qrshrun_n_s16|qrdmulhq_s16|qtbx2_u8|ld3_u8|st2q_lane_s16|rsqrteq_f32|cvtnq_s32_f32)$",
    "wasm": r"^wasm_(i32x4_dot_i16x8|u8x16_narrow_i16x8|i16x8_bitmask|i8x16_swizzle|f32x4_pmin|i64x2_all_true)$",
}


@pytest.mark.parametrize("name", PATTERNS)
def test_intrinsics_match_native(name):
    platform = simd.PLATFORMS[name]
    calls = simd.select_calls(platform, PATTERNS[name], random.Random(1), checks_all=True)
    assert len({call.intrinsic for call in calls}) == PATTERNS[name].count("|") + 1
    assert list(simd.find_differences(platform, calls, 1, 100, verify=True)) == []


def test_sse_in_cxx_and_a_change_of_mxcsr(workspace):
    source = """
    #include <cstdio>
    #include <immintrin.h>
    #if !defined(__SSSE3__) || defined(__SSE4_1__) || defined(__x86_64__)
    #error
    #endif
    int main(int argc, char **) {
        _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);
        __m128i bytes = _mm_abs_epi8(_mm_slli_si128(_mm_set1_epi8(-argc), 1));
        std::printf("%x %x\\n", _mm_cvtsi128_si32(bytes), _mm_getcsr());
        std::fflush(stdout);
        _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
    }
    """
    flags = ["-O0", "-Wall", "-Werror", "-msse4.2", "-mno-sse4.1"]
    result = workspace.run_script(workspace.build_script(workspace.write_file("main.cpp", source), WASM32, flags))
    assert (result.status, result.text) == (134, "1010100 1f80\n")
    assert "MXCSR cannot change" in result.stderr_text


def test_configure_checks_find_sse_only_on_request(workspace):
    workspace.write_file("conftest.c", "#include <emmintrin.h>\n")
    assert workspace.run_command("ll2js-cc", "-msse2", "-c", "conftest.c").status == 1
    assert workspace.run_command("ll2js-cc", "-msse2", "-msimd128", "-c", "conftest.c").status == 0
