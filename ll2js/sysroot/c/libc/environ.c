/* A program that references `environ` may read it at any time, so it is initialized before the user's constructors. */
#include "entry.h"

#undef __environ
char **__environ;
weak_alias(__environ, _environ);
weak_alias(__environ, environ);

char ***__ll2js_get_environment(void) { return &__environ; }

__attribute__((constructor(0))) static void initialize_environ(void) { __environ = __ll2js_fetch_environment(); }
