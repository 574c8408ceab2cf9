/* mmap on top of malloc. A private mapping of a file is a copy, and the host implements shared ones. */
#include "linux.h"
#include "host_process.h"

#include <stdlib.h>
#include <sys/mman.h>

#define ROUND_TO_PAGES(size) (((size) + PAGESIZE - 1) & -(size_t)PAGESIZE)
#define MAX_MAPPING_SIZE (INT32_MAX - PAGESIZE)

/* One allocation. It is freed when none of its pages is mapped. */
struct block { char *start, *end; size_t mapped_size; };

/* MODIFIED_FILE is a private mapping that is or was writable, so that it may differ from the file. */
enum kind { ANONYMOUS, SHARED_ANONYMOUS, PRIVATE_FILE, MODIFIED_FILE, SHARED_FILE };

/* Pages of one block and one kind. Mappings do not overlap. */
static struct mapping {
    struct mapping *next;
    struct block *block;
    char *start, *end;
    enum kind kind;
} *mappings;

#define FOR_EACH_OVERLAPPING(mapping, first, last)                             \
    for (struct mapping *mapping = mappings; mapping; mapping = mapping->next) \
        if (mapping->start < (last) && (first) < mapping->end)

static int is_invalid_range(const void *address, size_t size) {
    return (uintptr_t)address % PAGESIZE || size > MAX_MAPPING_SIZE;
}

/* Makes `address` a boundary between mappings. Returns -ENOMEM if it cannot. */
static long split_at(char *address) {
    FOR_EACH_OVERLAPPING(mapping, address, address) {
        struct mapping *upper = malloc(sizeof *upper);
        if (!upper) return -ENOMEM;
        *upper = *mapping;
        upper->start = mapping->end = address;
        mapping->next = upper;
    }
    return 0;
}

static long isolate_range(char *start, char *end) { return split_at(start) ?: split_at(end); }

static void release_pages(struct block *block, size_t size) {
    if (block->mapped_size -= size) return;
    free(block->start);
    free(block);
}

static long unmap_range(char *start, char *end) {
    long error = isolate_range(start, end);
    for (struct mapping **link = &mappings, *mapping; !error && (mapping = *link);) {
        size_t size = mapping->end - mapping->start;
        if (mapping->start < start || mapping->end > end) link = &mapping->next;
        else if (mapping->kind != SHARED_FILE ||
                 !(error = __ll2js_convert_error(__ll2js_unmap_shared(mapping->start, size)))) {
            *link = mapping->next;
            release_pages(mapping->block, size);
            free(mapping);
        }
    }
    return error;
}

static struct block *find_block(char *start, char *end) {
    for (struct mapping *mapping = mappings; mapping; mapping = mapping->next)
        if (mapping->block->start <= start && end <= mapping->block->end) return mapping->block;
    return 0;
}

/* Adds an anonymous mapping with undefined contents: in a new block if `start` is null, and otherwise in place of
 * pages of an existing one. Returns null if it cannot. */
static struct mapping *add_mapping(char *start, size_t size) {
    struct mapping *mapping = malloc(sizeof *mapping);
    struct block *block = !mapping ? 0 : start ? find_block(start, start + size) : malloc(sizeof *block);
    if (block && start) {
        block->mapped_size += size;
        if (unmap_range(start, start + size)) release_pages(block, size), block = 0;
    } else if (block) {
        if ((start = aligned_alloc(PAGESIZE, size))) *block = (struct block){start, start + size, size};
        else free(block), block = 0;
    }
    if (!block) return free(mapping), NULL;
    *mapping = (struct mapping){mappings, block, start, start + size, ANONYMOUS};
    return mappings = mapping;
}

static long check_file(int fd, int needs_write_access) {
    struct host_stat status;
    long flags = __linux_get_flags(fd);
    if (flags < 0) return flags;
    if ((flags & O_ACCMODE) == O_WRONLY || (needs_write_access && (flags & O_ACCMODE) != O_RDWR)) return -EACCES;
    return __ll2js_convert_error(__ll2js_fd_stat(fd, &status))
               ?: status.file.type == HOST_FILE || status.file.type == HOST_BLOCK || status.file.type == HOST_CHARACTER
                  ? 0
                  : -ENODEV;
}

