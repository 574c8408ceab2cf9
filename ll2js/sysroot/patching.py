"""Apply the unified diffs in `patches/` to the library sources of the `ziglang` package, in memory.

Patches apply in the order of their file names, each to the result of the previous ones. Paths are relative to the
package's `lib` directory. A diff whose old and new paths differ creates a modified copy of the old file.
Each diff starts with a `diff -u OLD NEW` line, at which whatthepatch splits a patch.
"""

from pathlib import Path

import attrs
lazy import whatthepatch
lazy from whatthepatch.exceptions import WhatThePatchException
lazy from whatthepatch.patch import diffobj

from ll2js.errors import Error
from ll2js.sysroot import toolchain

PATCH_DIRECTORY = Path(__file__).parent / "patches"


@attrs.frozen
class PatchedSource:
    original_path: Path
    """The unpatched file that `text` derives from."""
    text: str


def apply_patches(patch_directory: Path = PATCH_DIRECTORY, source_root: Path | None = None) -> dict[str, PatchedSource]:
    """Return the files that the patches in `patch_directory` change or create, keyed by relative path.

    `source_root` holds the unpatched files, and defaults to the `lib` directory of `ziglang`. It is not modified.
    Raises `Error` unless every hunk matches exactly, at the line numbers that it states.
    """
    source_root = source_root or toolchain.get_library_path("")
    sources: dict[str, PatchedSource] = {}
    for patch_path in sorted(patch_directory.glob("*.patch")):
        diffs = list(whatthepatch.parse_patch(patch_path.read_text(encoding="utf-8")))
        if not diffs or not all(diff.header and diff.changes for diff in diffs):
            raise Error("toolchain", f"{patch_path.name} is not a unified diff", hint="reinstall ll2js with pip")
        for diff in diffs:
            assert diff.header is not None
            old_path, new_path = diff.header.old_path.removeprefix("a/"), diff.header.new_path.removeprefix("b/")
            try:
                path = source_root / old_path
                source = sources.get(old_path) or PatchedSource(path, path.read_text(encoding="utf-8"))
                sources[new_path] = attrs.evolve(source, text=_apply_diff(diff, source.text))
            except (OSError, ValueError, WhatThePatchException) as error:
                raise Error(
                    "toolchain",
                    f"{patch_path.name} does not apply to {old_path}: {error}",
                    hint="reinstall ll2js with pip, which installs the version of ziglang that the patches require",
                ) from None
    return sources


def _apply_diff(diff: diffobj, text: str) -> str:
    """Return `text` with `diff` applied."""
    lines = whatthepatch.apply_diff(diff, text)
    # whatthepatch checks only the old side of a hunk, and drops the lines that exceed the counts in its header.
    changes = diff.changes or []
    hunk_lines = diff.text.partition("\n@@")[2].splitlines()
    expected_count = sum(line.startswith(("+", "-", " ")) for line in hunk_lines[1:])
    if len(changes) != expected_count or any(
        change.new is not None and lines[change.new - 1 : change.new] != [change.line] for change in changes
    ):
        raise ValueError("a hunk header has incorrect line numbers or line counts")
    return "\n".join(lines) + "\n"
