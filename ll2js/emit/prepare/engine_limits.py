"""The sizes that engines accept or optimise, in the units of `analysis.cost_model`.

The top tiers of V8 and JavaScriptCore skip a function of about 60,000 bytes of bytecode, and JavaScriptCore's bytecode
is twice the size of V8's. Every parser also has a limit on nesting.
"""

MAX_FUNCTION_SIZE = 30_000
MAX_INTERPRETER_SIZES = {"asmjs": 48_000, "js": 56_000}
"""A call for each interpreted instruction costs more than JavaScriptCore's top tier gains, so this is V8's limit."""
MAX_BLOCK_SIZE = MAX_FUNCTION_SIZE // 3
MAX_NESTING_DEPTH = 200
MAX_JOIN_CHILDREN = 120
"""Each join among a block's children in the dominator tree nests the code before it in one more labelled block."""
