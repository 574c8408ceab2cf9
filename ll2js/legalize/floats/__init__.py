"""Passes for the float formats and the NaN payloads that JavaScript lacks."""
