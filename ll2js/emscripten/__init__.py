"""The drivers that take `emcc`'s command line, and the directory that stands in for an Emscripten installation."""
