/* LZ4: unaligned loads and short copies, in the fast and the thorough compressor. */
#include "driver.h"
#include "lz4.h"
#include "lz4hc.h"

static void run(int scale) {
  int size = scale * 1000, bound = LZ4_compressBound(size);
  char *text = make_text(size), *packed = malloc(bound), *unpacked = malloc(size);
  uint32_t sum = 0;
  for (int round = 0; round < 56; round++) {
    int packed_size = round % 14 ? LZ4_compress_fast(text, packed, size, bound, 1 + round % 3)
                                 : LZ4_compress_HC(text, packed, size, bound, 4);
    REQUIRE(LZ4_decompress_safe(packed, unpacked, packed_size, size) == size);
    /* The compressed bytes depend on the width of size_t, so only the text is summed. */
    sum = checksum(sum, unpacked + round * (size / 64), size / 64);
  }
  REQUIRE(memcmp(text, unpacked, size) == 0);
  printf("%08x\n", sum);
}
