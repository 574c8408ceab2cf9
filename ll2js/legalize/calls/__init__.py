"""Passes that lower calling conventions."""
