"""Number the functions whose address is taken, and call them through one table for each signature.

    call i32 %p(i32 %x)   =>   %i = sub %p, FIRST
                               call_indirect (%i < COUNT ? %i : COUNT), %x

Functions of one signature have consecutive numbers. The entry after them handles every other pointer: it
stores the arguments to the ABI slots and calls `__ll2js_dispatch`, which can call any function. It passes a pointer
from `addFunction` straight to an import for its signature.
"""

from collections import Counter
from collections.abc import Sequence

from ll2js import abi
from ll2js.analysis.queries import get_argument_attributes
from ll2js.ir import references
from ll2js.ir.builder import Builder, get_abi_slot
from ll2js.ir.layout import align_up
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import is_internal_name
from ll2js.ir.tables import Table
from ll2js.ir.types import DOUBLE, FLOAT, I32, PTR, VOID, Type
from ll2js.ir.values import Function, Inst, Module, Value, Variable, const
from ll2js.legalize.calls.expand_varargs import store_variable_arguments
from ll2js.options import Options
from ll2js.transform.calling_convention import (
    assign_argument_slots,
    convert_scalar,
    is_sign_extended,
    load_argument_slots,
    store_argument_slots,
)
from ll2js.transform.definitions import define_function
from ll2js.transform.emitters import emit_trap
from ll2js.transform.rewrite import expand_instructions

DISPATCH = "__ll2js_dispatch"
CALL_HOST = "__ll2js_call_host"
_FIRST_POINTER = 16
"""Smaller numbers are reserved for constants such as `SIG_IGN`."""


def run(module: Module, options: Options) -> None:
    groups: dict[Type, list[Function]] = {}
    # The variadic functions of each signature come first, so that one comparison recognises them.
    for function in sorted(references.find_address_taken(module), key=lambda function: not function.reads_varargs):
        groups.setdefault(function.signature, []).append(function)
    ordered = [function for group in groups.values() for function in group]
    tables = _TableBuilder(module, groups, options)
    numbers: dict[Value, Value] = {
        function: const(PTR, _FIRST_POINTER + (index << tables.shift)) for index, function in enumerate(ordered)
    }
    module.table_end = align_up(_FIRST_POINTER + (len(ordered) << tables.shift), abi.HOST_POINTER_STEP)
    for symbol in list(module.globals.values()):
        if isinstance(symbol, Variable):
            references.replace_symbol_uses(symbol, lambda value: numbers.get(value, value))
        elif isinstance(symbol, Function):
            _replace_function_operands(symbol, numbers)
            expand_instructions(module, symbol, _is_indirect, tables.lower_call)
    if options.main_module:
        module.exports[DISPATCH] = module.declare(DISPATCH, VOID, I32)
    if DISPATCH in module.globals:
        _define_dispatch(module, tables)
    if isinstance(query := module.exports.get(abi.GET_SIGNATURE), Function):
        _define_signature_query(query, tables)


def _host_has_pointers(module: Module, options: Options) -> bool:
    is_library = any(name != "main" and not is_internal_name(name) for name in module.exports)
    return is_library or options.main_module or options.side_module


def _should_call_host_directly(options: Options) -> bool:
    """Whether callbacks are worth an import for each signature. Emscripten's `addFunction` needs a setting."""
    if options.main_module or options.side_module:
        return False
    return bool(options.emscripten.get("ALLOW_TABLE_GROWTH")) if options.emscripten else options.optimize != "s"


def _get_host_type(type: Type) -> Type | None:
    """The type in which an import passes `type`, or None if it needs more than one JavaScript number."""
    if type is VOID:
        return VOID
    if type in (FLOAT, DOUBLE):
        return DOUBLE
    return I32 if type is PTR or type.bits <= 32 else None


def _is_indirect(inst: Inst) -> bool:
    return inst.op is Op.CALL and type(inst.args[0]) is not Function


def _replace_function_operands(function: Function, numbers: dict[Value, Value]) -> None:
    is_unaffected = numbers.keys().isdisjoint
    for inst in function.iterate_instructions():
        if not is_unaffected(inst.args):
            first = inst.op is Op.CALL
            inst.args[first:] = [numbers.get(arg, arg) for arg in inst.args[first:]]


