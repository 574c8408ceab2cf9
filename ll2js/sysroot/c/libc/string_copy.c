/* One bulk copy costs an interpreter about as much as copying two bytes. musl's other copies call these two. */
#include <string.h>

char *__stpcpy(char *restrict destination, const char *restrict source) {
    size_t length = strlen(source);
    return (char *)__builtin_memmove(destination, source, length + 1) + length;
}
weak_alias(__stpcpy, stpcpy);

char *__stpncpy(char *restrict destination, const char *restrict source, size_t size) {
    size_t length = strnlen(source, size);
    __builtin_memmove(destination, source, length);
    return __builtin_memset(destination + length, 0, size - length);
}
weak_alias(__stpncpy, stpncpy);
