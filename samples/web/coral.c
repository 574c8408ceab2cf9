/* Simulates Gray-Scott reaction-diffusion, which forms coral-like patterns. Build it, then open index.html:
 *
 *     ll2js-cc -O2 coral.c --memory 16M -o coral.js
 */
#include <emscripten.h>
#include <stdint.h>

enum { SIDE = 256, CELLS = SIDE * SIDE };

typedef struct { double u, v; } Cell; /* The two concentrations. */

static Cell grids[2][CELLS], *current = grids[0], *next = grids[1];
static uint8_t pixels[CELLS][4];

static Cell *get_cell(int x, int y) { return &current[(y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))]; }

static uint8_t to_channel(double level) { return level < 0 ? 0 : level > 1 ? 255 : level * 255; }

EMSCRIPTEN_KEEPALIVE void clear_grid(void) {
  for (int i = 0; i < CELLS; i++) current[i] = (Cell){1, 0};
}

EMSCRIPTEN_KEEPALIVE void add_seed(int x, int y) {
  for (int dy = -4; dy <= 4; dy++)
    for (int dx = -4; dx <= 4; dx++)
      if (dx * dx + dy * dy <= 16) *get_cell(x + dx, y + dy) = (Cell){0.5, 0.5};
}

EMSCRIPTEN_KEEPALIVE void run_steps(int steps, double feed, double decay) {
  while (steps--) {
    for (int y = 0; y < SIDE; y++)
      for (int x = 0; x < SIDE; x++) {
        Cell c = *get_cell(x, y);
        Cell *w = get_cell(x - 1, y), *e = get_cell(x + 1, y), *n = get_cell(x, y - 1), *s = get_cell(x, y + 1);
        double reaction = c.u * c.v * c.v;
        next[y * SIDE + x] = (Cell){
            c.u + 0.2 * (w->u + e->u + n->u + s->u - 4 * c.u) - reaction + feed * (1 - c.u),
            c.v + 0.1 * (w->v + e->v + n->v + s->v - 4 * c.v) + reaction - (feed + decay) * c.v,
        };
      }
    Cell *previous = current;
    current = next, next = previous;
  }
}

/* Returns SIDE rows of SIDE pixels, as RGBA, lit from the top left. */
EMSCRIPTEN_KEEPALIVE uint8_t *render_pixels(void) {
  for (int i = 0; i < CELLS; i++) {
    double height = current[i].v * 2.6, light = 3 * (current[i].v - get_cell(i % SIDE - 1, i / SIDE - 1)->v);
    pixels[i][0] = to_channel(0.02 + height + light);
    pixels[i][1] = to_channel(0.12 + 0.4 * height * height + light);
    pixels[i][2] = to_channel(0.25 + 0.15 * height + light);
    pixels[i][3] = 255;
  }
  return pixels[0];
}
