#include_next <errno.h>
#include <bits/implicit_includes.h>
