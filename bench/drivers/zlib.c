/* zlib: deflate and inflate text. */
#include "driver.h"
#include <zlib.h>

static void run(int scale) {
  uLong size = scale * 3500, packed_size = compressBound(size), unpacked_size = size;
  Bytef *text = (Bytef *)make_text(size), *packed = malloc(packed_size), *unpacked = malloc(size);
  REQUIRE(compress2(packed, &packed_size, text, size, 6) == Z_OK);
  for (int i = 0; i < 3; i++) REQUIRE(uncompress(unpacked, &unpacked_size, packed, packed_size) == Z_OK);
  REQUIRE(memcmp(text, unpacked, size) == 0);
  printf("%lu %08lx\n", packed_size, crc32(0, packed, packed_size));
}
