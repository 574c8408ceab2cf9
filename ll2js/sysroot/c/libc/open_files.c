/* The list of streams that the program has opened. */
#include "streams.h"

static FILE *list_head;

FILE **__ofl_lock(void) { return &list_head; }
void __ofl_unlock(void) {}

FILE *__ofl_add(FILE *f) {
    f->next = list_head;
    if (list_head) list_head->prev = f;
    return list_head = f;
}

void __ll2js_flush_files(void) {
    for (FILE *f = list_head; f; f = f->next) {
        flush_output(f);
        if (f->rpos != f->rend) f->seek(f, f->rpos - f->rend, SEEK_CUR);
    }
}
