"""The operand types, result type and auxiliary data that each opcode allows."""

from ll2js.ir.opcodes import CALLS, INTEGER_PREDICATES, Aux, Category, Op
from ll2js.ir.operands import FloatPredicate, MathFunction, View
from ll2js.ir.tables import Table
from ll2js.ir.types import DOUBLE, FLOAT, I1, I32, PTR, VIEW_REFERENCE, VOID, Type
from ll2js.ir.values import CallInfo, Const, Function, Inst, Undef

_AUX_TYPES: dict[Aux, type] = {
    Aux.NONE: type(None),
    Aux.PREDICATE: Op,
    Aux.FLOAT_PREDICATE: FloatPredicate,
    Aux.ELEMENT_TYPE: Type,
    Aux.INDICES: tuple,
    Aux.ATOMIC_OPERATION: str,
    Aux.CALL_INFO: CallInfo,
    Aux.CASES: list,
    Aux.VIEW: View,
    Aux.MATH_FUNCTION: MathFunction,
    Aux.WORD_INDEX: int,
    Aux.CALLEE: Function,
    Aux.TABLE: Table,
}
_CAST_RULES = {
    Op.TRUNC: ("int", "int", -1),
    Op.ZEXT: ("int", "int", 1),
    Op.SEXT: ("int", "int", 1),
    Op.FPTRUNC: ("float", "float", -1),
    Op.FPEXT: ("float", "float", 1),
    Op.FPTOUI: ("float", "int", 0),
    Op.FPTOSI: ("float", "int", 0),
    Op.UITOFP: ("int", "float", 0),
    Op.SITOFP: ("int", "float", 0),
    Op.PTRTOINT: ("ptr", "int", 0),
    Op.PTRTOADDR: ("ptr", "int", 0),
    Op.INTTOPTR: ("int", "ptr", 0),
    Op.ADDRSPACECAST: ("ptr", "ptr", 0),
}
"""The source kind, the result kind, and the sign of the change in width if that is fixed."""
_TYPE_ERROR = "these types do not suit the instruction"


def find_llvm_type_error(function: Function, inst: Inst) -> str | None:
    """What is wrong with `inst` of `function`, in a form before word form."""
    return _find_shape_error(inst) or (None if _has_llvm_types(function, inst) else _TYPE_ERROR)


def find_word_type_error(function: Function, inst: Inst) -> str | None:
    """What is wrong with `inst` of `function`, in word form."""
    return _find_shape_error(inst) or (None if _has_word_types(function, inst) else _TYPE_ERROR)


def _find_shape_error(inst: Inst) -> str | None:
    if inst.op.operand_count not in (None, len(inst.args)):
        return f"{inst.op} takes {inst.op.operand_count} operands"
    expected = _AUX_TYPES[inst.op.aux]
    return None if isinstance(inst.aux, expected) else f"the auxiliary data of {inst.op} must be {expected.__name__}"


def _get_scalar_type(type: Type) -> Type:
    return type.element if type.kind == "vector" else type


def _count_lanes(type: Type) -> int:
    return type.count if type.kind == "vector" else 0


def _has_llvm_types(function: Function, inst: Inst) -> bool:
    op, type, operands = inst.op, inst.type, [arg.type for arg in inst.args]
    scalar = _get_scalar_type(type)
    if op.category in (Category.INTEGER_BINARY, Category.FLOAT_BINARY):
        return operands == [type, type] and scalar.kind == (
            "int" if op.category is Category.INTEGER_BINARY else "float"
        )
    if op.category is Category.CAST:
        return _is_valid_cast(op, operands[0], type)
    if op in CALLS:
        return operands[:1] == [PTR] and _is_valid_call(inst, operands[1:])
    match op:
        case Op.ICMP | Op.FCMP:
            if operands[0] is not operands[1] or (op is Op.ICMP and inst.predicate not in INTEGER_PREDICATES):
                return False
            kinds = ("int", "ptr") if op is Op.ICMP else ("float",)
            has_equal_lanes = _count_lanes(type) == _count_lanes(operands[0])
            return _get_scalar_type(operands[0]).kind in kinds and scalar is I1 and has_equal_lanes
        case Op.FNEG | Op.FREEZE:
            return operands == [type] and (op is Op.FREEZE or scalar.kind == "float")
        case Op.SELECT:
            has_equal_lanes = _count_lanes(operands[0]) in (0, _count_lanes(type))
            return operands[1:] == [type, type] and _get_scalar_type(operands[0]) is I1 and has_equal_lanes
        case Op.PHI:
            return operands == [type] * len(operands)
        case Op.ALLOCA:
            return operands[0].kind == "int" and type is PTR and inst.align > 0
        case Op.LOAD | Op.VA_ARG:
            return operands == [PTR] and type.kind not in ("void", "function") and (op is not Op.LOAD or inst.align > 0)
        case Op.STORE:
            return operands[1] is PTR and inst.align > 0
        case Op.GETELEMENTPTR:
            return bool(operands) and _get_scalar_type(operands[0]) is scalar is PTR and _has_valid_indices(inst)
        case Op.EXTRACTVALUE | Op.INSERTVALUE:
            return _is_valid_member_access(inst, operands)
        case Op.EXTRACTELEMENT:
            return operands[0].kind == "vector" and operands[0].element is type and operands[1].kind == "int"
        case Op.INSERTELEMENT:
            return type.kind == "vector" and operands[:2] == [type, type.element] and operands[2].kind == "int"
        case Op.SHUFFLEVECTOR:
            return operands[0] is operands[1] and _get_scalar_type(operands[2]) is I32
        case Op.ATOMICRMW:
            return operands == [PTR, type]
        case Op.CMPXCHG:
            return operands[0] is PTR and operands[1] is operands[2] and type.parts == (operands[1], I1)
        case Op.BR:
            return _is_valid_branch(inst, operands, I1)
        case Op.SWITCH:
            return operands[0].kind == "int" and _has_valid_cases(inst)
        case Op.INDIRECTBR:
            return operands == [PTR]
        case Op.RET:
            return operands == ([] if function.result is VOID else [function.result])
        case Op.CALL_INDIRECT:
            return operands[:1] == [I32]
    return op in (Op.FENCE, Op.LANDINGPAD, Op.RESUME, Op.UNREACHABLE)


