/* No thread is switched out while it holds one of the library's own locks, so they are never contended. */
#define LOCK(lock) ((void)0)
#define UNLOCK(lock) ((void)0)
