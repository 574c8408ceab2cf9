#include_next <string.h>

/* -ffreestanding would make even a copy of eight bytes a call. */
#define memcpy(destination, source, size) __builtin_memcpy(destination, source, size)
#define memmove(destination, source, size) __builtin_memmove(destination, source, size)
#define memset(destination, byte, size) __builtin_memset(destination, byte, size)
