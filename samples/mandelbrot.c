/* Draws the Mandelbrot set in text. */
#include <stdio.h>

static int escape_time(double re, double im, int limit) {
  double x = 0, y = 0;
  int steps = 0;
  while (steps < limit && x * x + y * y <= 4) {
    double next = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next;
    steps++;
  }
  return steps;
}

int main(void) {
  for (int row = -11; row <= 11; row++) {
    for (int column = 0; column < 72; column++) putchar(" .:-=+*#%@"[escape_time(column / 24.0 - 2.2, row / 10.0, 27) / 3]);
    putchar('\n');
  }
  return 0;
}
