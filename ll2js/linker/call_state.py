"""The state that JavaScript saves before it calls into C, so that `recoverFromError` can restore it after a throw.

{{{ SAVE_CALL_STATE }}};                      =>   var stack = HEAP32[256], depth = EXCEPTION_DEPTH;
recoverFromError(error, {{{ CALL_STATE }}})   =>   recoverFromError(error, stack, depth)
"""

from ll2js import abi
from ll2js.preprocess.fragments import Code, Reference, join_code, to_fragment


def _get_saved_values(has_exceptions: bool) -> dict[str, Code]:
    """The arguments of `recoverFromError` after the error, by the name of their variable."""
    values: dict[str, Code] = {"stack": t"{Reference('HEAP32')}[{abi.STACK_POINTER >> 2}]"}
    return values | {"depth": Reference("EXCEPTION_DEPTH")} if has_exceptions else values


def format_call_state_macros(*, has_exceptions: bool) -> dict[str, str]:
    """The text of each macro for the templates. With `has_exceptions`, the state includes the C++ handler depth."""
    values = _get_saved_values(has_exceptions)
    declaration = to_fragment(t"var {join_code(', ', (t'{name} = {value}' for name, value in values.items()))}")
    return {
        "SAVE_CALL_STATE": "".join(chunk if isinstance(chunk, str) else chunk.name for chunk in declaration),
        "CALL_STATE": ", ".join(values),
    }


def emit_recovery(statements: Code, *, has_exceptions: bool) -> Code:
    """A `try` around `statements`, which call into C. It declares `e`, `s` and, with `has_exceptions`, `d`."""
    values = {name[0]: value for name, value in _get_saved_values(has_exceptions).items()}
    declarators = join_code(",", (t"{name}={value}" for name, value in values.items()))
    handler = t"throw {Reference('recoverFromError')}(e,{','.join(values)})"
    return t"try{{var {declarators};{statements}}}catch(e){{{handler}}}"
