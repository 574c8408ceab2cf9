"""Seeded coroutines in the manner of Duff's device: nested loops into which a `switch` jumps, with further `goto`s."""

import random

import pytest

from tests.harness import WASM32

VARIABLES = "abcde"

MAIN = r"""
int main(void) {
  for (int i = 0; i < sizeof coroutines / sizeof *coroutines; i++) {
    struct state state = {1, 2, 3, 4, 5, 0.5};
    unsigned checksum = 0;
    for (int call = 0; call < 60; call++) {
      int status = coroutines[i](&state, call % 7 * 3);
      checksum = checksum * 31 + status + state.a + 3 * state.b + 5 * state.c + 7 * state.d + 9 * state.e;
    }
    printf("%d %x %.3f\n", i, checksum, state.sum);
  }
}
"""


def generate_coroutine(rng, name, jump_probability):
    point_count = 0

    def generate_condition():
        return f"({rng.choice(VARIABLES)} >> {rng.randrange(9)} & {rng.choice((1, 3))})"

    def generate_statement(depth):
        nonlocal point_count
        kind = rng.random()
        target, left, right = rng.choices(VARIABLES, k=3)
        if depth and kind < 0.3:
            return f"while {generate_condition()} {{ {generate_block(depth - 1)} }}"
        if depth and kind < 0.5:
            return f"if {generate_condition()} {{ {generate_block(depth - 1)} }} else {{ {generate_block(depth - 1)} }}"
        if rng.random() < jump_probability:
            return f"if (!{generate_condition()}) goto point{rng.randint(1, point_count)};"
        if kind < 0.6:
            return f"{{ unsigned old = {left}; {left} = {right}; {right} = old; sum += old & 7; }}"
        return f"{target} = {left} * {rng.randrange(3, 99, 2)} + ({right} >> 3) + 1;"

    def generate_block(depth):
        nonlocal point_count
        point = point_count = point_count + 1
        suspension = f"case {point}: point{point}: if (!budget--) {{ state->point = {point}; goto save; }}"
        return " ".join([suspension, *(generate_statement(depth) for _ in range(rng.randint(1, 3)))])

    loads = "".join(f"unsigned {variable} = state->{variable}; " for variable in VARIABLES)
    stores = "".join(f"state->{variable} = {variable}; " for variable in VARIABLES)
    return (
        f"static int {name}(struct state *state, int budget) {{ {loads}double sum = state->sum;\n"
        f"switch (state->point) {{ default: for (;;) {{ {generate_block(3)} {generate_block(2)} }} }}\n"
        f"save: {stores}state->sum = sum; return state->point; }}\n"
    )


def generate_program(seed, function_count):
    rng = random.Random(seed)
    names = [f"run_{index}" for index in range(function_count)]
    return "".join(
        [
            "#include <stdio.h>\nstruct state { unsigned a, b, c, d, e; double sum; int point; };\n",
            *(generate_coroutine(rng, name, rng.choice((0, 0.1, 0.6))) for name in names),
            f"int (*volatile coroutines[])(struct state *, int) = {{{', '.join(names)}}};",
            MAIN,
        ]
    )


@pytest.mark.parametrize(("seed", "target"), [(1, "js"), (2, "asmjs")])
def test_coroutines_match_native(workspace, seed, target):
    result = workspace.assert_matches_native(generate_program(seed, 8), WASM32, target=target)
    assert len(result.text.splitlines()) == 8
