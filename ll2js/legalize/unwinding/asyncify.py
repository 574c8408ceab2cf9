"""Mark the functions that can reach an `--async` import or a thread switch, and define the code that resumes them.

    define i32 @f() { call @wait() ... }   =>   the same, with `may_suspend` and a `frame_identifier`
                                                define void @__ll2js_resume(i32 %identifier) { ... call @f() ... }

`emit.resumption` later makes each marked function save its variables and return when a call suspends. The runtime keeps
the saved frames and resumes them through `abi.RESUME`, innermost first, each finding its call's result in the ABI
slots. The C stack is not moved.

The main thread does not unwind to switch, so for threads alone the functions that only it can run are left unchanged.
"""

from ll2js import abi
from ll2js.analysis.call_graph import CallGraph, Node
from ll2js.ir.builder import get_abi_slot
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import Namespace
from ll2js.ir.tables import Table
from ll2js.ir.types import I32, I64, VOID, Type
from ll2js.ir.values import Block, Function, Module, const
from ll2js.legalize.unwinding import _thread_pinning, _unwind_state
from ll2js.options import Options
from ll2js.transform.calling_convention import is_sign_extended, store_argument_slots
from ll2js.transform.definitions import define_function
from ll2js.transform.emitters import emit_trap


def run(module: Module, options: Options) -> None:
    imports = [
        symbol
        for name, symbol in module.globals.items()
        if isinstance(symbol, Function) and not symbol.blocks
        if name in options.async_imports or symbol.namespace is Namespace.ASYNC_IMPORT
    ]
    if not (imports or abi.START_THREAD in module.globals):
        return
    switch_names = (abi.SUSPEND_THREAD, abi.AWAIT_THREADS) if imports else (abi.SUSPEND_THREAD,)
    switches = [symbol for symbol in map(module.globals.get, switch_names) if isinstance(symbol, Function)]
    thunks = _route_through_thunks(module, imports + switches)
    graph = CallGraph(module)
    if imports:
        suspending = graph.find_transitive_callers(thunks)
        resumable = graph.find_direct_callers(suspending)
    else:
        suspending, resumable = _find_switching_functions(module, graph, thunks)
    for function in module.get_definitions():
        function.may_suspend = function in suspending
    module.has_unwind_checks = True
    module.declare(abi.SAVE_FRAME, VOID)
    module.declare(abi.RESTORE_VALUE, I32)
    module.declare(abi.RESUME_PART, I32)
    _define_pass_site(module)
    functions = [function for function in module.get_definitions() if function in resumable]
    _define_resume(module, abi.RESUME if imports else abi.RESUME_THREAD_FRAME, functions)


def _route_through_thunks(module: Module, imports: list[Function]) -> list[Node]:
    """Call each of `imports` through a function of its own, and return those.

    A site then never calls an import, after which the flag would first have to be copied from memory.
    """
    callers = module.get_definitions()
    thunks: dict[Node, Function] = {}
    for callee in imports:
        builder = define_function(module, f"{callee.name}.suspending", *callee.signature.parts)
        builder.ret(builder.call(callee, callee.result, *builder.function.params))
        thunks[callee] = builder.function
    for inst in (inst for caller in callers for inst in caller.iterate_instructions() if inst.op is Op.CALL):
        inst.args[0] = thunks.get(inst.args[0], inst.args[0])
    return list(thunks.values())


def _find_switching_functions(module: Module, graph: CallGraph, seeds: list[Node]) -> tuple[set[Node], set[Function]]:
    """The nodes of `graph` that can unwind from `seeds`, and those of their callers that a thread can run."""
    thread_start = module.globals[abi.START_THREAD]
    assert isinstance(thread_start, Function)
    pinned = set(filter(_thread_pinning.reports_failure, module.get_definitions()))
    excluded = pinned.union(filter(_thread_pinning.never_switches, module.get_definitions()))
    suspending = graph.find_transitive_callers(seeds, lambda caller, call: caller not in excluded)
    callers = graph.find_direct_callers(suspending) & graph.find_transitive_callees(thread_start)
    for function in module.get_definitions():
        if function in pinned and function in callers:
            _thread_pinning.pin_function(module, function)
    return suspending, callers - excluded


def _define_pass_site(module: Module) -> None:
    builder = define_function(module, abi.PASS_SITE, I32, I32)
    counter, operand = get_abi_slot(abi.SITE_COUNTER), get_abi_slot(abi.SITE_OPERAND)
    suspending, other, first, last, done = (builder.new_block() for _ in range(5))
    builder.branch(_unwind_state.is_unwinding(builder, abi.SUSPENSION), suspending, other)
    builder.block = other
    builder.ret(const(I32, 0))
    builder.block = suspending
    count = builder.emit_binary(Op.ADD, builder.load(I32, counter), 1)
    builder.store(count, counter)
    builder.switch(count, done, [(1, first), (0, last)])
    builder.block = first
    builder.store(builder.function.params[0], operand)
    builder.jump(done)
    builder.block = last
    builder.store(builder.load(I32, operand), _unwind_state.FLAG)
    builder.jump(done)
    builder.block = done
    builder.ret(const(I32, 1))


def _define_resume(module: Module, name: str, functions: list[Function]) -> None:
    """Number `functions`, and export `name`, which resumes one of them and stores its result to the ABI slots."""
    groups: dict[tuple[Type, bool], list[Function]] = {}
    for function in functions:
        is_signed = is_sign_extended(function.result, function.result_attributes)
        groups.setdefault((function.signature, is_signed), []).append(function)
    builder = define_function(module, name, VOID, I32)
    module.exports[name] = builder.function
    (identifier,), stride = builder.function.params, len(groups) + 1
    builder.store(const(I32, abi.SUSPENSION), _unwind_state.FLAG)
    index = builder.emit_binary(Op.UDIV, identifier, stride)
    group_number = builder.emit_binary(Op.UREM, identifier, stride)
    start = builder.block
    cases: list[tuple[int, Block]] = []
    for number, ((signature, is_signed), group) in enumerate(groups.items(), 1):
        for position, function in enumerate(group):
            function.frame_identifier = position * stride + number
        builder.block = builder.new_block()
        cases.append((number, builder.block))
        # A function tests the flag only if its first argument is 0.
        args = [const(type, 0) for type in signature.params]
        if len(group) == 1:
            result = builder.call(group[0], signature.result, *args)
        else:
            module.tables.append(Table(signature, group))
            result = builder.emit(Op.CALL_INDIRECT, signature.result, index, *args, aux=module.tables[-1])
        if signature.result is not VOID:
            # The other words of a wider result stay in `abi.RETURN_WORDS`.
            value = builder.resize(result, I64) if result.type.bits > 64 else result
            store_argument_slots(builder, [value], [is_signed])
        builder.ret()
    builder.block = builder.new_block()
    emit_trap(builder, abi.TRAP_UNREACHABLE)
    default, builder.block = builder.block, start
    builder.switch(group_number, default, cases)
