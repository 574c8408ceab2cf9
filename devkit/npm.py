"""Tools from npm, installed into the cache."""

from collections.abc import Sequence
from pathlib import Path

from devkit import process
from devkit.cache import CACHE, build_cached, compute_digest


def install_packages(name: str, packages: Sequence[str]) -> Path:
    """Install `packages` in the cache entry `name`, and return the directory of their executables."""

    def install(directory: Path) -> None:
        process.run_checked(["npm", "install", "--no-audit", "--no-fund", "--prefix", directory, *packages])

    return build_cached(CACHE / "npm_packages" / name, compute_digest(packages), install) / "node_modules" / ".bin"
