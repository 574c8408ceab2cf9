#include <ll2js_sse.h>
