/* Emscripten's <errno.h>, <fcntl.h>, <stdio.h> and <unistd.h> include these, and programs rely on that. */
#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>
#endif
