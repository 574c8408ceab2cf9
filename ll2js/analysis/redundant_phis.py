"""Find the phis that merge only one value. The search is optimistic, so it also finds cycles of phis."""

from collections.abc import Callable, Iterable, Iterator

from ll2js.analysis.dataflow import solve_dataflow
from ll2js.ir.values import Const, Function, Undef, Value


def find_redundant_phis(function: Function, canonicalize: Callable[[Value], Value] | None = None) -> dict[Value, Value]:
    """The only source of each redundant phi of `function`. `canonicalize` maps each argument to an equivalent value."""
    arguments: dict[Value, list[Value]] = {
        phi: list(map(canonicalize, phi.args)) if canonicalize else phi.args
        for block in function.blocks
        for phi in block.phis
    }
    users: dict[Value, list[Value]] = {phi: [] for phi in arguments}
    for phi, args in arguments.items():
        for arg in args:
            if arg in users:
                users[arg].append(phi)
    sources: dict[Value, Value] = {}
    """The only value that reaches each phi so far, or the phi itself if several do."""

    def evaluate_phis(phis: Iterable[Value]) -> Iterator[tuple[Value, Value]]:
        for phi in phis:
            if sources.get(phi) is phi:
                continue
            incoming = {sources.get(arg) if arg in users else arg for arg in arguments[phi]} - {None}
            defined = [value for value in incoming if value and type(value) is not Undef]
            # Beside an undefined argument, an instruction need not dominate the phi.
            if len(defined) == 1 and (type(defined[0]) is Const or len(incoming) == 1):
                yield phi, defined[0] if sources.get(phi, defined[0]) is defined[0] else phi
            elif incoming:
                yield phi, phi

    for phi, source in evaluate_phis(arguments):
        sources[phi] = source
    solve_dataflow(sources, lambda phi: evaluate_phis(users[phi]), lambda old, new: new)
    return {phi: source for phi, source in sources.items() if source is not phi}
