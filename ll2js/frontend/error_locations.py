"""Find the line of the user's input that an error refers to.

Carrying source positions through LLVM would slow down every translation, so the input text is searched instead.
"""

import re
from collections.abc import Sequence

import attrs

from ll2js.errors import Error
from ll2js.frontend import text_queries
from ll2js.frontend.units import Unit
from ll2js.ir.literals import format_name, format_string
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Global, InlineAsm, Inst
from ll2js.parse.metadata import MetadataReader

_METADATA_NODE = re.compile(r"\n(!\d+) = (?:metadata )?(.*)")
_DEBUG_ATTACHMENT = re.compile(r"!dbg (!\d+)")


def locate_error(error: Error, units: Sequence[Unit]) -> Error:
    """Return `error` with its file and line in `units`.

    Its subject may have been inlined, so functions other than `error.function` are searched too.
    """
    if error.file:
        return error
    pattern = _compile_subject_pattern(error.subject)
    spans = [(unit, *function) for unit in units for function in text_queries.find_function_spans(unit.original_text)]
    base_name = re.sub(r"\.\d+$", "", error.function or "")
    function_spans = [span for span in spans if span[1] in (error.function, base_name)]
    is_distinctive = not isinstance(error.subject, Inst) or error.subject.op in (Op.CALL, Op.INVOKE, Op.CALLBR)
    for unit, name, start, end in (function_spans + spans if is_distinctive else function_spans) if pattern else ():
        if pattern and (match := pattern.search(unit.original_text, start, end)):
            hint = error.hint and error.function and error.hint.replace(f"supply {error.function} ", f"supply {name} ")
            return _attach_location(attrs.evolve(error, function=name, hint=hint or error.hint), unit, match.start())
    for unit, _, start, _ in function_spans:
        return _attach_location(error, unit, start)
    for unit in units:
        if pattern and is_distinctive and (match := pattern.search(unit.original_text)):
            return _attach_location(error, unit, match.start())
    return error


def _compile_subject_pattern(subject: object) -> re.Pattern[str] | None:
    if isinstance(subject, Inst) and subject.op in (Op.CALL, Op.INVOKE, Op.CALLBR):
        subject = subject.args[0] if subject.args else None
    if isinstance(subject, InlineAsm):
        return re.compile(rf"asm [a-z ]*{re.escape(format_string(subject.text))}")
    if isinstance(subject, Global):
        return re.compile(rf"@{re.escape(format_name(subject.name))}(?![-\w.$])")
    return re.compile(rf"(?<= ){subject.op} ") if isinstance(subject, Inst) else None


def _attach_location(error: Error, unit: Unit, offset: int) -> Error:
    text = unit.original_text
    start, end = text.rfind("\n", 0, offset) + 1, text.find("\n", offset)
    source_line = text[start : end if end >= 0 else None]
    origin = error.origin
    if attachment := _DEBUG_ATTACHMENT.search(source_line):
        location = MetadataReader(dict(_METADATA_NODE.findall(text))).find_location(attachment[1])
        origin = f"{location.file}:{location.line}" if location else origin
    if not unit.is_text:
        return attrs.evolve(error, file=unit.name, origin=origin)
    line, column = text.count("\n", 0, offset) + 1, offset - start + 1
    return attrs.evolve(error, file=unit.name, line=line, column=column, source_line=source_line, origin=origin)
