"""Report code that only a native processor can run: when translating, or by a trap when it is reached."""

from ll2js import abi
from ll2js.errors import Error
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I8, I32, VOID, array
from ll2js.ir.values import Bytes, Inst, Variable, const


def make_unsupported_error(builder: Builder, inst: Inst, message: str, hint: str) -> Error:
    """The error with `message` and `hint` for `inst`, in the function of `builder`.

    The hint also suggests `--import` if JavaScript could replace the function.
    """
    function = builder.function
    is_entry_point = function.name == "main" or function in builder.module.exports.values()
    # The optimiser gives a suffix to a function whose name is not the source's.
    if not (is_entry_point or function.is_library or "." in function.name):
        hint += f", or supply {function.name} with --import"
    return function.make_error("unsupported", message, inst, hint)


def emit_named_trap(builder: Builder, description: str) -> None:
    """Terminate the block of `builder` with a trap whose message has the function's name and `description`."""
    text = f"{builder.function.name}: {description}\0".encode(errors="replace")
    content = array(I8, len(text))
    message = Variable(
        name="__ll2js_trap_message", content=content, initializer=Bytes(content, text), constant=True, linkage="private"
    )
    address = builder.resize(builder.module.add(message), I32)
    builder.call_named("__ll2js_fault", VOID, const(I32, abi.TRAP_EXPLICIT), address, const(I32, 0))
    builder.emit(Op.UNREACHABLE, VOID)