static long create_mapping(char *address, size_t size, int protection, int flags, int fd, off_t offset) {
    int is_shared = flags & MAP_SHARED, is_writable = protection & PROT_WRITE;
    int is_fixed = flags & (MAP_FIXED | MAP_FIXED_NOREPLACE);
    if (!size || offset < 0 || offset % PAGESIZE || !(flags & (MAP_SHARED | MAP_PRIVATE))) return -EINVAL;
    if (is_fixed && (!address || (uintptr_t)address % PAGESIZE)) return -EINVAL;
    if (size > MAX_MAPPING_SIZE) return -ENOMEM;
    size = ROUND_TO_PAGES(size);
    long result = flags & MAP_ANONYMOUS ? 0 : check_file(fd, is_shared && is_writable);
    if (result) return result;
    if (flags & MAP_FIXED_NOREPLACE) FOR_EACH_OVERLAPPING(mapping, address, address + size) return -EEXIST;
    struct mapping *mapping = add_mapping(is_fixed ? address : 0, size);
    if (!mapping) return -ENOMEM;
    enum kind kind = is_shared ? SHARED_FILE : is_writable ? MODIFIED_FILE : PRIVATE_FILE;
    if (flags & MAP_ANONYMOUS) kind = is_shared ? SHARED_ANONYMOUS : ANONYMOUS;
    else if (is_shared)
        result = __ll2js_convert_error(__ll2js_map_shared(mapping->start, size, fd, offset, is_writable)) ?: (long)size;
    else result = __linux_pread(fd, mapping->start, size, offset);
    if (result < 0) return unmap_range(mapping->start, mapping->end), result;
    memset(mapping->start + result, 0, size - result);
    mapping->kind = kind;
    return (long)mapping->start;
}

void *__mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset) {
    return (void *)__syscall_ret(create_mapping(address, size, protection, flags, fd, offset));
}
weak_alias(__mmap, mmap);

int __munmap(void *address, size_t size) {
    if (!size || is_invalid_range(address, size)) return __syscall_ret(-EINVAL);
    return __syscall_ret(unmap_range(address, address + ROUND_TO_PAGES(size)));
}
weak_alias(__munmap, munmap);

static long resize_mapping(char *start, size_t size, size_t new_size, int flags) {
    if (!size || !new_size || is_invalid_range(start, size) || flags & ~MREMAP_MAYMOVE) return -EINVAL;
    if (new_size > MAX_MAPPING_SIZE) return -ENOMEM;
    size = ROUND_TO_PAGES(size), new_size = ROUND_TO_PAGES(new_size);
    struct mapping *first = 0;
    size_t mapped_size = 0;
    long error = isolate_range(start, start + size);
    if (error) return error;
    FOR_EACH_OVERLAPPING(mapping, start, start + size) {
        first = first ?: mapping;
        if (mapping->kind == first->kind) mapped_size += mapping->end - mapping->start;
    }
    if (mapped_size < size) return -EFAULT;
    if (new_size <= size) return unmap_range(start + new_size, start + size) ?: (long)start;
    /* A private mapping does not keep its file open, so the additional pages cannot be read. */
    if (!flags || first->kind == PRIVATE_FILE || first->kind == MODIFIED_FILE) return -ENOMEM;
    struct mapping *new_mapping = add_mapping(0, new_size);
    if (!new_mapping) return -ENOMEM;
    if (first->kind != SHARED_FILE) {
        memcpy(new_mapping->start, start, size);
        memset(new_mapping->start + size, 0, new_size - size);
    } else if ((error = __ll2js_convert_error(__ll2js_move_shared(start, size, new_mapping->start, new_size)))) {
        return unmap_range(new_mapping->start, new_mapping->end), error;
    }
    new_mapping->kind = first->kind;
    unmap_range(start, start + size);
    return (long)new_mapping->start;
}

void *__mremap(void *address, size_t size, size_t new_size, int flags, ...) {
    return (void *)__syscall_ret(resize_mapping(address, size, new_size, flags));
}
weak_alias(__mremap, mremap);

