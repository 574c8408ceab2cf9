"""LLVM's textual IR, in every dialect from 3.0 on, to `ir`."""

from ll2js.parse.module import parse_module

__all__ = ["parse_module"]
