"""Every pass, in order, with its contract. The order is checked when this module is imported."""

from ll2js.ir.opcodes import Form
from ll2js.pipeline.contracts import Pass, Scope, check_pass_order, check_scope

MODULE, FUNCTION = Scope.MODULE, Scope.FUNCTION
LLVM, SCALAR, LINKED, WORD, STRUCTURED = Form
JS = ("js",)

PREPARATION = (
    Pass("legalize.symbols.lower_global_ctors", MODULE, LLVM),
    Pass("opt.drop_unread_symbols", MODULE, LLVM, levels="12s"),
    Pass(
        "legalize.symbols.global_dce",
        MODULE,
        LLVM,
        after={"lower_global_ctors": "only the generated calls keep constructors live"},
    ),
    Pass("legalize.calls.lower_embind", MODULE, LLVM, after={"global_dce": "a dead binding must export no thunk"}),
    Pass(
        "legalize.unwinding.lower_js_exceptions",
        MODULE,
        LLVM,
        after={"lower_embind": "the operations of val must be imports"},
    ),
    Pass(
        "legalize.intrinsics.trap_guarded_code",
        MODULE,
        LLVM,
        after={"global_dce": "only a CPU test that is live guards anything"},
    ),
)

SCALARIZATION = (
    Pass("legalize.unwinding.define_unwind_primitives", MODULE, LLVM),
    Pass(
        "legalize.symbols.resolve_symbols",
        MODULE,
        LLVM,
        after={
            "global_dce": "dead symbols must cause no errors",
            "define_unwind_primitives": "a weak longjmp must be defined, not resolved to null",
        },
    ),
    Pass(
        "legalize.unwinding.insert_thread_yields",
        MODULE,
        LLVM,
        after={"resolve_symbols": "the library's functions are called through aliases"},
    ),
    Pass(
        "legalize.symbols.expand_constant_exprs",
        FUNCTION,
        LLVM,
        after={"resolve_symbols": "an alias can resolve to a constant expression"},
    ),
    Pass("legalize.intrinsics.lower_inline_asm", FUNCTION, LLVM),
    Pass(
        "legalize.unwinding.lower_invoke",
        FUNCTION,
        LLVM,
        after={
            "resolve_symbols": "setjmp and type descriptors can be aliases",
            "lower_inline_asm": "an invoke of assembly must not get an unwind marker",
        },
    ),
    Pass(
        "legalize.calls.lower_musttail",
        FUNCTION,
        LLVM,
        after={"resolve_symbols": "an ifunc dispatcher contains a musttail call"},
    ),
    Pass(
        "legalize.calls.expand_varargs",
        FUNCTION,
        LLVM,
        after={
            "lower_invoke": "an invoke must be a call to have its arguments expanded",
            "lower_musttail": "tail calls are matched by their original signatures",
        },
    ),
    Pass(
        "legalize.calls.lower_byval",
        FUNCTION,
        LLVM,
        after={
            "lower_musttail": "a byval parameter rules out a tail call",
            "expand_varargs": "va_start must see which parameters are byval",
        },
    ),
    Pass(
        "legalize.memory.lower_shared_atomics",
        FUNCTION,
        LLVM,
        after={"insert_thread_yields": "it needs the atomic operations"},
    ),
    Pass(
        "legalize.memory.lower_atomics",
        FUNCTION,
        LLVM,
        after={"lower_shared_atomics": "it needs the atomic operations"},
    ),
    Pass(
        "legalize.intrinsics.lower_intrinsics",
        FUNCTION,
        LLVM,
        after={
            "define_unwind_primitives": "llvm.eh.sjlj.longjmp must become a function",
            "lower_invoke": "invokes of intrinsics and llvm.eh.* must be gone",
            "expand_varargs": "llvm.va_* must be gone",
            "lower_atomics": "atomicrmw expands to intrinsics such as llvm.smax",
        },
    ),
    Pass(
        "legalize.aggregates.scalarize",
        FUNCTION,
        LLVM,
        after={
            "expand_constant_exprs": "constant expressions can have vector types",
            "lower_inline_asm": "assembly constraints count whole operands",
            "lower_musttail": "a tail call must still be adjacent to its ret",
            "expand_varargs": "the layout of variable arguments depends on their whole types",
            "lower_intrinsics": "intrinsics expand to vector and struct instructions",
        },
    ),
    Pass("legalize.calls.insert_signal_polls", FUNCTION, LLVM, after={"scalarize": "only scalar loads get a poll"}),
    Pass(
        "legalize.floats.track_float_exceptions",
        FUNCTION,
        LLVM,
        after={"scalarize": "only scalar operations get a check"},
    ),
    Pass(
        "legalize.memory.safe_heap",
        FUNCTION,
        LLVM,
        after={"lower_byval": "the copies of byval arguments must be checked", "scalarize": "divisors must be scalars"},
    ),
    Pass(
        "legalize.floats.soft_float",
        FUNCTION,
        LLVM,
        after={
            "scalarize": "vectors must be split into scalars",
            "track_float_exceptions": "checks need the float operations, and add wide conversions",
        },
    ),
    Pass(
        "legalize.integers.large_div_rem",
        FUNCTION,
        LLVM,
        after={
            "scalarize": "vectors must be split into scalars",
            "safe_heap": "divisors are checked at the division instructions",
        },
    ),
    Pass(
        "legalize.memory.mem_intrinsics",
        FUNCTION,
        LLVM,
        after={
            "expand_varargs": "va_copy expands to llvm.memcpy",
            "lower_byval": "byval expands to llvm.memcpy",
            "insert_signal_polls": "a volatile copy must not poll at each word",
            "safe_heap": "ranges are checked at the intrinsic calls",
        },
    ),
    Pass(
        "legalize.integers.div64",
        FUNCTION,
        LLVM,
        SCALAR,
        after={
            "large_div_rem": "divisions over 64 bits must be gone",
            "soft_float": "scalar form has only float and double",
            "mem_intrinsics": "scalar form has no memory intrinsics",
        },
    ),
    Pass("legalize.floats.preserve_nan_payloads", FUNCTION, SCALAR),
)
"""These may call library functions, which are then linked and go through this stage too."""

