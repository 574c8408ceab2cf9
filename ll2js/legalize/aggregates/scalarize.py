"""Split struct, array and vector values into their scalars.

    %s = add <2 x i32> %a, %b        =>   %s.0 = add i32 %a.0, %b.0
                                          %s.1 = add i32 %a.1, %b.1
    ret { i32, double } %r           =>   store double %r.1, ptr RETURN_FIELDS
                                          ret i32 %r.0

A parameter becomes one parameter for each scalar.
"""

from functools import cache

import attrs

from ll2js import abi
from ll2js.analysis.queries import collect_value_types, get_argument_attributes
from ll2js.ir import types
from ll2js.ir.builder import Builder, get_abi_slot
from ll2js.ir.layout import align_up
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I8, VOID, Type, integer
from ll2js.ir.values import Aggregate, Bytes, Const, Function, Inst, Module, Param, Undef, Value, Zero, const
from ll2js.legalize.aggregates import _vector_lanes
from ll2js.options import Options
from ll2js.transform.access_properties import copy_access_properties
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.emitters import append_instruction
from ll2js.transform.rewrite import remove_dead_code

MAX_SCALARS = 1 << 16
_COMPOUND_KINDS = ("struct", "array", "vector")


def run(module: Module, function: Function, options: Options) -> None:
    compound_types = {type for type in collect_value_types(function) if type.kind in _COMPOUND_KINDS}
    if not compound_types:
        return
    if (largest := max(map(_count_scalars, compound_types))) > MAX_SCALARS:
        message = f"a value of {largest} scalars is over the limit of {MAX_SCALARS}"
        raise function.make_error("limit", message, hint="keep it in memory and copy it with memcpy")
    sort_blocks(function)
    _Scalarizer(module, function, compound_types).run()
    remove_dead_code(function)


@cache
def _count_scalars(type: Type) -> int:
    if type.kind == "struct":
        return sum(map(_count_scalars, type.parts))
    return type.count * _count_scalars(type.element) if type.kind in _COMPOUND_KINDS else int(type is not VOID)


@cache
def _get_scalar_types(type: Type) -> tuple[Type, ...]:
    if type.kind == "struct":
        return tuple(scalar for part in type.parts for scalar in _get_scalar_types(part))
    if type.kind in _COMPOUND_KINDS:
        return _get_scalar_types(type.element) * type.count if _count_scalars(type) else ()
    return () if type is VOID else (type,)


def _get_member_slice(type: Type, indices: tuple[int, ...]) -> slice:
    """The scalars of `type` that belong to the member at `indices`."""
    start = 0
    for index in indices:
        start += (
            sum(map(_count_scalars, type.parts[:index]))
            if type.kind == "struct"
            else index * _count_scalars(type.element)
        )
        type = type.member(index)
    return slice(start, start + _count_scalars(type))


