#include <emscripten.h>
#include <stdio.h>

long long halve(long long value);
void check_helpers(char *block, long long (*negate)(long long));

static long long negate(long long value) { return -value; }
EMSCRIPTEN_KEEPALIVE long long add_one(long long value) { return value + 1; }

int main(void) {
    static _Alignas(8) char block[32];
    printf("%lld\n", halve(-(1LL << 40)));
    check_helpers(block, negate);
}
