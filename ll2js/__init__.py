"""Translate LLVM IR to asm.js.

result = ll2js.translate(["a.ll", ll2js.Source("b.ll", text)], exports=["add"])
"""

# Lazy, because every start of a compiler driver imports this package.
lazy from ll2js.api import translate
lazy from ll2js.errors import Error, InternalCompilerError
lazy from ll2js.options import Source
lazy from ll2js.pipeline import Result

__all__ = ["Error", "InternalCompilerError", "Result", "Source", "translate"]
