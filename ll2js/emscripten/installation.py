"""The directory that stands in for an Emscripten installation. It is generated in the cache, for one interpreter.

It has the layout of an SDK, `$EMSDK/upstream/emscripten`, since some builds find the tools through `$EMSDK`.
"""

import os
import sys
import zlib
from pathlib import Path
lazy import shlex
lazy import subprocess

from ll2js.sysroot.toolchain import CMAKE_FILE, get_cache_directory, get_include_directory
lazy from ll2js import files

VERSION = "4.0.9"
"""The version of Emscripten whose behavior the drivers reproduce."""
TOOLCHAIN_FILE = "cmake/Modules/Platform/Emscripten.cmake"
SYSROOT = "cache/sysroot"
"""The default installation prefix, whose headers and libraries the drivers find."""
TOOLS = {
    "emcc": "ll2js.emscripten.emcc:main",
    "em++": "ll2js.emscripten.emcc:main_cxx",
    "emar": "ll2js.drivers.ar:main",
    "emranlib": "ll2js.drivers.ar:main_ranlib",
    "emnm": "ll2js.drivers.nm:main",
    "emcmake": "ll2js.emscripten.build_wrappers:run_emcmake",
    "emconfigure": "ll2js.emscripten.build_wrappers:run_emconfigure",
    "emmake": "ll2js.emscripten.build_wrappers:run_emmake",
    "em-config": "ll2js.emscripten.build_wrappers:run_em_config",
    "tools/webidl_binder": "ll2js.emscripten.webidl.binder:main",
}
"""The entry point of each tool, by its path in the directory."""


def get_directory() -> Path:
    """Return the path of the directory, which may not exist yet."""
    key = zlib.crc32(os.fsencode(sys.executable))
    return get_cache_directory() / f"emsdk-{key:08x}" / "upstream" / "emscripten"


def create_directory() -> Path:
    """Write the files of the directory that are missing or outdated, and return its path."""
    directory = get_directory()
    for name, text in _format_files(directory).items():
        path, data = directory / name, os.fsencode(text)
        is_executable = text.startswith("#!")
        if not path.is_file() or path.read_bytes() != data or (is_executable and not os.access(path, os.X_OK)):
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(path, data, is_executable)
    for name in ("include", "lib"):
        (directory / SYSROOT / name).mkdir(parents=True, exist_ok=True)
    return directory


def get_tool_path(name: str) -> str:
    """Return the path at which the host's shell runs the tool `name`."""
    return str(get_directory() / name) + ".bat" * (sys.platform == "win32")


def _format_files(directory: Path) -> dict[str, str]:
    sdk, tools = shlex.quote(str(directory.parent.parent)), shlex.quote(str(directory))
    texts = {
        "emscripten-version.txt": f'"{VERSION}"\n',
        TOOLCHAIN_FILE: (
            f"set(EMSCRIPTEN_VERSION {VERSION})\n"
            f"set(EMSCRIPTEN_ROOT_PATH [==[{directory.as_posix()}]==])\n"
            f"set(LL2JS_CMAKE_DIRECTORY [==[{CMAKE_FILE.parent.as_posix()}]==])\n"
            + Path(__file__).with_name("Emscripten.cmake").read_text(encoding="utf-8")
        ),
        "../../emsdk_env.sh": f'export EMSDK={sdk} PATH={tools}:"$PATH"\n',
    }
    # Builds search this directory for Emscripten's headers. The others there would hide those of the C++ library.
    headers = get_include_directory()
    for header in (headers / "emscripten.h", *headers.glob("emscripten/*.h")):
        texts[f"system/include/{header.relative_to(headers).as_posix()}"] = f'#include "{header.as_posix()}"\n'
    for name, entry_point in TOOLS.items():
        module, _, function = entry_point.partition(":")
        command = [sys.executable, "-P", "-c", f"from {module} import {function}; raise SystemExit({function}())"]
        if sys.platform == "win32":
            texts[f"{name}.bat"] = f"@{subprocess.list2cmdline(command)} %*\r\n"
        texts[name] = f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'
        # Builds run these with an interpreter of their own choice.
        texts[f"{name}.py"] = (
            f"#!/usr/bin/env python3\nimport subprocess, sys\nsys.exit(subprocess.call({command!a} + sys.argv[1:]))\n"
        )
    return texts
