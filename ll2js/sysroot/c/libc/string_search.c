/* The most heavily used string searches. They read four bytes at a time, at aligned addresses only.
 *
 * Addresses are `int`, since the heap is below 2 GB. They then need no high word and no unsigned comparison.
 */
#include <stdint.h>
#include <string.h>

typedef uint32_t __attribute__((may_alias)) word;

#define ADDRESS(pointer) ((int)(uintptr_t)(pointer))
#define POINTER(address) ((unsigned char *)(uintptr_t)(uint32_t)(address))
#define WORD_AT(address) (*(const word *)POINTER((address) & -4))
#define HAS_ZERO(bytes) (((bytes) - 0x01010101) & ~(bytes) & 0x80808080)
/* Sets the bytes of a word that precede `address`. */
#define PRECEDING_BYTES(address) ~(UINT32_MAX << ((address) & 3) * 8)

enum { MIN_WORD_SEARCH_SIZE = 12 };

/* The address of the first zero in `bytes`, the word at `address`. */
static inline int locate_zero(int address, uint32_t bytes) {
    return !(bytes & 0xff) ? address : !(bytes & 0xff00) ? address + 1 : !(bytes & 0xff0000) ? address + 2 : address + 3;
}

size_t strlen(const char *text) {
    int start = ADDRESS(text), address = start & -4;
    uint32_t bytes = WORD_AT(address) | PRECEDING_BYTES(start);
    while (!HAS_ZERO(bytes)) bytes = WORD_AT(address += 4);
    return (uint32_t)(locate_zero(address, bytes) - start);
}

void *memchr(const void *pointer, int value, size_t size) {
    const unsigned char *cursor = pointer, byte = value;
    if (size < MIN_WORD_SEARCH_SIZE) {
        for (const unsigned char *end = cursor + size; cursor != end; cursor++)
            if (*cursor == byte) return (void *)cursor;
        return 0;
    }
    int start = ADDRESS(pointer), address = start & -4;
    int end = size > (uint32_t)(INT32_MAX - start) ? INT32_MAX : start + (int)size;
    uint32_t pattern = byte * 0x01010101u, bytes = (WORD_AT(address) ^ pattern) | PRECEDING_BYTES(start);
    for (; !HAS_ZERO(bytes); bytes = WORD_AT(address) ^ pattern)
        if ((address += 4) >= end) return 0;
    address = locate_zero(address, bytes);
    return address < end ? POINTER(address) : 0;
}

int memcmp(const void *first, const void *second, size_t size) {
    const unsigned char *left = first, *right = second, *end = left + size;
    if (size >= MIN_WORD_SEARCH_SIZE && !((ADDRESS(left) | ADDRESS(right)) & 3))
        for (const unsigned char *last = end - 4; left <= last; left += 4, right += 4)
            if (WORD_AT(ADDRESS(left)) != WORD_AT(ADDRESS(right))) break;
    for (; left != end; left++, right++)
        if (*left != *right) return *left - *right;
    return 0;
}
weak_alias(memcmp, bcmp);

/* Through a volatile pointer, so that the stores are never removed as dead. */
void explicit_bzero(void *start, size_t size) {
    for (volatile char *cursor = start; size--;) *cursor++ = 0;
}
