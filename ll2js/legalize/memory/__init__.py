"""Passes that lower memory operations and the stack."""
