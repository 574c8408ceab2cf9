"""Debian's packages, fetched with a private apt state so that the system's is not modified."""

import shutil
from functools import partial
from pathlib import Path

from devkit.cache import CACHE, build_cached
from devkit.process import run_checked

SOURCES_LIST = (
    "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main\n"
)
BINARIES_LIST = SOURCES_LIST.replace("deb-src", "deb")


def fetch_source(package: str) -> Path:
    """Return the upstream tree of `package`, without Debian's patches. Copy it before building in it."""

    def download_and_extract(directory: Path) -> None:
        download = directory / "download"
        download.mkdir()
        state_directory = build_cached(CACHE / "apt", SOURCES_LIST, partial(_update_package_lists, SOURCES_LIST))
        run_checked([*_get_apt_command(state_directory), "source", "-d", package], cwd=download)
        (archive,) = (path for path in download.glob("*.orig.tar.*") if path.suffix != ".asc")
        (directory / "tree").mkdir()
        run_checked(["tar", "-xf", archive, "--no-same-owner", "--strip-components=1", "-C", directory / "tree"])
        shutil.rmtree(download)

    return build_cached(CACHE / "debian" / package, SOURCES_LIST, download_and_extract) / "tree"


def fetch_binaries(*packages: str) -> Path:
    """Return a directory in which the binary `packages` are unpacked, without their dependencies."""

    def download_and_extract(directory: Path) -> None:
        state_directory = build_cached(
            CACHE / "apt-binary", BINARIES_LIST, partial(_update_package_lists, BINARIES_LIST)
        )
        run_checked([*_get_apt_command(state_directory), "download", *packages], cwd=directory)
        for archive in list(directory.glob("*.deb")):
            run_checked(["dpkg-deb", "--extract", archive, directory])
            archive.unlink()

    return build_cached(CACHE / "debian-binary" / "+".join(packages), BINARIES_LIST, download_and_extract)


def _get_apt_command(state_directory: Path) -> list[str]:
    settings = {
        "Dir::Etc::SourceList": state_directory / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": state_directory / "lists",
        "Dir::Cache": state_directory,
    }
    return ["apt-get", *(f"-o{name}={value}" for name, value in settings.items())]


def _update_package_lists(sources_list: str, state_directory: Path) -> None:
    (state_directory / "lists" / "partial").mkdir(parents=True)
    (state_directory / "sources.list").write_text(sources_list)
    run_checked([*_get_apt_command(state_directory), "update"])
