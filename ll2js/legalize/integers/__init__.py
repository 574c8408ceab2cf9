"""Passes that reduce integers to 32-bit words."""
