"""Check that a module prints and parses back to an equal module."""

import attrs

from ll2js.ir.internal_printer import print_internal_module
from ll2js.ir.layout import DataLayout
from ll2js.ir.metadata import InstMetadata, TbaaType
from ll2js.ir.tables import Table
from ll2js.ir.types import Type
from ll2js.ir.values import Block, CallInfo, Function, Global, Inst, Module, Param
from ll2js.parse.internal import parse_internal_module

_IDENTITY_CLASSES = (Inst, Param, Block, Global, Table, TbaaType)
_IGNORED_FIELDS = {
    Inst: {"name"},
    Param: {"name"},
    Block: {"name"},
    Function: {"cached_control_flow"},
    InstMetadata: {"nodes"},
    Module: {"metadata"},
}
"""Local names, cached analyses and the text of metadata nodes carry no meaning."""


def assert_round_trips(module):
    """Assert that `module` equals its printed and parsed copy, field by field. Return the text."""
    text = print_internal_module(module)
    _assert_isomorphic(module, parse_internal_module(text, "printed.ll"))
    return text


def _normalize_field(owner, name):
    value = getattr(owner, name)
    if isinstance(owner, Inst) and name == "flags":
        return sorted(value, key=lambda flag: flag.value)
    if isinstance(owner, Inst) and name == "metadata":
        return value or InstMetadata()
    if isinstance(owner, CallInfo) and name == "params":
        return value if any(value) else []
    return value


def _assert_isomorphic(original, copy):
    copies = {}
    worklist = [(original, copy, "module")]
    while worklist:
        left, right, context = worklist.pop()
        if isinstance(left, list | tuple):
            assert len(left) == len(right), context
            worklist += [(*pair, context) for pair in zip(left, right, strict=True)]
        elif isinstance(left, dict):
            is_named = all(isinstance(key, str) for key in left)
            worklist.append((*(sorted(d.items()) if is_named else list(d.items()) for d in (left, right)), context))
        elif isinstance(left, DataLayout):
            assert left.text == right.text
        elif attrs.has(type(left)) and not isinstance(left, Type):
            assert type(left) is type(right), context
            if type(left) is Inst or (isinstance(left, _IDENTITY_CLASSES) and not isinstance(left, Inst)):
                if left in copies:
                    assert copies[left] is right, context
                    continue
                copies[left] = right
            for field in attrs.fields(type(left)):
                if field.name not in _IGNORED_FIELDS.get(type(left), ()):
                    pair = _normalize_field(left, field.name), _normalize_field(right, field.name)
                    worklist.append((*pair, (left, field.name)))
        else:
            assert left == right, (context, left, right)
