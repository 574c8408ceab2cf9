"""`ll2js-ar` and `ll2js-ranlib`: LLVM's archiver, which indexes bitcode."""

import subprocess
import sys

from ll2js.sysroot import toolchain


def main() -> int:
    """Run `ll2js-ar`."""
    return subprocess.call([*toolchain.get_tool_command("ar"), *sys.argv[1:]])


def main_ranlib() -> int:
    """Run `ll2js-ranlib`."""
    return subprocess.call([*toolchain.get_tool_command("ranlib"), *sys.argv[1:]])
