"""The Draco case of the builds suite: its JavaScript decoder, built by its own CMake files."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from devkit import debian
from ll2js.emscripten import installation

if TYPE_CHECKING:
    from suites.builds import Project

DRIVER = Path(__file__).with_name("draco_driver.js")
INPUT_NAMES = (
    "bunny_gltf car cube_att pc_color pc_kd_color test_nm.obj.edgebreaker.cl10.2.2 test_nm.obj.sequential.cl3.2.2"
).split()
"""Meshes and point clouds in Draco's `testdata`."""


def check_draco(project: Project) -> str:
    """Build the decoder of `project`, and compare its results with those of Debian's native `draco_decoder`."""
    directory = installation.create_directory()
    project.environment = {"PATH": f"{directory}{os.pathsep}{os.environ['PATH']}", "EMSCRIPTEN": str(directory)}
    toolchain = directory / installation.TOOLCHAIN_FILE
    project.run("cmake", "-B", "build", f"-DCMAKE_TOOLCHAIN_FILE={toolchain}", "-DCMAKE_BUILD_TYPE=Release")
    project.run("cmake", "--build", "build", f"-j{os.process_cpu_count()}", "--target", "draco_decoder")
    return compare_decoders(project)


def compare_decoders(project: Project) -> str:
    """Require that the decoder which `project` has built yields the bytes that the native one writes to a PLY file."""
    native = debian.fetch_binaries("draco", "libdraco7")
    library_path = os.pathsep.join(map(str, (native / "usr" / "lib").glob("*-linux-*")))
    native_decoder = native / "usr" / "bin" / "draco_decoder"
    decoder = project.directory / "build" / "draco_decoder.js"
    for name in INPUT_NAMES:
        input_path = f"testdata/{name}.drc"
        project.run("env", f"LD_LIBRARY_PATH={library_path}", native_decoder, "-i", input_path, "-o", "native.ply")
        project.run("node", DRIVER, decoder, input_path, "decoded.bin")
        expected = (project.directory / "native.ply").read_bytes().partition(b"end_header\n")[2]
        project.require(expected and (project.directory / "decoded.bin").read_bytes() == expected, f"{name} differs")
    return f"{decoder.name} ({decoder.stat().st_size:,} bytes) decodes {len(INPUT_NAMES)} files as native Draco does"
