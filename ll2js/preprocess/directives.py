"""Apply `#if`, `#include`, `#error` and `{{{ }}}` to a file, recording the source line of each output line."""

import re
from collections.abc import Mapping
from pathlib import Path

import attrs

from ll2js import files
from ll2js.errors import Error
from ll2js.options import Options, Source
from ll2js.preprocess.settings import get_settings
lazy from ll2js.preprocess.expressions import Evaluator

DIRECTIVE = re.compile(r"\s*#(if|ifdef|ifndef|elif|else|endif|include|error|warning)\b\s*(.*?)\s*$")
_INCLUDE_PATH = re.compile(r"""["'<](.+?)["'>]""")
_SUBSTITUTION = re.compile(r"\{\{\{(.*?)\}\}\}", re.DOTALL)
MAX_INCLUDES = 10_000


@attrs.frozen
class Line:
    """A line of a source file, before macro expansion."""

    file: str
    number: int
    text: str

    def create_error(self, message: str, hint: str | None = None, column: int | None = None) -> Error:
        """A macro error with `message` and `hint`, located at `column` of this line."""
        return Error("macro", message, self.file, self.number, column, hint=hint, source_line=self.text)


@attrs.frozen
class Expansion:
    """The result of the macro stage for one file."""

    text: str
    origins: tuple[Line, ...]
    """The line, as written, that each line of `text` came from."""
    warnings: tuple[str, ...] = ()

    def create_error_at(self, offset: int, message: str, hint: str | None = None) -> Error:
        """An error with `message` and `hint`, located at the source line that produced `offset` in `text`."""
        before = self.text[:offset]
        line = self.origins[min(before.count("\n"), len(self.origins) - 1)]
        start = before.rpartition("\n")[2]
        return line.create_error(message, hint, len(start) + 1 if line.text.startswith(start) else None)


@attrs.define
class _Condition:
    line: Line
    is_active: bool = False
    is_decided: bool = False
    """No later branch can be active."""
    in_else: bool = False


def expand_macros(
    source: Source,
    defines: Mapping[str, str],
    *,
    pointer_bytes: int = 4,
    allows_growth: bool = False,
    settings: Mapping[str, object] | None = None,
) -> Expansion:
    """Expand `source` with the `-D` values in `defines`, for a target with `pointer_bytes`.

    `allows_growth` means that the heap's views can be replaced at run time. `settings` are the Emscripten settings;
    they default to those of a build with default options.
    """
    evaluator = Evaluator(defines, settings or get_settings(Options(), pointer_bytes), pointer_bytes, allows_growth)
    active_lines: list[Line] = []
    included_paths: list[Path] = []

    def read_source(source: Source, include_stack: tuple[Path, ...]) -> None:
        conditions: list[_Condition] = []
        for line in _split_lines(source):
            is_active = all(condition.is_active for condition in conditions)
            match = DIRECTIVE.match(line.text)
            if not match:
                if is_active:
                    active_lines.append(line)
            elif match[1] not in ("include", "error", "warning"):
                apply_conditional(conditions, line, match[1], match[2], is_active)
            elif is_active and match[1] == "error":
                raise line.create_error(match[2] or "#error")
            elif is_active and match[1] == "warning":
                evaluator.warnings.append(f"{line.file}:{line.number}: {match[2]}")
            elif is_active:
                include_file(line, match[2], include_stack)
        if conditions:
            raise conditions[-1].line.create_error("this #if has no #endif")

    def apply_conditional(
        conditions: list[_Condition], line: Line, keyword: str, argument: str, is_active: bool
    ) -> None:
        if keyword.startswith("if"):
            conditions.append(_Condition(line, is_decided=not is_active))
        elif not conditions:
            raise line.create_error(f"#{keyword} without #if")
        if keyword == "endif":
            conditions.pop()
            return
        condition = conditions[-1]
        if condition.in_else:
            raise line.create_error(f"#{keyword} after #else")
        if keyword == "else" and argument and not argument.startswith(("//", "/*")):
            raise line.create_error("#else takes no condition", hint="use #elif")
        expression = {"ifdef": "defined {}", "ifndef": "!defined {}", "else": "1"}.get(keyword, "{}").format(argument)
        condition.in_else = keyword == "else"
        condition.is_active = not condition.is_decided and evaluator.evaluate_condition(expression, line)
        condition.is_decided |= condition.is_active

    def include_file(line: Line, argument: str, include_stack: tuple[Path, ...]) -> None:
        quoted = _INCLUDE_PATH.match(argument)
        if not quoted:
            raise line.create_error('#include needs a file name, as in #include "helpers.js"')
        path = Path(line.file).parent / quoted[1]
        try:
            data = files.read_input(path)
        except Error as error:
            raise line.create_error(f"cannot include {path}: {error.message}") from None
        if path.resolve() in include_stack:
            raise line.create_error(f"{path} includes itself")
        included_paths.append(path)
        if len(included_paths) > MAX_INCLUDES:
            raise line.create_error(f"more than {MAX_INCLUDES} files are included")
        read_source(Source(str(path), data), (*include_stack, path.resolve()))

    read_source(source, (Path(source.name).resolve(),))
    text = "".join(line.text + "\n" for line in active_lines)
    parts: list[str] = []
    origins: list[Line] = []
    offset = line_index = 0
    for match in _SUBSTITUTION.finditer(text):
        before = text[offset : match.start()]
        start = line_index + before.count("\n")
        value = evaluator.evaluate_substitution(match[1], active_lines[start])
        origins += active_lines[line_index:start] + [active_lines[start]] * value.count("\n")
        parts += (before, value)
        offset, line_index = match.end(), start + match[0].count("\n")
    if (unclosed := text.find("{{{", offset)) >= 0:
        raise active_lines[text.count("\n", 0, unclosed)].create_error("this {{{ has no }}}")
    return Expansion("".join(parts) + text[offset:], (*origins, *active_lines[line_index:]), tuple(evaluator.warnings))


def _split_lines(source: Source) -> list[Line]:
    try:
        text = source.data if isinstance(source.data, str) else source.data.decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Error("input", "the file is not UTF-8 text", source.name, line, hint="save it as UTF-8") from None
    rows = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    if not rows[-1]:
        rows.pop()
    return [Line(source.name, number, row) for number, row in enumerate(rows, 1)]
