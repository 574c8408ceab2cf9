"""Plan random functions as trees of statements, and write them as IR.

Each statement has its own seed and assigns to variables that always have a value. Removing any statement therefore
leaves a well-defined function, which is what the shrinker relies on.
"""

import random
from collections.abc import Iterator, Sequence

import attrs

from suites.functions.expressions import MEMORY_RADIUS, PREDICATES, WIDTHS, ExpressionGenerator, choose_number
from suites.functions.ssa import Edge, FunctionWriter, Operand, make_literal

_SIMPLE_KINDS = (*["assignment"] * 8, "observation", "observation", "store", "store", "exit", "transfer")
_COMPOUND_KINDS = (*["conditional"] * 6, *["loop"] * 4, "switch", "switch", "irreducible_loop")
_VARIABLE_COUNT = 4
_CHECKSUM = _VARIABLE_COUNT
"""The index of the i32 variable that the function returns."""
_ITERATION_COUNT = _CHECKSUM + 1
"""The index of the i32 variable that counts the iterations of all irreducible loops, and so bounds them."""
_LARGE_FUNCTION_PROBABILITY = 0.004
"""A large function has enough statements for the back end to outline parts of it."""


@attrs.frozen
class Statement:
    kind: str
    seed: int
    depth: int
    """The nesting depth of its expressions."""
    bodies: tuple[Body, ...] = ()


type Body = tuple[Statement, ...]


@attrs.frozen
class Plan:
    seed: int
    body: Body


