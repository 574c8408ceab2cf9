"""Emit the import through which C calls the pointers from `addFunction` with one signature.

    int (*)(int, double)   =>   function(t){return function(p,a0,a1){var f=t[p-TABLE_END];
                                  if(!f)return callHostThroughSlots("iid",p,[a0,a1]);var r=f(a0,a1);return r}}(TARGETS)

The runtime lists a function in `t` if it was added with that signature. Any other call uses the argument slots.
"""

from collections.abc import Mapping

from ll2js import abi
from ll2js.linker import literals
from ll2js.linker.wrappers import emit_callback_frame, emit_runtime_call
from ll2js.preprocess.fragments import Code, Reference


def emit_host_call(name: str, features: Mapping[str, bool]) -> Code:
    """The import `name`, which is `abi.HOST_CALL_PREFIX` and a signature, in a runtime with `features`."""
    letters = name.removeprefix(abi.HOST_CALL_PREFIX)
    signature = literals.format_string(letters)
    arguments = [f"a{index}" for index in range(len(letters) - 1)]
    call: Code = f"var r=f({','.join(arguments)});"
    handler: Code = t"return {emit_runtime_call('resumeUnwinding', 'e')}" if features["ESCAPES"] else "throw e"
    if features["EMVAL_UNWINDING"]:
        handler = t"return {emit_runtime_call('raiseInCpp', 'e')}"
    if features["CXX_EXCEPTIONS"]:
        enter, leave, is_rethrown = emit_callback_frame()
        call = t"{enter}try{{{call}}}catch(e){{if({is_rethrown})return;{handler}}}{leave}"
    elif features["ESCAPES"]:
        call = t"try{{{call}}}catch(e){{{handler}}}"
    results: dict[str, Code] = {
        "v": "",
        "d": "return r",
        "i": t'return typeof r=="bigint"?{emit_runtime_call("getLowWord", "r")}:r',
    }
    lookup = t"var f=t[p-{Reference('TABLE_END')}];"
    fallback = emit_runtime_call("callHostThroughSlots", signature, "p", literals.format_array(arguments))
    function = t"function({','.join(['p', *arguments])}){{{lookup}if(!f)return {fallback};{call}{results[letters[0]]}}}"
    return t"function(t){{return {function}}}({emit_runtime_call('getDirectTargets', signature)})"
