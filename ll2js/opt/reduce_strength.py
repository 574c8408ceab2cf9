"""Replace the product of a loop's counter and an invariant by a counter of its own, which saves a call of `imul`.

loop: %i = phi [%start, ...], [(add %i, 1), ...]   =>   loop: %row = phi [(mul %start, %n), ...], [(add %row, %n), ...]
      %row = mul %i, %n
"""

from ll2js.analysis.control_flow import ControlFlow, get_control_flow
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32
from ll2js.ir.values import Block, Const, Function, Inst, Module, Undef, Value
from ll2js.ir.word_builder import WordBuilder, split_address, word_const
from ll2js.options import Options
from ll2js.transform.rewrite import remove_dead_code, replace_all_uses

_MIN_FREQUENCY_SHARE = 0.5
"""The product must be needed in this share of the iterations, since the counter is updated in all."""


def run(module: Module, function: Function, options: Options) -> None:
    flow = get_control_flow(function)
    replacements: dict[Value, Value] = {}
    for block, header in flow.loops.innermost_loop.items():
        for product in [inst for inst in block.insts if inst.op is Op.MUL and _needs_imul(inst)]:
            for counter, factor in (product.args, product.args[::-1]):
                if (
                    type(counter) is Inst
                    and counter in header.phis
                    and not flow.dominators.dominates(header, flow.get_defining_block(factor))
                    and flow.frequencies[block] >= _MIN_FREQUENCY_SHARE * flow.frequencies[header]
                    and (scaled := _scale_counter(flow, header, counter, factor))
                ):
                    scaled.possibly_set_bits = product.possibly_set_bits
                    replacements[product] = scaled
                    break
    if replacements:
        replace_all_uses(function, replacements)
        remove_dead_code(function)


def _needs_imul(product: Inst) -> bool:
    is_exact = Flag.NO_OVERFLOW in product.flags or Flag.EXACT_PRODUCT in product.flags
    return not is_exact and type(product.args[1]) is not Const


def _scale_counter(flow: ControlFlow, header: Block, counter: Inst, factor: Value) -> Inst | None:
    """A new phi of `header` that equals `counter * factor`, or None unless `counter` has one start and one step."""
    if len(counter.args) != 2:
        return None
    edges = zip(counter.incoming_blocks, counter.args, strict=True)
    (entry, start), (latch, next_value) = sorted(edges, key=lambda edge: flow.dominators.rpo_index[edge[0]])
    base, step = split_address(next_value)
    if base is not counter or Undef in (type(start), type(factor)):
        return None
    builder = WordBuilder()
    insts = builder.start_block()
    first, stride = (builder.fold_binary(Op.MUL, factor, value) for value in (start, word_const(step)))
    entry.insts[-1:-1] = insts
    scaled = Inst(I32, Op.PHI, [first], targets=[entry, latch])
    scaled.args.append(increment := Inst(I32, Op.ADD, [scaled, stride]))
    latch.insts.insert(-1, increment)
    header.phis.append(scaled)
    return scaled
