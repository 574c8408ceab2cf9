"""Clear `may_grow_heap` on each function that cannot reach an import, which could grow the heap or call back.

define i32 @strlen(ptr %s) { ... }   =>   the same, and its callers keep their views in locals across the call
"""

from ll2js import abi
from ll2js.analysis.dataflow import solve_dataflow
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Function, Module, Value
from ll2js.options import Options

_LEAF_IMPORTS = (*abi.LEAF_IMPORTS, *abi.HANDLE_IMPORTS)


def run(module: Module, options: Options) -> None:
    callers: dict[Value, list[Value]] = {}
    growing: dict[Value, bool] = {}
    functions = [symbol for symbol in module.globals.values() if isinstance(symbol, Function)]
    for function in functions:
        if not function.blocks and not function.intrinsic and function.name not in _LEAF_IMPORTS:
            growing[function] = True
        for block in function.blocks:
            # What happens on a path that never returns is invisible to the caller.
            for inst in block.insts if block.insts[-1].op is not Op.UNREACHABLE else ():
                if inst.op is Op.CALL:
                    callers.setdefault(inst.args[0], []).append(function)
                elif inst.op is Op.CALL_INDIRECT:
                    growing[function] = True
    solve_dataflow(growing, lambda callee: ((caller, True) for caller in callers.get(callee, ())), max)
    for function in functions:
        function.may_grow_heap = function in growing
