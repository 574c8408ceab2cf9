"""TypeScript declarations that a generated `--post-js` script carries in a comment line, for `--dts`."""

import json
from collections.abc import Iterable, Sequence

from ll2js.options import Source

COMMENT_PREFIX = "//# ll2jsDeclarations="
"""The start of such a line. The link omits the line from the output."""


def format_comment(members: Sequence[str], types: str) -> str:
    """The line that adds `members` to the instance's interface, and the declarations `types` beside that interface."""
    return f"{COMMENT_PREFIX}{json.dumps([members, types])}\n"


def read_declarations(scripts: Iterable[Source]) -> tuple[list[str], str]:
    """The members and the types that `scripts` declare."""
    members, types = [], ""
    for script in scripts:
        for line in (script.data.encode() if isinstance(script.data, str) else script.data).splitlines():
            if line.startswith(COMMENT_PREFIX.encode()):
                script_members, script_types = json.loads(line[len(COMMENT_PREFIX) :])
                members += script_members
                types += script_types
    return list(dict.fromkeys(members)), types
