"""Print docs/emscripten-settings.md, which is generated from `settings_table`."""

from collections.abc import Iterable

from ll2js.emscripten.installation import VERSION
from ll2js.emscripten.settings_table import EXTENDING_SETTINGS, GROUPS, REMOVED_SETTINGS, RENAMED_SETTINGS, Status

_INTRODUCTION = f"""\
<!-- Generated: python -m ll2js.emscripten.settings_manual > docs/emscripten-settings.md -->
# Emscripten's settings

These are all the settings of Emscripten {VERSION}, as [`ll2js-emcc`](emscripten.md) treats them. Any other name is an
error.
"""
_SECTIONS: dict[Status, tuple[str, str]] = {
    "implemented": ("## Implemented\n", "Effect"),
    "no effect": ("## Accepted, with nothing to change\n", "Reason"),
    "refused": ("## Refused\n\nEach is accepted with its default value, and with 0.\n", "Reason"),
}


def format_manual() -> str:
    """Return the text of the page."""
    lines = [_INTRODUCTION]
    for status, (heading, column) in _SECTIONS.items():
        lines += [heading, f"| Settings | {column} |", "|---|---|"]
        lines += (
            f"| {_format_names(group.defaults)} | {group.description}. |" for group in GROUPS if group.status == status
        )
        lines.append("")
    lines += ["## Old names\n", "| Old name | Meaning |", "|---|---|"]
    lines += (f"| `{old_name}` | `{name}` |" for old_name, name in RENAMED_SETTINGS.items())
    lines += (f"| `{old_name}` | Adds to `{name}`. |" for old_name, name in EXTENDING_SETTINGS.items())
    lines.append(f"| {_format_names(REMOVED_SETTINGS)} | Removed from Emscripten. Any value is accepted. |")
    return "\n".join(lines)


def _format_names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


if __name__ == "__main__":
    print(format_manual())
