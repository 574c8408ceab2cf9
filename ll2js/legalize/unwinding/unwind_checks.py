"""Check `abi.UNWINDING` after each call that can unwind, and after no other.

    call @may_throw()     =>   call @may_throw()
                               if UNWINDING: return

    %r = setjmp(%buffer)  =>   store the address of a byte of this frame in %buffer
                               %r = phi [0, here], [the value of longjmp, from the handler]

In a function that calls `setjmp`, unwinding goes to a handler that compares that address. Which calls can
unwind is computed from the whole program. `nounwind` is ignored: natively an exception passes
through C code, which always has that attribute.
"""

from ll2js.abi import EXCEPTION, JUMP
from ll2js.analysis.call_graph import CallGraph, Node, get_call_target, is_user_import
from ll2js.analysis.queries import get_intrinsic
from ll2js.ir.builder import Builder
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import Intrinsic, is_internal_name
from ll2js.ir.types import I8, I32, PTR, VOID
from ll2js.ir.values import Block, Function, Inst, Module, Param, Value, const
from ll2js.legalize.unwinding import _unwind_state
from ll2js.legalize.unwinding._unwind_state import is_unwinding
from ll2js.options import Options
from ll2js.transform import ssa_updater
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.definitions import define_function
from ll2js.transform.emitters import append_instruction, emit_undefined_return
from ll2js.transform.entry_block import is_fixed_size_alloca
from ll2js.transform.moved_edges import MovedEdges
from ll2js.transform.rewrite import expand_instructions

_CXX_CATCH = "__ll2js_cxx_catch"
"""The export with which the runtime turns a C++ exception into an Error."""


def run(module: Module, options: Options) -> None:
    functions = [symbol for symbol in module.globals.values() if isinstance(symbol, Function)]
    markers = [function for function in functions if function.intrinsic in (Intrinsic.CAUGHT, Intrinsic.SETJMP)]
    is_linked_later = options.side_module or options.main_module
    converts_exceptions = _CXX_CATCH in module.exports
    if not (markers or is_linked_later or any(function.unwind_kind for function in functions)):
        return
    graph = CallGraph(module)
    external_callees: list[Node] = [None, *filter(is_user_import, functions)]

    def find_seeds(kind: int) -> list[Node]:
        primitives: list[Node] = [function for function in functions if function.unwind_kind == kind]
        # JavaScript that C++ has called can let an exception from an export pass back into C++.
        return (
            primitives + external_callees
            if is_linked_later or (kind == EXCEPTION and converts_exceptions)
            else primitives
        )

    throws = graph.find_transitive_callers(
        find_seeds(EXCEPTION), lambda caller, call: Flag.INVOKED not in call.flags or caller.resumes_exceptions
    )
    jumps = graph.find_transitive_callers(find_seeds(JUMP))
    if any(symbol in jumps for name, symbol in module.exports.items() if not is_internal_name(name)):
        # JavaScript that C has called can call such an export, and the jump then passes through it.
        jumps = graph.find_transitive_callers(find_seeds(JUMP) + external_callees)
    affected = graph.find_direct_callers([*throws, *jumps, *markers])
    for function in functions:
        if function in affected:
            _CheckInserter(module, function, throws, jumps).insert_checks()
    for name, symbol in module.exports.items():
        is_public = not is_linked_later and not is_internal_name(name)
        if isinstance(symbol, Function) and (is_public or _is_entry_point(name)):
            handlers: dict[int, str | None] = {}
            if symbol in throws:
                handlers[EXCEPTION] = "__ll2js_throw_to_host" if is_public and converts_exceptions else None
            if symbol in jumps and is_public:
                handlers[JUMP] = "__ll2js_escape"
            if handlers:
                module.exports[name] = _define_export_guard(module, symbol, handlers)


def _is_entry_point(name: str) -> bool:
    return name in ("__ll2js_init", "__ll2js_main")


def _emit_check(builder: Builder, call: Inst, unwinding: Block, normal: Block) -> None:
    callee = call.args[0]
    if isinstance(callee, Function) and "noreturn" in callee.attributes:
        builder.jump(unwinding)
    else:
        builder.branch(is_unwinding(builder), unwinding, normal)


def _find_calls_before_return(function: Function) -> set[Inst]:
    """The calls after which the function only returns, as it would if they unwound."""
    calls: set[Inst] = set()
    returning: set[Block] = set()
    for block in reversed(function.blocks):
        *body, jump = block.insts
        if jump.op is Op.RET or (jump.op is Op.BR and returning.issuperset(jump.targets)):
            effects = (inst for inst in reversed(body) if inst.op.has_side_effects or inst.op is Op.ALLOCA)
            if last := next(effects, None):
                calls.add(last)
            else:
                returning.add(block)
    return calls


