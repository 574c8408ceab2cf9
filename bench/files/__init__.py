"""The cost of operations on in-memory files, beside Emscripten's JavaScript: `python -m bench.files`."""
