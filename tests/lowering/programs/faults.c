/* Each argument commits one fault that --checked reports. Without one, the program is correct. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) int reader(volatile int *p) { return *p; }
__attribute__((noinline)) int divider(long long n) { return 100 / n; }
__attribute__((noinline)) void filler(char *p, int n) { memset(p, 1, n); }

int main(int argc, char **argv) {
    const char *fault = argc > 1 ? argv[1] : "";
#define IS(name) (!strcmp(fault, name))
    int *block = calloc(5, sizeof *block), *moved = realloc(block, 6 * sizeof *block);
    void *aligned = aligned_alloc(256, 256);
    filler(aligned, 256);
    free(aligned);
    for (int i = 0; i < 3000; i++) free(malloc(10000 + i));
    if (IS("null")) reader(0);
    if (IS("far")) reader(moved + 200000000);
    if (IS("after")) reader(moved + 6);
    if (IS("before")) reader(moved - 1);
    if (IS("range")) filler((char *)moved, 25);
    if (IS("misaligned")) reader((int *)((char *)moved + 1));
    if (IS("division")) divider(0);
    printf("%d %d %s\n", reader(moved + 4), divider(7), strdup("odd"));
    free(moved);
    if (IS("freed")) reader(moved);
    if (IS("twice")) free(moved);
}
