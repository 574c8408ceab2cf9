/* rand and random with glibc's sequences: an additive generator over a table that a Lehmer generator seeds. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

static const unsigned char degrees[] = {0, 7, 15, 31, 63}, separations[] = {0, 3, 1, 3, 1};

/* The first word of a state encodes the generator type and, while the state is inactive, the `rear` index. */
static uint32_t default_state[32], *state = default_state;
static int generator_type = 3, rear, is_seeded;

static uint32_t generate_next(void) {
    uint32_t *table = state + 1;
    if (!generator_type) return table[0] = (table[0] * 1103515245 + 12345) & INT32_MAX;
    int front = rear + separations[generator_type];
    uint32_t sum = table[front < degrees[generator_type] ? front : front - degrees[generator_type]] += table[rear];
    if (++rear == degrees[generator_type]) rear = 0;
    return sum >> 1;
}

void srandom(unsigned seed) {
    int32_t word = state[1] = seed ? seed : 1;
    for (int i = 2; i <= degrees[generator_type]; i++) {
        word = 16807 * (word % 127773) - 2836 * (word / 127773);
        state[i] = word += word < 0 ? INT32_MAX : 0;
    }
    rear = 0;
    is_seeded = 1;
    for (int i = 10 * degrees[generator_type]; i--;) generate_next();
}
weak_alias(srandom, srand);

int rand(void) {
    if (!is_seeded) srandom(1);
    return generate_next();
}

long random(void) { return rand(); }

static char *switch_state(char *new_state) {
    if (!is_seeded) srandom(1);
    char *old = (char *)state;
    state[0] = 5 * rear + generator_type;
    state = (uint32_t *)new_state;
    return old;
}

char *initstate(unsigned seed, char *new_state, size_t size) {
    if (size < 8) return errno = EINVAL, NULL;
    char *old = switch_state(new_state);
    generator_type = (size >= 32) + (size >= 64) + (size >= 128) + (size >= 256);
    srandom(seed);
    state[0] = 5 * rear + generator_type;
    return old;
}

char *setstate(char *new_state) {
    char *old = switch_state(new_state);
    generator_type = state[0] % 5;
    rear = state[0] / 5;
    return old;
}

int rand_r(unsigned *seed) {
    unsigned result = 0;
    for (int i = 0; i < 3; i++) {
        *seed = *seed * 1103515245 + 12345;
        result = result << 10 ^ (*seed >> 16 & (i ? 1023 : 2047));
    }
    return result;
}
