/* bzip2: block sorting, move-to-front and Huffman coding. */
#include "driver.h"
#include "bzlib.h"

void bz_internal_error(int code) { REQUIRE(code == 0); }

static void run(int scale) {
  unsigned size = scale * 2500, packed_size = size + 1000, unpacked_size = size;
  char *text = make_text(size), *packed = malloc(packed_size), *unpacked = malloc(size);
  REQUIRE(BZ2_bzBuffToBuffCompress(packed, &packed_size, text, size, 5, 0, 0) == BZ_OK);
  REQUIRE(BZ2_bzBuffToBuffDecompress(unpacked, &unpacked_size, packed, packed_size, 0, 0) == BZ_OK);
  REQUIRE(memcmp(text, unpacked, size) == 0);
  printf("%u %08x\n", packed_size, checksum(0, packed, packed_size));
}
