/* The descriptor is static data. In a program with threads, linking makes it thread-local. */
extern struct __pthread __ll2js_thread;
#define __get_tp() ((uintptr_t)&__ll2js_thread)
