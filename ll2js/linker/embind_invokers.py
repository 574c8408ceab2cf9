"""Emit the invoker factory of each signature through which JavaScript calls C++, and the table of those signatures.

    unsigned C::f(int)   =>   function(f,n,x,y,t){var t0=t[0];return function(a0){
                                try{var s=STACK,r=f(x,y,ADDRESS(this,t0),a0);if(UNWINDING)checkUnwinding();return r>>>0}
                                catch(e){throw recoverFromError(e,s)}}}

A registration calls the factory with its thunk `f`, its name `n`, the context words `x` and `y`, and the records `t`
of its types. Signatures whose factories have the same code share one.
"""

from collections.abc import Mapping

from ll2js import abi
from ll2js.bindings import Bindings, BoundSignature, BoundType, Kind, Role
from ll2js.linker import literals
from ll2js.linker.call_state import emit_recovery
from ll2js.linker.embind_conversions import (
    HANDLE_KINDS,
    INT64_KINDS,
    MEMBER_VIEWS,
    Converter,
    allocates_temporary,
    get_type_reference,
)
from ll2js.linker.wrappers import emit_heap_word, emit_runtime_call
from ll2js.preprocess.fragments import Code, Fragment, Reference, join_code, to_fragment


def emit_signature_table(program: abi.Program, features: Mapping[str, bool]) -> Code:
    """The value of the runtime's `boundSignatures` for `program`, whose runtime has `features`."""
    assert program.bindings
    exports = {symbol.name: symbol for symbol in program.exports}
    factories: dict[Fragment, int] = {}
    entries: list[Code] = []
    for signature in program.bindings.signatures:
        thunk = exports[signature.thunk] if signature.thunk else None
        emitter = _InvokerEmitter(signature, features)
        index = factories.setdefault(to_fragment(emitter.emit_factory(thunk)), len(factories))
        key = literals.format_string(thunk.key) if thunk else 0
        references = literals.format_array(emitter.references)
        entries.append(f"[f[{index}],{key},{len(emitter.arguments)},{emitter.required_count},{references}]")
    return t"function(f){{return[{join_code(',', entries)}]}}([{join_code(',', factories)}])"


def emit_constructor_factory(tables: Bindings) -> Code:
    """The function that creates a class's constructor from its prototype `p`, its invokers `c` and its type index `i`.

    Named parameters, as many as any constructor in `tables` has, cost an interpreter far less than `apply`.
    """
    counts = (len(signature.params) for signature in tables.signatures if signature.role == Role.CONSTRUCTOR)
    params = ",".join(f"a{index}" for index in range(max(counts, default=0)))
    invoker = t"this&&{Reference('Object')}.getPrototypeOf(this)===p&&c[arguments.length]"
    error = emit_runtime_call("throwConstructorError", "i", "this", "arguments.length")
    return t"(function(p,c,i){{return function({params}){{return({invoker}||{error})({params})}}}})"


