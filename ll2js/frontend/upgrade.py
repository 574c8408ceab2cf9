"""Rewrite a parsed module so that the LLVM we link with accepts its printed text.

Attributes and metadata are preserved if they affect behaviour, or are optimisation hints with the same syntax in every
LLVM version. All others are dropped.
"""

import re
from collections.abc import Collection

import attrs

from ll2js.frontend import constant_expressions
from ll2js.ir.opcodes import Op
from ll2js.ir.types import PTR
from ll2js.ir.values import Aggregate, Attributes, CallInfo, Function, Module, Value, Variable, const

_PARAMETER_ATTRIBUTES = frozenset(
    "byval sret byref inalloca elementtype signext zeroext inreg nest align alignstack noalias nonnull noundef "
    "readonly readnone writeonly returned nocapture captures dereferenceable dereferenceable_or_null immarg".split()
)
_FUNCTION_ATTRIBUTES = frozenset(
    "alwaysinline builtin cold hot inlinehint memory minsize mustprogress naked nobuiltin nocallback nofree noinline "
    "norecurse noreturn nosync nounwind null_pointer_is_valid optnone optsize readnone readonly returns_twice "
    "strictfp willreturn".split()
)
_STRING_ATTRIBUTES = ('"wasm-', '"no-builtin')
_MEMORY_PART = re.compile(r"(?:(argmem|inaccessiblemem|errnomem): )?(none|read|write|readwrite)")
_CAPTURES = re.compile(r"(?:(?:ret: )?(?:none|address|address_is_null|provenance|read_provenance)(?:, |$))+")
_ATTACHMENTS = ("tbaa", "tbaa.struct", "prof", "range", "nonnull")
_PLAIN_NODE = re.compile(r'(?:distinct )?!\{(?:(?:!\d+|!"[^"]*"|i\d+ -?\d+)(?:, |(?=\})))*\}')
_REFERENCE = re.compile(r'"[^"]*"|(!\d+)')
_APPLE_VARIANT = re.compile(r"\$(?:UNIX2003|INODE64|DARWIN_EXTSN|NOCANCEL|1050).*")


def upgrade_module(module: Module, imports: Collection[str], keep_locations: bool) -> None:
    """Upgrade `module` in place. Debug locations are dropped unless `keep_locations`.

    The functions named in `imports` become declarations, because the host provides them.
    """
    _strip_mangling_escapes(module)
    _upgrade_structor_lists(module)
    for symbol in module.globals.values():
        if isinstance(symbol, Function):
            if symbol.name in imports:
                _convert_to_declaration(symbol)
            _upgrade_function(symbol, keep_locations)
    constant_expressions.lower_removed_expressions(module)
    _prune_metadata(module)


def drop_metadata(module: Module) -> None:
    """Drop all metadata from `module`. This is the fallback when LLVM rejects the metadata as malformed."""
    module.metadata = {}
    for function in module.get_definitions():
        for inst in function.iterate_instructions():
            inst.metadata = None


def _strip_mangling_escapes(module: Module) -> None:
    """Remove the \\01 prefix that marks a name as already mangled, and on Apple targets the leading underscore."""
    for symbol in [symbol for name, symbol in module.globals.items() if name.startswith("\1")]:
        name = symbol.name[1:]
        if "-apple-" in module.triple:
            name = _APPLE_VARIANT.sub("", name.removeprefix("_"))
        other = module.globals.get(name)
        if name and not (other and _is_defined(symbol) and _is_defined(other)):
            del module.globals[symbol.name]
            symbol.name = name
            if other is None or _is_defined(symbol):
                module.globals[name] = symbol


def _is_defined(symbol: Value) -> bool:
    if isinstance(symbol, Variable):
        return symbol.initializer is not None
    return not isinstance(symbol, Function) or bool(symbol.blocks)


