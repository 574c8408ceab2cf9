/* SSE4.2's string comparisons. */
#include <stdint.h>

enum { WORDS = 1, SIGNED = 2, AGGREGATION = 12, NEGATE = 16, ONLY_VALID = 32 };
enum { EQUAL_ANY = 0, RANGES = 4, EQUAL_EACH = 8, EQUAL_ORDERED = 12 };

static int get_element_count(int control) { return control & WORDS ? 8 : 16; }

static int get_element(const uint8_t *string, int index, int control) {
    if (!(control & WORDS)) return control & SIGNED ? (int8_t)string[index] : string[index];
    int word = string[2 * index] | string[2 * index + 1] << 8;
    return control & SIGNED ? (int16_t)word : word;
}

static int clamp_length(int length, int count) {
    return length < -count || length > count ? count : length < 0 ? -length : length;
}

/* Whether `pattern` matches `text` at `index`. */
static int is_match(const uint8_t *pattern, const uint8_t *text, int pattern_length, int text_length, int index,
                    int control) {
    int element = get_element(text, index, control), is_valid = index < text_length;
    switch (control & AGGREGATION) {
    case EQUAL_ANY:
        for (int i = 0; is_valid && i < pattern_length; i++)
            if (get_element(pattern, i, control) == element) return 1;
        return 0;
    case RANGES:
        for (int i = 0; is_valid && i + 1 < pattern_length; i += 2)
            if (get_element(pattern, i, control) <= element && element <= get_element(pattern, i + 1, control))
                return 1;
        return 0;
    case EQUAL_EACH:
        return index < pattern_length ? is_valid && get_element(pattern, index, control) == element : !is_valid;
    default:
        for (int i = 0; i < pattern_length && index + i < get_element_count(control); i++)
            if (index + i >= text_length || get_element(pattern, i, control) != get_element(text, index + i, control))
                return 0;
        return 1;
    }
}

/* Overwrites the first four bytes of `pattern` with the 16-bit mask of matches and the two valid lengths. */
void __ll2js_compare_strings(uint8_t *pattern, const uint8_t *text, int pattern_length, int text_length, int control) {
    int count = get_element_count(control), matches = 0;
    pattern_length = clamp_length(pattern_length, count);
    text_length = clamp_length(text_length, count);
    for (int i = 0; i < count; i++) matches |= is_match(pattern, text, pattern_length, text_length, i, control) << i;
    if (control & NEGATE) matches ^= (1 << (control & ONLY_VALID ? text_length : count)) - 1;
    pattern[0] = matches;
    pattern[1] = matches >> 8;
    pattern[2] = pattern_length;
    pattern[3] = text_length;
}

static int get_length(const uint8_t *string, int control) {
    int length = 0;
    while (length < get_element_count(control) && get_element(string, length, control)) length++;
    return length;
}

void __ll2js_compare_implicit_strings(uint8_t *pattern, const uint8_t *text, int control) {
    __ll2js_compare_strings(pattern, text, get_length(pattern, control), get_length(text, control), control);
}
