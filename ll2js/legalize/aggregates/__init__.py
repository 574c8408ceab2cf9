"""The pass that splits structs, arrays and vectors into scalars."""
