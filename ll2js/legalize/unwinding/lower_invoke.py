"""Turn `invoke`, `landingpad`, `resume` and `setjmp` into calls, branches and markers.

    invoke @f() to %next unwind %pad    =>   call invoked @f()
                                             br (call @llvm.ll2js.caught()), %pad, %next
    landingpad catch ptr @type          =>   stop unwinding, and call __ll2js_catches with @type
    resume %e                           =>   unwind again

Later passes then see only plain calls. `unwind_checks` resolves the markers with the whole program's call graph.
A selector is the address of the matching type, 1 for `catch (...)`, -1 for a filter and 0 for a cleanup.
"""

from ll2js.ir import references
from ll2js.ir.builder import Builder
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.types import I1, I32, PTR, VOID
from ll2js.ir.values import Block, Const, Function, Inst, Module, Undef, Value, Variable, const
from ll2js.legalize.unwinding import _unwind_state
from ll2js.options import Options
from ll2js.transform.rewrite import expand_instructions

_SETJMPS = frozenset(("setjmp", "_setjmp", "__setjmp", "sigsetjmp", "__sigsetjmp", "llvm.eh.sjlj.setjmp"))
_EXCEPTION_OPCODES = frozenset((Op.INVOKE, Op.LANDINGPAD, Op.RESUME))


def run(module: Module, function: Function, options: Options) -> None:
    expand_instructions(module, function, _should_lower, _lower_instruction)
    function.personality = None


def _should_lower(inst: Inst) -> bool:
    if inst.op is not Op.CALL:
        return inst.op in _EXCEPTION_OPCODES
    callee = inst.args[0]
    return (
        type(callee) is Function
        and not callee.blocks
        and len(inst.args) > 1
        and (callee.name in _SETJMPS or callee.intrinsic is Intrinsic.EH_TYPEID_FOR)
    )


def _lower_instruction(builder: Builder, inst: Inst) -> Value | None:
    if inst.op is Op.INVOKE:
        return _lower_invoke(builder, inst)
    if inst.op is Op.LANDINGPAD:
        return _lower_landing_pad(builder, inst)
    if inst.op is Op.RESUME:
        value = inst.args[0]
        _emit_resume(builder, builder.emit(Op.EXTRACTVALUE, PTR, value, aux=(0,)) if value.type.parts else value)
        return None
    assert isinstance(inst.args[0], Function)
    if inst.args[0].name not in _SETJMPS:
        return _get_selector(builder, inst.args[1])
    result = builder.call_named(Intrinsic.SETJMP.symbol_name, I32, builder.resize(inst.args[1], PTR))
    if "__ll2js_finish_setjmp" in builder.module.globals:  # Only a program that uses signals links it.
        saves_mask = inst.args[2] if "sigsetjmp" in inst.args[0].name else const(I32, 0)
        builder.call_named("__ll2js_finish_setjmp", VOID, builder.resize(inst.args[1], PTR), saves_mask, result)
    return None if inst.type is VOID else builder.resize(result, inst.type, signed=True)


def _lower_invoke(builder: Builder, inst: Inst) -> Value | None:
    normal, pad = inst.targets
    inst.op, inst.targets = Op.CALL, []
    result: Value | None = inst
    if _should_lower(inst):
        result = _lower_instruction(builder, inst)
    else:
        inst.flags = (*inst.flags, Flag.INVOKED)
        builder.block.insts.append(inst)
    builder.branch(builder.call_named(Intrinsic.CAUGHT.symbol_name, I1), pad, normal)
    return result


def _emit_resume(builder: Builder, exception: Value) -> None:
    builder.function.resumes_exceptions = True
    _unwind_state.emit_throw(builder, builder.resize(exception, PTR))


def _get_selector(builder: Builder, type_info: Value) -> Value:
    if isinstance(type_info, Const):
        return const(I32, 1)
    return builder.resize(next(references.find_symbols([type_info]), type_info), I32)


def _check_specification(builder: Builder, exception: Value, clause: Value) -> Value:
    """Whether `exception` matches none of the types in a filter clause."""
    allowed: Value = const(PTR, 0)
    if clause.type.count:
        name = f"{builder.function.name}.specification"
        allowed = builder.module.add(
            Variable(name=name, content=clause.type, initializer=clause, constant=True, align=8, linkage="internal")
        )
    count = const(I32, clause.type.count)
    violates = builder.call_named("__ll2js_cxx_violates_specification", I32, exception, allowed, count)
    return builder.icmp(Op.NE, violates, 0)


def _lower_landing_pad(builder: Builder, inst: Inst) -> Value:
    builder.store(const(I32, 0), _unwind_state.FLAG)
    exception = builder.load(PTR, _unwind_state.THROWN)
    done = builder.new_block("landed")
    selectors: list[tuple[Value, Block]] = []

    def emit_type_match(type_info: Value) -> Value:
        return builder.icmp(Op.NE, builder.call_named("__ll2js_catches", I32, exception, type_info), 0)

    for clause in inst.args:
        selector: Value
        matches: Value
        type_infos = list(references.find_symbols([clause]))
        if clause.type.kind == "array":
            selector, matches = const(I32, -1), const(I1, len(type_infos) == clause.type.count)
            if len(type_infos) == clause.type.count:
                matches = _check_specification(builder, exception, clause)
        else:
            selector = _get_selector(builder, clause)
            matches = emit_type_match(type_infos[0]) if type_infos else const(I1, 1)
        selectors.append((selector, builder.block))
        if not type_infos and (clause.type.kind != "array" or not clause.type.count):
            builder.jump(done)
            break
        next_clause = builder.new_block("clause")
        builder.branch(matches, done, next_clause)
        builder.block = next_clause
    else:
        if Flag.CLEANUP in inst.flags or not inst.args:
            selectors.append((const(I32, 0), builder.block))
            builder.jump(done)
        else:
            _emit_resume(builder, exception)
    builder.block = done
    result: Value = Undef(inst.type)
    for index, value in enumerate((exception, builder.phi(I32, selectors))):
        if index < inst.type.count and inst.type.member(index) is value.type:
            result = builder.emit(Op.INSERTVALUE, inst.type, result, value, aux=(index,))
    return result
