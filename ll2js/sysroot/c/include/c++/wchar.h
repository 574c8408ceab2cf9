#include_next <wchar.h>
#include <__ll2js_null.h>
