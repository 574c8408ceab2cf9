/* Apple's numbers for the errors that ISO C's functions can give. Those up to 34 are Linux's, except 11. */
#include_next <bits/errno.h>

#undef EDEADLK
#define EDEADLK 11
#undef EAGAIN
#define EAGAIN 35
#undef ETIMEDOUT
#define ETIMEDOUT 60
#undef ELOOP
#define ELOOP 62
#undef ENAMETOOLONG
#define ENAMETOOLONG 63
#undef ENOTEMPTY
#define ENOTEMPTY 66
#undef ENOSYS
#define ENOSYS 78
#undef EOVERFLOW
#define EOVERFLOW 84
#undef EILSEQ
#define EILSEQ 92
