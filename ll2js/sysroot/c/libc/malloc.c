/* The allocator: segregated free lists with boundary tags, behind two fast paths for small blocks.
 *
 * A block is identified by its 16-byte aligned address. The word before that is its header: its size, which is a
 * multiple of 16 and includes the header, and two flags. A free block starts with its links and ends with its size.
 *
 * Stores cost an interpreter the most, so neither fast path makes more than two:
 * - A small block that is freed goes to a cache for its size, and is coalesced only before the heap grows.
 * - A new block is cut from the start of the current region. That is a free block which is in no list, has no tags, and
 *   which its neighbours see as allocated. The block before it is never free.
 *
 * Addresses and sizes are `int`, since the heap is below 2 GB. They then need no high word and no unsigned comparison.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <string.h>

#include "host.h"

enum { IS_FREE = 1, FOLLOWS_FREE = 2 };
enum { MAX_ALLOCATION_SIZE = 0x7ff00000, MAX_CACHED_SIZE = 512, GROWTH_ALIGNMENT = 65536 };
enum { LIST_COUNT = 128, MAX_PROBE_COUNT = 8 };

#define ADDRESS(pointer) ((int)(uintptr_t)(pointer))
/* The mask changes nothing, and proves the alignment of every caller's accesses. */
#define POINTER(block) ((void *)(uintptr_t)((u32)(block) & -16))
#define WORD(address, index) (((int __attribute__((may_alias)) *)(uintptr_t)(u32)(address))[index])
#define HEADER(block) WORD(block, -1)
#define SIZE(block) (HEADER(block) & -16)
#define PREVIOUS_SIZE(block) WORD(block, -2)
#define NEXT_FREE(block) WORD(block, 0)
#define INCOMING_LINK(block) WORD(block, 1) /* The address of the word that points to `block`. */
#define TO_BLOCK_SIZE(size) (((int)(size) + 4 + 15) & -16)

static int cache[MAX_CACHED_SIZE / 16 + 1];
static int free_lists[LIST_COUNT];
static u32 list_bitmap[LIST_COUNT / 32]; /* A list whose bit is clear is empty. */
static int region_start, region_end;
/* A segment is contiguous memory from the host. Its first word is the previous segment's address, its first block is 16
 * bytes in, and its last word is the header of an allocated block of size 0. */
static int last_segment, last_segment_end;

/* The allocator aligns its own blocks, so `mark_misaligned` adds no checks to the functions of this section. */
#pragma clang attribute push(__attribute__((section("__TEXT,__aligned"))), apply_to = function)

/* There is a list for each size below 512, and then four for each power of two. */
static inline int get_list_index(int size) {
    if (size < 512) return size >> 4;
    int shift = 29 - __builtin_clz(size);
    return shift * 4 + (size >> shift);
}

static inline void unlink_block(int block) {
    int next = NEXT_FREE(block), link = INCOMING_LINK(block);
    WORD(link, 0) = next;
    if (next) INCOMING_LINK(next) = link;
}

/* Coalesces the `size` bytes at `block`, which follow no free block, with what is free after them. */
__attribute__((noinline)) static void insert_block(int block, int size) {
    int next = block + size, next_header = HEADER(next);
    if (next_header & IS_FREE) {
        unlink_block(next);
        size += next_header & -16;
    } else HEADER(next) = next_header | FOLLOWS_FREE;
    int index = get_list_index(size), first = free_lists[index];
    HEADER(block) = size | IS_FREE;
    PREVIOUS_SIZE(block + size) = size;
    NEXT_FREE(block) = first;
    INCOMING_LINK(block) = ADDRESS(&free_lists[index]);
    free_lists[index] = block;
    if (first) INCOMING_LINK(first) = block;
    else list_bitmap[index >> 5] |= 1u << (index & 31);
}

__attribute__((noinline)) static void release_block(int block) {
    int end = block + SIZE(block);
    if (HEADER(block) & FOLLOWS_FREE) unlink_block(block -= PREVIOUS_SIZE(block));
    if (end == region_start) region_start = block;
    else insert_block(block, end - block);
}

static inline void close_region(void) {
    if (region_start != region_end) insert_block(region_start, region_end - region_start);
    region_start = region_end = 0;
}

