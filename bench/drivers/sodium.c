/* libsodium's portable SHA-512, SHA-256 and Salsa20. */
#include "driver.h"
#include "crypto_core_salsa20.h"
#include "crypto_hash_sha256.h"
#include "crypto_hash_sha512.h"

/* The library's own pulls in its memory-locking and start-up code. */
void sodium_memzero(void *data, size_t size) { memset(data, 0, size); }

static void run(int scale) {
  enum { SIZE = 8192 };
  unsigned char *data = (unsigned char *)make_text(SIZE), hash[64] = {0};
  for (int i = 0; i < scale * 6; i++) {
    crypto_hash_sha512(hash, data, SIZE);
    crypto_hash_sha256(hash, data, SIZE / 4);
    for (int at = 64; at < SIZE / 2; at += 64) crypto_core_salsa20(data + at, data + at - 64, hash + 16, NULL);
  }
  for (int i = 0; i < 64; i++) printf("%02x", hash[i]);
  printf("\n");
}
