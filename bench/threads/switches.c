/* Two threads take turns through a condition variable, as many times as the argument says. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static long turn, turn_count;

static void *take_turns(void *parity) {
  pthread_mutex_lock(&mutex);
  while (turn < turn_count) {
    if (turn % 2 == (long)parity) turn++, pthread_cond_signal(&changed);
    else pthread_cond_wait(&changed, &mutex);
  }
  pthread_mutex_unlock(&mutex);
  return 0;
}

int main(int argc, char **argv) {
  pthread_t threads[2];
  turn_count = atol(argv[argc - 1]);
  for (long i = 0; i < 2; i++) pthread_create(&threads[i], 0, take_turns, (void *)i);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], 0);
  printf("%ld\n", turn);
}
