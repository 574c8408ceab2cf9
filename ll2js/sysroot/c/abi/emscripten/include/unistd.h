#include_next <unistd.h>
#include <bits/implicit_includes.h>
