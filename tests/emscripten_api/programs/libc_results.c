#include <emscripten.h>
#include <errno.h>
#include <locale.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

EM_IMPORT(emscripten_get_now) double read_clock(void);

int main(void) {
    uintptr_t address = 0;
    struct utsname name;
    uname(&name);
    srand(1);
    printf("%d %ld %p %s %s\n", rand(), random(), (void *)address, strerror(ERANGE), name.sysname);
    char *arguments[] = {"program", "operand", "-a", NULL};
    printf("%d %s %d\n", getopt(3, arguments, "a"), setlocale(LC_ALL, "de_DE"), read_clock() > 0);
    int used = mallinfo().uordblks;
    void *volatile block = malloc(100);
    int growth = mallinfo().uordblks - used;
    free(block);
    printf("%d %d\n", growth >= 100 && growth < 132, mallinfo().uordblks == used);
    EM_ASM(out("a\\tb".length, Module.optimized));
    printf("%.20Lf\n", 0.1L);
    access("/absent", R_OK);
    EM_ASM(out([$0, $1, ERRNO_CODES.ENOENT, ERRNO_CODES.ENOTSUP].join()), errno, ENOTSUP);
}
