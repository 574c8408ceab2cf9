"""Read Embind's type and signature records into `Module.bindings`, and give JavaScript the functions that they name.

    call @__ll2js_embind_function(null, @"add", @signature, ...)   =>   call @__ll2js_embind_function(null, ~0, 0, ...)
                                                                        the thunk of @signature is exported
    call (...) @__ll2js_val_operation_int(@signature, %v, @"x")    =>   call @embind.0(%v, ~1)

If a thunk would only forward to a constant function, that function is exported instead.
A record becomes its index, and a constant name becomes the complement of its index in a table of JavaScript strings.
"""

import re

import attrs

from ll2js import bindings
from ll2js.bindings import Bindings, BoundSignature, BoundType, FieldAccessor, Kind, Operation
from ll2js.errors import Error
from ll2js.ir import references, types
from ll2js.ir.constant_folding import to_signed
from ll2js.ir.opcodes import CALLS, Op
from ll2js.ir.symbol_names import Namespace
from ll2js.ir.types import I8, PTR
from ll2js.ir.values import (
    Aggregate,
    Bytes,
    CallInfo,
    Const,
    ConstExpr,
    Function,
    Global,
    Inst,
    Module,
    Value,
    Variable,
    const,
)
from ll2js.options import Options
from ll2js.transform.definitions import define_function, get_or_add_variable

_TYPE_SECTION, _SIGNATURE_SECTION = "ll2js_types", "ll2js_signatures"
_OPERATION_PLACEHOLDER = "__ll2js_val_operation_"
_ADDRESS_PLACEHOLDER = "__ll2js_val_get_address"
_NAMED_KINDS = (Kind.OBJECT, Kind.ENUM, Kind.VAL)
_MEMBER_ARGUMENT_COUNT = 5
"""A function is registered with a type, a name, a signature and two words of context."""


def run(module: Module, options: Options) -> None:
    if not any(name.startswith(bindings.IMPORT_PREFIXES) for name in module.globals):
        return
    if options.side_module:
        raise Error("unsupported", "a side module cannot use Embind or emscripten::val")
    lowering = _Lowering(module)
    module.bindings = lowering.tables
    field_calls: list[Inst] = []
    for function in module.get_definitions():
        for inst in function.iterate_instructions():
            if inst.op in CALLS and isinstance(callee := inst.args[0], Function):
                if callee.name.startswith(_OPERATION_PLACEHOLDER):
                    lowering.lower_operation(function, inst, callee)
                elif callee.name == _ADDRESS_PLACEHOLDER:
                    inst.op, inst.args, inst.aux, inst.flags = Op.PTRTOINT, inst.args[1:], None, ()
                elif callee.name.startswith("__ll2js_embind_"):
                    inst.args[1:] = map(lowering.intern_string, inst.args[1:])
                    lowering.bypass_thunk(inst)
                    if callee.name == "__ll2js_embind_field":
                        field_calls.append(inst)
    for symbol in list(module.globals.values()):
        if not _is_record(symbol):
            references.replace_symbol_uses(symbol, lowering.replace_record)
    module.globals = {name: symbol for name, symbol in module.globals.items() if not _is_record(symbol)}
    lowering.tables.value_layouts = _find_value_layouts(field_calls, lowering.tables)

    builder = define_function(module, bindings.CALL_HELPER, PTR, PTR, PTR, PTR)
    helper, *args = builder.function.params
    builder.ret(builder.call(helper, PTR, *args))
    module.exports[bindings.CALL_HELPER] = builder.function
    module.exports[bindings.SCRATCH] = get_or_add_variable(
        module, bindings.SCRATCH, types.array(I8, bindings.SCRATCH_SIZE)
    )


def _is_record(value: Value) -> bool:
    return isinstance(value, Variable) and value.section in (_TYPE_SECTION, _SIGNATURE_SECTION)


def _get_fields(record: Value) -> list[Value]:
    assert isinstance(record, Variable) and isinstance(record.initializer, Aggregate)
    return record.initializer.elements


def _get_integer(value: Value) -> int:
    assert isinstance(value, Const)
    return value.bits


def _read_string(value: Value) -> str | None:
    """The text that `value` points to, if it is a constant string."""
    if isinstance(value, Variable) and value.constant and isinstance(value.initializer, Bytes):
        text, terminator, _ = value.initializer.data.partition(b"\0")
        return text.decode(errors="replace") if terminator else None
    return None


def _find_value_layouts(field_calls: list[Inst], tables: Bindings) -> list[tuple[FieldAccessor, ...]]:
    """The accessors of each value type for which all of `field_calls` have constant arguments."""
    accessors: dict[Value, list[FieldAccessor | None]] = {}
    for call in field_calls:
        accessors.setdefault(call.args[1], []).append(_read_field_accessor(call, tables))
    return list(dict.fromkeys(tuple(filter(None, layout)) for layout in accessors.values() if all(layout)))


def _read_field_accessor(call: Inst, tables: Bindings) -> FieldAccessor | None:
    _, _, name, signature, first, _ = call.args
    if not (isinstance(name, Const) and isinstance(signature, Const)):
        return None
    if tables.signatures[signature.bits].thunk:
        return FieldAccessor(to_signed(name.bits, 32), signature.bits, None)
    return FieldAccessor(to_signed(name.bits, 32), signature.bits, first.bits) if isinstance(first, Const) else None


