"""Analyses. Each returns its result as a value and leaves the IR unchanged."""
