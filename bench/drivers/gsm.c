/* GSM 06.10: encode and decode speech-like sound, in saturating 16-bit arithmetic. */
#include "driver.h"
#include <gsm.h>

static void run(int scale) {
  gsm encoder = gsm_create(), decoder = gsm_create();
  gsm_signal samples[160];
  gsm_frame frame;
  uint32_t sum = 0;
  int phase = 0, level = 0;
  for (int i = 0; i < scale * 12; i++) {
    for (int j = 0; j < 160; j++) {
      phase = (phase + 300 + i % 50 * 20) & 16383;
      level += (phase - 8192 + (int)(next_random() & 1023) - level) / 4;
      samples[j] = level;
    }
    gsm_encode(encoder, samples, frame);
    REQUIRE(gsm_decode(decoder, frame, samples) == 0);
    sum = checksum(sum, samples, sizeof samples);
  }
  printf("%08x\n", sum);
}
