/* A library with no main: the 64-bit FNV-1a hash of some bytes or of a string. */
#include <stdint.h>
#include <string.h>

uint64_t hash_bytes(const unsigned char *bytes, size_t size) {
  uint64_t hash = 0xcbf29ce484222325;
  while (size--) hash = (hash ^ *bytes++) * 0x100000001b3;
  return hash;
}

uint64_t hash_text(const char *text) { return hash_bytes((const unsigned char *)text, strlen(text)); }
