"""What it costs to cross between JavaScript and C, beside Emscripten's JavaScript: `python -m bench.embedding`."""