class _Lowering:
    def __init__(self, module: Module) -> None:
        self._module = module
        self.tables = Bindings()
        self._type_indices: dict[Value, int] = {}
        self._signature_indices: dict[BoundSignature, int] = {}
        self._string_indices: dict[str, int] = {}
        self._thunk_names: dict[Value, str] = {}
        self._imports: dict[Operation, Function] = {}

    def intern_string(self, value: Value) -> Value:
        """The reference to the JavaScript string for `value`, or `value` if it is not a constant string."""
        if (text := _read_string(value)) is None:
            return value
        if text not in self._string_indices:
            self._string_indices[text] = len(self.tables.strings)
            self.tables.strings.append(text)
        return const(PTR, ~self._string_indices[text] & 0xFFFFFFFF)

    def replace_record(self, value: Value) -> Value:
        """The index of `value` if it is a record, and otherwise `value`."""
        if not (isinstance(value, Variable) and _is_record(value)):
            return value
        if value.section == _TYPE_SECTION:
            index = self._get_type_index(value)
            self.tables.types[index] = self._read_type(value)
            return const(PTR, index)
        return self._intern_signature(self._read_signature(value), _get_fields(value)[1])

    def bypass_thunk(self, call: Inst) -> None:
        """If `call` registers a constant function with a transparent thunk, make it register that function alone."""
        if len(call.args) != _MEMBER_ARGUMENT_COUNT + 1:
            return
        record, first, second = call.args[-3:]
        if not (isinstance(record, Variable) and record.section == _SIGNATURE_SECTION):
            return
        # The second word of a pointer to a member function is zero unless it is virtual or adjusts `this`.
        is_constant = isinstance(first, ConstExpr) and first.op is Op.PTRTOINT and isinstance(second, Const)
        if not is_constant or _get_integer(second) or not (signature := self._read_signature(record)).is_transparent:
            return
        thunk, (target,) = _get_fields(record)[1], references.get_subconstants(first)
        if not (isinstance(thunk, Function) and isinstance(target, Function) and target.blocks):
            return
        if target.signature is types.function(thunk.result, thunk.signature.params[2:]):
            call.args[-3:] = self._intern_signature(attrs.evolve(signature, has_context=False), target), second, second

    def _intern_signature(self, signature: BoundSignature, thunk: Value) -> Value:
        """The index of `signature` with `thunk`, which is exported unless it is null."""
        if isinstance(thunk, Global):
            name = self._thunk_names.setdefault(thunk, f"__ll2js_embind_thunk{len(self._thunk_names)}")
            self._module.exports[name] = thunk
            signature = attrs.evolve(signature, thunk=name)
        if signature not in self._signature_indices:
            self._signature_indices[signature] = len(self.tables.signatures)
            self.tables.signatures.append(signature)
        return const(PTR, self._signature_indices[signature])

    def lower_operation(self, function: Function, call: Inst, placeholder: Function) -> None:
        """Make `call` of `placeholder`, which is in `function`, call the import for its signature."""
        _, record, *args = call.args
        if not _is_record(record):
            raise function.make_error("unsupported", "the signature of an operation of val is not constant", call)
        signature = self._read_signature(record)
        has_owner = signature.result.kind in (Kind.VAL, Kind.OPTIONAL) and len(args) > len(signature.params)
        if len(args) != len(signature.params) + has_owner:
            raise function.make_error("unsupported", "the WireType of a BindingType must be a scalar", call)
        for index, param in enumerate(signature.params):
            if param.kind is Kind.C_STRING:
                args[index] = self.intern_string(args[index])
        operation = Operation(signature, returns_temporary=placeholder.result is PTR, has_owner=has_owner)
        if operation not in self._imports:
            namespace = Namespace.ASYNC_IMPORT if signature.role == "await" else Namespace.PROGRAM
            name = f"{namespace.value}{bindings.OPERATION_PREFIX}{len(self._imports)}"
            self._imports[operation] = self._module.declare(name, call.type, *(arg.type for arg in args))
            self.tables.operations[name] = operation
        call.args = [self._imports[operation], *args]
        call.call_info = CallInfo(types.function(call.type, tuple(arg.type for arg in args)))

    def _get_type_index(self, record: Value) -> int:
        if record not in self._type_indices:
            self._type_indices[record] = len(self.tables.type_names)
            type_info = _get_fields(record)[2] if _is_record(record) else record
            # The record holds the `type_info` of a pointer, which exists for an incomplete type too.
            name = re.fullmatch(r"_ZTIP?([^.]*).*", type_info.name) if isinstance(type_info, Global) else None
            self.tables.type_names.append(name[1] if name else "")
        return self._type_indices[record]

    def _read_type(self, record: Value) -> BoundType:
        if not _is_record(record):
            return BoundType(Kind.OBJECT, self._get_type_index(record))
        letter, element, _ = _get_fields(record)
        kind = Kind(chr(_get_integer(letter)))
        if isinstance(element, Global):
            return BoundType(kind, element=self._read_type(element))
        return BoundType(kind, self._get_type_index(record) if kind in _NAMED_KINDS else 0)

    def _read_signature(self, record: Value) -> BoundSignature:
        role, _, flags, type_list = _get_fields(record)
        result, *params = map(self._read_type, references.get_subconstants(type_list))
        role_name = _read_string(role)
        assert role_name
        return BoundSignature(role_name, result, tuple(params), flags=_get_integer(flags))
