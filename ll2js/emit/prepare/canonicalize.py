"""Sort the blocks and remove unreachable and dead code, which leaves the function in structured form.

entry: %unused = add %a, 1; br %b
dead: br %b                         =>   entry: br %b
b: ret                                   b: ret
"""

from ll2js.ir.values import Function, Module
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.rewrite import remove_dead_code


def run(module: Module, function: Function, options: Options) -> None:
    sort_blocks(function)
    remove_dead_code(function)
