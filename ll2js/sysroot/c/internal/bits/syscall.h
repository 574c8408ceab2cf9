/* Inside the library every target uses one set of system calls: the generic one of 64-bit Linux. */
#ifdef NATIVE_SYSCALL_NUMBERS
#include_next <bits/syscall.h>
#else
#include <aarch64-linux-musl/bits/syscall.h>
#endif
