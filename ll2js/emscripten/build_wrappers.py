"""`emmake`, `emconfigure` and `emcmake`, which run a build command with ll2js's tools, and `em-config`."""

import argparse
import os
import shutil
import sys
from collections.abc import Callable

from ll2js import processes
from ll2js.drivers.cc import run_driver
from ll2js.emscripten import installation
from ll2js.errors import Error

_TOOL_VARIABLES = {
    "CC": "emcc",
    "CXX": "em++",
    "AR": "emar",
    "RANLIB": "emranlib",
    "NM": "emnm",
    "LD": "emcc",
    "LDSHARED": "emcc",
}


def run_emmake() -> int:
    """Run `emmake`."""
    return _run_wrapper("emmake", "with CC, CXX, AR and the like set to ll2js's tools", _set_tool_variables)


def run_emconfigure() -> int:
    """Run `emconfigure`."""

    def prepare_command(command: list[str]) -> None:
        _set_tool_variables(command)
        os.environ["EMMAKEN_JUST_CONFIGURE"] = "1"

    description = "as emmake does. The programs that it links are executable, and use the host's files"
    return _run_wrapper("emconfigure", description, prepare_command)


def run_emcmake() -> int:
    """Run `emcmake`."""

    def prepare_command(command: list[str]) -> None:
        selects_mode = command[1:2] and command[1] in ("--build", "--install", "-E", "-P", "--version")
        if not selects_mode and not any(item.startswith(("-DCMAKE_TOOLCHAIN_FILE", "--toolchain")) for item in command):
            command.append(f"-DCMAKE_TOOLCHAIN_FILE={installation.get_directory() / installation.TOOLCHAIN_FILE}")

    return _run_wrapper("emcmake", "with CMAKE_TOOLCHAIN_FILE set to ll2js's Emscripten.cmake", prepare_command)


def run_em_config() -> int:
    """Run `em-config`."""
    directory = installation.get_directory()
    values = {"EMSCRIPTEN_ROOT": directory, "CACHE": directory / "cache", "NODE_JS": shutil.which("node") or "node"}
    parser = argparse.ArgumentParser("em-config", description="Print a path of the installation.")
    parser.add_argument("name", choices=values)
    print(values[parser.parse_args().name])
    return 0


def _run_wrapper(name: str, description: str, prepare_command: Callable[[list[str]], None]) -> int:
    parser = argparse.ArgumentParser(name, description=f"Run COMMAND {description}.")
    parser.add_argument("command", metavar="COMMAND")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, metavar="ARGUMENT")
    parser.parse_args(sys.argv[1:2])
    command = sys.argv[1:]

    def run_command() -> int:
        directory = installation.get_directory()
        search_path = os.pathsep.join((str(directory), os.environ.get("PATH", os.defpath)))
        os.environ.update(PATH=search_path, EMSCRIPTEN=str(directory), EMSDK=str(directory.parent.parent))
        prepare_command(command)
        if not (executable := shutil.which(command[0])):
            raise Error("toolchain", f"{name} cannot run {command[0]}: there is no such executable")
        return processes.replace_process([executable, *command[1:]])

    return run_driver(name, run_command)


def _set_tool_variables(_command: list[str]) -> None:
    directory = installation.get_directory()
    prefixes = (directory / installation.SYSROOT / "local", directory / installation.SYSROOT)
    os.environ.update(
        {variable: installation.get_tool_path(tool) for variable, tool in _TOOL_VARIABLES.items()},
        CROSS_COMPILE=str(directory / "em"),
        EMSCRIPTEN_TOOLS=str(directory / "tools"),
        HOST_CC=os.environ.get("HOST_CC", "cc"),
        HOST_CXX=os.environ.get("HOST_CXX", "c++"),
        # The host's libraries are native code.
        PKG_CONFIG_LIBDIR=os.pathsep.join(str(prefix / "lib" / "pkgconfig") for prefix in prefixes),
        PKG_CONFIG_PATH=os.environ.get("EM_PKG_CONFIG_PATH", ""),
    )