/* Makes the free `block` the region, which must be closed. Without its tags, unused memory is zero as it is natively. */
__attribute__((noinline)) static void open_region(int block) {
    int end = block + SIZE(block);
    unlink_block(block);
    HEADER(end) &= ~FOLLOWS_FREE;
    HEADER(block) = NEXT_FREE(block) = INCOMING_LINK(block) = PREVIOUS_SIZE(end) = 0;
    region_start = block, region_end = end;
}

static inline void *cut_block(int size) {
    int block = region_start;
    region_start = block + size;
    HEADER(block) = size;
    return POINTER(block);
}

/* Returns a free block of at least `size`, or 0. It tries `probe_count` blocks of the list that has smaller ones too. */
__attribute__((noinline)) static int find_free_block(int size, int probe_count) {
    int index = get_list_index(size);
    for (int block = free_lists[index]; block && probe_count--; block = NEXT_FREE(block))
        if (HEADER(block) >= size) return block;
    for (index++; index < LIST_COUNT;) {
        u32 bits = list_bitmap[index >> 5] >> (index & 31);
        if (!bits) index = (index | 31) + 1;
        else if (free_lists[index += 31 - __builtin_clz(bits & -bits)]) return free_lists[index];
        else list_bitmap[index >> 5] ^= 1u << (index & 31);
    }
    return 0;
}

/* Returns whether the cache had a block. The region must be closed. */
static int flush_cache(void) {
    int has_released = 0;
    for (int index = 0; index <= MAX_CACHED_SIZE / 16; index++)
        for (int block; (block = cache[index]); has_released = 1) {
            cache[index] = NEXT_FREE(block);
            release_block(block);
        }
    return has_released;
}

/* Opens a region of at least `size` at the end of the heap, and returns whether the host had the memory. */
__attribute__((noinline)) static int grow_heap(int size) {
    int end = __ll2js_sbrk(0), start = end + 16;
    if (end == last_segment_end) start = end - (HEADER(end) & FOLLOWS_FREE ? PREVIOUS_SIZE(end) : 0);
    u32 new_end = ((u32)start + size + GROWTH_ALIGNMENT - 1) & -GROWTH_ALIGNMENT;
    if (new_end > (u32)end && !__ll2js_sbrk(new_end - end)) return 0;
    if (new_end < (u32)end) new_end = end;
    if (start < end) open_region(start);
    if (start > end) WORD(end, 0) = last_segment, last_segment = end;
    region_start = start;
    region_end = last_segment_end = new_end;
    HEADER(new_end) = 0;
    return 1;
}

__attribute__((noinline)) static void *allocate_block(size_t requested_size) {
    if (requested_size < MAX_ALLOCATION_SIZE) {
        int size = TO_BLOCK_SIZE(requested_size), block;
        close_region();
        do block = find_free_block(size, MAX_PROBE_COUNT);
        while (!block && flush_cache());
        if (!block && grow_heap(size)) return cut_block(size);
        if (block || (block = find_free_block(size, INT32_MAX))) return open_region(block), cut_block(size);
    }
    return errno = ENOMEM, NULL;
}

/* Gives the allocated `block` the new `size` if the memory after it allows, and returns whether it did. */
__attribute__((noinline)) static int resize_block(int block, int size) {
    int end = block + SIZE(block);
    if (end != region_start || size > region_end - block) {
        close_region();
        if (HEADER(end) & IS_FREE) open_region(end);
        else region_start = region_end = end;
        if (size > region_end - block) {
            if (region_end != last_segment_end || region_end != (int)__ll2js_sbrk(0)) return 0;
            close_region();
            if (!grow_heap(size - (end - block))) return 0;
        }
    }
    HEADER(block) = size | (HEADER(block) & FOLLOWS_FREE);
    region_start = block + size;
    return 1;
}

__attribute__((noinline)) void *malloc(size_t requested_size) {
    if (requested_size <= MAX_CACHED_SIZE - 4) {
        int size = TO_BLOCK_SIZE(requested_size), block = cache[size >> 4];
        if (block) return cache[size >> 4] = NEXT_FREE(block), POINTER(block);
        if (size <= region_end - region_start) return cut_block(size);
    }
    return allocate_block(requested_size);
}

