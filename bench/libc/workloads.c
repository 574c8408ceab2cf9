/* The last argument is NAME:COUNT. The workload NAME runs COUNT times, and the program prints a checksum. */
#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STRING_COUNT = 256, BLOCK_COUNT = 512 };

static char *words[STRING_COUNT], *lines[STRING_COUNT], buffer[512];
static void *blocks[BLOCK_COUNT];
static uint32_t random_state = 1;

static uint32_t next_random(void) { return (random_state = random_state * 1664525 + 1013904223) >> 8; }

static char *create_string(uint32_t length) {
    char *text = (char *)calloc(length + 4, 1) + next_random() % 4;
    while (length--) text[length] = "eeettaaoinshrdlu"[next_random() % 16];
    return text;
}

#define WORD(offset) words[(index + (offset)) % STRING_COUNT]
#define LINE(offset) lines[(index + (offset)) % STRING_COUNT]
#define NUMBER (index % 1000 * 0.037 + 0.01)

static uint32_t replace_block(uint32_t max_size) {
    void **block = &blocks[next_random() % BLOCK_COUNT];
    free(*block);
    return (*block = malloc(next_random() % max_size + 1)) != NULL;
}

static uint32_t run_malloc_small(uint32_t index) { return replace_block(100); }
static uint32_t run_malloc_large(uint32_t index) { return replace_block(5000); }
static uint32_t run_malloc_new(uint32_t index) { return (blocks[index % BLOCK_COUNT] = malloc(index % 40 + 1)) != NULL; }

static uint32_t run_realloc(uint32_t index) {
    void **block = &blocks[index % 8];
    return (*block = realloc(*block, 8 << index / 8 % 10)) != NULL;
}

static uint32_t run_strlen(uint32_t index) { return strlen(WORD(0)) + strlen(WORD(1)) + strlen(LINE(0)); }
static uint32_t run_strcmp(uint32_t index) { return !strcmp(WORD(0), WORD(1)) + !strcmp(WORD(0), WORD(STRING_COUNT / 2)); }
static uint32_t run_strncmp(uint32_t index) { return !strncmp(WORD(0), WORD(1), 5) + !strncmp(WORD(0), WORD(128), 8); }
static uint32_t run_memcmp(uint32_t index) { return !memcmp(LINE(0), LINE(1), 20) + !memcmp(LINE(0), LINE(128), index % 20); }
static uint32_t run_memchr(uint32_t index) { return !memchr(LINE(0), 'u', 20) + !memchr(WORD(0), 'x', index % 3); }
static uint32_t run_strchr(uint32_t index) { return !strchr(LINE(0), 'u') + !strchr(WORD(0), 'x') + !strrchr(WORD(1), 'e'); }
static uint32_t run_strcpy(uint32_t index) { return *strcat(strcpy(buffer, WORD(0)), LINE(0)) + *strncpy(buffer, WORD(1), 32); }
static uint32_t run_strstr(uint32_t index) { return !strstr(LINE(0), WORD(0)); }
static uint32_t run_strspn(uint32_t index) { return strspn(WORD(0), "etao") + strcspn(LINE(0), "ul"); }
static uint32_t run_strcasecmp(uint32_t index) { return !strcasecmp(WORD(0), WORD(128)) + !strncasecmp(WORD(0), WORD(1), 4); }
static uint32_t run_printf_text(uint32_t index) { return snprintf(buffer, sizeof buffer, "key %s = %-8s;", WORD(0), WORD(1)); }
static uint32_t run_printf_int(uint32_t index) { return sprintf(buffer, "%d,%5u,%08x,%ld", index, index % 99, index * 77, -7L * index); }
static uint32_t run_printf_float(uint32_t index) { return sprintf(buffer, "%.2f %g %.14g", NUMBER, NUMBER, NUMBER); }
static uint32_t run_strtol(uint32_t index) { return strtol(&"1234567 "[index % 7], NULL, 10) + atoi(&"-4321"[index % 5]); }
static uint32_t run_strtod(uint32_t index) { return strtod(&"1234.5678 "[index % 6], NULL); }
static uint32_t run_exp_log(uint32_t index) { return exp(NUMBER / 4) + log(NUMBER + 1) + pow(NUMBER, 1.7); }
static uint32_t run_sin_cos(uint32_t index) { return 9 + sin(NUMBER) + cos(NUMBER * 2) + atan2(NUMBER, 3); }
static uint32_t run_round(uint32_t index) { return round(NUMBER) + fmod(NUMBER, 3) + lrint(NUMBER) + ldexp(NUMBER, index % 4); }

static int compare_numbers(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

static uint32_t run_qsort(uint32_t index) {
    static int numbers[100];
    numbers[index % 100] = next_random();
    if (index % 100 == 99) qsort(numbers, 100, sizeof *numbers, compare_numbers);
    return numbers[0];
}

#define WORKLOAD(name) {#name, run_##name}
static const struct workload {
    const char *name;
    uint32_t (*run_iteration)(uint32_t index);
} workloads[] = {
    WORKLOAD(malloc_small), WORKLOAD(malloc_large), WORKLOAD(malloc_new),   WORKLOAD(realloc), WORKLOAD(strlen),
    WORKLOAD(strcmp),       WORKLOAD(strncmp),      WORKLOAD(memcmp),       WORKLOAD(memchr),  WORKLOAD(strchr),
    WORKLOAD(strcpy),       WORKLOAD(strstr),       WORKLOAD(strspn),       WORKLOAD(strcasecmp),
    WORKLOAD(printf_text),  WORKLOAD(printf_int),   WORKLOAD(printf_float), WORKLOAD(strtol),  WORKLOAD(strtod),
    WORKLOAD(exp_log),      WORKLOAD(sin_cos),      WORKLOAD(round),        WORKLOAD(qsort),
};

int main(int argc, char **argv) {
    char *name = argv[argc - 1], *separator = strchr(name, ':');
    if (!separator) return 2;
    *separator = 0;
    /* The second half of each table equals the first, at other addresses. */
    for (uint32_t index = 0; index < STRING_COUNT; index++) {
        int is_copy = index >= STRING_COUNT / 2;
        words[index] = is_copy ? strdup(WORD(STRING_COUNT / 2)) : create_string(2 + next_random() % 10);
        lines[index] = is_copy ? strdup(LINE(STRING_COUNT / 2)) : create_string(20 + next_random() % 60);
    }
    for (const struct workload *workload = workloads; workload < *(&workloads + 1); workload++)
        if (!strcmp(workload->name, name)) {
            uint32_t checksum = 0, count = atoi(separator + 1);
            for (uint32_t index = 0; index < count; index++) checksum += workload->run_iteration(index);
            return printf("%u\n", checksum), 0;
        }
    return 2;
}
