/* Linked structures at misaligned addresses, from allocators that do not round sizes. The C library uses one too. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

static char arena[1 << 20];
static size_t used = 1;

NOINLINE void *malloc(size_t size) { return arena + (used += size | 1) - (size | 1); }
void *calloc(size_t count, size_t size) { return malloc(count * size); }
void *realloc(void *block, size_t size) { return block ? memmove(malloc(size), block, size) : malloc(size); }
void free(void *block) {}

NOINLINE void *allocate_with_header(size_t size) {
    size_t *header = malloc(sizeof *header + size);
    *header = size;
    return header + 1;
}

struct item { struct item *next; short id; float weight; double price; long long serial; };
union cursor { uintptr_t bits; uint32_t *word; };
struct item *head;
void *volatile slots[4];

NOINLINE void add_item(int id) {
    struct item *item = allocate_with_header(sizeof *item);
    *item = (struct item){head, -id, id / 4.0f, id / 3.0, id * 0x100000001LL};
    slots[id % 4] = head = item;
}

NOINLINE void advance_cursor(union cursor *cursor, int distance) { cursor->bits += distance; }

int main(int argc, char **argv) {
    for (int id = 1; id < 9; id++) add_item(id);
    for (struct item *item = head; item; item = item->next)
        printf("%d %g %.17g %llx\n", item->id, item->weight, item->price, item->serial);
    struct item copy = *(struct item *)slots[argc];
    printf("%d %g\n", copy.id, copy.price);

    static _Alignas(8) uint8_t bytes[] = {1, 2, 3, 4, 5, 6, 7, 8};
    union cursor cursor = {.word = (uint32_t *)bytes};
    advance_cursor(&cursor, argc);
    printf("%08x\n", *cursor.word);
}
