/* What the drivers share. Work is proportional to the scale, which is the last argument. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (printf("failed at line %d\n", __LINE__), exit(1)))

static void run(int scale);

/* The scale is the last argument, because some shells put the script's name before it. */
int main(int argc, char **argv) {
  int scale = argc > 1 ? atoi(argv[argc - 1]) : 1000;
  if (scale > 0) run(scale);
  return 0;
}

static inline uint32_t next_random(void) {
  static uint32_t state = 2463534242u;
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state;
}

static inline uint32_t checksum(uint32_t sum, const void *data, size_t size) {
  for (size_t i = 0; i < size; i++) sum = sum * 31 + ((const unsigned char *)data)[i];
  return sum;
}

/* Words of a small vocabulary, some far more common than others, so that it compresses as prose does. */
static inline char *make_text(size_t size) {
  static char words[512][12];
  for (int i = 0; i < 512 && !words[511][0]; i++)
    for (int length = 2 + next_random() % 9; length--;) words[i][length] = "etaoinshrdlucmfwypvb"[next_random() % 20];
  char *text = (char *)malloc(size + 16);
  REQUIRE(text);
  for (size_t at = 0; at < size;) {
    uint32_t choice = next_random();
    for (const char *word = words[(choice & 511) >> (choice >> 9 & 7)]; *word;) text[at++] = *word++;
    text[at++] = choice >> 28 ? ' ' : '\n';
  }
  text[size] = 0;
  return text;
}
