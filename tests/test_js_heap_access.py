"""The heap accesses of `--target js`: misaligned bases, cached views, removed coercions and bulk operations."""

import re

import pytest

from devkit.engines import ENGINES
from ll2js import Source
from tests.harness import WASM32

FLAGS = ("-O2", "-w", "-fno-strict-aliasing", "-fno-vectorize", "-fno-slp-vectorize")
EVERY_ENGINE = pytest.mark.parametrize("engine", ENGINES)

PRELUDE = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))
void *volatile last_allocation;
"""

MISALIGNED = r"""
struct record { int first, second; short tag; float ratio; double weight; long long total; int last; };
struct page { int words[1026]; };

#ifdef __wasm__
#include <emscripten.h>
EM_JS(int, get_heap_size, (void), { return HEAPU8.length; });
NOINLINE void grow_heap(void) {
  if (!(last_allocation = malloc(get_heap_size()))) abort();
}
#else
void grow_heap(void) {}
#endif

NOINLINE void update_record(struct record *target, struct record *source) {
  target->first = source->second + source[-1].last;
  target->second = source->first;
  target->tag = source->tag - 3;
  target->ratio = source->ratio * 2;
  target->weight = source->weight + 0.25;
  target->total = source->total * 3;
  target->last ^= source->last;
}

NOINLINE int swap_across_growth(struct record *record) {
  int first = record->first, second = record->second;
  grow_heap();
  record->first = second;
  record->second = first;
  return record->last;
}

NOINLINE void accumulate_words(unsigned *words, int count) {
  for (int i = 1; i < count; i++) words[i] += words[i - 1] * 5;
}

NOINLINE void reverse_doubles(double *values, int count) {
  for (int i = 0; i < count / 2; i++) {
    double value = values[i];
    values[i] = values[count - 1 - i] + 1;
    values[count - 1 - i] = value - 1;
  }
}

NOINLINE void scale_halfwords(short *cursor, short *end) { for (; cursor != end; cursor++) *cursor /= 3; }
NOINLINE void copy_near_field(struct page *page) { page->words[1023] = page->words[0] + page->words[-64]; }
NOINLINE void copy_far_field(struct page *page) { page->words[1024] = page->words[1] + page->words[-65]; }

// The bits of a signalling NaN, a quiet one with a payload, negative zero and a denormal.
static const unsigned long long patterns[] = {0x7ff0000000000001, -2, 1ULL << 63, 5};
struct pair { long long first, second; };
NOINLINE void copy_pair(struct pair *target, struct pair *source) { *target = *source; }
NOINLINE void copy_total(struct record *target, struct pair *source) { target->total = source->second; }

// On a 32-bit target, each index is only right modulo 2^30.
NOINLINE void add_rows(int *row, size_t stride, int count) {
  for (int i = 1; i < count; i++) row[(size_t)i * stride] += i;
}

static unsigned char arena[5120] __attribute__((aligned(8)));
unsigned char *volatile arena_start = arena;
volatile int element_count = 9;

NOINLINE void reset_arena(void) { for (int i = 0; i < sizeof arena; i++) arena[i] = 48 + i * 7 % 23; }

NOINLINE void print_checksum(const char *label, int offset) {
  unsigned checksum = 0;
  for (int i = 0; i < sizeof arena; i++) checksum = checksum * 31 + arena[i];
  printf("%s %d %x\n", label, offset, checksum);
}

static void access_every_offset(void) {
  reset_arena();
  for (int offset = 0; offset < 8; offset++) {
    unsigned char *base = arena_start + 512 + offset;
    update_record((void *)base, (void *)(base + 128 + offset * 2));
    print_checksum("record", offset);
    accumulate_words((void *)(base + 1024 + 64 * offset), element_count);
    reverse_doubles((void *)(base + 2048), element_count);
    scale_halfwords((void *)(base + 3072), (void *)(base + 3072 + 2 * element_count));
    copy_near_field((void *)base);
    copy_far_field((void *)base);
    print_checksum("arrays", offset);
    memcpy(base + 4096, patterns, sizeof patterns);
    copy_pair((void *)(base + 4200 + offset / 4 * 4), (void *)(base + 4096));
    copy_pair((void *)(base + 4232), (void *)(base + 4112));
    copy_total((void *)(base + 4264), (void *)(base + 4096));
    add_rows((void *)(base + 4500), -(element_count - 1) / sizeof(int), element_count);
    print_checksum("copies", offset);
  }
}

