"""The benchmark: real programs through ll2js, beside Emscripten and native code. Run `python -m bench`."""
