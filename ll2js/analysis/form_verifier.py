"""Check that a function is in a given form, which proves that the passes before it have left nothing behind."""

from collections.abc import Callable

from ll2js.analysis.cfg import compute_cfg
from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.verifier import VerifierError, verify_function
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import DIVISIONS, Form, Op
from ll2js.ir.type_rules import find_llvm_type_error, find_word_type_error
from ll2js.ir.types import DOUBLE, FLOAT, I32, VIEW_REFERENCE, VOID, Type
from ll2js.ir.values import Const, Function, Inst, Param, Undef, Variable

_SCALAR_OPERANDS = (Inst, Param, Const, Undef, Function, Variable)


def verify_form(function: Function, form: Form) -> None:
    """Raise `VerifierError` unless `function` is valid and in `form`."""
    verify_function(function, find_word_type_error if form >= Form.WORD else find_llvm_type_error)
    find_violation = _CHECKS[form]
    for inst in function.iterate_instructions():
        if problem := f"has no {inst.op}" if form not in inst.op.forms else find_violation(inst):
            raise VerifierError(function, f"{form.name} form {problem}", inst)
    if form is Form.STRUCTURED:
        cfg = compute_cfg(function)
        if cfg.blocks != function.blocks:
            raise VerifierError(function, "STRUCTURED form has only reachable blocks, in reverse postorder")
        if entries := DominatorTree(cfg).find_irreducible_entries():
            raise VerifierError(function, "STRUCTURED form has no irreducible cycle", entries[0].insts[0])


def _is_scalar(type: Type) -> bool:
    return type.kind in ("void", "int", "ptr") or type is FLOAT or type is DOUBLE


def _find_scalar_violation(inst: Inst) -> str | None:
    for value in (inst, *inst.args):
        if type(value) not in _SCALAR_OPERANDS:
            return f"has no {type(value).__name__} operand"
        if not _is_scalar(value.type):
            return f"has no value of type {value.type}"
    return "has no division over 32 bits" if inst.op in DIVISIONS and inst.type.bits > 32 else None


def _find_linked_violation(inst: Inst) -> str | None:
    if inst.op is Op.CALL and type(inst.args[0]) is not Function:
        return "has no call through a pointer"
    if any(type(arg) is Function for arg in inst.args[inst.op is Op.CALL :]):
        return "has no function as a value"
    return _find_scalar_violation(inst)


def _find_word_violation(inst: Inst) -> str | None:
    for value in (inst, *inst.args):
        if value.type not in (VOID, I32, FLOAT, DOUBLE, VIEW_REFERENCE):
            return f"has no value of type {value.type}"
    if Flag.MAY_BE_MISALIGNED in inst.flags and inst.op not in (Op.HEAP_LOAD, Op.HEAP_STORE):
        return "checks the alignment only of heap accesses"
    return None


_CHECKS: dict[Form, Callable[[Inst], str | None]] = {
    Form.LLVM: lambda inst: None,
    Form.SCALAR: _find_scalar_violation,
    Form.LINKED: _find_linked_violation,
    Form.WORD: _find_word_violation,
    Form.STRUCTURED: _find_word_violation,
}
