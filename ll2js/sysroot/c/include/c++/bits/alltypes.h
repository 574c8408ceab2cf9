/* Most headers of musl that define NULL include this one next. */
#include <__ll2js_null.h>
#include_next <bits/alltypes.h>
