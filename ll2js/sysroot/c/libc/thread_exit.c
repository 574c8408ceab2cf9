/* Destructors of thread-local objects. exit() runs them before those that atexit registered. */
#include <stdlib.h>

#include "per_thread.h"

static PER_THREAD struct destructor {
    struct destructor *next;
    void (*destroy)(void *);
    void *object;
} *list_head;

int __cxa_thread_atexit(void (*destroy)(void *), void *object, [[maybe_unused]] void *module) {
    struct destructor *entry = malloc(sizeof *entry);
    if (!entry) return -1;
    *entry = (struct destructor){list_head, destroy, object};
    list_head = entry;
    return 0;
}
weak_alias(__cxa_thread_atexit, __cxa_thread_atexit_impl);

void __ll2js_end_thread(void) {
    while (list_head) {
        struct destructor *entry = list_head;
        list_head = entry->next;
        entry->destroy(entry->object);
    }
}
