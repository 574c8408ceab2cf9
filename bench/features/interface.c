/* The library that interface.js calls. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int fetch_value(int key);

int sum_values(int count) {
    int sum = 0;
    for (int key = 0; key < count; key++) sum += fetch_value(key);
    return sum;
}

int (*volatile descend_pointer)(int);
int descend(int depth) {
    descend_pointer = descend;
    return depth ? descend_pointer(depth - 1) + 1 : fetch_value(0);
}

int measure_text(const char *text) { return strlen(text); }
int apply_callback(int (*callback)(int), int value) { return callback(value); }
int fail(void) { abort(); }

static void *compute_square(void *value) { return (void *)((long)value * (long)value); }
int run_thread(long value) {
    pthread_t thread;
    void *result;
    pthread_create(&thread, 0, compute_square, (void *)value);
    pthread_join(thread, &result);
    return (long)result;
}

int count_lines(const char *path) {
    FILE *file = fopen(path, "r");
    int count = 0;
    for (char line[80]; fgets(line, sizeof line, file);) count++;
    fclose(file);
    return count;
}

int main(int argc, char **argv) { return argc - 1; }