/* Returns the negated errno of an mprotect call with invalid arguments, or 0. */
static long check_protection_request(const void *address, size_t size, int protection) {
    enum { LINUX_PROT_SEM = 8 };
    if ((uintptr_t)address % PAGESIZE) return -EINVAL;
    if (!size) return 0;
    if (protection & ~(PROT_READ | PROT_WRITE | PROT_EXEC | LINUX_PROT_SEM)) return -EINVAL;
    size_t heap_end = ROUND_TO_PAGES((size_t)__ll2js_get_memory_layout(HOST_MEMORY_USED));
    return (uintptr_t)address > heap_end || size > heap_end - (uintptr_t)address ? -ENOMEM : 0;
}

/* Protection is not enforced. It only decides whether pages may come to differ from their file. */
int __mprotect(void *address, size_t size, int protection) {
    char *start = address, *end = start + ROUND_TO_PAGES(size);
    long error = check_protection_request(address, size, protection);
    if (!error && size && protection & PROT_WRITE) FOR_EACH_OVERLAPPING(mapping, start, end) {
        if (mapping->kind == PRIVATE_FILE) mapping->kind = MODIFIED_FILE;
        if (mapping->kind == SHARED_FILE)
            error = __ll2js_convert_error(__ll2js_make_shared_writable(start, end - start));
    }
    return __syscall_ret(error);
}
weak_alias(__mprotect, mprotect);

int msync(void *address, size_t size, int flags) {
    if (is_invalid_range(address, size) || flags & ~(MS_SYNC | MS_ASYNC | MS_INVALIDATE) ||
        (flags & MS_SYNC && flags & MS_ASYNC))
        return __syscall_ret(-EINVAL);
    char *start = address, *end = start + ROUND_TO_PAGES(size);
    size_t mapped_size = 0;
    long error = 0;
    FOR_EACH_OVERLAPPING(mapping, start, end) {
        char *low = mapping->start > start ? mapping->start : start, *high = mapping->end < end ? mapping->end : end;
        mapped_size += high - low;
        if (mapping->kind == SHARED_FILE)
            error = error ?: __ll2js_convert_error(__ll2js_sync_shared(low, high - low, flags & MS_SYNC));
    }
    return __syscall_ret(error ?: mapped_size < size ? -ENOMEM : 0);
}

/* Private anonymous pages read as zero afterwards, and those outside every mapping, from malloc, are such pages. */
static long discard_pages(char *start, char *end) {
    FOR_EACH_OVERLAPPING(mapping, start, end) if (mapping->kind == MODIFIED_FILE) return -EINVAL;
    if (end > start && (uintptr_t)end > __ll2js_get_memory_layout(HOST_MEMORY_USED)) return -ENOMEM;
    while (start < end) {
        char *preserved_start = end, *preserved_end = end;
        FOR_EACH_OVERLAPPING(mapping, start, preserved_start)
            if (mapping->kind != ANONYMOUS) preserved_start = mapping->start, preserved_end = mapping->end;
        if (preserved_start > start) memset(start, 0, preserved_start - start);
        start = preserved_end;
    }
    return 0;
}

int __madvise(void *address, size_t size, int advice) {
    if (is_invalid_range(address, size)) return __syscall_ret(-EINVAL);
    switch (advice) {
    case MADV_DONTNEED: return __syscall_ret(discard_pages(address, address + ROUND_TO_PAGES(size)));
    /* Hints, and advice about fork, change nothing that a program can observe. */
    case MADV_NORMAL: case MADV_RANDOM: case MADV_SEQUENTIAL: case MADV_WILLNEED: case MADV_FREE: case MADV_COLD:
    case MADV_PAGEOUT: case MADV_HUGEPAGE: case MADV_NOHUGEPAGE: case MADV_MERGEABLE: case MADV_UNMERGEABLE:
    case MADV_DONTFORK: case MADV_DOFORK: case MADV_WIPEONFORK: case MADV_KEEPONFORK: return 0;
    default: return __syscall_ret(-EINVAL);
    }
}
weak_alias(__madvise, madvise);

int posix_madvise(void *address, size_t size, int advice) {
    return is_invalid_range(address, size) || (unsigned)advice > POSIX_MADV_DONTNEED ? EINVAL : 0;
}

int mlock(const void *address, size_t size) {
    return __syscall_ret(__ll2js_convert_error(__ll2js_lock_memory(address, size, 1)));
}
int munlock(const void *address, size_t size) {
    return __syscall_ret(__ll2js_convert_error(__ll2js_lock_memory(address, size, 0)));
}
