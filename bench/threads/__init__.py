"""The cost of threads."""
