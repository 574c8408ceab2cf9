"""Emit the wrapper functions that convert between JavaScript values and the module's 32-bit words.

int64_t f(int64_t)   =>   function(a){try{var s=STACK;return readInt64Result(compiled.f(getLowWord(a),getHighWord(a)))}
                                      catch(e){throw recoverFromError(e,s)}}
"""

from ll2js import abi
from ll2js.linker import literals
from ll2js.linker.call_state import emit_recovery
from ll2js.preprocess.fragments import Code, Reference, join_code


def emit_runtime_call(name: str, *arguments: Code) -> Code:
    """A call of the runtime function `name` with `arguments`."""
    return t"{Reference(name)}({join_code(',', arguments)})"


def emit_heap_word(address: int) -> Code:
    """The 32-bit word of the heap at the aligned `address`."""
    return t"{Reference('HEAP32')}[{address >> 2}]"


def emit_raw_export(symbol: abi.Symbol) -> Code:
    """The module's own function for the export `symbol`, which takes and returns words."""
    return t"{Reference('compiled')}{literals.format_member_access(symbol.key)}"


def emit_callback_frame() -> tuple[Code, Code, Code]:
    """The inline form of the runtime's `wrapCallback`, in three parts.

    They are the statement before the call, the statement after it, and a condition for its handler, which is true if
    the error `e` has been thrown again as a C++ exception.
    """
    depth = Reference("callbackDepth")
    leave = t"{Reference('retainedExceptions')}[{depth}]?{emit_runtime_call('leaveCallback')}:{depth}--;"
    return t"{depth}++;", leave, emit_runtime_call("leaveCallback", "e")


def emit_leaf_wrapper(symbol: abi.Symbol) -> Code:
    """A function that calls the export `symbol` until `dispose` replaces it. Evaluate it after instantiation.

    A JIT takes the parameter `c` for a constant, but not the variable `compiled`.
    """
    params = ",".join(f"a{index}" for index in range(len(symbol.signature.params)))
    call = f"c{literals.format_member_access(symbol.key)}({params})"
    return t"function(c){{return function({params}){{return {call}}}}}({Reference('compiled')})"


def emit_export_wrapper(symbol: abi.Symbol, *, may_suspend: bool, may_unwind: bool, has_exceptions: bool) -> Code:
    """A function that calls the export `symbol`, and restores the C stack pointer if the call throws.

    With `may_suspend` it can return a promise, with `may_unwind` it checks the unwind flag after the call, and with
    `has_exceptions` it also restores the C++ handler depth.
    """
    signature = symbol.signature
    params = [f"a{index}" for index in range(len(signature.params))]
    words: list[Code] = []
    for param, letter in zip(params, signature.params, strict=True):
        if letter == "j":
            words += (emit_runtime_call("getLowWord", param), emit_runtime_call("getHighWord", param))
        else:
            words.append(param)
    call: Code = t"{emit_raw_export(symbol)}({join_code(',', words)})"
    if may_unwind:
        call = emit_runtime_call("checkUnwinding", call)
    if signature.result == "j":
        call = emit_runtime_call("readInt64Result", call)
    if may_suspend:
        callback = t"function(){{return {call}}}"
        body: Code = (
            t"return {emit_runtime_call('callSuspendable', callback, literals.format_string(signature.result))}"
        )
    else:
        body = emit_recovery(t"return {call}", has_exceptions=has_exceptions)
    function = t"function({','.join(params)}){{{body}}}"
    return emit_runtime_call("markInt64Result", function) if signature.result == "j" else function


def emit_import_wrapper(
    target: Code, signature: abi.Signature, *, may_suspend: bool, may_unwind: bool, has_i53_abi: bool
) -> Code:
    """The function that the module imports for the user's function `target`, or `target` if it needs no wrapper.

    With `may_suspend`, `target` can return a promise. With `may_unwind`, a `longjmp` can pass through it. With
    `has_i53_abi`, it receives each i64 of `signature` as a number.
    """
    if not may_suspend and not may_unwind and "j" not in signature.result + signature.params:
        return target
    params: list[str] = []
    arguments: list[Code] = []
    for index, letter in enumerate(signature.params):
        words = [f"a{index}", f"b{index}"] if letter == "j" else [f"a{index}"]
        params += words
        value = emit_runtime_call("joinWords", *words) if letter == "j" else words[0]
        arguments.append(emit_runtime_call("toExactNumber", value) if letter == "j" and has_i53_abi else value)
    call: Code = t"f({join_code(',', arguments)})"
    if may_suspend:
        call = emit_runtime_call("suspendIfPromise", call, literals.format_string(signature.result))
    if signature.result == "j":
        call = emit_runtime_call("writeInt64Result", call)
    body = t"return {call}"
    if may_unwind:
        body = t"try{{{body}}}catch(e){{{emit_runtime_call('resumeUnwinding', 'e')}}}"
    return t"function(f){{return function({','.join(params)}){{{body}}}}}({target})"
