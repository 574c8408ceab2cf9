"""The options of a translation. `table.py` declares each one once, for the commands, the drivers and `translate`."""

from ll2js.options.table import OPTIONS, Options

# Lazy, because a compile-only run of a driver reads the table and has no use for attrs.
lazy from ll2js.options.values import LinkOptions, Source

__all__ = ["OPTIONS", "LinkOptions", "Options", "Source"]
