// Updates the counters in the file `counters` with each kind of atomic operation, and one more under a spin lock.
#include <fcntl.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

struct counters {
  _Atomic uint64_t wide;
  _Atomic double real;
  _Atomic uint32_t word, lock;
  uint32_t protected_count;
  _Atomic uint16_t half;
  _Atomic uint8_t byte, process_count;
};

static void update_counters(struct counters *counters, int round_count) {
  for (int round = 0; round < round_count; round++) {
    counters->wide += 0x80000001;
    counters->real += 0.5;
    uint32_t word = counters->word;
    while (!atomic_compare_exchange_weak(&counters->word, &word, word - 1)) {}
    counters->half++;
    counters->byte++;
    atomic_thread_fence(memory_order_seq_cst);
    while (atomic_exchange(&counters->lock, 1)) {}
    counters->protected_count++;
    counters->lock = 0;
  }
}

int main(int argc, char **argv) {
  struct counters *counters = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, open("counters", O_RDWR), 0);
  counters->process_count++;
  while (counters->process_count < 2) {}
  update_counters(counters, atoi(argv[1]));
  struct counters *volatile private_counters = calloc(1, sizeof *counters);
  update_counters(private_counters, 3);
  return private_counters->wide != 0x180000003 || private_counters->word != -3u;
}