int main(void) {
  access_every_offset();
  printf("%x\n", swap_across_growth((void *)(arena_start + 1)));
  print_checksum("growth", 1);
  access_every_offset();
}
"""
LOG_SLOW_PATHS = """
Proxy = new Proxy(Proxy, { construct: (target, args) => (console.error("proxy"), new target(...args)) });
Object.defineProperty = new Proxy(Object.defineProperty, {
  apply: (target, _, args) => (args[1] == "m0" && console.error("accessor"), target(...args)),
});
"""

GROWTH = r"""
#include <setjmp.h>
static jmp_buf jump_buffer;
static int *volatile shared_words;
volatile int word_count = 7;

// Each request exceeds the whole heap, which doubles. The store goes to the new heap, where a stale view misses it.
extern "C" NOINLINE void grow_directly(void) {
  static size_t size = 4 << 20;
  last_allocation = malloc(size *= 2);
  free(last_allocation);
  shared_words[2] += 1000;
}

void (*volatile grow_indirectly)(void) = grow_directly;
NOINLINE void grow_and_jump(void) { grow_directly(); longjmp(jump_buffer, 1); }
NOINLINE void grow_and_throw(void) { grow_directly(); throw 1; }

#ifdef __wasm__
extern "C" void grow_in_javascript(int *words);
extern "C" int count_heap_replacements(void);
#else
void grow_in_javascript(int *words) { words[2] += 1000; }
int count_heap_replacements(void) { static int count; return count++; }
#endif

