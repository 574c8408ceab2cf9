"""Emit the code that copies all the fields of a value type, for each layout that the translator could predict.

    value_object<P>("P").field("x", &P::x).field("name", &P::name)

    =>  function(f){var f1=f[1];return{size:4,read:function(p){return{x:HEAPF32[p>>2],name:f1.get(p)}},
                                       write:function(p,v){var r=v.x; ... HEAPF32[p>>2]=r; r=v.name; ... f1.set(p,r)}}}

`f` holds the runtime's records of the fields, and `p` is aligned to 8 bytes. The runtime uses a converter only if the
registrations that it has received give the same key.
"""

from collections.abc import Sequence

from ll2js.bindings import Bindings, FieldAccessor, Kind
from ll2js.linker import literals
from ll2js.linker.embind_conversions import MEMBER_VIEWS, Converter
from ll2js.linker.wrappers import emit_runtime_call
from ll2js.preprocess.fragments import Code, Reference, join_code


def emit_converter_table(tables: Bindings, *, has_checks: bool) -> Code:
    """The value of the runtime's `converterFactories` for `tables`. With `has_checks`, numbers are validated."""
    entries = (
        t"{literals.format_string(_format_key(layout))}:{_emit_factory(tables, layout, has_checks)}"
        for layout in tables.value_layouts
        if _has_accessor_pairs(tables, layout)
    )
    return t"{{{join_code(',', entries)}}}"


def _has_accessor_pairs(tables: Bindings, layout: Sequence[FieldAccessor]) -> bool:
    """Whether each getter is followed by a setter, as it may not be once LLVM has reordered the blocks."""
    counts = [len(tables.signatures[accessor.signature_index].argument_types) for accessor in layout]
    return counts == [0, 1] * (len(layout) // 2)


def _format_key(layout: Sequence[FieldAccessor]) -> str:
    return "".join(
        f"{accessor.name_reference}:" * (index % 2 == 0)
        + f"{accessor.offset}@" * (accessor.offset is not None)
        + f"{accessor.signature_index},"
        for index, accessor in enumerate(layout)
    )


def _find_element(tables: Bindings, accessor: FieldAccessor) -> tuple[Code, range] | None:
    """The heap element of the field that has `accessor`, and its bytes in the object, unless it needs a call."""
    if accessor.offset is None:
        return None
    signature = tables.signatures[accessor.signature_index]
    view, shift, _ = MEMBER_VIEWS[(*signature.argument_types, signature.result)[0].kind]
    if accessor.offset % (1 << shift):
        return None
    address = f"p+{accessor.offset}" if accessor.offset else "p"
    return t"{Reference(view)}[{address}>>{shift}]", range(accessor.offset, accessor.offset + (1 << shift))


def _emit_factory(tables: Bindings, layout: Sequence[FieldAccessor], has_checks: bool) -> Code:
    is_array = not layout[0].name_reference
    converter = Converter(has_checks, lambda _: "")
    records: dict[str, None] = {}
    members: list[Code] = []
    statements: list[Code] = []
    stored_bytes: set[int] = set()
    for index, (getter, setter) in enumerate(zip(layout[::2], layout[1::2], strict=True)):
        name = "" if is_array else tables.strings[~getter.name_reference]
        loaded, stored = _find_element(tables, getter), _find_element(tables, setter)
        if not (loaded and stored):
            records[f"f{index}=f[{index}]"] = None
        is_boolean = tables.signatures[getter.signature_index].result.kind is Kind.BOOL
        value = t"{'!!' * is_boolean}{loaded[0]}" if loaded else f"f{index}.get(p)"
        members.append(value if is_array else t"{literals.format_property_key(name)}:{value}")

        statements.append(f"var r=v[{index}]" if is_array else f"var r=v{literals.format_member_access(name)}")
        (type,) = tables.signatures[setter.signature_index].argument_types
        if not is_array and type.kind is not Kind.OPTIONAL:
            statements.append(t"r===void 0&&{emit_runtime_call('requireField', 'v', literals.format_string(name))}")
        if stored:
            statements.append(t"r={converter.emit_member_value(type, 'r')};{stored[0]}=r")
            stored_bytes.update(stored[1])
        else:
            statements.append(f"f{index}.set(p,r)")
    literal = t"[{join_code(',', members)}]" if is_array else t"{{{join_code(',', members)}}}"
    methods = t"read:function(p){{return{literal}}},write:function(p,v){{{join_code(';', statements)}}}"
    declaration = f"var {','.join(records)};" if records else ""
    return t"function(f){{{declaration}return{{size:{len(stored_bytes)},{methods}}}}}"
