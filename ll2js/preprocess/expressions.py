"""Evaluate the expressions of `#if` and `{{{ }}}`: JavaScript syntax, evaluated in jinja2's sandbox."""

import contextlib
import re
from collections.abc import Callable, Mapping
from typing import Any

import jinja2
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment

from ll2js.preprocess.directives import Line
from ll2js.preprocess.heap_macros import HeapMacros
from ll2js.preprocess.library_macros import LibraryMacros

_TOKEN = re.compile(
    r"""(?P<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')
      | `(?P<template>[^`]*)`
      | (?P<comment>//.*|/\*.*?\*/)
      | \bdefined\b\s*(?:\(\s*(?P<called>\w+)\s*\)|(?P<bare>\w+))
      | [=!]==?|&&|\|\||!|\*\*""",
    re.VERBOSE,
)
# jinja2's `not` binds more loosely than `==`, so `!` is translated to a unary plus, which binds as `!` does.
_JINJA_OPERATORS = {"===": "==", "!==": "!=", "&&": " and ", "||": " or ", "!": "+"}


class _Sandbox(SandboxedEnvironment):
    intercepted_unops = frozenset("+")
    intercepted_binops = frozenset("+*")

    def call_unop(self, context: Context, operator: str, arg: Any) -> Any:
        return not arg

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if not isinstance(left, str) and not isinstance(right, str):
            return super().call_binop(context, operator, left, right)
        if operator == "*":
            raise TypeError("text cannot be multiplied")
        return _format_value(left) + _format_value(right)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return False


class Evaluator:
    def __init__(
        self, defines: Mapping[str, str], settings: Mapping[str, object], pointer_bytes: int, allows_growth: bool
    ) -> None:
        self.warnings: list[str] = []
        self._define_texts = {
            "POINTER_SIZE": str(pointer_bytes),
            "ALLOW_MEMORY_GROWTH": str(settings.get("ALLOW_MEMORY_GROWTH", int(allows_growth))),
            **defines,
        }
        # `#ifdef` is true only of the settings that are on.
        enabled = {name: str(value) for name, value in settings.items() if value and not isinstance(value, tuple)}
        self._define_texts = enabled | self._define_texts
        self._values: dict[str, Any] = {
            **settings,
            **{name: _parse_define(text) for name, text in self._define_texts.items()},
        }
        self._values |= HeapMacros(pointer_bytes, allows_growth).get_macros()
        has_lifecycle = bool(settings.get("EMSCRIPTEN_VERSION"))
        self._values = LibraryMacros(bool(self._values["WASM_BIGINT"]), has_lifecycle).get_macros() | self._values
        self._sandbox = _Sandbox(undefined=jinja2.StrictUndefined)
        self._sandbox.globals.clear()
        self._sandbox.filters.clear()

    def evaluate_condition(self, expression: str, line: Line) -> bool:
        """Whether `expression`, the condition of the directive at `line`, is true.

        As in C, an undefined name is 0. That gives a warning, unless `expression` tests the name with `defined`.
        """
        defaults = dict.fromkeys(re.findall(r"\w+", expression), 0)
        tested = {match["called"] or match["bare"] for match in _TOKEN.finditer(expression)}
        for name in dict.fromkeys(re.findall(r"\b[A-Za-z_]\w*", _TOKEN.sub(" ", expression))):
            if name not in self._values and name not in tested and name not in ("true", "false"):
                hint = f"define it with -D {name}=VALUE, or test it with #ifdef"
                self.warnings.append(f"{line.file}:{line.number}: {name} is not defined and counts as 0; {hint}")
        return self._evaluate_expression(expression, defaults | self._values, line, bool)

    def evaluate_substitution(self, expression: str, line: Line) -> str:
        """The text that replaces `{{{ expression }}}` at `line`."""
        define_text = self._define_texts.get(expression.strip())
        if define_text is not None:
            return define_text
        return self._evaluate_expression(expression, self._values, line, _format_value)

    def _evaluate_expression[T](
        self, expression: str, values: dict[str, Any], line: Line, convert: Callable[[Any], T]
    ) -> T:
        try:
            translated = self._translate_expression(expression)
            return convert(self._sandbox.compile_expression(translated, undefined_to_none=False)(values))
        except jinja2.UndefinedError as error:
            raise line.create_error(str(error), hint="define it with -D NAME=VALUE") from None
        except (jinja2.TemplateError, ArithmeticError, TypeError, ValueError, RecursionError, SyntaxError) as error:
            raise line.create_error(f"cannot evaluate `{expression.strip()}`: {error}") from None

    def _translate_expression(self, expression: str) -> str:
        return _translate_conditional(_TOKEN.sub(self._translate_token, expression))

    def _translate_token(self, match: re.Match[str]) -> str:
        if match[0] == "**":
            raise ValueError("** is not supported")
        if match["template"] is not None:
            # The parts alternate between text and expressions.
            parts = re.split(r"\$\{(.*?)\}", match["template"])
            terms = (
                f"({self._translate_expression(part)})" if index % 2 else repr(part) for index, part in enumerate(parts)
            )
            return f"({' + '.join(terms)})"
        if name := match["called"] or match["bare"]:
            return str(int(name in self._define_texts))
        return "" if match["comment"] else _JINJA_OPERATORS.get(match[0], match[0])


def _translate_conditional(expression: str) -> str:
    """`expression` with an outermost `a ? b : c` in jinja2's syntax."""
    masked = _TOKEN.sub(lambda token: " " * len(token[0]), expression)
    match = re.match(r"([^?]*)\?([^?:]*):", masked)
    if not match or match[1].count("(") != match[1].count(")"):
        return expression
    condition, consequent = expression[: match.end(1)], expression[match.start(2) : match.end(2)]
    return f"({consequent}) if ({condition}) else ({_translate_conditional(expression[match.end() :])})"


def _parse_define(text: str) -> Any:
    """The value of `-D NAME=text` in an expression."""
    if text in ("true", "false"):
        return text == "true"
    if re.match(r"-?\d", text):
        with contextlib.suppress(ValueError):
            return int(text, 0)
        with contextlib.suppress(ValueError):
            return float(text)
    return text[1:-1] if re.fullmatch(r"\".*\"|'.*'", text) else text


def _format_value(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if value is None or (not isinstance(value, jinja2.Undefined) and callable(value)):
        raise TypeError("it has no JavaScript representation")
    return str(value)
