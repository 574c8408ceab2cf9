"""The speed of the C library's hot functions, beside Emscripten's JavaScript: `python -m bench.libc`."""
