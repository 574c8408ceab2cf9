"""Time the commands and the Python interface, on a small program and on one with many functions."""

import random
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import jinja2

from devkit import process
from devkit.compilers import SCRIPTS

FUNCTION_COUNTS = (10, 500)
_PROGRAM = jinja2.Template("""
#include <stdio.h>
{% for index in range(count) %}
__attribute__((noinline)) unsigned mix{{ index }}(unsigned value, const char *text) {
    for (; *text; text++) value = *text % {{ index + 2 }} ? value * {{ 2 * index + 3 }} + *text : value >> 1;
    return {% if index %}mix{{ index - 1 }}(value, "{{ index }}") + {% endif %}value;
}
{% endfor %}
int main(int argc, char **argv) { printf("%u\\n", mix{{ count - 1 }}(argc, "text")); }
""")
_LOADER = """
#include <dlfcn.h>
int main(void) { return !dlsym(dlopen("./side.js", RTLD_NOW), "mix0"); }
int printf(const char *, ...);
void *keep_printf = printf;
"""
_THREAD = """
#include <pthread.h>
unsigned mix0(unsigned, const char *);
static void *run(void *text) { return (void *)(long)mix0(1, text); }
__attribute__((constructor)) static void start(void) { pthread_t thread; pthread_create(&thread, 0, run, "text"); }
"""
_BINDINGS = jinja2.Template("""
#include <emscripten/bind.h>
EMSCRIPTEN_BINDINGS(library) {
{% for index in range(count) %}
    emscripten::function("append{{ index }}", +[](std::string text) { return text + "{{ index }}"; });
{% endfor %}
}
""")
_TRANSLATE = "import ll2js; ll2js.translate(['main.o'])"
_COMMANDS = {
    "gcc -O2, for comparison": "gcc -O2 main.c -o native",
    "compile": "ll2js-cc -O2 -c main.c",
    "compile, ccache miss": "ccache ll2js-cc -O2 -c main.c",
    "compile, ccache hit": "ccache ll2js-cc -O2 -c main.c",
    "archive": "ll2js-ar rcs libmain.a main.o",
    "list symbols": "ll2js-nm main.o",
    "link": "ll2js main.o -o main.js",
    "link, --target js -g": "ll2js main.o --target js -g -o debug.js",
    "link, --checked": "ll2js main.o --checked -o checked.js",
    "link, --async": "ll2js main.o --import printf --async printf -o async.js",
    "link, ll2js-emcc": "ll2js-emcc -O2 main.o -o emcc.js",
    "link, --side-module": "ll2js main.o --side-module -o side.js",
    "link, --main-module": "ll2js-cc -O2 loader.c --main-module -o loader.js",
    "link, ES module and --dts": "ll2js main.o --dts -o main.mjs",
    "link, --embed 20 kB for each function": "ll2js main.o --embed data.bin -o embed.js",
    "link, threads": "ll2js-cc -O2 thread.c main.o -o threads.js",
    "compile and link, C++ with Embind": "ll2js-c++ -O2 bindings.cpp --bind -o bindings.js",
    "size": "ll2js size main.o",
    "run, first": "ll2js run main.c",
    "run, again": "ll2js run main.c",
    "node": "node main.js",
    "node, --embed": "node embed.js",
    "node, Embind": "node --eval require('./bindings.js')()",
    "node, dlopen": "node loader.js",
}


def _time_commands(directory: Path, function_count: int) -> Iterator[float]:
    directory.mkdir()
    # The time makes the source new to the cache of `ll2js run`.
    (directory / "main.c").write_text(f"{_PROGRAM.render(count=function_count)}long stamp = {time.time_ns() >> 32};\n")
    (directory / "loader.c").write_text(_LOADER)
    (directory / "thread.c").write_text(_THREAD)
    (directory / "bindings.cpp").write_text(_BINDINGS.render(count=function_count))
    (directory / "data.bin").write_bytes(random.Random(1).randbytes(20_000 * function_count))
    environment = {"CCACHE_DIR": str(directory / "ccache")}
    for command in (*map(str.split, _COMMANDS.values()), [sys.executable, "-c", _TRANSLATE]):
        resolved = [shutil.which(word, path=SCRIPTS) or word if word.startswith("ll2js") else word for word in command]
        yield process.run_checked(resolved, cwd=directory, env=environment).seconds


def report_commands(directory: Path) -> Iterator[str]:
    """Run the commands in `directory`, and yield the lines of a table of their times."""
    yield f"| Seconds | {' | '.join(f'{count} functions' for count in FUNCTION_COUNTS)} |"
    yield "|---|" + "--:|" * len(FUNCTION_COUNTS)
    columns = [_time_commands(directory / f"commands-{count}", count) for count in FUNCTION_COUNTS]
    for name, *seconds in zip([*_COMMANDS, "ll2js.translate"], *columns, strict=True):
        yield f"| {name} | {' | '.join(f'{value:.2f}' for value in seconds)} |"