PRUNING = (Pass("legalize.symbols.global_dce", MODULE, SCALAR),)
"""A symbol that is undefined after this stage is an error."""

LINKING = (
    Pass("legalize.symbols.lower_thread_locals", MODULE, SCALAR),
    Pass("legalize.calls.call_casts", MODULE, SCALAR),
    Pass(
        "legalize.floats.pass_floats_as_integers",
        MODULE,
        SCALAR,
        after={
            "preserve_nan_payloads": "floats that are only moved need no shadow",
            "call_casts": "arguments must match their parameters",
        },
    ),
    Pass(
        "legalize.unwinding.unwind_checks",
        MODULE,
        SCALAR,
        after={
            "lower_invoke": "invokes must have their markers",
            "call_casts": "a call must be final before it gets a check",
            "pass_floats_as_integers": "no code may come between a call and its check",
        },
    ),
    Pass(
        "legalize.symbols.global_dce",
        MODULE,
        SCALAR,
        after={"unwind_checks": "the handlers of calls that cannot throw are then dead"},
    ),
    Pass(
        "legalize.calls.js_interface",
        MODULE,
        SCALAR,
        after={
            "call_casts": "calls of imports must match their declarations",
            "unwind_checks": "export guards and their imports must be wrapped",
        },
    ),
    Pass(
        "legalize.symbols.side_modules",
        MODULE,
        SCALAR,
        after={"js_interface": "wrapped_function and import_name must be set"},
    ),
    Pass(
        "legalize.calls.indirect_calls",
        MODULE,
        SCALAR,
        LINKED,
        after={
            "unwind_checks": "the call graph needs function addresses as symbols",
            "js_interface": "a table holds an import's thunk, not the import",
            "side_modules": "a main module takes the address of each export",
        },
    ),
    Pass(
        "legalize.unwinding.asyncify",
        MODULE,
        LINKED,
        after={"indirect_calls": "its functions, and the wrappers of exports, must be resumable too"},
    ),
    Pass(
        "legalize.symbols.assign_addresses",
        MODULE,
        LINKED,
        after={"indirect_calls": "function pointers in initializers must be numbers"},
    ),
    Pass("legalize.calls.record_bindings", MODULE, LINKED, after={"assign_addresses": "it executes the constructors"}),
    Pass(
        "opt.inline_calls",
        MODULE,
        LINKED,
        levels="2",
        targets=JS,
        after={
            "asyncify": "a resumable function must keep its frame",
            "assign_addresses": "block addresses must be numbers",
            "record_bindings": "it recognises calls by name",
        },
    ),
    Pass(
        "legalize.memory.mark_misaligned",
        MODULE,
        LINKED,
        after={
            "assign_addresses": "the addresses of variables prove alignment",
            "inline_calls": "each copy of a function has its own proofs",
        },
    ),
    Pass(
        "opt.infer_heap_growth",
        MODULE,
        LINKED,
        levels="12s",
        targets=JS,
        after={"mark_misaligned": "it adds functions"},
    ),
)

