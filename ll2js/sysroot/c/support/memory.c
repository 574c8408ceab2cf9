/* The implementations of llvm.memcpy, llvm.memmove and llvm.memset for calls that are not expanded inline. */
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) word;
typedef unsigned char byte;

/* The host's typed-array routines, which are faster for sizes that amortize the call. */
void __ll2js_copy(uint32_t target_address, uint32_t source_address, uint32_t size);
void __ll2js_fill(uint32_t target_address, uint32_t value, uint32_t size);
enum { MIN_HOST_COPY_SIZE = 192, MIN_HOST_FILL_SIZE = 384 };

/* Addresses are 32-bit numbers here, so that 64-bit triples compute no high words. The mask
   generates no code, and proves the alignment. */
#define ADDRESS(pointer) ((int32_t)(uintptr_t)(pointer))
#define BYTE(address) (*(volatile byte *)(uintptr_t)(uint32_t)(address))
#define WORD(address) (*(volatile word *)(uintptr_t)((uint32_t)(address) & ~3u))

void __ll2js_memcpy(void *target, const void *source, uint32_t size)
{
    int32_t target_address = ADDRESS(target), source_address = ADDRESS(source), end = target_address + size;
    if (size >= MIN_HOST_COPY_SIZE) {
        __ll2js_copy(target_address, source_address, size);
        return;
    }
    if (!((target_address | source_address) & 3))
        for (int32_t last = end - 3; target_address < last; target_address += 4, source_address += 4)
            WORD(target_address) = WORD(source_address);
    for (; target_address < end; target_address++, source_address++)
        BYTE(target_address) = BYTE(source_address);
}

void __ll2js_memmove(void *target, const void *source, uint32_t size)
{
    int32_t target_address = ADDRESS(target), source_address = ADDRESS(source);
    if (size >= MIN_HOST_COPY_SIZE / 2 || (uint32_t)(target_address - source_address) >= size) {
        if (size >= MIN_HOST_COPY_SIZE / 2)
            __ll2js_copy(target_address, source_address, size);
        else
            __ll2js_memcpy(target, source, size);
        return;
    }
    while (size--)
        BYTE(target_address + size) = BYTE(source_address + size);
}

void __ll2js_memset(void *target, uint32_t value, uint32_t size)
{
    int32_t target_address = ADDRESS(target), end = target_address + size;
    if (size >= MIN_HOST_FILL_SIZE) {
        __ll2js_fill(target_address, value, size);
        return;
    }
    if (!(target_address & 3))
        for (int32_t last = end - 3; target_address < last; target_address += 4)
            WORD(target_address) = value * 0x01010101;
    for (; target_address < end; target_address++)
        BYTE(target_address) = value;
}
