"""The limits on input. They are far above real use, and keep time and memory proportional to the input size."""

MAX_INPUT_BYTES = 1 << 30
MAX_INTEGER_BITS = 65536
MAX_VECTOR_ELEMENTS = 65536
MAX_NESTING_DEPTH = 200
"""The maximum nesting depth of types, and of constants."""
MAX_TYPE_FIELDS = 1 << 22
"""The maximum number of fields in a type, after every named type in it is expanded."""