CODE_GENERATION = (
    Pass("opt.dispatch_on_index", FUNCTION, LINKED, levels="12s"),
    Pass("opt.split_bitcast_stores", FUNCTION, LINKED, levels="12"),
    Pass(
        "opt.copy_as_doubles",
        FUNCTION,
        LINKED,
        levels="12",
        targets=JS,
        after={"pass_floats_as_integers": "the copies need no shadow", "mark_misaligned": "it matches the flags"},
    ),
    Pass(
        "legalize.memory.spill_values",
        FUNCTION,
        LINKED,
        after={"mark_misaligned": "a reloaded pointer has no proven alignment"},
    ),
    Pass(
        "legalize.memory.lower_allocas",
        FUNCTION,
        LINKED,
        after={
            "assign_addresses": "the end of the data is the stack limit",
            "mark_misaligned": "allocas prove alignment",
            "spill_values": "spill slots are allocas",
        },
    ),
    Pass(
        "legalize.integers.expand_integers",
        FUNCTION,
        LINKED,
        WORD,
        after={
            "assign_addresses": "variables become their addresses",
            "mark_misaligned": "the align of each access must be proven",
            "lower_allocas": "word form has no alloca",
        },
    ),
    Pass("opt.simplify_phis", FUNCTION, WORD, levels="12s"),
    Pass("opt.merge_offset_phis", FUNCTION, WORD, levels="12s", after={"simplify_phis": "it exposes common bases"}),
    Pass("opt.forward_memory", FUNCTION, WORD, levels="12s", targets=JS),
    Pass(
        "opt.combine_bytes",
        FUNCTION,
        WORD,
        levels="12s",
        targets=JS,
        after={"forward_memory": "it knows only little-endian accesses"},
    ),
    Pass(
        "opt.bit_tracking_dce",
        FUNCTION,
        WORD,
        after={"simplify_phis": "refolding leaves dead code", "combine_bytes": "it leaves dead code"},
    ),
    Pass(
        "opt.rematerialize_offsets", FUNCTION, WORD, after={"simplify_phis": "refolding would merge the copies again"}
    ),
    Pass(
        "opt.split_conditions",
        FUNCTION,
        WORD,
        levels="12",
        after={"bit_tracking_dce": "dead uses would prevent a split"},
    ),
    Pass("opt.simplify_cfg", FUNCTION, WORD, after={"split_conditions": "splitting leaves the blocks unsorted"}),
    Pass("opt.sink", FUNCTION, WORD, levels="12s", after={"simplify_cfg": "blocks must be in reverse postorder"}),
    Pass(
        "opt.sink_increments",
        FUNCTION,
        WORD,
        levels="12",
        targets=JS,
        after={"sink": "the uses of each counter must be final"},
    ),
    Pass("emit.prepare.fix_irreducible", FUNCTION, WORD, after={"simplify_cfg": "the cycles must be final"}),
    Pass("emit.prepare.lower_switch", FUNCTION, WORD, after={"fix_irreducible": "dispatch blocks are switches"}),
    Pass(
        "emit.prepare.split_large_blocks",
        FUNCTION,
        WORD,
        after={"simplify_cfg": "the split blocks would be merged again"},
    ),
    Pass("emit.prepare.dispatch_joins", FUNCTION, WORD, after={"lower_switch": "a binary search adds join blocks"}),
    Pass("emit.prepare.fix_irreducible", FUNCTION, WORD, triggered_by="dispatch_joins"),
    Pass("emit.prepare.lower_switch", FUNCTION, WORD, triggered_by="dispatch_joins"),
    Pass(
        "emit.prepare.outline",
        FUNCTION,
        WORD,
        after={
            "fix_irreducible": "loop analysis needs a reducible graph",
            "split_large_blocks": "only whole blocks are extracted",
            "dispatch_joins": "the nesting depth must be final",
        },
    ),
    Pass("emit.prepare.lower_switch", FUNCTION, WORD, triggered_by="outline"),
    Pass("opt.split_conditions", FUNCTION, WORD, levels="12", triggered_by="outline"),
    Pass("opt.simplify_cfg", FUNCTION, WORD, triggered_by="outline"),
    Pass(
        "emit.prepare.canonicalize",
        FUNCTION,
        WORD,
        STRUCTURED,
        after={"outline": "every function must fit the engines' limits"},
    ),
    Pass("opt.remove_coercions", FUNCTION, STRUCTURED, levels="12s"),
    Pass(
        "opt.reduce_strength",
        FUNCTION,
        STRUCTURED,
        levels="12",
        after={"remove_coercions": "a product that is proven exact is as cheap as a sum"},
    ),
    Pass(
        "opt.hoist_unsigned_operands",
        FUNCTION,
        STRUCTURED,
        levels="12",
        targets=JS,
        after={"remove_coercions": "signs must be proven first"},
    ),
    Pass("opt.share_bitcasts", FUNCTION, STRUCTURED, levels="12s"),
    Pass(
        "opt.promote_abi_slots",
        FUNCTION,
        STRUCTURED,
        levels="12s",
        targets=JS,
        after={"remove_coercions": "it knows ranges of heap loads only"},
    ),
    Pass(
        "opt.index_addressing",
        FUNCTION,
        STRUCTURED,
        levels="12s",
        targets=JS,
        after={
            "infer_heap_growth": "a checked view must not outlive a growth",
            "remove_coercions": "only byte addresses give ranges",
            "share_bitcasts": "its accesses need indices too",
            "promote_abi_slots": "it matches heap accesses, and adds some",
        },
    ),
    Pass(
        "opt.defer_wrapping",
        FUNCTION,
        STRUCTURED,
        levels="12s",
        targets=JS,
        after={"index_addressing": "the users of each sum must be final"},
    ),
    Pass(
        "opt.keep_booleans",
        FUNCTION,
        STRUCTURED,
        levels="12s",
        targets=JS,
        after={"index_addressing": "the users of each comparison must be final"},
    ),
    Pass(
        "opt.cache_views",
        FUNCTION,
        STRUCTURED,
        levels="12s",
        targets=JS,
        after={"index_addressing": "only element accesses take a view"},
    ),
    Pass(
        "emit.prepare.split_suspension_sites",
        FUNCTION,
        STRUCTURED,
        after={"cache_views": "no code may come between a call and its resume block"},
    ),
)
"""These run in worker processes, so they must change nothing outside their function."""

PASSES = (*PREPARATION, *SCALARIZATION, *PRUNING, *LINKING, *CODE_GENERATION)
check_pass_order(PASSES)
check_scope((*PREPARATION, *PRUNING, *LINKING), MODULE)
check_scope(CODE_GENERATION, FUNCTION)
