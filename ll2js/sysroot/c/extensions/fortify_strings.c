#include "fortify.h"

#include <stdlib.h>
#include <wchar.h>

#define SIZED(result, name, source_type)                                                         \
    result __##name##_chk(void *destination, source_type source, size_t size, size_t capacity) { \
        check_capacity(size, capacity);                                                          \
        return name(destination, source, size);                                                  \
    }
SIZED(void *, memcpy, const void *)
SIZED(void *, memmove, const void *)
SIZED(void *, mempcpy, const void *)
SIZED(void *, memset, int)
SIZED(char *, strncpy, const char *)
SIZED(char *, stpncpy, const char *)
SIZED(size_t, strlcpy, const char *)
SIZED(size_t, strlcat, const char *)
SIZED(wchar_t *, wmemcpy, const wchar_t *)
SIZED(wchar_t *, wmemmove, const wchar_t *)
SIZED(wchar_t *, wmemset, wchar_t)
SIZED(wchar_t *, wcsncpy, const wchar_t *)
SIZED(size_t, mbstowcs, const char *)
SIZED(size_t, wcstombs, const wchar_t *)

#define TERMINATED(character, name, length)                                                       \
    character *__##name##_chk(character *destination, const character *source, size_t capacity) { \
        check_capacity(length + 1, capacity);                                                     \
        return name(destination, source);                                                         \
    }
TERMINATED(char, strcpy, strlen(source))
TERMINATED(char, stpcpy, strlen(source))
TERMINATED(char, strcat, strlen(destination) + strlen(source))
TERMINATED(wchar_t, wcscpy, wcslen(source))
TERMINATED(wchar_t, wcscat, wcslen(destination) + wcslen(source))

char *__strncat_chk(char *destination, const char *source, size_t size, size_t capacity) {
    check_capacity(strlen(destination) + strnlen(source, size) + 1, capacity);
    return strncat(destination, source, size);
}

void __explicit_bzero_chk(void *destination, size_t size, size_t capacity) {
    check_capacity(size, capacity);
    explicit_bzero(destination, size);
}