class _CheckInserter:
    def __init__(self, module: Module, function: Function, throws: set[Node], jumps: set[Node]) -> None:
        self.module, self.function, self.throws, self.jumps = module, function, throws, jumps
        self.exit = Builder(module, function)
        emit_undefined_return(self.exit)
        self.jump_checks: list[Block] = []
        """The blocks that end in a check that a `longjmp` can trigger."""
        self.landings: list[tuple[Value, Value | None, Inst, Block]] = []
        """For each `setjmp`: what identifies it, its stack pointer, its result and the block that follows."""
        self.calls_before_return: set[Inst] = set()
        self.moves_stack = any(
            inst.op is Op.ALLOCA and not (block is function.blocks[0] and is_fixed_size_alloca(inst))
            for block in function.blocks
            for inst in block.insts
        )

    def insert_checks(self) -> None:
        moved = MovedEdges()
        for block in list(self.function.blocks):
            if len(block.insts) > 1 and get_intrinsic(block.insts[-2]) is Intrinsic.CAUGHT:
                self._resolve_invoke(block, moved)
        moved.update_phis()
        if not any(get_intrinsic(inst) is Intrinsic.SETJMP for inst in self.function.iterate_instructions()):
            self.calls_before_return = _find_calls_before_return(self.function)
        expand_instructions(self.module, self.function, self._should_lower, self._lower_instruction)
        sort_blocks(self.function)
        if self.landings:
            self._add_handler()

    def _resolve_invoke(self, block: Block, moved: MovedEdges) -> None:
        """Replace the marker by one check for both kinds of unwinding, which the cold path distinguishes."""
        branch = block.insts[-1]
        del block.insts[-2:]
        pad, normal = branch.targets
        builder = Builder(self.module, self.function, block)
        builder.location = branch.location
        call = next((inst for inst in reversed(block.insts) if Flag.INVOKED in inst.flags), None)
        if call is None or get_call_target(call) not in self.throws:
            if call:
                call.flags = ()
            builder.jump(normal)
        elif get_call_target(call) not in self.jumps:
            _emit_check(builder, call, pad, normal)
        else:
            classify = builder.new_block("unwinding")
            _emit_check(builder, call, classify, normal)
            builder.block = classify
            builder.branch(is_unwinding(builder, JUMP), self.exit.block, pad)
            moved.add(pad, block, classify)
            self.jump_checks.append(classify)

    def _should_lower(self, inst: Inst) -> bool:
        if inst.op is not Op.CALL or Flag.INVOKED in inst.flags or inst in self.calls_before_return:
            return False
        callee = get_call_target(inst)
        return callee in self.throws or callee in self.jumps or get_intrinsic(inst) is Intrinsic.SETJMP

    def _lower_instruction(self, builder: Builder, call: Inst) -> Value | None:
        continuation = builder.new_block()
        if get_intrinsic(call) is Intrinsic.SETJMP:
            return self._lower_setjmp(builder, call, continuation)
        append_instruction(builder, call)
        _emit_check(builder, call, self.exit.block, continuation)
        if get_call_target(call) in self.jumps:
            self.jump_checks.append(builder.block)
        builder.block = continuation
        return None

    def _lower_setjmp(self, builder: Builder, call: Inst, continuation: Block) -> Value:
        token = builder.alloca(I8)
        builder.store(builder.resize(token, I32), call.args[1])
        stack = builder.call_named("llvm.stacksave.p0", PTR) if self.moves_stack else None
        builder.jump(continuation)
        first, builder.block = builder.block, continuation
        result = builder.phi(I32, [(const(I32, 0), first)])
        self.landings.append((token, stack, result, continuation))
        return result

    def _add_handler(self) -> None:
        reachable = set(self.function.blocks)
        landings = [landing for landing in self.landings if landing[3] in reachable]
        worklist = [block for *_, block in landings]
        after_setjmp = set(worklist)
        for block in worklist:
            unvisited = [successor for successor in dict.fromkeys(block.successors) if successor not in after_setjmp]
            after_setjmp.update(unvisited)
            worklist += unvisited
        builder = Builder(self.module, self.function)
        for block in self.jump_checks:
            if block in after_setjmp:
                block.insts[-1].targets[0] = builder.block
        compare = builder.new_block("longjmp")
        builder.branch(is_unwinding(builder, JUMP), compare, self.exit.block)
        builder.block = compare
        jump_target = builder.load(I32, _unwind_state.JUMP_TARGET)
        for token, stack, result, continuation in landings:
            landing, next_comparison = builder.new_block("land"), builder.new_block()
            builder.branch(builder.icmp(Op.EQ, jump_target, builder.resize(token, I32)), landing, next_comparison)
            builder.block = landing
            builder.store(const(I32, 0), _unwind_state.FLAG)
            if stack:
                builder.call_named("llvm.stackrestore.p0", VOID, stack)
            result.args.append(builder.load(I32, _unwind_state.JUMP_VALUE))
            result.targets.append(landing)
            builder.jump(continuation)
            builder.block = next_comparison
        builder.jump(self.exit.block)
        if self.exit.block not in reachable:
            self.function.blocks.append(self.exit.block)
        ssa_updater.repair_ssa(self.function)


def _define_export_guard(module: Module, function: Function, handlers: dict[int, str | None]) -> Function:
    """A wrapper of the export `function` that keeps JavaScript from seeing an unwinding as a normal return.

    `handlers` has the import to call for each kind of unwinding, or None to treat an exception as uncaught.
    """
    builder = define_function(module, f"{function.name}.guarded", function.result)
    guard = builder.function
    guard.params = [Param(param.type, param.name, dict(param.attributes)) for param in function.params]
    guard.result_attributes, guard.location = function.result_attributes, function.location
    result = builder.call(function, function.result, *guard.params)
    for kind, handler in handlers.items():
        handle, otherwise = builder.new_block(), builder.new_block()
        builder.branch(is_unwinding(builder, kind), handle, otherwise)
        builder.block = handle
        if handler:
            builder.call_named(handler, VOID)
        else:
            builder.store(const(I32, 0), _unwind_state.FLAG)
            builder.call(builder.load(PTR, _unwind_state.UNCAUGHT), VOID, builder.load(PTR, _unwind_state.THROWN))
        builder.emit(Op.UNREACHABLE, VOID)
        builder.block = otherwise
    builder.ret(result)
    return guard
