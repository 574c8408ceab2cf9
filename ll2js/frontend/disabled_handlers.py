"""Disable the exception handlers of the functions that `ll2js-emcc` compiles without exception catching.

    invoke void @f() to label %next unwind label %pad   =>   call void @f()
                                                             br label %next

The driver passes `EXCEPTION_CATCHING_ALLOWED`, which is usually empty, as an attribute of every function. So the list
applies only to the objects that were built with it.

A JavaScript exception must still run destructors. A program that uses `val` therefore keeps its landing pads, with
markers that `lower_js_exceptions` resolves once the call graph is known:

    landingpad catch ptr @type        =>   landingpad catch ptr @__ll2js_optional_cleanup
    call @llvm.eh.typeid.for(@type)   =>   a selector that no exception has
    call @__cxa_begin_catch(%e)       =>   call @__ll2js_skip_handler(%e), and then the original
"""

import re

from ll2js import bindings
from ll2js.frontend.text_queries import find_function_spans
from ll2js.parse.tokens import unescape
from ll2js.sysroot.clang import CATCHING_ATTRIBUTE

_ALLOWLIST = re.compile(rf'"{CATCHING_ATTRIBUTE}"(?:=("[^"]*"))?')
_INVOKE = re.compile(r"(?m)^(  (?:%\S+ = )?)invoke (.*)\n +to label (\S+) unwind label [^\s,]+(, !dbg !\d+)?.*")
_PERSONALITY = re.compile(r" personality ptr \S+")
_LABEL = re.compile(r'(?m)^([-\w.$]+|"[^"\n]*"):.*')
_LABEL_USE = re.compile(r'label %([-\w.$]+|"[^"\n]*")')
_PHI = re.compile(r"(?m)^(  %\S+ = phi .*? )(\[ .* \])")
_INCOMING = re.compile(r'\[ .*?, %([-\w.$]+|"[^"\n]*") \]')
_CLAUSES = re.compile(r"(?m)(?:\n {10}(?:cleanup|catch|filter)\b.*?)+(, !.*)?$(?!\n {10})")
_TYPE_ID = re.compile(r"(?:tail )?call i32 @llvm\.eh\.typeid\.for.*")
_HANDLER_START = re.compile(
    r"(?m)^  (?=(?:%\S+ = )?(?:tail )?call \w+ @__(?:cxa_begin_catch|clang_call_terminate)\(ptr [^%\n]*(%[-\w.$]+)\))"
)
_DECLARATIONS = (
    f"\n@{bindings.OPTIONAL_CLEANUP} = external constant i8\ndeclare void @{bindings.SKIP_HANDLER}(ptr) nounwind\n"
)


def disable_handlers(text: str, *, keeps_cleanups: bool) -> str:
    """Return the IR `text` in which no function outside its allowlist catches. Line numbers do not change.

    Those functions lose each `invoke`, unless `keeps_cleanups` is true.
    """
    match = _ALLOWLIST.search(text)
    if not match or " = landingpad " not in text:
        return text
    allowed_names = unescape(match[1] or '""').decode(errors="replace").split(",")
    if "main" in allowed_names:
        allowed_names.append("__main_argc_argv")
    parts: list[str] = []
    position = 0
    for name, start, end in find_function_spans(text):
        if name not in allowed_names and " = landingpad " in (body := text[start:end]):
            parts += text[position:start], _mark_handlers(body) if keeps_cleanups else _remove_invokes(body)
            position = end
    return "".join(parts) + text[position:] + _DECLARATIONS * keeps_cleanups


def _remove_invokes(body: str) -> str:
    """Also empties the blocks of `body` that become unreachable, so that the symbols they use are not linked."""
    body = _PERSONALITY.sub("", _INVOKE.sub(r"\1call \2\4\n  br label \3", body), count=1)
    head, *parts = _LABEL.split(body)
    blocks = dict(zip(parts[::2], parts[1::2], strict=True))
    # A named entry block has a label too.
    worklist = [head if "\n  " in head else f"label %{parts[0]}"]
    unreachable = set(blocks)
    for code in worklist:
        successors = unreachable.intersection(_LABEL_USE.findall(code))
        unreachable -= successors
        worklist += (blocks[label] for label in successors)

    def prune_phi(phi: re.Match[str]) -> str:
        return phi[1] + ", ".join(item[0] for item in _INCOMING.finditer(phi[2]) if item[1] not in unreachable)

    for label, code in blocks.items():
        blocks[label] = " unreachable" + "\n" * code.count("\n") if label in unreachable else _PHI.sub(prune_phi, code)
    return head + "".join(f"{label}:{code}" for label, code in blocks.items())


def _mark_handlers(body: str) -> str:
    clause = f" catch ptr @{bindings.OPTIONAL_CLEANUP}"
    body = _CLAUSES.sub(lambda clauses: clause + (clauses[1] or "") + "\n" * clauses[0].count("\n"), body)
    body = _TYPE_ID.sub("add i32 0, -2", body)
    return _HANDLER_START.sub(rf"  call void @{bindings.SKIP_HANDLER}(ptr \1) ", body)
