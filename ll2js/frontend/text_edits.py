"""Edits to IR text before LLVM parses it, for changes that llvmlite cannot make to a module."""

import re

from ll2js.frontend.text_queries import DEBUG_VERSION

_MODULE_FLAGS = re.compile(r"\n!llvm\.module\.flags = .*")
_ATTRIBUTE_GROUP = re.compile(r"\nattributes #.*")
_CPU_ATTRIBUTE = re.compile(r'"(?:target|tune)-(?:cpu|features)"="[^"]*"')
_ASSUMPTION = re.compile(r'"[^"]*"|;.*| (?:optnone|noinline|noundef|nsw|inbounds nuw|inbounds)(?![-\w.$:])')
_SCALAR_ALLOCA = re.compile(r"(\n  (%[-\w.$]+) = alloca (i\d+|ptr|float|double)(?:, i32 1)?, (align \d+).*)")
_IS_CONSTANT = re.compile(r" = call i1 @llvm\.is\.constant\.\w+\(\w+ %.*")
# Every call in the source uses stack space, as it does in a native -O0 build.
_NO_TAIL_CALLS = ' "disable-tail-calls"="true"'
_ASSUMPTION_REPLACEMENTS = {
    **dict.fromkeys((" optnone", " noinline"), _NO_TAIL_CALLS),
    **dict.fromkeys((" noundef", " nsw", " inbounds", " inbounds nuw"), ""),
}


def prepare_for_linking(text: str, keep_debug_info: bool) -> str:
    """Remove from `text` the module flags and CPU attributes, which can prevent linking or inlining across files.

    The debug version flag stays if `keep_debug_info`, because LLVM drops debug information without it.
    """
    version = DEBUG_VERSION.search(text) if keep_debug_info else None
    text = _MODULE_FLAGS.sub(f"\n!llvm.module.flags = !{{{version[1]}}}" if version else "\n", text)
    return _ATTRIBUTE_GROUP.sub(lambda group: _CPU_ATTRIBUTE.sub('"portable"', group[0]), text)


def prepare_for_optimization(text: str) -> str:
    """Let LLVM optimise `text` if it is clang's -O0 output, without assumptions that a native -O0 build never uses.

    Signed overflow and pointer arithmetic wrap, an uninitialised variable or argument is an ordinary value, and
    `__builtin_constant_p` of a variable is false.
    """
    if " optnone" not in text:
        return text
    text = _IS_CONSTANT.sub(" = freeze i1 false", text)
    text = _SCALAR_ALLOCA.sub(r"\1\n  store \3 zeroinitializer, ptr \2, \4", text)
    return _ASSUMPTION.sub(lambda match: _ASSUMPTION_REPLACEMENTS.get(match[0], match[0]), text)
