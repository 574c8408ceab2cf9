#include <zstd.h>

#include "sample.h"

int main(void) {
    static char compressed[2 * SAMPLE_SIZE], restored[SAMPLE_SIZE];
    generate_sample();
    for (int level = 1; level < 19; level += 4) {
        size_t size = ZSTD_compress(compressed, sizeof compressed, sample, SAMPLE_SIZE, level);
        print_checksum("compressed", compressed, size);
        print_checksum("restored", restored, ZSTD_decompress(restored, sizeof restored, compressed, size));
    }
}