__attribute__((noinline)) void free(void *pointer) {
    int block = ADDRESS(pointer);
    if (!block) return;
    u32 index = (u32)HEADER(block) >> 4;
    if (index > MAX_CACHED_SIZE / 16) return release_block(block);
    NEXT_FREE(block) = cache[index];
    cache[index] = block;
}

size_t malloc_usable_size(void *pointer) { return pointer ? SIZE(ADDRESS(pointer)) - 4 : 0; }

void *calloc(size_t count, size_t size) {
    if (__builtin_mul_overflow(count, size, &size)) size = SIZE_MAX;
    void *pointer = malloc(size);
    return pointer ? memset(pointer, 0, size) : 0;
}

void *realloc(void *pointer, size_t requested_size) {
    int block = ADDRESS(pointer);
    if (!block) return malloc(requested_size);
    if (!requested_size) return free(pointer), NULL;
    int old_size = SIZE(block);
    if (requested_size < MAX_ALLOCATION_SIZE) {
        int size = TO_BLOCK_SIZE(requested_size);
        if (size <= old_size && old_size - size < 64) return POINTER(block);
        /* For a small block that grows, the fast paths and a copy cost less. */
        if ((size > MAX_CACHED_SIZE || size < old_size) && resize_block(block, size)) return POINTER(block);
    }
    void *new_pointer = malloc(requested_size);
    if (new_pointer) {
        memcpy(new_pointer, pointer, old_size - 4);
        free(pointer);
    }
    return new_pointer;
}

static void *allocate_aligned_block(size_t alignment, size_t size) {
    int block = ADDRESS(allocate_block((alignment | size) < MAX_ALLOCATION_SIZE ? alignment + size : SIZE_MAX));
    if (!block) return NULL;
    int padding = -block & (alignment - 1);
    if (padding) {
        HEADER(block + padding) = HEADER(block) - padding;
        insert_block(block, padding);
    }
    resize_block(block + padding, TO_BLOCK_SIZE(size));
    return POINTER(block + padding);
}

void *memalign(size_t alignment, size_t size) {
    if (alignment & (alignment - 1)) return errno = EINVAL, NULL;
    return alignment <= 16 ? malloc(size) : allocate_aligned_block(alignment, size);
}
weak_alias(memalign, aligned_alloc);
#pragma clang attribute pop

int posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
    void *pointer = memalign(alignment, size);
    if (pointer) *result = pointer;
    return pointer ? 0 : ENOMEM;
}

struct mallinfo mallinfo(void) {
    struct mallinfo usage = {0};
    close_region();
    flush_cache();
    for (int segment = last_segment; segment; segment = WORD(segment, 0)) {
        /* The segment's own words count as free, so that freeing every block leaves nothing in use. */
        usage.fordblks += 16;
        for (int block = segment + 16; SIZE(block); block += SIZE(block))
            if (HEADER(block) & IS_FREE) usage.ordblks++, usage.fordblks += SIZE(block);
            else usage.uordblks += SIZE(block);
    }
    usage.arena = usage.uordblks + usage.fordblks;
    return usage;
}

/* <emscripten/emmalloc.h> */
int emmalloc_validate_memory_regions(void) {
    close_region();
    for (int segment = last_segment; segment; segment = WORD(segment, 0))
        for (int block = segment + 16, size; (size = SIZE(block)); block += size) {
            if (size < 0 || size > last_segment_end - block) return 1;
            int is_free = HEADER(block) & IS_FREE, next_flags = HEADER(block + size) & (IS_FREE | FOLLOWS_FREE);
            if (is_free ? next_flags != FOLLOWS_FREE || PREVIOUS_SIZE(block + size) != size : next_flags & FOLLOWS_FREE)
                return 1;
        }
    return 0;
}

/* <emscripten/heap.h> */
weak_alias(malloc, emscripten_builtin_malloc);
weak_alias(free, emscripten_builtin_free);
void *emscripten_builtin_memalign(size_t alignment, size_t size) {
    return allocate_aligned_block(alignment < 16 ? 16 : alignment, size);
}
