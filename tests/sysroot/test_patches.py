"""Applying the patches to the library sources."""

import shutil

import attrs
import pytest

from ll2js import Error
from ll2js.sysroot import cache, patching, targets, units

ORIGINAL = "one\ntwo\nthree\n"
HEADER = "Subject\n\nReason.\n\ndiff -u a/file.c b/file.c\n--- a/file.c\n+++ b/file.c\n"
PATCH = HEADER + "@@ -1,3 +1,3 @@\n one\n-two\n+TWO\n three\n"


def apply_to_source(directory, source, *patches):
    (directory / "file.c").write_text(source)
    for index, patch in enumerate(patches):
        (directory / f"{index}.patch").write_text(patch)
    return {path: patched.text for path, patched in patching.apply_patches(directory, directory).items()}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_patches_stack_and_copy(tmp_path, newline):
    copy = "--- a/file.c\n+++ b/copy.c\n@@ -2,2 +2,3 @@\n TWO\n three\n+four\n"
    result = apply_to_source(tmp_path, ORIGINAL, PATCH.replace("\n", newline), copy)
    assert result == {"file.c": "one\nTWO\nthree\n", "copy.c": "one\nTWO\nthree\nfour\n"}
    assert (tmp_path / "file.c").read_text() == ORIGINAL


@pytest.mark.parametrize(
    ("source", "patch", "expected"),
    [
        ("one\n2\nthree\n", PATCH, 'does not apply to file.c: context line 2, "two"'),
        ("one\ntwo\nthree \n", PATCH, "does not apply to file.c: context line 3"),
        ("zero\n" + ORIGINAL, PATCH, "does not apply to file.c: context line 1"),
        ("one\nTWO\nthree\n", PATCH, "does not apply to file.c: context line 2"),
        ("one\ntwo\n", PATCH, "does not apply to file.c: context line 3"),
        (ORIGINAL, PATCH.replace("file.c", "missing.c"), "does not apply to missing.c"),
        (ORIGINAL, PATCH + "+uncounted\n", "does not apply to file.c: a hunk header"),
        (ORIGINAL, PATCH.replace("+1,3", "+2,3"), "does not apply to file.c: a hunk header"),
        (ORIGINAL, "Only a subject\n", "is not a unified diff"),
    ],
)
def test_inexact_patch_is_rejected(tmp_path, source, patch, expected):
    with pytest.raises(Error, match=f"0.patch {expected}") as raised:
        apply_to_source(tmp_path, source, patch)
    assert raised.value.code == "toolchain"


def test_every_patched_file_belongs_to_a_unit(tmp_path):
    for unit in units.get_c_units(targets.X86_64, False):
        (tmp_path / unit.title).mkdir()
        list(unit.generate_sources(tmp_path / unit.title))
    written = {path.read_text(encoding="utf-8") for path in tmp_path.glob("*/*")}
    assert written == {source.text for source in patching.apply_patches().values()}


def test_patches_are_in_the_cache_key(tmp_path):
    all_units = units.get_c_units(targets.WASM32, False)
    titles = [unit.title for unit in all_units if patching.PATCH_DIRECTORY in unit.inputs]
    assert titles == ["the system interface", *units.MUSL_UNITS]
    directory = shutil.copytree(patching.PATCH_DIRECTORY, tmp_path / "patches")
    unit = attrs.evolve(all_units[0], inputs=(directory,))
    previous_key = cache._compute_cache_key(unit)
    min(directory.iterdir()).write_text(PATCH)
    assert cache._compute_cache_key(unit) != previous_key
