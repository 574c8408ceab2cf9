"""Build Debian's libsodium with its own `dist-build/emscripten.sh`, unpatched, and run the result in Node.

Needs make, autoconf, automake and libtool. The tree and the log are left in `.cache/builds`.
"""

import argparse
import hashlib
import json
import os
import re

from devkit import process
from ll2js.emscripten import installation
from suites.builds import Project

MESSAGE = bytes(range(256)) * 300
GROWN_BYTE_COUNT = 40 << 20
# RFC 8032, section 7.1, test 1.
SIGNING_SEED = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
PUBLIC_KEY = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"

DRIVER = """
const [libraryPath, seed, grownByteCount, usesBackup] = process.argv.slice(1);
const sodium = require(libraryPath);
sodium.ready.then(async () => {
  if (usesBackup) {
    sodium.useBackupModule();
    await new Promise((resolve) => (sodium.onRuntimeInitialized = resolve));
  }
  const store = (bytes, pointer = sodium._malloc(bytes.length)) => (sodium.HEAPU8.set(bytes, pointer), pointer);
  const load = (pointer, size) => Buffer.from(sodium.HEAPU8.slice(pointer, pointer + size)).toString("hex");
  const message = Uint8Array.from({ length: 76800 }, (_, index) => index);
  const results = { initialization: sodium._sodium_init() };
  const [output, secretKey] = [sodium._malloc(64), sodium._malloc(64)];

  sodium._crypto_sign_seed_keypair(output, secretKey, store(Buffer.from(seed, "hex")));
  results.public_key = load(output, 32);
  // The heap grows here. The two builds in the file differ in how they pass a 64-bit length.
  const encodeLength = (length) => (usesBackup ? [length, 0] : [BigInt(length)]);
  const zeros = store(new Uint8Array(+grownByteCount));
  sodium._crypto_generichash(output, 64, store(message), ...encodeLength(message.length), 0, 0);
  results.digest = load(output, 64);
  sodium._randombytes_buf(zeros, 32);
  results.is_random = /[^0]/.test(load(zeros, 32));
  results.version = sodium.UTF8ToString(sodium._sodium_version_string());
  console.log(JSON.stringify(results));
});
"""


def check_distribution(project: Project) -> str:
    """Build the standard distribution of `project`, and check the results of both builds that it contains."""
    project.run("sh", "dist-build/emscripten.sh", "--standard")
    library_path = project.directory / "libsodium-js" / "lib" / "libsodium.js"
    version = re.findall(r"AC_INIT\(\[libsodium\],\[([\d.]+)", (project.directory / "configure.ac").read_text("utf-8"))
    expected = {
        "initialization": 0,
        "public_key": PUBLIC_KEY,
        "digest": hashlib.blake2b(MESSAGE).hexdigest(),
        "is_random": True,
        "version": version[0],
    }
    for uses_backup in ("", "1"):
        output = project.run("node", "-e", DRIVER, library_path, SIGNING_SEED, str(GROWN_BYTE_COUNT), uses_backup).text
        project.require(json.loads(output or "null") == expected, f"expected {expected}, not {output}")
    return f"libsodium.js ({library_path.stat().st_size:,} bytes) signs and hashes correctly, as does its backup module"


def main(argv: list[str]) -> int:
    argparse.ArgumentParser("python -m suites emscripten_libsodium", description=__doc__).parse_args(argv)
    try:
        project = Project("libsodium")
        project.environment = {"PATH": f"{installation.create_directory()}{os.pathsep}{os.environ['PATH']}"}
        project.run("autoreconf", "--install")
        print(f"libsodium: {check_distribution(project)}")
    except process.CommandError as error:
        print(f"libsodium: FAILED: {error}")
        return 1
    return 0
