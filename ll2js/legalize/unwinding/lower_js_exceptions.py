"""Let a JavaScript exception run destructors, as a foreign exception that no `catch` clause can handle.

    call @__cxa_begin_catch(%e)      =>   if %e is from JavaScript: unwind to the cleanups around the handler
    call @__ll2js_skip_handler(%e)   =>   unwind to those cleanups, whatever %e is
    invoke @f() unwind %optional     =>   call @f(), unless @f can call JavaScript or the caller holds a `val`

`frontend.disabled_handlers` adds the last two markers to code that was compiled without exception catching.

The runtime throws the original error where unwinding stops: at an export, and at a `noexcept` function. The callers of
the latter rely on its completion, so their destructors could find an object half destroyed.
"""

from ll2js import abi, bindings
from ll2js.analysis.call_graph import CallGraph, Node, get_call_target, is_user_import
from ll2js.analysis.queries import get_callee_name
from ll2js.bindings import BEGIN_CATCH, END_CATCH, TERMINATE
from ll2js.ir.builder import Builder, get_abi_slot
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.references import find_address_taken
from ll2js.ir.types import I32, PTR, VOID, Type, array
from ll2js.ir.values import Block, Const, Function, Inst, Module, Value, Variable, const
from ll2js.legalize.unwinding._handler_exits import (
    IS_JS_EXCEPTION,
    HandlerExit,
    find_handler_exit,
    inspects_js_exception,
)
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.definitions import define_function, get_or_add_variable
from ll2js.transform.entry_block import prepend_entry_block
from ll2js.transform.rewrite import expand_instructions

_UNWIND_EXCEPTION_SIZE = 64
_RESUME = "_Unwind_Resume"
_STOP_UNWINDING = "__ll2js_stop_unwinding"
_SKIPPED_CATCH = "__ll2js_skipped_catch"
"""Non-zero from a skipped call of `__cxa_begin_catch` until the matching `__cxa_end_catch`, which then does nothing."""
_HANDLER_CALLERS = ("_Znw", "_Zna", "__cxa_")
"""The library functions whose indirect calls reach only handlers and destructors, which must not throw."""


def run(module: Module, options: Options) -> None:
    can_raise = bool(module.bindings and module.bindings.operations and "__ll2js_cxx_catch" in module.exports)
    markers = {bindings.OPTIONAL_CLEANUP, bindings.SKIP_HANDLER, IS_JS_EXCEPTION}
    if not can_raise and markers.isdisjoint(module.globals):
        return
    graph = CallGraph(module)
    js_callers = _find_js_callers(module, graph) if can_raise else set()
    release = module.globals.get("__ll2js_val_release")
    value_holders = graph.find_transitive_callers(filter(None, [release]), lambda _, call: bool(get_call_target(call)))
    for function in module.get_definitions():
        if function.personality:
            _HandlerLowering(module, function, skips_catch_all=function in js_callers).lower_handlers()
            _remove_optional_cleanups(module, function, js_callers, keeps_all=function in value_holders)
    for function in graph.find_direct_callers([module.globals[name] for name in markers & module.globals.keys()]):
        expand_instructions(module, function, lambda inst: get_callee_name(inst) == IS_JS_EXCEPTION, _emit_flag_load)
    for name in markers:
        module.globals.pop(name, None)
    if can_raise:
        _define_raise(module)
    if _SKIPPED_CATCH in module.globals:
        _intercept_end_catch(module)


