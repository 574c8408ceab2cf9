"""Remove every symbol that no export reaches, and record in `Module.retained_by` why the others are live.

define @exported() { call @used() }        define @exported() { call @used() }
define @used()                        =>   define @used()
define @unused()
"""

from ll2js.ir import references
from ll2js.ir.values import BlockAddress, Global, Module
from ll2js.options import Options


def run(module: Module, options: Options) -> None:
    users: dict[Global, str | None] = dict.fromkeys(module.exports.values())
    worklist = list(users)
    for symbol in worklist:
        for reference in references.find_symbols(dict.fromkeys(references.get_constant_operands(symbol))):
            used = reference.function if isinstance(reference, BlockAddress) else reference
            if used not in users and isinstance(used, Global):
                users[used] = symbol.name
                worklist.append(used)
    module.globals = {name: symbol for name, symbol in module.globals.items() if symbol in users}
    # An earlier run saw the program before lowering added calls, so its reasons are closer to the source.
    module.retained_by = {name: users[symbol] for name, symbol in module.globals.items()} | module.retained_by
