#include_next <fcntl.h>
#include <bits/implicit_includes.h>
