"""`mprotect` reports invalid arguments as Linux does."""

SOURCE = r"""
    #define _GNU_SOURCE
    #include <errno.h>
    #include <stdio.h>
    #include <sys/mman.h>
    static char data[1];
    static void print_result(void *address, size_t size, int protection) {
        printf("%d ", mprotect(address, size, protection) ? errno : 0);
    }
    int main(void) {
        char *page = mmap(0, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        print_result(page, 4096, PROT_NONE);
        print_result(page, 1, PROT_READ | PROT_WRITE);
        print_result((void *)((size_t)data & -4096), 4096, PROT_READ | PROT_WRITE);
        print_result(page, 0, 0x100);
        print_result(page, 4096, 0x100);
        print_result(page + 1, 4096, PROT_READ);
        print_result((void *)0x7fff0000, 4096, PROT_READ);
        print_result(page, -4096, PROT_READ);
    }"""


def test_mprotect_validates_arguments(workspace, triple):
    actual = workspace.run_script(workspace.build_script(SOURCE, triple))
    assert actual.text == workspace.run_native(SOURCE).text == "0 0 0 0 22 22 12 12 "
