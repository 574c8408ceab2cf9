#include_next <stdio.h>
#include <__ll2js_null.h>
