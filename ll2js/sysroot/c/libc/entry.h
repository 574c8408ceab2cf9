/* There is one entry point for each number of parameters that `main` uses, so that unused ones add no code. */
#include <stdlib.h>
#include <unistd.h>

/* On wasm32 clang renames a function that is declared as `main`, unless it has an asm label. */
#ifdef __wasm__
#define DECLARE_MAIN(...) int user_main(__VA_ARGS__) __asm__("main")
#else
#define DECLARE_MAIN(...) int main(__VA_ARGS__)
#define user_main main
#endif

/* Each returns a list that ends with a null pointer. */
char **__ll2js_argv(int *count), **__ll2js_fetch_environment(void);
