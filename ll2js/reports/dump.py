"""An HTML page that shows a function after every pass, side by side, with each pass's new lines highlighted."""

from collections.abc import Iterable

import attrs

from ll2js.reports import page


@attrs.frozen
class _Column:
    title: str
    changed: bool
    lines: list[tuple[str, bool]]
    """Each line, and whether this pass added it."""


def render_html(function_name: str, stages: Iterable[tuple[str, str]]) -> str:
    """Return the page for `function_name`. `stages` has each pass's name and the function's text after it."""
    columns = []
    previous_lines: list[str] | None = None
    for title, text in stages:
        lines = text.splitlines()
        unchanged_lines = set(lines if previous_lines is None else previous_lines)
        columns.append(_Column(title, lines != previous_lines, [(line, line not in unchanged_lines) for line in lines]))
        previous_lines = lines
    return page.render_template("dump.html", title=function_name, columns=columns)
