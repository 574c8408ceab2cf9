/* long double through the C library, and the other wide types. */
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    volatile long double third = 1, big = strtold("1.2345678901234567891e4000", 0);
    third /= 3;
    printf("%.25Lf %.19Le %d %Lg\n", third, big * third, 7, -big * big);
    printf("%.19Lg %.19Lg %Lg %Lg\n", sqrtl(third * 0.75L), fmodl(big, 97), floorl(-third), roundl(third * 7.5L));
    printf("%.17g %lld %d\n", (double)third, (long long)(third * 1e19L), third > (double)third);
    volatile long double subnormal = -0x7fffffff00000000p-16445L;
    subnormal = fmal(0xfffffffffffffffep-69L, 0xf08c3e067b434fd5p-16445L, subnormal);
    printf("%.0Lf\n", ldexpl(subnormal, 16445));
    volatile __float128 quad = 1;
    quad /= 7;
    printf("%.20Lf %g\n", (long double)quad, (double)(quad * 7 - 1));
    volatile _Float16 half = 0.1;
    printf("%.10g %g\n", (double)half, (double)(_Float16)(half * 700000));
    volatile unsigned __int128 wide = (unsigned __int128)0x123456789abcdef << 64 | 77;
    printf("%llu %llu %.17g\n", (unsigned long long)(wide / 1000000007), (unsigned long long)(wide % 1000000007), (double)wide);
    volatile double complex z = 1 + 2 * I;
    printf("%g %g %g\n", creal(z * z), cimag(1 / z), __builtin_powi(creal(z) + 1, -3));
}
