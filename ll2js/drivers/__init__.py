"""The compiler drivers and archivers that replace `cc`, `c++`, `ar` and `ranlib` in a build system."""
