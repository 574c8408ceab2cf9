"""Build Debian's libheif with its own `build-emscripten.sh`, and compare a decoded image with native libheif's.

Needs `heif-convert`, from Debian's `libheif-examples`, as the native decoder.
"""

import hashlib
import json
import os
import re
import shutil
import tarfile

from devkit import debian
from ll2js.emscripten import installation
lazy from suites.builds import Project

IMAGE = "examples/example.heic"
ENVIRONMENT = {
    # The defaults of the old Emscripten that post.js was written for: it copies the bindings as soon as the file is
    # loaded, and reads pixels from a std::string. Emscripten 4.0.9 needs both settings too.
    "EMCC_CFLAGS": "-sWASM_ASYNC_COMPILATION=0 -sEMBIND_STD_STRING_IS_UTF8=0",
    # The default adds -g.
    "CXXFLAGS": "-O2",
    "enable_examples": "no",
}

# In an Emscripten build, libheif turns off two filters of libde265 for speed. This does so for the native decoder.
FILTER_SHIM = """
#define _GNU_SOURCE
#include <dlfcn.h>

enum { DISABLE_DEBLOCKING = 7, DISABLE_SAO = 8 };
void de265_set_parameter_bool(void *decoder, int parameter, int value);

void *de265_new_decoder(void) {
    void *decoder = ((void *(*)(void))dlsym(RTLD_NEXT, "de265_new_decoder"))();
    de265_set_parameter_bool(decoder, DISABLE_DEBLOCKING, 1);
    de265_set_parameter_bool(decoder, DISABLE_SAO, 1);
    return decoder;
}
"""

DRIVER = """
const libheif = require("./libheif.js");
const images = new libheif.HeifDecoder().decode(require("fs").readFileSync(process.argv[1]));
const describe = (image) => [image.get_width(), image.get_height(), require("crypto").hash("sha256", image.data)];
console.log(JSON.stringify(images.map(describe)));
"""


def check_libheif(project: Project) -> str:
    """Build `project`, and check each image that it decodes from `IMAGE`."""
    project.require(shutil.which("heif-convert"), "heif-convert is not installed")
    # The script downloads libde265 unless its archive exists. Debian's version takes its place.
    (version,) = re.findall(r"(?m)^LIBDE265_VERSION=(.*)", (project.directory / "build-emscripten.sh").read_text())
    with tarfile.open(project.directory / f"libde265-{version}.tar.gz", "w:gz") as archive:
        archive.add(debian.fetch_source("libde265"), f"libde265-{version}")
    project.environment = ENVIRONMENT | {"PATH": f"{installation.create_directory()}{os.pathsep}{os.environ['PATH']}"}
    project.run("bash", "build-emscripten.sh")
    return compare_images(project)


def compare_images(project: Project) -> str:
    """Require that the `libheif.js` of `project` gives the sizes and the YCbCr planes that native libheif gives."""
    project.run("cc", "-shared", "-fPIC", "-xc", "-", "-o", "filters.so", stdin=FILTER_SHIM)
    project.run("env", "LD_PRELOAD=./filters.so", "heif-convert", IMAGE, "native.y4m")
    expected = []
    for path in sorted(project.directory.glob("native*.y4m")):
        header, _, planes = path.read_bytes().partition(b"FRAME\n")
        width, height = map(int, re.findall(rb" [WH](\d+)", header))
        expected.append([width, height, hashlib.sha256(planes).hexdigest()])
    actual = json.loads(project.run("node", "-e", DRIVER, IMAGE).text)
    project.require(expected and actual == expected, f"expected the images {expected}, not {actual}")
    size = (project.directory / "libheif.js").stat().st_size
    return f"libheif.js ({size:,} bytes) decodes {len(expected)} images as native libheif does"
