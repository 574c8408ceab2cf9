"""Read the intrinsics that clang's headers declare, with the types of their operands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ll2js.sysroot import toolchain

IMMEDIATE = "immediate"
"""The type of an operand that must be a constant."""

_FUNCTION = re.compile(r"(\w[\w ]*?)\s+(_\w+|v\w+|wasm_\w+)\(([^()]*)\)\s*(__REQUIRE[^{]*)?\{")
_DOCUMENTED_MACRO = re.compile(r"/// \\code\n((?:///.*\n)+?)/// \\endcode\n(?:///.*\n)*#define (_\w+)\(")
_NEON_MACRO = re.compile(r"#define (v\w+)\((.*?)\) __extension__ \(\{ \\\n((?:.*\\\n)*)")
_SPECIFIERS = re.compile(r"\b(static|inline|__inline(__)?|const|__\w+_ATTRS\w*|__ai)\b")


class Intrinsic(NamedTuple):
    name: str
    result_type: str
    operand_types: tuple[str, ...]


def read_intrinsics(headers: list[str]) -> list[Intrinsic]:
    """Return the functions and the function-like macros of clang's `headers`."""
    intrinsics: dict[str, Intrinsic] = {}
    for header in headers:
        text = toolchain.get_library_path(f"include/{header}").read_text(encoding="utf-8")
        code = re.sub(r"(?m)^ *(//|#).*|__attribute__\(\(.*\)\)", "", re.sub(r".*\\\n", "#", text))
        prototypes = "".join(
            re.sub(r"///|;", "", comment).replace(name, f" {name}") + "{"
            for comment, name in _DOCUMENTED_MACRO.findall(text)
        )
        for intrinsic in (*_parse_functions(code, False), *_parse_functions(prototypes, True), *_parse_macros(text)):
            intrinsics.setdefault(intrinsic.name, intrinsic)
    return list(intrinsics.values())


def _parse_functions(text: str, is_macro: bool) -> Iterator[Intrinsic]:
    for result, name, parameters, constants in _FUNCTION.findall(_SPECIFIERS.sub(_keep_const, text)):
        operand_types = []
        for parameter in re.findall(r"[^,]+", parameters) if parameters.strip() != "void" else ():
            type, parameter_name = re.findall(r"(?s)(.*?)(\w+)\s*$", parameter)[0]
            is_constant = f"({parameter_name})" in constants
            is_constant |= is_macro and "*" not in type and ("const" in type or parameter_name in ("N", "n", "imm"))
            operand_types.append(IMMEDIATE if is_constant else " ".join(type.split()))
        yield Intrinsic(name, result.strip(), tuple(operand_types))


def _keep_const(match: re.Match[str]) -> str:
    return match[0] if match[0] == "const" else ""


def _parse_macros(text: str) -> Iterator[Intrinsic]:
    """A NEON macro copies each vector operand to a local of its type. Its others are addresses and immediates."""
    for name, parameters, body in _NEON_MACRO.findall(text):
        types = {parameter: type for type, parameter in re.findall(r"(\w+) __s\w+ = (\w+);", body)}
        operand_types = [types.get(parameter, IMMEDIATE) for parameter in parameters.split(", ")]
        if name.startswith(("vld", "vst")):
            operand_types[0] = "void *"
        result = re.search(r"(\w+) __ret\w*;", body)
        yield Intrinsic(name, result[1] if result else "void", tuple(operand_types))
