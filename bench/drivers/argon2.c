/* Argon2id: 64-bit additions, multiplications and rotations over a large array. */
#include "driver.h"
#include <argon2.h>

static void run(int scale) {
  unsigned char hash[32];
  REQUIRE(argon2id_hash_raw(24, 16 * scale, 1, "correct horse", 13, "battery staple", 14, hash, 32) == ARGON2_OK);
  for (int i = 0; i < 32; i++) printf("%02x", hash[i]);
  printf("\n");
}
