/* Included before a driver, this runs its `main` in a second thread, or directly if there are no threads. */
#include <pthread.h>

static int run_driver(int argc, char **argv);

struct invocation { int argc; char **argv; int status; };

static void *start_driver(void *argument) {
  struct invocation *invocation = (struct invocation *)argument;
  invocation->status = run_driver(invocation->argc, invocation->argv);
  return 0;
}

int main(int argc, char **argv) {
  struct invocation invocation = {argc, argv, 0};
  pthread_t thread;
  if (pthread_create(&thread, 0, start_driver, &invocation)) start_driver(&invocation);
  else pthread_join(thread, 0);
  return invocation.status;
}

#define main run_driver