def _get_js_exception(module: Module) -> Variable:
    return get_or_add_variable(module, "__ll2js_js_exception", array(I32, _UNWIND_EXCEPTION_SIZE // 4))


def _get_flag(module: Module) -> Variable:
    return get_or_add_variable(module, _SKIPPED_CATCH, I32)


def _emit_flag_load(builder: Builder, marker: Inst) -> Value:
    return builder.load(I32, _get_flag(builder.module))


def _find_js_callers(module: Module, graph: CallGraph) -> set[Node | Type]:
    """The functions that can call JavaScript, and the signatures of those whose address is taken."""
    imports = [symbol for symbol in module.globals.values() if isinstance(symbol, Function) and is_user_import(symbol)]
    address_taken = find_address_taken(module)
    signatures: set[Type] = set()

    def should_follow(caller: Function, call: Inst) -> bool:
        if caller.is_library and ("noreturn" in caller.attributes or caller.name.startswith(_HANDLER_CALLERS)):
            return False
        return get_call_target(call) is not None or call.call_info.signature in signatures

    while True:
        callers = graph.find_transitive_callers(imports, should_follow)
        reached_signatures = {function.signature for function in address_taken if function in callers}
        if reached_signatures == signatures:
            return {*callers, *signatures}
        signatures = reached_signatures


def _get_landing_pads(function: Function) -> dict[Block, Inst]:
    return {block: block.insts[0] for block in function.blocks if block.insts[0].op is Op.LANDINGPAD}


def _remove_optional_cleanups(
    module: Module, function: Function, js_callers: set[Node | Type], keeps_all: bool
) -> None:
    """Turn each optional landing pad of `function` into a cleanup, which only calls of `js_callers` reach."""
    marker = module.globals.get(bindings.OPTIONAL_CLEANUP)
    optional: set[Block] = set()
    for block, pad in _get_landing_pads(function).items():
        if marker in pad.args:
            pad.args = [clause for clause in pad.args if clause is not marker]
            # Inlining merges the clauses of a function that catches exceptions into the pad.
            if not (pad.args or Flag.CLEANUP in pad.flags or keeps_all):
                optional.add(block)
            pad.flags = (Flag.CLEANUP,)
    for block in function.blocks:
        call = block.insts[-1]
        if call.op is not Op.INVOKE or call.targets[1] not in optional or get_callee_name(call) == _RESUME:
            continue
        if (get_call_target(call) or call.call_info.signature) not in js_callers:
            normal = call.targets[0]
            call.op, call.targets = Op.CALL, []
            Builder(module, function, block).jump(normal)
    sort_blocks(function)


class _HandlerLowering:
    """Makes exceptions bypass the handlers of `function`. With `skips_catch_all`, a JavaScript one can reach them."""

    def __init__(self, module: Module, function: Function, *, skips_catch_all: bool) -> None:
        self._module, self._function = module, function
        # The handlers of the runtime's own functions are where unwinding ends.
        self._skips_catch_all = (
            skips_catch_all
            and not function.name.startswith("__ll2js_")
            and any(isinstance(clause, Const) for pad in _get_landing_pads(function).values() for clause in pad.args)
        )
        self._exits: dict[Inst, HandlerExit | None] = {}
        """For the call that starts each handler to skip, how to leave the handler."""
        self._entered: set[Inst] = set()
        """The calls that start a handler which a JavaScript exception enters."""
        self._pad_edges: list[tuple[HandlerExit, Block]] = []

    def lower_handlers(self) -> None:
        for block in self._function.blocks:
            marker: Inst | None = None
            for inst in list(block.insts):
                name = get_callee_name(inst)
                if name == bindings.SKIP_HANDLER:
                    marker, self._exits[inst] = inst, None
                elif name == BEGIN_CATCH and inst.op is Op.CALL:
                    self._plan_handler(block, inst, marker)
                    marker = None
        expand_instructions(
            self._module, self._function, lambda inst: inst in self._exits or inst in self._entered, self._lower_start
        )
        for handler_exit, source in self._pad_edges:
            for phi, value in handler_exit.phi_values.items():
                phi.args, phi.incoming_blocks = [*phi.args, value], [*phi.incoming_blocks, source]

    def _plan_handler(self, block: Block, begin_catch: Inst, marker: Inst | None) -> None:
        if inspects_js_exception(block, begin_catch):
            self._entered.add(begin_catch)
            if marker:
                del self._exits[marker]
                block.insts.remove(marker)
        elif marker:
            self._exits[marker] = find_handler_exit(block, marker, begin_catch)
        elif self._skips_catch_all and (handler_exit := find_handler_exit(block, begin_catch, begin_catch)):
            self._exits[begin_catch] = handler_exit

    def _lower_start(self, builder: Builder, start: Inst) -> None:
        exception, handler = start.args[1], builder.new_block("handler")
        is_marker = get_callee_name(start) == bindings.SKIP_HANDLER
        if not is_marker:
            foreign, native = builder.new_block("js_exception"), builder.new_block("cxx_exception")
            builder.branch(builder.icmp(Op.EQ, exception, _get_js_exception(self._module)), foreign, native)
            native.insts.append(start)
            builder.block = native
            builder.jump(handler)
            builder.block = foreign
        if start in self._entered:
            builder.store(const(I32, 1), _get_flag(self._module))
            builder.jump(handler)
        else:
            self._emit_exit(builder, exception, self._exits[start])
        builder.block = handler

    def _emit_exit(self, builder: Builder, exception: Value, handler_exit: HandlerExit | None) -> None:
        if not handler_exit:
            builder.call(_get_stop_function(self._module), VOID, exception)
        else:
            if handler_exit.ends_catch:
                builder.store(const(I32, 1), _get_flag(self._module))
            call = builder.call_named(_RESUME, VOID, exception)
            if handler_exit.pad:
                self._pad_edges.append((handler_exit, builder.block))
                builder.block = builder.new_block()
                call.op, call.targets = Op.INVOKE, [builder.block, handler_exit.pad]
        builder.emit(Op.UNREACHABLE, VOID)


def _get_stop_function(module: Module) -> Function:
    """The function that throws a JavaScript exception in JavaScript, and lets any other continue to unwind."""
    if not isinstance(function := module.globals.get(_STOP_UNWINDING), Function):
        builder = define_function(module, _STOP_UNWINDING, VOID, PTR)
        function = builder.function
        builder.call_named(_RESUME, VOID, function.params[0])
        builder.ret()
    return function


def _define_raise(module: Module) -> None:
    """Define the export that starts to unwind, and make the functions in which unwinding stops throw the error."""
    exception = _get_js_exception(module)
    rethrow = module.declare("__ll2js_val_rethrow", VOID, PTR)
    last_thrown = get_abi_slot(abi.UNWIND_STATE)

    builder = define_function(module, bindings.RAISE, VOID)
    builder.call_named("__ll2js_throw", VOID, exception, rethrow)
    builder.ret()
    module.exports[bindings.RAISE] = builder.function

    for name in (BEGIN_CATCH, TERMINATE, _STOP_UNWINDING):
        if not (isinstance(function := module.globals.get(name), Function) and function.blocks):
            continue
        body = function.blocks[0]
        builder = prepend_entry_block(module, function)
        foreign = builder.new_block("js_exception")
        thrown = function.params[0] if function.params else builder.load(PTR, last_thrown)
        builder.branch(builder.icmp(Op.EQ, thrown, exception), foreign, body)
        builder.block = foreign
        builder.store(const(PTR, 0), last_thrown)
        builder.call(rethrow, VOID, exception)
        builder.emit(Op.UNREACHABLE, VOID)


def _intercept_end_catch(module: Module) -> None:
    if isinstance(function := module.globals.get(END_CATCH), Function) and function.blocks:
        body = function.blocks[0]
        builder = prepend_entry_block(module, function)
        skipped = builder.new_block("skipped")
        builder.branch(builder.icmp(Op.NE, builder.load(I32, _get_flag(module)), 0), skipped, body)
        builder.block = skipped
        builder.store(const(I32, 0), _get_flag(module))
        builder.ret()
