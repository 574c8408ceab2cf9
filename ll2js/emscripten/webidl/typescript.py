"""Write the TypeScript declarations of the bindings. The types of the wrappers are in the namespace `WebIDL`.

A derived type is an intersection, since an interface could not redefine a method with another signature.
"""

from collections.abc import Iterator

from ll2js.emscripten.webidl.model import VOID_POINTER, Bindings, Interface, Signature, Type
from ll2js.linker import script_declarations

_COMMON_TYPES = "  type WrapperObject = { readonly ptr: number };\n"
_COMMON_MEMBERS = (
    "WrapperObject: { prototype: WebIDL.WrapperObject };",
    "NULL: WebIDL.WrapperObject;",
    "wrapPointer<T = WebIDL.WrapperObject>(pointer: number, type?: { prototype: T }): T;",
    "castObject<T>(wrapper: WebIDL.WrapperObject, type: { prototype: T }): T;",
    "getCache<T = WebIDL.WrapperObject>(type?: { prototype: T }): { [pointer: number]: T };",
    "getPointer(wrapper: WebIDL.WrapperObject): number;",
    "getClass<T extends WebIDL.WrapperObject>(wrapper: T): { prototype: T };",
    "compare(a: WebIDL.WrapperObject, b: WebIDL.WrapperObject): boolean;",
    "destroy(wrapper: WebIDL.WrapperObject): void;",
)


def format_declarations_comment(bindings: Bindings) -> str:
    """The comment line with which the JavaScript glue passes the declarations of `bindings` to the link."""
    members = [*_COMMON_MEMBERS, *_format_enum_values(bindings, None)]
    for interface in bindings.interfaces:
        signatures = interface.constructor.signatures.values() if interface.constructor else ()
        statics = [f"new ({_format_parameters(signature)}): WebIDL.{interface.name};" for signature in signatures]
        statics += [f"prototype: WebIDL.{interface.name};", *_format_enum_values(bindings, interface.name)]
        members.append(f"{interface.name}: {{ {' '.join(statics)} }};")
    types = "".join(map(_format_interface, bindings.interfaces))
    return script_declarations.format_comment(members, f"export namespace WebIDL {{\n{_COMMON_TYPES}{types}}}\n")


def _format_enum_values(bindings: Bindings, owner: str | None) -> list[str]:
    return [f"readonly {value.name}: number;" for value in bindings.enum_values if value.owner == owner]


def _format_interface(interface: Interface) -> str:
    parent = interface.parent.name if interface.parent else "WrapperObject"
    if interface.implemented_class and interface.methods:
        replaced_names = " | ".join(f'"{method.name}"' for method in interface.methods)
        parent = f"globalThis.Omit<{parent}, {replaced_names}>"
    body = "".join(f"    {member}\n" for member in _format_members(interface))
    return f"  type {interface.name} = {parent} & {{\n{body}  }};\n"


def _format_members(interface: Interface) -> Iterator[str]:
    methods = interface.methods
    if interface.implemented_class:
        # C++ calls these with pointers, and JavaScript with wrappers.
        yield from (f'"{method.name}"(...args: any[]): any;' for method in methods)
        methods = []
    for attribute in interface.attributes:
        methods += attribute.list_accessors()
        if not attribute.type.is_array:
            yield f"{'readonly ' * attribute.is_readonly}{attribute.name}: {_format_result(attribute.type)};"
    for method in methods:
        name = '"new"' if method.name == "new" else method.name
        for signature in method.signatures.values():
            yield f"{name}({_format_parameters(signature)}): {_format_result(signature.result)};"


def _format_result(value_type: Type) -> str:
    if value_type.is_array:
        return "number"
    if value_type.kind == "interface":
        return f"WebIDL.{value_type.name}"
    if value_type.kind in ("void", "boolean", "string"):
        return value_type.kind
    return "bigint" if value_type.name.endswith("long long") else "number"


def _format_parameters(signature: Signature) -> str:
    """A suffix keeps a parameter's name from being a reserved word."""
    return ", ".join(f"{item.name}_: {_format_argument(item.type)}" for item in signature.parameters)


def _format_argument(value_type: Type) -> str:
    pointer = "WebIDL.WrapperObject | number | null"
    if value_type.is_array:
        return f"globalThis.ArrayLike<number> | {pointer}"
    if value_type.kind == "any" or value_type.name == VOID_POINTER:
        return pointer
    if value_type.kind == "interface":
        return f"WebIDL.{value_type.name}" + " | null" * (value_type.passing == "pointer")
    return "number | bigint" if value_type.name.endswith("long long") else _format_result(value_type)
