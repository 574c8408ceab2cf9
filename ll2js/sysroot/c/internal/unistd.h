#include_next <unistd.h>

/* The environment is fetched from the host when it is first used. */
char ***__ll2js_get_environment(void);
#define __environ (*__ll2js_get_environment())
