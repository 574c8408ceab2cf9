#include "fortify.h"

#include <stdio.h>
#include <wchar.h>

#include "variadic.h"

int __vfprintf_chk(FILE *f, [[maybe_unused]] int level, const char *format, va_list list) {
    return vfprintf(f, format, list);
}
int __vprintf_chk([[maybe_unused]] int level, const char *format, va_list list) { return vprintf(format, list); }
int __vdprintf_chk(int fd, [[maybe_unused]] int level, const char *format, va_list list) {
    return vdprintf(fd, format, list);
}
int __vasprintf_chk(char **destination, [[maybe_unused]] int level, const char *format, va_list list) {
    return vasprintf(destination, format, list);
}
int __vfwprintf_chk(FILE *f, [[maybe_unused]] int level, const wchar_t *format, va_list list) {
    return vfwprintf(f, format, list);
}

int __vsnprintf_chk(char *destination, size_t size, [[maybe_unused]] int level, size_t capacity, const char *format,
                    va_list list) {
    check_capacity(size, capacity);
    return vsnprintf(destination, size, format, list);
}

int __vswprintf_chk(wchar_t *destination, size_t size, [[maybe_unused]] int level, size_t capacity,
                    const wchar_t *format, va_list list) {
    check_capacity(size, capacity);
    return vswprintf(destination, size, format, list);
}

int __vsprintf_chk(char *destination, [[maybe_unused]] int level, size_t capacity, const char *format, va_list list) {
    int length = vsnprintf(destination, clamp_size(capacity), format, list);
    check_capacity(length + 1, capacity);
    return length;
}

int __fprintf_chk(FILE *f, [[maybe_unused]] int level, const char *format, ...) VARIADIC(vfprintf(f, format, list))
int __printf_chk([[maybe_unused]] int level, const char *format, ...) VARIADIC(vprintf(format, list))
int __dprintf_chk(int fd, [[maybe_unused]] int level, const char *format, ...) VARIADIC(vdprintf(fd, format, list))
int __asprintf_chk(char **destination, [[maybe_unused]] int level, const char *format, ...)
    VARIADIC(vasprintf(destination, format, list))
int __fwprintf_chk(FILE *f, [[maybe_unused]] int level, const wchar_t *format, ...) VARIADIC(vfwprintf(f, format, list))
int __wprintf_chk([[maybe_unused]] int level, const wchar_t *format, ...) VARIADIC(vwprintf(format, list))
int __sprintf_chk(char *destination, int level, size_t capacity, const char *format, ...)
    VARIADIC(__vsprintf_chk(destination, level, capacity, format, list))
int __snprintf_chk(char *destination, size_t size, int level, size_t capacity, const char *format, ...)
    VARIADIC(__vsnprintf_chk(destination, size, level, capacity, format, list))
int __swprintf_chk(wchar_t *destination, size_t size, int level, size_t capacity, const wchar_t *format, ...)
    VARIADIC(__vswprintf_chk(destination, size, level, capacity, format, list))
