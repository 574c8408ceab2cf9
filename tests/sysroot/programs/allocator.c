/* Random use of the allocator, checking that blocks are aligned and keep their bytes; then its exhaustion. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REQUIRE(condition) if (!(condition)) return printf("line %d\n", __LINE__)

static unsigned char *volatile blocks[512];
static size_t sizes[512];

int main(void) {
    for (int step = 0; step < 60000; step++) {
        int slot = rand() % 512, action = rand() % 5;
        size_t size = 1 + rand() % (step % 16 ? 600 : 20000), preserved_size = sizes[slot] < size ? sizes[slot] : size;
        unsigned char *block = blocks[slot];
        for (size_t i = 0; i < sizes[slot]; i++) REQUIRE(block[i] == (unsigned char)slot);
        if (action > 1) free(block), preserved_size = 0;
        block = action < 2 ? realloc(block, size) : action == 2 ? calloc(size, 1) : action == 3 ? malloc(size) : aligned_alloc(128, size);
        blocks[slot] = block, block = blocks[slot];
        REQUIRE(block && (uintptr_t)block % (action == 4 ? 128 : 16) == 0);
        for (size_t i = 0; i < preserved_size; i++) REQUIRE(block[i] == (unsigned char)slot);
        for (size_t i = 0; action == 2 && i < size; i++) REQUIRE(!block[i]);
        memset(block, slot, sizes[slot] = size);
        /* The heap is not contiguous if the program extends it too. */
        if (step % 1000 == 0) memset(sbrk(40), 0xff, 40);
    }
    for (int slot = 0; slot < 512; slot++) free(blocks[slot]);

    REQUIRE(!(blocks[0] = malloc(SIZE_MAX - 8)) && !(blocks[0] = calloc(SIZE_MAX / 2, 4)));
    void **list = 0, **next;
    size_t count = 0;
    while ((blocks[0] = malloc(40))) next = (void **)blocks[0], *next = list, list = next, count++;
    for (; list; list = next) next = *list, free(list);
    /* The small blocks must be coalesced for this to fit. */
    REQUIRE(count > 50000 && (blocks[0] = malloc(count * 40)));
    free(blocks[0]);

    /* A block that grows in small steps must not need room for two copies. */
    blocks[0] = 0;
    for (size_t size = 1000; size < count * 40; size += 1000) REQUIRE(blocks[0] = realloc(blocks[0], size));
    puts("ok");
}