class _InvokerEmitter:
    def __init__(self, signature: BoundSignature, features: Mapping[str, bool]) -> None:
        self._signature, self._features = signature, features
        references = map(get_type_reference, (signature.result, *signature.params))
        self.references = list(dict.fromkeys(reference for reference in references if reference is not None))
        self._converter = Converter(features["EMBIND_CHECKS"], lambda item: f"t{self.references.index(item)}")
        types = signature.argument_types
        self.arguments = {f"a{index}": type for index, type in enumerate(types)}
        """The type of each parameter of the invoker, apart from the object."""
        required = (index for index, type in enumerate(types, 1) if type.kind is not Kind.OPTIONAL)
        self.required_count = max(required, default=0)
        self._handles: list[str] = []
        """The variables that hold a handle to release after the call."""

    def emit_factory(self, thunk: abi.Symbol | None) -> Code:
        signature = self._signature
        if not thunk:
            body = self._emit_member_access()
        else:
            call = self._emit_suspendable_call(thunk) if self._features["ASYNC"] else self._emit_call()
            body = t"{self._emit_count_check()}{call}"
        params = ["p"] * (signature.role == Role.FIELD) + list(self.arguments)
        invoker: Code = t"function({','.join(params)}){{{body}}}"
        if signature.returns_promise:
            invoker = emit_runtime_call("wrapAsPromise", invoker)
        records = ",".join(f"t{index}=t[{index}]" for index in range(len(self.references)))
        return t"function(f,n,x,y,t){{{f'var {records};' if records else ''}return {invoker}}}"

    def _emit_count_check(self) -> Code:
        if not self._features["EMBIND_CHECKS"] or self._signature.role not in (Role.FUNCTION, Role.METHOD):
            return ""
        low, high = self.required_count, len(self.arguments)
        condition = f"arguments.length!={high}" if low == high else f"arguments.length<{low}||arguments.length>{high}"
        expected = high if low == high else f'"{low} to {high}"'
        return t"if({condition}){emit_runtime_call('throwArgumentCount', 'n', 'arguments.length', expected)};"

    def _emit_object(self) -> list[Code]:
        """The wire of the first parameter, unless that is an ordinary argument."""
        match self._signature.role:
            case Role.METHOD:
                return self._emit_words(self._signature.params[0], "this")
            case Role.PROPERTY:
                return [self._converter.emit_property_receiver(self._signature.params[0], "n")]
            case Role.FIELD:
                return ["p"]
        return []

    def _emit_words(self, type: BoundType, value: str) -> list[Code]:
        wire = self._converter.emit_to_wire(type, value)
        if type.kind in INT64_KINDS:
            return [emit_runtime_call("getLowWord", wire), emit_runtime_call("getHighWord", value)]
        if type.kind not in HANDLE_KINDS:
            return [wire]
        if self._features["ASYNC"]:
            return [emit_runtime_call("addTemporary", Reference("takeValue"), wire)]
        self._handles.append(f"h{len(self._handles)}")
        return [t"{self._handles[-1]}={wire}"]

    def _emit_thunk_call(self) -> Code:
        words = [*(("x", "y") if self._signature.has_context else ()), *self._emit_object()]
        words += (word for name, type in self.arguments.items() for word in self._emit_words(type, name))
        call = t"f({join_code(',', words)})"
        return emit_runtime_call("readInt64Result", call) if self._signature.result.kind in INT64_KINDS else call

    def _emit_return(self) -> Code:
        result = self._signature.result
        return "" if result.kind is Kind.VOID else t"return {self._converter.emit_from_wire(result, 'r')}"

    def _emit_call(self) -> Code:
        call = self._emit_thunk_call()
        variables: list[Code] = list(self._handles)
        cleanups = [emit_runtime_call("takeValue", handle) for handle in self._handles]
        if any(map(allocates_temporary, self._signature.params[self._signature.role in (Role.PROPERTY, Role.FIELD) :])):
            count, scratch_end = Reference("temporaryCount"), Reference("scratchEnd")
            variables += (t"m={count}", t"k={scratch_end}")
            cleanups += (t"{count}>m&&{emit_runtime_call('releaseTemporaries', 'm')}", t"{scratch_end}=k")
        check = t"if({emit_heap_word(abi.UNWINDING)}){emit_runtime_call('checkUnwinding')}"
        body = t"var {join_code(',', [*variables, t'r={call}'])};{check};{self._emit_return()}"
        guarded = emit_recovery(body, has_exceptions=self._features["CXX_EXCEPTIONS"])
        return t"{guarded}finally{{{join_code(';', cleanups)}}}" if cleanups else guarded

    def _emit_suspendable_call(self, thunk: abi.Symbol) -> Code:
        call = t"function(){{var r;return {self._emit_thunk_call()}}}"
        convert = t"function(r){{{self._emit_return()}}}"
        letter = literals.format_string(thunk.signature.result)
        return t"return {emit_runtime_call('callBoundSuspendable', 'this', call, convert, letter)}"

    def _emit_member_access(self) -> Code:
        """Load or store the data member at the offset `x`. Its class may be packed."""
        type = self.arguments.get("a0", self._signature.result)
        array_name, shift, suffix = MEMBER_VIEWS[type.kind]
        address = t"var r=({self._emit_object()[0]})+x;"
        is_misaligned, element = f"r&{(1 << shift) - 1}", t"{Reference(array_name)}[r>>{shift}]"
        view = Reference("heapView")
        if not self.arguments:
            value = t"{is_misaligned}?{view}.get{suffix}(r,true):{element}" if shift else element
            return t"{address}return {'!!' * (type.kind is Kind.BOOL)}{value}"
        store = t"if({is_misaligned}){view}.set{suffix}(r,a0,true);else " if shift else ""
        # The coercion comes first, since it can delete the object.
        return t"a0={self._converter.emit_member_value(type, 'a0')};{address}{store}{element}=a0"
