#include <stdio.h>

int putchar(int byte) { return putc(byte, stdout); }
