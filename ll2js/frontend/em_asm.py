"""Turn each `EM_ASM` snippet into an imported function, which the linker defines as it does one of `EM_JS`.

    @code = constant [9 x i8] c"out($0);\\00", section "em_asm"
    =>
    @code = constant ptr @__em_asm_HASH
    declare double @__em_asm_HASH(ptr, ptr, i32)
    @__em_js____em_asm_HASH = private constant [9 x i8] c"out($0);\\00"

The C library's `emscripten_asm_const_int` calls through the variable. A snippet is thus linked only if it is reachable.
"""

import hashlib
import re

from ll2js import abi

_SNIPPET = re.compile(
    r'^(?P<prefix>@.*? constant )(?P<value>\[\d+ x i8\] (?:c"[^"\n]*"|zeroinitializer)), section "em_asm"'
    r"(?P<comdat>, comdat(?:\(.*?\))?)?.*",
    re.MULTILINE,
)


def import_snippets(text: str) -> str:
    """Return the IR `text` with an import for each snippet. Line numbers do not change."""
    if 'section "em_asm"' not in text:
        return text
    values_by_name = {}

    def replace_snippet(match: re.Match[str]) -> str:
        digest = hashlib.sha256(match["value"].encode("utf-8", "surrogateescape")).hexdigest()
        name = f"{abi.EM_ASM_PREFIX}{digest[:16]}"
        values_by_name[name] = match["value"]
        return f"{match['prefix']}ptr @{name}{match['comdat'] or ''}"

    text = _SNIPPET.sub(replace_snippet, text)
    return text + "".join(
        f"\ndeclare double @{name}(ptr, ptr, i32)\n@__em_js__{name} = private constant {value}\n"
        for name, value in values_by_name.items()
    )
