"""The macros of Emscripten's libraries, other than those that access the heap.

{{{ defineI64Param('size') }}}   =>   size   or, without WASM_BIGINT,   size_low, size_high
"""

import attrs

from ll2js.preprocess.c_definitions import C_CONSTANTS, C_STRUCTS


@attrs.frozen
class LibraryMacros:
    has_bigint: bool
    """Whether an i64 is one BigInt rather than two words."""
    has_lifecycle: bool
    """Whether the output has the `Module` lifecycle, whose runtime can be kept alive."""

    def get_macros(self) -> dict[str, object]:
        """The macros, by the name that JavaScript source uses."""
        return {
            "POINTER_TYPE": "*",
            "SIZE_TYPE": "u32",
            "POINTER_MAX": "0xffffffff",
            "WASM_PAGE_SIZE": 65536,
            "STACK_ALIGN": 16,
            # A pointer is a number on every target.
            "from64": lambda names: "",
            "from64Expr": lambda expression: expression,
            "to64": lambda expression: expression,
            "defineI64Param": lambda name: name if self.has_bigint else f"{name}_low, {name}_high",
            "receiveI64ParamAsI53": self.format_i53_parameter,
            "receiveI64ParamAsI53Unchecked": lambda name: self.format_i53_parameter(name, None),
            "receiveI64ParamAsDouble": lambda name: self.format_i53_parameter(name, None),
            "cDefs": C_CONSTANTS,
            "cDefine": lambda name: C_CONSTANTS[name],
            "C_STRUCTS": C_STRUCTS,
            "splitI64": lambda value: f"BigInt({value})" if self.has_bigint else ", ".join(_split_words(value)),
            "makeReturn64": self.format_i64_result,
            "runtimeKeepalivePush": lambda: "runtimeKeepalivePush();" * self.has_lifecycle,
            "runtimeKeepalivePop": lambda: "runtimeKeepalivePop();" * self.has_lifecycle,
            "asyncIf": lambda condition: "async " * bool(condition),
            "awaitIf": lambda condition: "await " * bool(condition),
        }

    def format_i53_parameter(self, name: str, error_result: object) -> str:
        """Statements that make the i64 parameter `name` a number, and return `error_result` if that is inexact."""
        if error_result is None:
            value = f"Number({name})" if self.has_bigint else f"convertI32PairToI53({name}_low, {name}_high)"
            return f"var {name} = {value};"
        if self.has_bigint:
            value = f"bigintToI53Checked({name})"
        else:
            value = f"convertI32PairToI53Checked({name}_low, {name}_high)"
        return f"var {name} = {value}; if (isNaN({name})) return {error_result};"

    def format_i64_result(self, value: object) -> str:
        """The expression that returns the number `value` as an i64."""
        low, high = _split_words(value)
        return f"BigInt({value})" if self.has_bigint else f"(setTempRet0({high}), {low})"


def _split_words(value: object) -> tuple[str, str]:
    return f"({value}) >>> 0", f"Math.floor(({value}) / 4294967296) >>> 0"
