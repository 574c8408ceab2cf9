/* The host calls for signals, shared mappings, limits, the host name and time zones. The conventions are those of
 * host.h, and signal numbers are Linux's. In a signal mask, bit N represents signal N. */
#ifndef LL2JS_HOST_PROCESS_H
#define LL2JS_HOST_PROCESS_H

#include "host.h"

/* Makes the host record the `caught` signals and discard the `ignored` ones. The others keep their default action.
 * Returns 1 if one of the `caught` signals can arrive from outside, and otherwise 0. */
int __ll2js_watch_signals(u32 caught, u32 ignored);
/* Returns and clears the mask of the signals that have arrived. */
u32 __ll2js_take_signals(void);
/* Ends the process after `milliseconds` if SIGALRM then has its default action. An infinite value cancels it. */
void __ll2js_set_watchdog(double milliseconds);
int __ll2js_send_signal(int process, int signal);

/* Makes `size` bytes of the heap at `address` a shared mapping of a file. */
int __ll2js_map_shared(void *address, u32 size, int fd, double offset, int is_writable);
int __ll2js_unmap_shared(void *address, u32 size);
int __ll2js_sync_shared(void *address, u32 size, int is_synchronous);
int __ll2js_make_shared_writable(void *address, u32 size);
/* Moves a mapping to `new_address`, where it covers `new_size` bytes of the file from the same offset. */
int __ll2js_move_shared(void *address, u32 size, void *new_address, u32 new_size);
int __ll2js_lock_memory(const void *address, u32 size, int is_locked);

/* The fixed ABI slots of abi.py. */
#define STACK_POINTER (*(volatile u32 *)1024)
#define STACK_LIMIT (*(volatile u32 *)1048)
#define THROWN_EXCEPTION (*(void *volatile *)1056)
#define UNCAUGHT_HANDLER (*(void (*volatile *)(void *))1064)

enum { HOST_MEMORY_LIMIT, HOST_MEMORY_USED, HOST_STACK_BOTTOM, HOST_STACK_TOP };
u32 __ll2js_get_memory_layout(int which);
/* Makes __ll2js_sbrk fail beyond `bytes`, as well as beyond HOST_MEMORY_LIMIT. */
void __ll2js_limit_heap(u32 bytes);

/* Stores the node name and a NUL in `buffer`, truncated to `size` bytes. */
void __ll2js_get_host_name(char *buffer, u32 size);

/* In both calls a null `zone` is the host's own time zone. */
struct host_zone_period { int utc_offset, is_dst; char abbreviation[8]; };
/* Copies at most `size` bytes of the host's TZif file. Returns the file's size, or 0 if there is none. */
u32 __ll2js_read_zone_file(const char *zone, void *buffer, u32 size);
/* EINVAL means that the zone is unknown, and ENOSYS that the engine has no data for named zones. */
int __ll2js_get_zone_period(const char *zone, double seconds, struct host_zone_period *period);

#endif