#define DEFINE_TEST(name, growth) \
  NOINLINE void name(int *words, int count) { \
    static int fields[3]; \
    volatile int *aligned = fields; \
    for (int i = 1; i < count; i++) words[i] += words[i - 1] + aligned[1]++; \
    growth; \
    for (int i = 1; i < count; i++) words[i] ^= words[i - 1] + aligned[1]++; \
    print_words(#name, words, count, aligned[1]); \
  }

NOINLINE void print_words(const char *label, int *words, int count, int counter) {
  printf("%s %d %d:", label, count_heap_replacements(), counter);
  for (int i = 0; i < count; i++) printf(" %d", words[i]);
  puts("");
}

DEFINE_TEST(direct_call, grow_directly())
DEFINE_TEST(indirect_call, grow_indirectly())
DEFINE_TEST(long_jump, if (!setjmp(jump_buffer)) grow_and_jump())
DEFINE_TEST(exception, try { grow_and_throw(); } catch (int) {})
DEFINE_TEST(javascript_import, grow_in_javascript(words))

int main() {
  int *words = shared_words = (int *)calloc(word_count, sizeof(int));
  words[0] = 1;
  count_heap_replacements();
  direct_call(words, word_count);
  indirect_call(words, word_count);
  long_jump(words, word_count);
  exception(words, word_count);
  javascript_import(words, word_count);
}
"""
GROWTH_LIBRARY = """
addToLibrary({
  grow_in_javascript__deps: ["malloc"],
  grow_in_javascript: function (words) {
    _malloc(HEAPU8.length);
    HEAP32[(words >> 2) + 2] += 1000;
  },
  $heapSizes: [],
  count_heap_replacements__deps: ["$heapSizes"],
  count_heap_replacements: function () {
    if (heapSizes.indexOf(HEAPU8.length) < 0) heapSizes.push(HEAPU8.length);
    return heapSizes.length - 1;
  },
});
"""

# Each result is returned by a function that is not inlined, so that the compiler cannot exploit `nsw`.
OVERFLOW = r"""
#include <limits.h>
volatile int max = INT_MAX, min = INT_MIN, zero = 0, result;
static unsigned char table[16] = "0123456789abcdef";

NOINLINE int add(int x, int y) { return x + y; }
NOINLINE int increment_positive(int x) { return x > 0 ? x + 1 : 0; }
NOINLINE int decrement_negative(int x) { return x < 0 ? x - 1 : 0; }
NOINLINE int negate(int x) { return -x; }
NOINLINE int compute_absolute(int x) { return x < 0 ? -x : x; }
NOINLINE int multiply(int x, int y) { return x * y; }
NOINLINE int multiply_halfwords(unsigned short x, unsigned short y) { return x * y; }
NOINLINE int multiply_bytes(signed char x, signed char y) { return x * y; }
NOINLINE int read_at_sum(unsigned x, unsigned y) { return table[x + y]; }
NOINLINE int read_at_difference(unsigned code) { return table[code - 0x7ffffffe]; }
NOINLINE int read_word_at_shift(unsigned x) { return *(int *)(table + (x << 2)); }

NOINLINE int scale_and_shift(int x, int y) { return (x * 60000 + y) * 50000 - x >> 4; }
NOINLINE int store_products(int x, int y) { return result = x * 1000000 * 1000 + y * -3, (x + y + result) & 0xffff0; }
NOINLINE int combine_tests(int x, int y) { int is_less = x < y; return is_less ? is_less + (y > 0) : x == y; }
NOINLINE int count_across_words(unsigned long long x) { return (x + 1 >> 32) * 16 + (x - 70 >> 32); }

// These are the bits of a signalling NaN, which a copy through a double must not change.
NOINLINE void copy_eight_bytes(char *to, const char *from) { memcpy(to, from, 8); }
NOINLINE int copy_nan(void) {
  char bytes[20] = "-\1\0\0\0\0\0\xf0\xff";
  copy_eight_bytes(bytes + 10 + zero, bytes + 1);
  return memcmp(bytes + 1, bytes + 10, 8);
}

NOINLINE int reverse_bytes(unsigned char *to, const unsigned char *from) {
  unsigned word = from[0] << 24 | from[1] << 16 | from[2] << 8 | from[3], copy;
  for (int i = 0; i < 4; i++) to[i] = word >> 8 * i;
  memcpy(&copy, to + 1, 4);
  copy = __builtin_bswap32(__builtin_bswap32(copy) + 1);
  memcpy(to + 2, &copy, 4);
  return from[3] << 24 | from[2] << 16 | from[1] << 8 | from[0];
}

NOINLINE int advance_counter(int counter, int step_count) {
  if (counter < 0) return 0;
  while (step_count--) result = counter += 1;
  return result;
}

NOINLINE int hash_text(const char *text) {
  int hash = 5381;
  while (*text) hash = hash * 33 + *text++;
  return hash;
}

// A double shows a result that was left outside the range of a word, or that is -0.
NOINLINE void print_word(int word) { printf("%d %g\n", word == min, (double)word); }

int main(void) {
  int results[] = {
    add(max, max), add(min, min), increment_positive(max), decrement_negative(min), negate(min), negate(zero),
    compute_absolute(min), multiply(max, max), multiply(min, zero), multiply_halfwords(max, max),
    multiply_bytes(max, zero), read_at_sum(min, min + 5), read_at_difference(min + 3), read_word_at_shift(min + 1),
    scale_and_shift(max, min + 9), store_products(max, max), copy_nan(),
    combine_tests(min, max), combine_tests(max, max), count_across_words(2ull * max + 1), count_across_words(zero + 9),
    reverse_bytes(table + 9 + zero, table + 7), reverse_bytes(table + 1 + zero, table + 11),
    advance_counter(max - 1, zero + 2), hash_text((const char *)last_allocation ?: "a text that overflows the hash"),
  };
  for (int i = 0; i < sizeof results / sizeof *results; i++) print_word(results[i]);
  print_word(increment_positive(max));
  print_word(compute_absolute(min));
  print_word(multiply_bytes(max, zero));
}
"""

# These addresses are formally out of bounds, but real programs compute them and work natively.
POINTER_ARITHMETIC = r"""
int image[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
int *volatile empty_array;
volatile int empty_length = 0, negative_stride = -16;

NOINLINE int read_next_row(int *row, int stride) { return row[stride / sizeof(int)]; }
NOINLINE long count_elements(int *first, int *last) { return last - first + 1; }

int main(void) {
  int *first = empty_array;
  printf("%d %ld\n", read_next_row(image + 12, negative_stride), count_elements(first, first + empty_length - 1));
}
"""

BULK_OPERATIONS = r"""
static char text[200];
volatile int sizes[] = {0, 1, 4, 17, 64, 65, 150}, fill_value = 256 + '*';
char *volatile start = text;

static void reset_text(void) { for (int i = 0; i < 199; i++) start[i] = '0' + i % 71; }

int main(void) {
  for (int i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    reset_text(), memmove(start + 3, start + 1, sizes[i]), puts(text);
    reset_text(), memmove(start + 1, start + 6, sizes[i]), puts(text);
    reset_text(), memcpy(start + 102, start + 1, sizes[i] / 2), puts(text);
    reset_text(), memset(start + 5, fill_value, sizes[i]), puts(text);
  }
}
"""
REMOVE_BULK_METHODS = """
var typedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);
delete typedArrayPrototype.copyWithin;
delete typedArrayPrototype.fill;
if (Uint8Array.prototype.copyWithin || Uint8Array.prototype.fill) throw new Error("a bulk method remains");
"""


def build_with_oracle(workspace, source, suffix=".c", **options):
    """Return the `--target js` script, built with `options`, and the native result of `source`, a `suffix` file."""
    path = workspace.ensure_file(PRELUDE + source, suffix)
    expected = workspace.run_native(path, flags=FLAGS)
    assert expected.status == 0
    return workspace.build_script(path, WASM32, FLAGS, target="js", **options), expected


def prepend_code(code, script):
    """Return the text of the file `script`, with `code` in place of its shebang line."""
    return code + re.sub(r"\A#!.*", "", script.read_text("utf-8"))


def assert_result(workspace, script, expected, engine):
    actual = workspace.run_script(script, engine=engine)
    assert (actual.text, actual.status) == (expected.text, 0), actual.stderr_text


@pytest.fixture(scope="module")
def misaligned_program(module_workspace):
    return build_with_oracle(module_workspace, MISALIGNED)


@pytest.fixture(scope="module")
def overflow_program(module_workspace):
    return build_with_oracle(module_workspace, OVERFLOW)


@pytest.fixture(scope="module")
def bulk_program(module_workspace):
    return build_with_oracle(module_workspace, BULK_OPERATIONS)


@EVERY_ENGINE
def test_misaligned_bases_match_native(workspace, misaligned_program, engine):
    assert_result(workspace, *misaligned_program, engine)


def test_misaligned_program_takes_both_slow_paths(workspace, misaligned_program):
    result = workspace.run_script(prepend_code(LOG_SLOW_PATHS, misaligned_program[0]))
    assert result.status == 0
    assert result.stderr_text.count("proxy") > 1, "the first proxy is the test's own"
    assert "accessor" in result.stderr_text


def test_misaligned_bases_match_native_when_optimised_for_size(workspace):
    assert_result(workspace, *build_with_oracle(workspace, MISALIGNED, optimize="s"), "node")


def test_views_are_reloaded_after_growth(workspace):
    script, expected = build_with_oracle(
        workspace, GROWTH, ".cpp", stack=1 << 16, js_libraries=[Source("lib.js", GROWTH_LIBRARY)]
    )
    assert re.findall(r"^\w+ (\d)", expected.text, re.MULTILINE) == list("12345"), "each call must replace the heap"
    # Without WebAssembly, the heap starts small.
    assert_result(workspace, prepend_code("delete globalThis.WebAssembly;", script), expected, "node")


@EVERY_ENGINE
def test_signed_overflow_wraps(workspace, overflow_program, engine):
    assert_result(workspace, *overflow_program, engine)


def test_pointer_arithmetic_wraps(workspace, triple):
    assert workspace.assert_matches_native(PRELUDE + POINTER_ARITHMETIC, triple, target="js").text == "8 0\n"


@EVERY_ENGINE
def test_bulk_operations_match_native(workspace, bulk_program, engine):
    assert_result(workspace, *bulk_program, engine)


@pytest.mark.parametrize("engine", ["node", "qjs", "duk"])
def test_bulk_operations_work_without_native_methods(workspace, bulk_program, engine):
    script, expected = bulk_program
    code = prepend_code(REMOVE_BULK_METHODS, script)
    assert ".copyWithin(" in code
    assert ".fill(" in code
    assert_result(workspace, code, expected, engine)


def test_an_export_coerces_its_parameters_with_a_cached_function(workspace):
    source = "float scale(float x, int n) { while (n--) x = x * x + 0.25f; return x; }"
    library = workspace.build_script(source, WASM32, target="js", exports=["scale"])
    assert "=F" in library.read_text("utf-8"), "the loop must have its own alias of fround"
    assert workspace.run_script(f"console.log(require({str(library)!r})()._scale(1, 2))").text == "1.8125\n"
