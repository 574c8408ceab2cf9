"""Real Emscripten, as an oracle and as a source of tests."""

import functools
import os
import shutil
from pathlib import Path

from devkit import npm
from devkit.cache import CACHE, build_cached
from devkit.process import run_checked

VERSION = "4.0.9"
_BINARYEN_PACKAGE = "binaryen@123"


@functools.cache
def get_emscripten_root() -> Path:
    """Return the directory that holds `emcc` and `test/`: that of the variable `EMCC`, or of conda-forge's package."""
    if "EMCC" in os.environ:
        return Path(shutil.which(os.environ["EMCC"]) or os.environ["EMCC"]).resolve().parent
    return _install_package() / "lib" / f"emscripten-{VERSION}"


def get_emscripten_environment() -> dict[str, str]:
    """Return the variables that the tools in `get_emscripten_root()` need. The user configures those of `EMCC`."""
    if "EMCC" in os.environ:
        return {}
    tools = _install_package() / "bin"

    def link_binaryen(directory: Path) -> None:
        """The Binaryen of conda-forge's package is too old for it, and npm's lacks one tool."""
        (directory / "bin").mkdir()
        for tool in (
            *npm.install_packages("binaryen", [_BINARYEN_PACKAGE]).iterdir(),
            tools / "wasm-emscripten-finalize",
        ):
            (directory / "bin" / tool.name).symlink_to(tool.relative_to(directory / "bin", walk_up=True))

    return {
        "EM_BINARYEN_ROOT": str(build_cached(CACHE / "emscripten" / "tools", _BINARYEN_PACKAGE, link_binaryen)),
        "EM_LLVM_ROOT": str(tools),
        "EM_NODE_JS": shutil.which("node") or "node",
    }


def _install_package() -> Path:
    def install_package(directory: Path) -> None:
        channel = ("--override-channels", "--channel", "conda-forge")
        run_checked(
            ["micromamba", "create", "--yes", "--prefix", directory / "prefix", *channel, f"emscripten={VERSION}"]
        )

    return build_cached(CACHE / "emscripten" / "package", VERSION, install_package) / "prefix"
