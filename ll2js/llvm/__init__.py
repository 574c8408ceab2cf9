"""LLVM, through llvmlite, in a child process, so that a crash in it cannot terminate the caller.

`client` runs in the parent and `worker` in the child. `tuning` has the settings for each optimisation level.
"""
