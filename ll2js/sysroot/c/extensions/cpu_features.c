/* The features of a baseline CPU, for `__builtin_cpu_supports` and function multiversioning.
 *
 * The translator finds the code behind a CPU test by the uses of these variables. `used` keeps LLVM from folding them.
 */
#if defined(__x86_64__) || defined(__i386__)
/* `cpuid`, in legalize/intrinsics/_cpu_identification.py, reports the same features. */
enum { CMOV = 1, MMX = 2, SSE = 8, SSE2 = 16, IS_64_BIT = sizeof(void *) == 8 };
[[gnu::used]] struct {
    unsigned vendor, type, subtype, features;
} __cpu_model = {.features = CMOV | IS_64_BIT * (MMX | SSE | SSE2)};
/* Feature 95 is the level "x86-64". */
[[gnu::used]] unsigned __cpu_features2[4] = {[1] = (unsigned)IS_64_BIT << 31};

int __cpu_indicator_init(void) { return 0; }
#elif defined(__aarch64__)
enum { FP = 8, SIMD = 9, INITIALIZED = 63 };
[[gnu::used]] unsigned long long __aarch64_cpu_features = 1 << FP | 1 << SIMD | 1ull << INITIALIZED;

void __init_cpu_features_resolver(void) {}
void __init_cpu_features(void) {}
#endif
