#include <src/webp/decode.h>
#include <src/webp/encode.h>

#include "sample.h"

int main(void) {
    generate_sample();
    for (int quality = 10; quality <= 100; quality += 45) {
        uint8_t *encoded;
        size_t size = quality == 100 ? WebPEncodeLosslessRGBA(sample, WIDTH, HEIGHT, WIDTH * 4, &encoded)
                                     : WebPEncodeRGBA(sample, WIDTH, HEIGHT, WIDTH * 4, quality, &encoded);
        print_checksum("encoded", encoded, size);
        print_checksum("RGBA", WebPDecodeRGBA(encoded, size, 0, 0), SAMPLE_SIZE);
        print_checksum("BGR", WebPDecodeBGR(encoded, size, 0, 0), WIDTH * HEIGHT * 3);
    }
}
