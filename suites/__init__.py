"""Checks that are too slow for every commit. Run `python -m suites`."""