class _Scalarizer:
    def __init__(self, module: Module, function: Function, compound_types: set[Type]) -> None:
        self.function, self.layout, self.compound_types = function, module.layout, compound_types
        self.builder = Builder(module, function, function.blocks[0])
        self.scalars: dict[Value, list[Value]] = {}
        self.loaded_words: dict[Value, list[Value]] = {}
        """Loaded vectors of narrow lanes, as words. Whichever of the two forms is unused is removed."""

    def run(self) -> None:
        function = self.function
        params = []
        for param in function.params:
            parts = [param]
            if param.type in self.compound_types:
                parts = [
                    Param(type, f"{param.name}.{index}") for index, type in enumerate(_get_scalar_types(param.type))
                ]
                self.scalars[param] = list(parts)
            params += parts
        function.params = params
        function.result = (*_get_scalar_types(function.result), VOID)[0]
        phis = [phi for block in function.blocks for phi in block.phis]
        for block in function.blocks:
            self.builder.block = block
            old_phis, insts, block.phis, block.insts = block.phis, block.insts, [], []
            for phi in old_phis:
                if phi.type in self.compound_types:
                    self.scalars[phi] = [self.builder.phi(type) for type in _get_scalar_types(phi.type)]
                else:
                    block.phis.append(phi)
            for inst in insts:
                self._visit_instruction(inst)
        for phi in phis:
            columns = zip(*map(self.get_scalars, phi.args), strict=True)
            for part, column in zip(self.get_scalars(phi), columns, strict=False):
                assert isinstance(part, Inst)
                part.args, part.targets = list(column), list(phi.incoming_blocks)

    def get_scalars(self, value: Value) -> list[Value]:
        """The scalars of `value`."""
        if (known := self.scalars.get(value)) is not None:
            return known
        if isinstance(value, Aggregate):
            return [scalar for element in value.elements for scalar in self.get_scalars(element)]
        if isinstance(value, Bytes):
            return [const(I8, byte) for byte in value.data]
        if isinstance(value, Zero):
            return [const(type, 0) for type in _get_scalar_types(value.type)]
        if isinstance(value, Undef):
            return [Undef(type) for type in _get_scalar_types(value.type)]
        return [value]

    def _visit_instruction(self, inst: Inst) -> None:
        compound_types = self.compound_types
        if inst.type in compound_types or any(arg.type in compound_types for arg in inst.args):
            self.builder.location = inst.location
            self.scalars[inst] = self._lower_instruction(inst, [self.get_scalars(arg) for arg in inst.args])
        else:
            inst.args = [self.scalars[arg][0] if arg in self.scalars else arg for arg in inst.args]
            append_instruction(self.builder, inst)

    def _lower_instruction(self, inst: Inst, args: list[list[Value]]) -> list[Value]:
        builder = self.builder
        match inst.op:
            case Op.EXTRACTVALUE:
                return args[0][_get_member_slice(inst.args[0].type, inst.indices)]
            case Op.INSERTVALUE:
                result = list(args[0])
                result[_get_member_slice(inst.type, inst.indices)] = args[1]
                return result
            case Op.EXTRACTELEMENT:
                return [_vector_lanes.extract_element(builder, args[0], args[1][0])]
            case Op.INSERTELEMENT:
                return _vector_lanes.insert_element(builder, args[0], args[1][0], args[2][0])
            case Op.SHUFFLEVECTOR:
                return _vector_lanes.shuffle_lanes(args[0] + args[1], args[2])
            case Op.BITCAST:
                scalars = _get_scalar_types(inst.type)
                is_wider = self.layout.get_bits(scalars[0]) >= 32
                source = self.loaded_words.get(inst.args[0], args[0]) if is_wider else args[0]
                return _vector_lanes.bitcast_lanes(builder, source, scalars[0], len(scalars))
            case Op.LOAD:
                if self._can_access_as_words(inst.type):
                    self.loaded_words[inst] = self._emit_load(self._get_word_vector_type(inst.type), args[0][0], inst)
                return self._emit_load(inst.type, args[0][0], inst)
            case Op.STORE:
                type, values = inst.args[0].type, args[0]
                if self._can_access_as_words(type) and (
                    inst.args[0] in self.loaded_words or all(isinstance(value, Const) for value in values)
                ):
                    type = self._get_word_vector_type(type)
                    values = self.loaded_words.get(inst.args[0]) or _vector_lanes.bitcast_lanes(
                        builder, values, type.element, type.count
                    )
                self._emit_store(type, values, args[1][0], inst)
                return []
            case Op.CALL:
                return self._lower_call(inst, args)
            case Op.RET:
                for value, slot in zip(args[0][1:], self._get_result_slots(inst.args[0].type), strict=True):
                    if not isinstance(value, Undef):
                        builder.store(value, slot, 8)
                builder.ret(args[0][0] if args[0] else None)
                return []
        return [self._emit_lane(inst, type, lane, args) for lane, type in enumerate(_get_scalar_types(inst.type))]

    def _emit_lane(self, inst: Inst, type: Type, lane: int, args: list[list[Value]]) -> Value:
        """A scalar operand, such as the condition of a select, serves every lane."""
        operands = [values[lane if len(values) > 1 else 0] for values in args]
        scalar = self.builder.emit(inst.op, type, *operands, aux=inst.aux)
        scalar.flags = inst.flags
        return scalar

    def _can_access_as_words(self, type: Type) -> bool:
        return (
            type.kind == "vector" and self.layout.get_bits(type.element) < 32 and self.layout.get_bits(type) % 32 == 0
        )

    def _get_word_vector_type(self, type: Type) -> Type:
        return types.vector(integer(32), self.layout.get_bits(type) // 32)

    def _get_memory_parts(self, type: Type, start: int = 0) -> list[tuple[Type, int]]:
        """The type and offset of each access to a `type` at `start`: scalars, and vectors of sub-byte lanes."""
        if not _count_scalars(type):
            return []
        if type.kind in ("struct", "array"):
            members = ((type.member(index), self.layout.get_offset(type, index)) for index in range(type.count))
            return [part for member, offset in members for part in self._get_memory_parts(member, start + offset)]
        if type.kind == "vector" and (bits := self.layout.get_bits(type.element)) % 8 == 0:
            return [(type.element, start + lane * bits // 8) for lane in range(type.count)]
        return [(type, start)]

    def _emit_load(self, type: Type, address: Value, source: Inst) -> list[Value]:
        builder = self.builder
        values: list[Value] = []
        for part, offset in self._get_memory_parts(type):
            is_packed = part.kind == "vector"
            stored = integer(self.layout.get_bits(part)) if is_packed else part
            value = builder.load(
                stored, builder.emit_offset(address, offset), _get_part_alignment(source.align, offset)
            )
            copy_access_properties(source, value)
            values += _vector_lanes.bitcast_lanes(builder, [value], part.element, part.count) if is_packed else [value]
        return values

    def _emit_store(self, type: Type, values: list[Value], address: Value, source: Inst) -> None:
        builder, remaining = self.builder, iter(values)
        for part, offset in self._get_memory_parts(type):
            lanes = [next(remaining) for _ in range(_count_scalars(part))]
            if part.kind == "vector":
                lanes = _vector_lanes.bitcast_lanes(builder, lanes, integer(self.layout.get_bits(part)), 1)
            if not isinstance(lanes[0], Undef):
                store = builder.store(
                    lanes[0], builder.emit_offset(address, offset), _get_part_alignment(source.align, offset)
                )
                copy_access_properties(source, store)

    def _lower_call(self, call: Inst, args: list[list[Value]]) -> list[Value]:
        type = call.type
        params = [
            attributes
            for attributes, values in zip(get_argument_attributes(call), args[1:], strict=True)
            for _ in values
        ]
        operands = [value for values in args for value in values]
        result = (*_get_scalar_types(type), VOID)[0]
        signature = types.function(result, tuple(value.type for value in operands[1:]))
        aux = attrs.evolve(call.call_info, signature=signature, params=params)
        first = self.builder.emit(Op.CALL, result, *operands, aux=aux)
        first.flags = call.flags
        if type is result:
            first.metadata = call.metadata
        remaining = zip(_get_scalar_types(type)[1:], self._get_result_slots(type), strict=True)
        return (
            [first, *(self.builder.load(scalar, slot, 8) for scalar, slot in remaining)] if _count_scalars(type) else []
        )

    def _get_result_slots(self, type: Type) -> list[Value]:
        """The ABI slots of the second and later scalars of a result of `type`."""
        slots: list[Value] = []
        address = abi.RETURN_FIELDS
        for scalar in _get_scalar_types(type)[1:]:
            slots.append(get_abi_slot(address))
            address += align_up(self.layout.get_size(scalar), 8)
        if address > abi.DATA_START:
            raise self.function.make_error(
                "limit", f"the result type {type} is too large", hint="return it through sret"
            )
        return slots


def _get_part_alignment(align: int, offset: int) -> int:
    return min(align, offset & -offset) if offset else align