def _has_word_types(function: Function, inst: Inst) -> bool:
    op, type, operands = inst.op, inst.type, [arg.type for arg in inst.args]
    if op.category is Category.INTEGER_COMPARISON:
        return operands == [I32, I32] and type is I32
    if op.category is Category.FLOAT_COMPARISON:
        return operands in ([FLOAT, FLOAT], [DOUBLE, DOUBLE]) and type is I32
    match op:
        case Op.HEAP_LOAD | Op.SLOT_LOAD:
            return operands == [I32] and inst.view.type is type
        case Op.HEAP_STORE | Op.SLOT_STORE:
            return operands == [inst.view.type, I32]
        case Op.HEAP_COPY | Op.HEAP_FILL:
            return operands == [I32] * 3
        case Op.ELEMENT_LOAD:
            return operands in ([I32], [I32, VIEW_REFERENCE]) and inst.view.type is type
        case Op.ELEMENT_STORE:
            return operands in ([inst.view.type, I32], [inst.view.type, I32, VIEW_REFERENCE])
        case Op.CHECKED_INDEX:
            return operands == [I32] and type is I32
        case Op.CHECKED_VIEW | Op.HEAP_VIEW:
            return operands in ([], [I32], [I32, VIEW_REFERENCE]) and type is VIEW_REFERENCE
        case Op.FROM_BITS:
            return operands == [I32] * (type.bits // 32) and type.kind == "float"
        case Op.TO_BITS:
            return operands[0].kind == "float" and type is I32
        case Op.MATH:
            return operands == [type]
        case Op.CALL_DIRECT:
            return True
        case Op.SELECT:
            return operands == [I32, type, type]
        case Op.BR:
            return _is_valid_branch(inst, operands, I32)
    return _has_llvm_types(function, inst)


def _is_valid_branch(inst: Inst, operands: list[Type], condition_type: Type) -> bool:
    return operands in ([], [condition_type]) and len(inst.targets) == len(operands) + 1


def _is_valid_cast(op: Op, source: Type, result: Type) -> bool:
    source_scalar, result_scalar = _get_scalar_type(source), _get_scalar_type(result)
    if op is Op.BITCAST:
        source_bits = source_scalar.bits * (_count_lanes(source) or 1)
        is_sized = source_bits > 0 or source_scalar is result_scalar is PTR
        return is_sized and source_bits == result_scalar.bits * (_count_lanes(result) or 1)
    source_kind, result_kind, direction = _CAST_RULES[op]
    return (
        (source_scalar.kind, result_scalar.kind) == (source_kind, result_kind)
        and _count_lanes(source) == _count_lanes(result)
        and (not direction or (result_scalar.bits - source_scalar.bits) * direction > 0)
    )


def _is_valid_call(inst: Inst, arguments: list[Type]) -> bool:
    signature, attributes = inst.call_info.signature, inst.call_info.params
    fixed = arguments[: len(signature.params)] if signature.variadic else arguments
    return signature.result is inst.type and list(signature.params) == fixed and len(attributes) in (0, len(arguments))


def _has_valid_indices(gep: Inst) -> bool:
    type = gep.element_type
    for index in gep.args[2:]:
        if type.kind == "struct" and isinstance(index, Const) and index.bits < type.count:
            type = type.parts[index.bits]
        elif type.kind in ("array", "vector"):
            type = type.element
        else:
            # A vector of equal indices may also select a field.
            return type.kind == "struct" and index.type.kind == "vector" and not isinstance(index, Undef)
    return all(_get_scalar_type(index.type).kind == "int" for index in gep.args[1:])


def _is_valid_member_access(inst: Inst, operands: list[Type]) -> bool:
    member = operands[0]
    for index in inst.indices:
        if member.kind not in ("struct", "array") or index >= member.count:
            return False
        member = member.member(index)
    return operands == [inst.type, member] if inst.op is Op.INSERTVALUE else member is inst.type


def _has_valid_cases(switch: Inst) -> bool:
    cases, width = switch.cases, switch.args[0].type.bits
    return len(set(cases)) == len(cases) == len(switch.targets) - 1 and not any(case >> width for case in cases)
