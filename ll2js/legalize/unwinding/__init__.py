"""Passes for exceptions, `longjmp` and suspension."""