def plan_function(seed: int) -> Plan:
    rng = random.Random(seed)

    def plan_body(length: int, nesting: int) -> Body:
        return tuple(plan_statement(nesting) for _ in range(length))

    def plan_statement(nesting: int) -> Statement:
        if rng.random() >= 0.3 / (1 + nesting) or nesting > 2:
            return Statement(rng.choice(_SIMPLE_KINDS), rng.getrandbits(32), rng.randint(1, 4))
        kind = rng.choice(_COMPOUND_KINDS)
        body_count = {"conditional": 2, "irreducible_loop": 2, "loop": 1, "switch": rng.randint(2, 6)}[kind]
        bodies = tuple(
            plan_body(rng.randint(kind == "loop", 5 // body_count + 1) % 4, nesting + 1) for _ in range(body_count)
        )
        return Statement(kind, rng.getrandbits(32), rng.randint(0, 2), bodies)

    results = (Statement("observation", rng.getrandbits(30) << 2 | index, 0) for index in range(_VARIABLE_COUNT))
    length = 120 if rng.random() < _LARGE_FUNCTION_PROBABILITY else rng.randint(2, 5)
    body = plan_body(length, 0)
    if length > 5:
        # An early return would leave most of a large function unexecuted.
        body = tuple(statement for statement in body if statement.kind != "exit")
    return Plan(seed, (*body, *results))


def generate_reductions(body: Body) -> Iterator[Body]:
    """Yield the bodies that are one step simpler than `body`, with the largest reductions first."""
    chunk_size = max(1, len(body) // 8)
    for index in range(0, len(body), chunk_size):
        yield body[:index] + body[index + chunk_size :]
    if chunk_size > 1:
        # Every candidate is a copy of the function, so a long body is first shortened in chunks.
        return
    for index, statement in enumerate(body):
        replacements = list(statement.bodies)
        replacements += [(attrs.evolve(statement, depth=depth),) for depth in range(statement.depth)]
        for position, inner in enumerate(statement.bodies):
            before, after = statement.bodies[:position], statement.bodies[position + 1 :]
            for reduced in generate_reductions(inner):
                replacements.append((attrs.evolve(statement, bodies=(*before, reduced, *after)),))
        for replacement in replacements:
            yield body[:index] + replacement + body[index + 1 :]


def write_function(plan: Plan, pointer_bits: int, overstates_alignment: bool) -> FunctionWriter:
    """Write the body of `i32 (ptr %memory, i64 %a, i64 %b, i32 %c)`."""
    writer = FunctionWriter()
    _StatementGenerator(writer, pointer_bits, overstates_alignment).write_plan(plan)
    return writer


class _StatementGenerator(ExpressionGenerator):
    def __init__(self, writer: FunctionWriter, pointer_bits: int, overstates_alignment: bool) -> None:
        super().__init__(writer, pointer_bits, overstates_alignment)
        self.variable_count = _VARIABLE_COUNT
        self.exits: list[tuple[str, list[Edge]]] = []
        """The labels that an `exit` statement can jump to, each with its incoming edges."""

    def write_plan(self, plan: Plan) -> None:
        writer, rng = self.writer, random.Random(plan.seed)
        parameters = (Operand(64, "%a"), Operand(64, "%b"), Operand(32, "%c"), Operand(64, "%b"))
        widths = (rng.choice((32, 64)), rng.choice(WIDTHS), 32, rng.choice(WIDTHS))
        for parameter, width in zip(parameters, widths, strict=True):
            writer.variables.append(writer.emit_resize(parameter, width, rng.random() < 0.5))
        writer.variables += [make_literal(32, 0), make_literal(32, 0)]
        self.exits.append(("return", []))
        self.write_body(plan.body)
        self.finish_exit()
        writer.emit_effect(f"ret {writer.variables[_CHECKSUM]}")
        if any("%frame" in line for line in writer.lines):
            size = 2 * MEMORY_RADIUS
            writer.declarations["declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)"] = None
            writer.lines[1:1] = [
                f"  %frame.start = alloca [{size} x i8], align 8",
                f"  call void @llvm.memcpy.p0.p0.i32(ptr %frame.start, ptr @initial_memory, i32 {size}, i1 0)",
                f"  %frame = getelementptr inbounds i8, ptr %frame.start, i32 {MEMORY_RADIUS}",
            ]

    def write_body(self, body: Body, constraint: tuple[Operand, int] | None = None) -> None:
        outer = self.rng, self.constraint
        self.constraint = constraint or self.constraint
        for statement in body:
            self.rng = random.Random(statement.seed)
            getattr(self, f"write_{statement.kind}")(statement)
        self.rng, self.constraint = outer

    def finish_exit(self) -> None:
        label, edges = self.exits.pop()
        self.writer.merge_edges(label, [*edges, self.writer.emit_jump(label)])

    def update_checksum(self, value: Operand) -> None:
        writer = self.writer
        for shift in range(0, value.width, 32):
            part = writer.emit_resize(writer.emit_binary("lshr", value, shift) if shift else value, 32)
            scaled = writer.emit_binary("mul", writer.variables[_CHECKSUM], 33)
            writer.variables[_CHECKSUM] = writer.emit_binary("add", scaled, part)

    def write_assignment(self, statement: Statement) -> None:
        index = self.rng.randrange(_VARIABLE_COUNT)
        self.writer.variables[index] = self.generate(self.writer.variables[index].width, statement.depth)

    def write_observation(self, statement: Statement) -> None:
        if statement.depth:
            self.update_checksum(self.generate(self.rng.choice(WIDTHS), statement.depth))
        else:
            self.update_checksum(self.writer.variables[statement.seed % _VARIABLE_COUNT])

    def write_store(self, statement: Statement) -> None:
        value = self.generate(self.rng.choice((8, 16, 24, 32, 32, 48, 64, 64, 128)), statement.depth)
        pointer, alignment = self.generate_address(value.width, 1)
        self.writer.emit_effect(f"store {value}, ptr {pointer}, align {alignment}")

    def write_transfer(self, statement: Statement) -> None:
        length = make_literal(32, self.rng.randint(0, 32))
        if self.rng.random() < 0.3:
            length = self.writer.emit_binary("and", self.generate(32, 0), 31)
        destination, source = (f"ptr {self.generate_address(8, 1)[0]}" for _ in range(2))
        if self.choose_flag():
            self.writer.emit_call("void", "memmove.p0.p0.i32", destination, source, length, "i1 0")
        else:
            self.writer.emit_call("void", "memset.p0.i32", destination, self.generate_second(8, 0), length, "i1 0")

    def write_exit(self, statement: Statement) -> None:
        """Write a conditional `break`, `continue` or `return`."""
        label, edges = self.rng.choice(self.exits[-3:])
        condition, following = self.generate_condition(statement.depth - 2), self.writer.create_name("next")
        edges.append(self.writer.emit_branch(condition, label, following))
        self.writer.start_block(following)

    def write_conditional(self, statement: Statement) -> None:
        writer, rng = self.writer, self.rng
        value, predicate = self.choose_variable(), rng.choice(PREDICATES)
        bound = int(self.choose_constant(value.width).name)
        is_bounded = rng.random() < 0.7
        condition = (
            writer.emit_compare(predicate, value, bound) if is_bounded else self.generate_condition(statement.depth)
        )
        then, otherwise, join = (writer.create_name(prefix) for prefix in ("then", "else", "join"))
        branch, edges = writer.emit_branch(condition, then, otherwise), []
        for label, body in zip((then, otherwise), statement.bodies, strict=True):
            writer.merge_edges(label, [branch])
            if is_bounded and label == then and predicate[1:] in ("lt", "gt") and value.width > 1:
                self.write_guarded_step(predicate, value, bound)
            self.write_body(body, (value, bound))
            edges.append(writer.emit_jump(join))
        writer.merge_edges(join, edges)

    def write_guarded_step(self, predicate: str, value: Operand, bound: int) -> None:
        """Move `value` up to the limit of its type with a no-wrap flag, or one beyond the limit without the flag."""
        sign, half = predicate[0], 1 << value.width - 1
        biased = bound ^ half if sign == "s" else bound
        opcode, distance = ("add", 2 * half - biased) if predicate[1:] == "lt" else ("sub", biased + 1)
        if self.choose_flag():
            opcode, distance = f"{opcode} n{sign}w", min(distance, half - 1)
        else:
            distance += 1
        moved = self.writer.emit_binary(opcode, value, distance)
        self.update_checksum(self.writer.emit_compare(self.rng.choice(PREDICATES), moved, bound))
        self.update_checksum(self.writer.emit_resize(moved, 64, self.choose_flag()))

    def write_switch(self, statement: Statement) -> None:
        writer, rng = self.writer, self.rng
        width = rng.choice((8, 16, 32, 32, 32, 64))
        value = self.generate(width, statement.depth)
        first = rng.choice((0, 0, -3, choose_number(rng, width) - 2))
        if rng.random() < 0.6:
            value = writer.emit_binary("and", value, rng.choice((3, 7, 15, 31, 6, 13)))
            value = writer.emit_binary("add", value, first) if first else value
        count = rng.choice((1, 3, 4, 5, 8, 16, 30))
        numbers = [
            first + rng.randrange(count + 3) if rng.random() < 0.8 else choose_number(rng, width) for _ in range(count)
        ]
        labels = [writer.create_name("case") for _ in statement.bodies]
        targets = {number % (1 << width): rng.choice(labels) for number in sorted(numbers)}
        cases = " ".join(f"i{width} {number}, label %{label}" for number, label in targets.items())
        writer.emit_effect(f"switch {value}, label %{labels[-1]} [{cases}]")
        dispatch, join = writer.get_edge(), writer.create_name("join")
        incoming = {label: [dispatch] * [*targets.values(), labels[-1]].count(label) for label in [*labels, join]}
        for label, following, body in zip(labels, [*labels[1:], join], statement.bodies, strict=True):
            if incoming[label]:
                writer.merge_edges(label, incoming[label])
                self.write_body(body, (value, first))
                self.update_checksum(make_literal(32, labels.index(label) + 1))
                successor = following if rng.random() < 0.2 else join
                incoming[successor].append(writer.emit_jump(successor))
        writer.merge_edges(join, incoming[join])

    def write_irreducible_loop(self, statement: Statement) -> None:
        """Write a cycle of two bodies that can be entered at either."""
        writer = self.writer
        first, second, done = (writer.create_name(prefix) for prefix in ("first", "second", "done"))
        entry = writer.emit_branch(self.generate_condition(statement.depth), first, second)
        phis = writer.open_loop(first)
        self.write_body(statement.bodies[0])
        writer.merge_edges(second, [entry, writer.emit_jump(second)])
        self.write_body(statement.bodies[1])
        count = writer.variables[_ITERATION_COUNT] = writer.emit_binary("add", writer.variables[_ITERATION_COUNT], 1)
        writer.close_loop(phis, [entry, writer.emit_branch(writer.emit_compare("ult", count, 4), first, done)])
        writer.start_block(done)

    def choose_induction(self, start: Operand, depth: int) -> tuple[str, int, str, Operand]:
        """Return the opcode and operand of a step, and the predicate and limit that end the loop within 8 steps."""
        writer, rng, width = self.writer, self.rng, start.width
        count = make_literal(width, rng.randint(1, 7))
        if self.choose_flag():
            count = writer.emit_binary("and", self.generate(width, depth), 7)
        if self.choose_flag():
            step = rng.choice((1, -1, 2, -3, 4, 1 << width - 4))
            return "add", step, "ne", writer.emit_binary("add", start, writer.emit_binary("mul", count, step))
        sign, (opcode, relation) = rng.choice("su"), rng.choice((("add", "lt"), ("sub", "gt")))
        limit = writer.emit_intrinsic(f"{sign}{opcode}.sat", start, count)
        return opcode + rng.choice(("", f" n{sign}w")), 1, sign + relation, limit

    def write_loop(self, statement: Statement) -> None:
        writer, rng = self.writer, self.rng
        width = rng.choice((8, 16, 32, 32, 32, 64))
        start = self.generate(width, statement.depth) if self.choose_flag() else self.choose_constant(width)
        bound = int(start.name) if start.name.isdigit() else 0
        if start.name.isdigit():
            start = make_literal(width, bound + rng.randint(-3, 3))
        opcode, step, predicate, limit = self.choose_induction(start, statement.depth)
        header, body, latch, done = (writer.create_name(prefix) for prefix in ("loop", "body", "latch", "done"))
        exit_edges: list[Edge] = []
        tests_at_bottom = self.choose_flag()
        if tests_at_bottom:
            entry = writer.emit_branch(writer.emit_compare(predicate, start, limit), header, done)
            exit_edges.append(entry)
        else:
            entry = writer.emit_jump(header)
        # The induction variable is the last variable, for the header's phis only.
        writer.variables.append(start)
        phis = writer.open_loop(header)
        counter = writer.variables.pop()
        if not tests_at_bottom:
            exit_edges.append(writer.emit_branch(writer.emit_compare(predicate, counter, limit), body, done))
            writer.start_block(body)
        self.exits += [(done, exit_edges), (latch, [])]
        self.write_body(statement.bodies[0], (counter, bound))
        if self.choose_flag():
            self.update_checksum(writer.emit_compare(rng.choice(PREDICATES), counter, bound))
        self.finish_exit()
        self.exits.pop()
        following = writer.emit_binary(opcode, counter, step)
        if tests_at_bottom:
            exit_edges.append(writer.emit_branch(writer.emit_compare(predicate, following, limit), header, done))
        else:
            writer.emit_jump(header)
        writer.close_loop(phis, [_extend_edge(entry, [start]), _extend_edge(writer.get_edge(), [following])])
        writer.merge_edges(done, exit_edges)


def _extend_edge(edge: Edge, values: Sequence[Operand]) -> Edge:
    return edge[0], [*edge[1], *values]
