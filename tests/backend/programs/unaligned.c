/* Words at odd addresses, reached through arguments, results, memory and integers. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEEP __attribute__((noinline))
static _Alignas(16) unsigned char bytes[256];
static volatile int one = 1;

struct __attribute__((packed)) packed { char tag; int16_t s; int32_t i; int64_t l; float f; double d; };
struct header { uint16_t kind; uint32_t length; double when; };
struct cursor { const unsigned char *at; int left; };
struct node { struct node *next; long long value; };

uint32_t *initialised = (uint32_t *)(bytes + 3);
uint32_t *volatile in_memory;

KEEP uint32_t by_argument(const uint32_t *p) { return p[0] ^ p[1]; }
KEEP void *by_result(int n) { return bytes + n; }
KEEP void by_out_parameter(uint16_t **out) { *out = (uint16_t *)(bytes + one); }
KEEP void advance(struct cursor *c) { c->at += one, c->left--; }
KEEP uint32_t by_field(struct cursor *c) { return *(const uint32_t *)c->at; }
KEEP uint32_t by_integer(uintptr_t address) { return *(uint32_t *)address; }
KEEP uint32_t by_list(int n, ...) {
    va_list list;
    va_start(list, n);
    uint32_t *p = va_arg(list, uint32_t *);
    va_end(list);
    return p[n];
}
KEEP int by_pointer_call(const int16_t *p) { return p[1]; }
KEEP void *arena(size_t size) {
    static size_t used = 129;
    return bytes + (used += size) - size;
}
KEEP long long total(const struct node *n) { return n ? n->value + total(n->next) : 0; }

int main(void) {
    for (int i = 0; i < 128; i++) bytes[i] = i * 37 + 11;
    printf("%x %x\n", *(uint32_t *)(bytes + one), by_argument((uint32_t *)(bytes + 2 * one)));
    printf("%llx %x\n", *(unsigned long long *)by_result(5 * one), *initialised);
    in_memory = (uint32_t *)(bytes + 7 * one);
    uint16_t *half;
    by_out_parameter(&half);
    struct cursor c = {bytes, 9};
    advance(&c);
    int (*volatile call)(const int16_t *) = by_pointer_call;
    printf("%x %x %x %d\n", *in_memory, half[2], by_field(&c), call((int16_t *)(bytes + 3 * one)));
    printf("%x %x\n", by_integer((uintptr_t)bytes + one), by_list(1, bytes + one));

    struct header *h = by_result(65 * one), copy;
    h->kind = 513, h->length = 0x01020304, h->when = 1.0 / 3;
    copy = *(volatile struct header *)by_result(65 * one);
    printf("%x %x %.17g %x\n", copy.kind, copy.length, copy.when, bytes[69]);
    volatile struct packed *p = by_result(90 * one);
    p->s = -2, p->i = -3, p->l = -4, p->f = 1.5f, p->d = 2.25;
    printf("%d %d %lld %g %g\n", p->s, p->i, (long long)p->l, p->f, p->d);

    struct node *list = NULL;
    for (int i = 1; i < 4; i++) {
        struct node *n = arena(sizeof *n + one);
        n->next = list, n->value = i * 0x100000001LL, list = n;
    }
    char *end, *text = strcpy(malloc(16), "7abcd");
    strtol(text, &end, 10);
    printf("%llx %x\n", total(list), *(uint32_t *)end);
}
