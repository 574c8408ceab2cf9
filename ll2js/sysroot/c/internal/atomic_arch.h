/* Threads are cooperative, so plain accesses are atomic. */
#define a_cas a_cas
static inline int a_cas(volatile int *address, int expected, int value) {
    int old = *address;
    if (old == expected) *address = value;
    return old;
}

#define a_cas_p a_cas_p
static inline void *a_cas_p(volatile void *address, void *expected, void *value) {
    void *old = *(void **)address;
    if (old == expected) *(void **)address = value;
    return old;
}

#define a_barrier() ((void)0)
#define a_crash __builtin_trap
#define a_ctz_32 __builtin_ctz
#define a_ctz_64 __builtin_ctzll
#define a_clz_32 __builtin_clz
#define a_clz_64 __builtin_clzll
