/* The run-time half of --checked, for legalize/memory/safe_heap.py.
 *
 * A block from malloc has a redzone on each side, and after free it is quarantined before it can be
 * reused. One shadow byte describes each eight bytes of memory: 0 if all are valid, 1 to 7 if only that
 * many are, and otherwise the reason that none is.
 */
#include <stddef.h>
#include <stdint.h>

#include "host.h"

/* The program's allocator is passed as arguments, because this file is linked after it. */
typedef void *allocator(size_t size);
typedef void deallocator(void *block);

/* Indices into abi.TRAPS. */
enum { DIVISION = 4, NULL_ACCESS, BOUNDS, ALIGNMENT, USE_AFTER_FREE };
_Noreturn void __ll2js_fault(int reason, u32 name, u32 address);

enum { NULL_GUARD_SIZE = 1024, REDZONE_SIZE = 16, PAGE_BITS = 18, MAX_QUARANTINE_SIZE = 16 << 20 };
enum { BEFORE_BLOCK = 8, AFTER_BLOCK, FREED };

/* Stored in the redzone before a block. */
struct header { u32 size, next; };

static u8 *pages[1 << (31 - PAGE_BITS)];
static u32 heap_end, oldest, newest, quarantine_size;

#define ADDRESS(pointer) ((u32)(uintptr_t)(pointer))
#define HEADER(address) ((struct header *)(uintptr_t)((address) - REDZONE_SIZE))
#define SHADOW_INDEX(address) (((address) & ((1 << PAGE_BITS) - 1)) >> 3)

static int get_shadow(u32 address) {
    u8 *page = pages[address >> PAGE_BITS];
    return page ? page[SHADOW_INDEX(address)] : 0;
}

static void set_shadow(u32 start, u32 end, int state) {
    for (; start < end; start += 8) pages[start >> PAGE_BITS][SHADOW_INDEX(start)] = state;
}

static int allocate_shadow(u32 start, u32 end) {
    for (u32 page = start >> PAGE_BITS; page <= (end - 1) >> PAGE_BITS; page++)
        if (!pages[page] && !(pages[page] = (u8 *)(uintptr_t)__ll2js_sbrk(1 << (PAGE_BITS - 3)))) return 0;
    return 1;
}

static void check_bounds(uintptr_t start, size_t size, const char *name) {
    if (start < NULL_GUARD_SIZE) __ll2js_fault(NULL_ACCESS, ADDRESS(name), start);
    if (start <= heap_end && size <= heap_end - start) return;
    heap_end = __ll2js_sbrk(0);
    if (start > heap_end || size > heap_end - start) __ll2js_fault(BOUNDS, ADDRESS(name), start);
}

static void check_byte(u32 address, const char *name) {
    int state = get_shadow(address);
    if (state >= BEFORE_BLOCK || (state && (address & 7) >= (u32)state))
        __ll2js_fault(state == FREED ? USE_AFTER_FREE : BOUNDS, ADDRESS(name), address);
}

/* Only the first byte has to be in a block, since string functions read the whole word that holds a last byte. */
void __ll2js_check_access(const void *pointer, u32 size, u32 alignment, const char *name) {
    check_bounds((uintptr_t)pointer, size, name);
    check_byte(ADDRESS(pointer), name);
    if (ADDRESS(pointer) & (alignment - 1)) __ll2js_fault(ALIGNMENT, ADDRESS(name), ADDRESS(pointer));
}

void __ll2js_check_range(const void *pointer, size_t size, const char *name) {
    if (!size) return;
    check_bounds((uintptr_t)pointer, size, name);
    for (u32 offset = 0; offset < size; offset += REDZONE_SIZE) check_byte(ADDRESS(pointer) + offset, name);
    check_byte(ADDRESS(pointer) + size - 1, name);
}

void __ll2js_check_divisor(int is_zero, const char *name) {
    if (is_zero) __ll2js_fault(DIVISION, ADDRESS(name), 0);
}

static u32 get_redzone_end(u32 address, u32 size) { return address + ((size + 7) & -8) + REDZONE_SIZE; }

void *__ll2js_checked_malloc(size_t size, allocator *malloc) {
    if (size > INT32_MAX) return malloc(size);
    char *block = malloc(get_redzone_end(REDZONE_SIZE, size));
    if (!block) return 0;
    u32 start = ADDRESS(block) + REDZONE_SIZE, end = start + size;
    if (!allocate_shadow(start - REDZONE_SIZE, get_redzone_end(start, size))) return block;
    *HEADER(start) = (struct header){size, 0};
    set_shadow(start - REDZONE_SIZE, start, BEFORE_BLOCK);
    set_shadow(end & -8, get_redzone_end(start, size), AFTER_BLOCK);
    if (end & 7) set_shadow(end & -8, end, end & 7);
    return block + REDZONE_SIZE;
}

/* Whether `block` has redzones. An over-aligned block has none. */
static int has_redzones(const void *block, const char *name) {
    if (!block) return 0;
    check_bounds((uintptr_t)block, 0, name);
    if (get_shadow(ADDRESS(block)) == FREED) __ll2js_fault(USE_AFTER_FREE, ADDRESS(name), ADDRESS(block));
    return get_shadow(ADDRESS(block) - 1) == BEFORE_BLOCK;
}

void __ll2js_checked_free(void *block, deallocator *free) {
    if (!has_redzones(block, "free")) return free(block);
    u32 start = ADDRESS(block), end = get_redzone_end(start, HEADER(start)->size);
    set_shadow(start, end, FREED);
    quarantine_size += end - start;
    *(newest ? &HEADER(newest)->next : &oldest) = start;
    newest = start;
    while (quarantine_size > MAX_QUARANTINE_SIZE && oldest != newest) {
        start = oldest;
        end = get_redzone_end(start, HEADER(start)->size);
        oldest = HEADER(start)->next;
        quarantine_size -= end - start;
        set_shadow(start - REDZONE_SIZE, end, 0);
        free(HEADER(start));
    }
}

size_t __ll2js_checked_malloc_usable_size(void *block, size_t malloc_usable_size(void *)) {
    return has_redzones(block, "malloc_usable_size") ? HEADER(ADDRESS(block))->size : malloc_usable_size(block);
}

void *__ll2js_checked_realloc(void *block, size_t size, void *realloc(void *, size_t), allocator *malloc,
                              deallocator *free) {
    if (!malloc || !free) return realloc(block, size);
    if (!block) return __ll2js_checked_malloc(size, malloc);
    if (!has_redzones(block, "realloc")) return realloc(block, size);
    void *new_block = size ? __ll2js_checked_malloc(size, malloc) : 0;
    if (size && !new_block) return 0;
    u32 old_size = HEADER(ADDRESS(block))->size;
    __builtin_memcpy(new_block, block, size < old_size ? size : old_size);
    __ll2js_checked_free(block, free);
    return new_block;
}
