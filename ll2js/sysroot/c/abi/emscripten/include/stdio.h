#include_next <stdio.h>
#include <bits/implicit_includes.h>
