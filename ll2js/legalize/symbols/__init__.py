"""Passes that resolve symbols and give them addresses."""