class _TableBuilder:
    def __init__(self, module: Module, groups: dict[Type, list[Function]], options: Options) -> None:
        self.module, self.groups, self.has_host = module, groups, _host_has_pointers(module, options)
        self.calls_host_directly = self.has_host and _should_call_host_directly(options)
        self.shares_calls = options.optimize == "s"
        """Whether the check of a pointer is a function, which is smaller and slower than repeating it."""
        # Native functions are aligned, and x86's C++ ABI marks a virtual member by an odd pointer.
        self.shift = 0 if module.triple.startswith("wasm") and module.layout.function_alignment == 1 else 2
        self.first_pointers: dict[Type, int] = {}
        first = _FIRST_POINTER
        for signature, group in groups.items():
            self.first_pointers[signature] = first
            first += len(group) << self.shift
        self._variadic_counts = Counter(
            signature for signature, group in groups.items() for function in group if function.reads_varargs
        )
        self._fallbacks: dict[tuple[Type, tuple[bool, ...]], Function] = {}
        self._callers: dict[Function, Function] = {}
        self._tables: dict[tuple[Type, Function | None], Table] = {}

    def get_table(self, signature: Type, fallback: Function | None) -> Table:
        if (signature, fallback) not in self._tables:
            table = Table(signature, self.groups[signature] + ([fallback] if fallback else []))
            self._tables[signature, fallback] = table
            self.module.tables.append(table)
        return self._tables[signature, fallback]

    def get_any_table(self, signature: Type) -> Table:
        """A table that starts with the functions of `signature`."""
        matched = next((table for table in self.module.tables if table.signature is signature), None)
        return matched or self.get_table(signature, None)

    def emit_index(self, builder: Builder, pointer: Value, signature: Type) -> Value:
        """The table index of `pointer`. It is past the functions of `signature` if `pointer` is not one of them."""
        distance = builder.emit_binary(Op.SUB, pointer, self.first_pointers[signature])
        if not self.shift:
            return distance
        return builder.emit_binary(
            Op.OR, builder.emit_binary(Op.LSHR, distance, self.shift), builder.emit_binary(Op.SHL, distance, 30)
        )

    def lower_call(self, builder: Builder, call: Inst) -> Value:
        signature, args = call.call_info.signature, call.args[1:]
        signs = tuple(map(is_sign_extended, signature.params, get_argument_attributes(call), strict=False))
        pointer = builder.resize(call.args[0], I32)
        if not self.has_host and list(self.groups) == [signature]:
            return self._call_or_trap(builder, call, pointer)
        fallback = self._get_fallback(signature, signs)
        if signature not in self.groups:
            builder.store(pointer, get_abi_slot(abi.CALLEE))
            return builder.call(fallback, call.type, *args)
        if self.shares_calls:
            return builder.call(self._get_shared_caller(signature, fallback), call.type, *args, pointer)
        return self._emit_table_call(builder, signature, fallback, pointer, args)

    def _get_shared_caller(self, signature: Type, fallback: Function) -> Function:
        if fallback not in self._callers:
            builder = define_function(self.module, "__ll2js_call_pointer", signature.result, *signature.params, I32)
            *args, pointer = builder.function.params
            builder.ret(self._emit_table_call(builder, signature, fallback, pointer, args))
            self._callers[fallback] = builder.function
        return self._callers[fallback]

    def _emit_table_call(
        self, builder: Builder, signature: Type, fallback: Function, pointer: Value, args: Sequence[Value]
    ) -> Value:
        count = len(self.groups[signature])
        index = self.emit_index(builder, pointer, signature)
        origin, mismatch, join = builder.block, builder.new_block("other_signature"), builder.new_block()
        builder.branch(builder.icmp(Op.UGE, index, count), mismatch, join)
        builder.block = mismatch
        builder.store(pointer, get_abi_slot(abi.CALLEE))
        builder.jump(join)
        builder.block = join
        entry = builder.phi(I32, [(index, origin), (const(I32, count), mismatch)])
        return builder.emit(Op.CALL_INDIRECT, signature.result, entry, *args, aux=self.get_table(signature, fallback))

    def _call_or_trap(self, builder: Builder, call: Inst, pointer: Value) -> Value:
        signature = call.call_info.signature
        index = self.emit_index(builder, pointer, signature)
        valid, invalid = builder.new_block(), builder.new_block()
        builder.branch(builder.icmp(Op.ULT, index, len(self.groups[signature])), valid, invalid)
        builder.block = invalid
        emit_trap(builder, abi.TRAP_POINTER)
        builder.block = valid
        return builder.emit(Op.CALL_INDIRECT, call.type, index, *call.args[1:], aux=self.get_table(signature, None))

    def _get_fallback(self, signature: Type, signs: tuple[bool, ...]) -> Function:
        if (signature, signs) not in self._fallbacks:
            builder = define_function(self.module, "__ll2js_other_signature", signature.result, *signature.params)
            if self.calls_host_directly:
                self._emit_host_call(builder, signature, signs)
            store_argument_slots(builder, builder.function.params, signs)
            self._emit_dispatch(builder, signature, signs)
            builder.ret(None if signature.result is VOID else load_argument_slots(builder, [signature.result])[0])
            self._fallbacks[signature, signs] = builder.function
        return self._fallbacks[signature, signs]

    def _emit_host_call(self, builder: Builder, signature: Type, signs: tuple[bool, ...]) -> None:
        """If `abi.CALLEE` belongs to the host, call it and return."""
        host_types = [host_type for type in signature.parts if (host_type := _get_host_type(type))]
        if len(host_types) != len(signature.parts) or len(signature.params) > abi.ARGUMENT_SLOTS:
            return
        pointer = builder.load(I32, get_abi_slot(abi.CALLEE))
        host, other = builder.new_block("host"), builder.new_block()
        builder.branch(builder.icmp(Op.SGE, pointer, self.module.table_end), host, other)
        builder.block = host
        args = [
            param if param.type is type else convert_scalar(builder, param, type, is_signed)
            for param, type, is_signed in zip(builder.function.params, host_types[1:], signs, strict=True)
        ]
        name = abi.HOST_CALL_PREFIX + "".join({VOID: "v", I32: "i", DOUBLE: "d"}[type] for type in host_types)
        result: Value = builder.call_named(name, host_types[0], pointer, *args)
        if result.type is not signature.result:
            result = convert_scalar(builder, result, signature.result, False)
        builder.ret(None if signature.result is VOID else result)
        builder.block = other

    def _emit_dispatch(self, builder: Builder, signature: Type, signs: tuple[bool, ...]) -> None:
        """Call `abi.CALLEE`. If it is variadic, the arguments beyond its parameters become its variable ones."""
        pointer = builder.load(I32, get_abi_slot(abi.CALLEE))
        conditions: dict[int, Value] = {}
        for variadic_signature, count in self._variadic_counts.items():
            if (fixed_count := len(variadic_signature.params)) < len(signature.params):
                matches = builder.icmp(Op.ULT, self.emit_index(builder, pointer, variadic_signature), count)
                earlier = conditions.get(fixed_count)
                conditions[fixed_count] = builder.emit_binary(Op.OR, earlier, matches) if earlier else matches
        done = builder.new_block()
        for fixed_count, condition in conditions.items():
            # A function of its own, so that other calls do not pay for the frame that holds the buffer.
            adapter = define_function(self.module, "__ll2js_call_variadic", VOID, *signature.params)
            store_variable_arguments(adapter, adapter.function.params, signs, fixed_count)
            adapter.call_named(DISPATCH, VOID, adapter.load(I32, get_abi_slot(abi.CALLEE)))
            adapter.ret()
            variadic, unmatched = builder.new_block(), builder.new_block()
            builder.branch(condition, variadic, unmatched)
            builder.block = variadic
            builder.call(adapter.function, VOID, *builder.function.params)
            builder.jump(done)
            builder.block = unmatched
        builder.call_named(DISPATCH, VOID, pointer)
        builder.jump(done)
        builder.block = done


