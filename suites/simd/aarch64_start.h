/* An entry point and `write` for AArch64 Linux, so that the oracle needs no C library. */
static long make_system_call(long number, long first, long second, long third) {
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = first;
    register long x1 __asm__("x1") = second, x2 __asm__("x2") = third;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
    return x0;
}

long write(int descriptor, const void *data, unsigned long size) {
    return make_system_call(64, descriptor, (long)data, size);
}

int main(void);
void _start(void) { make_system_call(93, main(), 0, 0); }
