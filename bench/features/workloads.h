/* `main` for a file of workloads. `PROGRAM NAME COUNT` prints a checksum, and then the seconds that it took. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct workload { const char *name; unsigned (*run)(int count); };
extern const struct workload workloads[];

static double read_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    for (const struct workload *workload = workloads; argc == 3 && workload->name; workload++) {
        if (strcmp(workload->name, argv[1])) continue;
        double start = read_seconds();
        unsigned checksum = workload->run(atoi(argv[2]));
        printf("%u %.6f\n", checksum, read_seconds() - start);
        return 0;
    }
    return 2;
}
