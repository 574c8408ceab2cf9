/* Marks the state that each thread has. A source that uses this is compiled again for programs with threads. */
#ifdef LL2JS_THREADS
#define PER_THREAD _Thread_local
#else
#define PER_THREAD
#endif
