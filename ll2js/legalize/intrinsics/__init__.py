"""Passes that lower intrinsics and inline assembly."""