def _define_signature_query(function: Function, tables: _TableBuilder) -> None:
    """Replace the body of `function`, the export `abi.GET_SIGNATURE`."""
    function.blocks = []
    builder = Builder(tables.module, function)
    result: Value = const(I32, -1)
    for signature, group in tables.groups.items():
        if len(signature.parts) <= 15 and all(type.bits <= 64 for type in signature.parts):
            code = sum(_encode_type(type) << 2 * index for index, type in enumerate(signature.parts))
            matches = builder.icmp(Op.ULT, tables.emit_index(builder, function.params[0], signature), len(group))
            result = builder.select(matches, const(I32, code), result)
    builder.ret(result)


def _encode_type(type: Type) -> int:
    if type in (FLOAT, DOUBLE):
        return 3
    return 0 if type is VOID else 2 if type.kind == "int" and type.bits > 32 else 1


def _define_dispatch(module: Module, tables: _TableBuilder) -> None:
    builder = Builder(module, module.declare(DISPATCH, VOID, I32))
    pointer = builder.function.params[0]
    for signature, group in tables.groups.items():
        if None in assign_argument_slots(signature.params):
            # Some arguments have no slot, so these functions count as invalid targets and the call traps.
            continue
        index = tables.emit_index(builder, pointer, signature)
        matched, unmatched = builder.new_block(), builder.new_block()
        builder.branch(builder.icmp(Op.ULT, index, len(group)), matched, unmatched)
        builder.block = matched
        args = load_argument_slots(builder, signature.params)
        result = builder.emit(Op.CALL_INDIRECT, signature.result, index, *args, aux=tables.get_any_table(signature))
        if signature.result is not VOID:
            store_argument_slots(builder, [result], [is_sign_extended(result.type, group[0].result_attributes)])
        builder.ret()
        builder.block = unmatched
    if tables.has_host:
        matched, unmatched = builder.new_block(), builder.new_block()
        builder.branch(builder.icmp(Op.NE, pointer, 0), matched, unmatched)
        builder.block = matched
        builder.call_named(CALL_HOST, VOID, pointer)
        builder.ret()
        builder.block = unmatched
    emit_trap(builder, abi.TRAP_POINTER)
