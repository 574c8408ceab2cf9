/* getc and putc without musl's locking. */
#include "stdio_impl.h"

int getc(FILE *f) { return getc_unlocked(f); }
weak_alias(getc, fgetc);
weak_alias(getc, _IO_getc);

int putc(int byte, FILE *f) { return putc_unlocked(byte, f); }
weak_alias(putc, fputc);
weak_alias(putc, _IO_putc);

void flockfile([[maybe_unused]] FILE *f) {}
void funlockfile([[maybe_unused]] FILE *f) {}
int ftrylockfile([[maybe_unused]] FILE *f) { return 0; }
