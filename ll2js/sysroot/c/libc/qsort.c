/* qsort as a merge sort, like glibc's: programs rely on the sort being stable. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct sort {
    uint32_t size, copies_words;
    int (*compare)(const void *, const void *);
    int (*compare_with_context)(const void *, const void *, void *);
    void *context;
    char *scratch;
};

static inline int is_ordered(const struct sort *sort, const char *a, const char *b) {
    return (sort->compare ? sort->compare(a, b) : sort->compare_with_context(a, b, sort->context)) <= 0;
}

static inline void copy_elements(char *destination, const char *source, uint32_t size, int copies_words) {
    typedef uint32_t __attribute__((may_alias)) word;
    if (!copies_words) return (void)memcpy(destination, source, size);
    do {
        size -= 4;
        *(word *)__builtin_align_down(destination + size, 4) = *(const word *)__builtin_align_down(source + size, 4);
    } while (size);
}

static void merge_sort(const struct sort *sort, char *base, uint32_t count) {
    uint32_t size = sort->size, copies_words = sort->copies_words, half = count / 2;
    char *left = base, *middle = base + half * size, *right = middle, *end = base + count * size, *out = sort->scratch;
    if (half > 1) merge_sort(sort, left, half);
    if (count - half > 1) merge_sort(sort, right, count - half);
    for (; left != middle && right != end; out += size) {
        char *next = left;
        if (is_ordered(sort, left, right)) left += size;
        else next = right, right += size;
        copy_elements(out, next, size, copies_words);
    }
    for (; left != middle; left += size, out += size) copy_elements(out, left, size, copies_words);
    copy_elements(base, sort->scratch, out - sort->scratch, copies_words && count <= 8);
}

/* The fallback for when the scratch buffer cannot be allocated. */
static void shell_sort(const struct sort *sort, char *base, uint32_t count) {
    uint32_t size = sort->size;
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap / 9 * 4 | 1;
        for (uint32_t i = gap; i < count; i++)
            for (char *b = base + i * size, *a;
                 (size_t)(b - base) >= gap * size && !is_ordered(sort, a = b - gap * size, b); b = a)
                for (uint32_t k = 0; k < size; k++) {
                    char byte = a[k];
                    a[k] = b[k];
                    b[k] = byte;
                }
    }
}

static void sort_array(struct sort *sort, char *base, uint32_t count) {
    uint32_t stack_buffer[256];
    if (count < 2 || !sort->size) return;
    sort->copies_words = sort->size <= 32 && ((uintptr_t)base | sort->size) % 4 == 0;
    sort->scratch = count * sort->size <= sizeof stack_buffer ? (char *)stack_buffer : malloc(count * sort->size);
    if (sort->scratch) merge_sort(sort, base, count);
    else shell_sort(sort, base, count);
    if (sort->scratch != (char *)stack_buffer) free(sort->scratch);
}

void qsort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    sort_array(&(struct sort){size, .compare = compare}, base, count);
}

void __qsort_r(void *base, size_t count, size_t size, int (*compare)(const void *, const void *, void *),
               void *context) {
    sort_array(&(struct sort){size, .compare_with_context = compare, .context = context}, base, count);
}
weak_alias(__qsort_r, qsort_r);