def _upgrade_structor_lists(module: Module) -> None:
    """Before LLVM 3.5 an entry in the lists of constructors and destructors had two fields."""
    for name in ("llvm.global_ctors", "llvm.global_dtors"):
        symbol = module.globals.get(name)
        if not isinstance(symbol, Variable):
            continue
        if not isinstance(symbol.initializer, Aggregate):
            del module.globals[name]
            continue
        entries = [entry.elements for entry in symbol.initializer.elements if isinstance(entry, Aggregate)]
        constant_expressions.set_structor_entries(symbol, [[*fields, const(PTR, 0)][:3] for fields in entries])


def _convert_to_declaration(function: Function) -> None:
    function.blocks, function.linkage, function.qualifiers = [], "external", ()
    function.attributes, function.result_attributes = {}, _filter_abi_attributes(function.result_attributes)
    function.personality = function.comdat = None
    for param in function.params:
        param.attributes = _filter_abi_attributes(param.attributes)


def _filter_abi_attributes(attributes: Attributes) -> Attributes:
    return {name: value for name, value in attributes.items() if name in ("signext", "zeroext", "byval", "sret")}


def _upgrade_function(function: Function, keep_locations: bool) -> None:
    function.attributes = _filter_known_attributes(function.attributes, _FUNCTION_ATTRIBUTES)
    function.result_attributes = _filter_known_attributes(function.result_attributes, _PARAMETER_ATTRIBUTES)
    function.convention = ""
    for param in function.params:
        param.attributes = _filter_known_attributes(param.attributes, _PARAMETER_ATTRIBUTES)
    if not keep_locations:
        function.location = None
    for inst in function.iterate_instructions():
        if not keep_locations:
            inst.location = None
        if inst.op in (Op.SITOFP, Op.UITOFP):
            inst.flags = ()  # Fast-math flags on them are newer than our LLVM.
        if isinstance(info := inst.aux, CallInfo):
            inst.aux = attrs.evolve(
                info,
                params=[_filter_known_attributes(attributes, _PARAMETER_ATTRIBUTES) for attributes in info.params],
                result=_filter_known_attributes(info.result, _PARAMETER_ATTRIBUTES),
                attributes=_filter_known_attributes(info.attributes, _FUNCTION_ATTRIBUTES),
                convention="",
            )


def _filter_known_attributes(attributes: Attributes, names: frozenset[str]) -> Attributes:
    retained = {
        name: value for name, value in attributes.items() if name in names or name.startswith(_STRING_ATTRIBUTES)
    }
    if "captures" in retained and not _CAPTURES.fullmatch(str(retained["captures"])):
        del retained["captures"]
    if "memory" in retained:
        # An unknown memory location can be omitted only if the function never accesses it.
        parts = [
            part
            for part in str(retained.pop("memory")).split(", ")
            if _MEMORY_PART.fullmatch(part) or part[-6:] != ": none"
        ]
        if parts and all(map(_MEMORY_PART.fullmatch, parts)):
            retained["memory"] = ", ".join(parts)
    return retained


def _prune_metadata(module: Module) -> None:
    """Drop all metadata of `module` except optimisation hints whose nodes contain only numbers and strings."""
    retained: dict[str, str] = {}
    usable: dict[str, bool] = {}
    for function in module.get_definitions():
        for inst in function.iterate_instructions():
            if not inst.metadata:
                continue
            nodes = {kind: node for kind, node in inst.metadata.nodes.items() if kind in _ATTACHMENTS}
            for node in nodes.values():
                if node not in usable:
                    usable[node] = _collect_plain_nodes(node, module.metadata, retained)
            inst.metadata = attrs.evolve(
                inst.metadata, nodes={kind: node for kind, node in nodes.items() if usable[node]}
            )
    module.metadata = retained


def _collect_plain_nodes(root: str, nodes: dict[str, str], retained: dict[str, str]) -> bool:
    reachable: dict[str, str] = {}
    worklist = [root]
    for name in worklist:
        if name not in retained and name not in reachable:
            reachable[name] = nodes.get(name, "")
            if not _PLAIN_NODE.fullmatch(reachable[name]):
                return False
            worklist += filter(None, _REFERENCE.findall(reachable[name]))
    retained.update(reachable)
    return True
