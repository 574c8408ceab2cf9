/* Chipmunk2D: balls and boxes fall into a bin. Doubles, small structs by value and function pointers. */
#include "driver.h"
#include "chipmunk/chipmunk.h"

static void run(int scale) {
  enum { COUNT = 120 };
  cpSpace *space = cpSpaceNew();
  cpSpaceSetGravity(space, cpv(0, -100));
  cpVect corners[] = {{0, 900}, {0, 0}, {130, 0}, {130, 900}};
  for (int i = 0; i < 3; i++)
    cpSpaceAddShape(space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), corners[i], corners[i + 1], 1));
  cpBody *bodies[COUNT];
  for (int i = 0; i < COUNT; i++) {
    /* Nothing rotates, so that the result does not depend on how a C library rounds sin and cos. */
    cpBody *body = bodies[i] = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
    cpBodySetPosition(body, cpv(8 + i % 12 * 10 + next_random() % 100 / 50.0, 6 + i / 12 * 9.5));
    cpShape *shape = i % 3 ? cpCircleShapeNew(body, 5, cpvzero) : cpBoxShapeNew(body, 9, 9, 0.5);
    cpShapeSetFriction(cpSpaceAddShape(space, shape), 0.4);
  }
  cpSpaceSetCollisionBias(space, 0);
  for (int step = 0; step < scale * 2; step++) {
    cpBodyApplyImpulseAtLocalPoint(bodies[step % COUNT], cpv(step % 7 - 3, 40), cpvzero);
    cpSpaceStep(space, 1.0 / 64);
  }
  double height = 0;
  for (int i = 0; i < COUNT; i++) height += cpBodyGetPosition(bodies[i]).y;
  printf("%.6f\n", height / COUNT);
}
