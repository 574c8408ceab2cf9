/* Duktape: a JavaScript interpreter with reference counting, at objects, arrays, strings and regular expressions. */
#include "driver.h"
#include "duktape.h"

static const char SCRIPT[] =
    "(function (rounds) {\n"
    "  function Point(x, y) { this.x = x; this.y = y; }\n"
    "  Point.prototype.add = function (p) { return new Point((this.x + p.y) % 997, this.y ^ p.x); };\n"
    "  var total = 0;\n"
    "  for (var round = 0; round < rounds; round++) {\n"
    "    var sieve = [], primes = [], p = new Point(round, 1), i, j;\n"
    "    for (i = 0; i < 1000; i++) sieve[i] = true;\n"
    "    for (i = 2; i < 1000; i++) if (sieve[i]) { primes.push(i); for (j = i * i; j < 1000; j += i) sieve[j] = 0; }\n"
    "    for (i = 0; i < primes.length; i++) p = p.add(new Point(primes[i], i));\n"
    "    var text = primes.slice(0, 40).join(',').replace(/1(\\d)/g, '$1x');\n"
    "    total = (total * 31 + p.x + p.y + text.split(',').sort()[7].length) % 1000003;\n"
    "  }\n"
    "  return total;\n"
    "})";

static void run(int scale) {
  duk_context *context = duk_create_heap_default();
  REQUIRE(duk_peval_string(context, SCRIPT) == 0);
  duk_push_int(context, (scale + 2) / 3);
  REQUIRE(duk_pcall(context, 1) == 0);
  printf("%d\n", (int)duk_get_int(context, -1));
  duk_destroy_heap(context);
}
