/* Other units declare errno as a plain variable. Linking makes it thread-local for them too. */
#define __ll2js_errno __ll2js_unused_errno
#include_next <errno.h>
#undef __ll2js_errno

extern _Thread_local int __ll2js_errno;
