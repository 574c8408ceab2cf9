// muparser: compile and evaluate formulas, a third of which throw. Strings, maps, streams and exceptions.
#include "driver.h"
#include "muParser.h"

static void run(int scale) {
  static const char *const FORMULAS[] = {
      "x * (y + 3.5) - min(x, y, 7) / 4", "x > y ? sqrt(abs(x * y)) : sum(x, y, 1)", "(x + 2 * (y - 1)",
      "rint(x / 3) + (y <= 40 && x != 9)", "avg(x, y) * max(x - y, 0.25) + sign(y)", "x + unknown * 2",
  };
  double x = 0, y = 0, total = 0;
  int errors = 0;
  mu::Parser parser;
  parser.DefineVar("x", &x);
  parser.DefineVar("y", &y);
  for (int i = 0; i < scale * 20; i++) {
    try {
      parser.SetExpr(FORMULAS[i % 6]);
      for (int j = 0; j < 100; j++) {
        x = i % 100;
        y = j;
        total += parser.Eval();
      }
    } catch (const mu::ParserError &error) {
      errors += error.GetCode() + error.GetMsg().size();
    }
  }
  printf("%.3f %d\n", total, errors);
}
