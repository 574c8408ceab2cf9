"""The passes that reduce any LLVM IR to what asm.js can express. A module named with `_` supports one pass."""
