"""The bindings that an IDL file describes."""

from typing import Literal

import attrs

Kind = Literal["void", "boolean", "integer", "float", "any", "string", "enum", "interface"]

BUILTIN_TYPES: dict[str, tuple[Kind, str]] = {
    "void": ("void", "void"),
    "undefined": ("void", "void"),
    "boolean": ("boolean", "bool"),
    "byte": ("integer", "char"),
    "octet": ("integer", "unsigned char"),
    "short": ("integer", "short"),
    "unsigned short": ("integer", "unsigned short"),
    "long": ("integer", "int"),
    "unsigned long": ("integer", "unsigned int"),
    "long long": ("integer", "long long"),
    "unsigned long long": ("integer", "unsigned long long"),
    "float": ("float", "float"),
    "double": ("float", "double"),
    "unrestricted float": ("float", "float"),
    "unrestricted double": ("float", "double"),
    "any": ("any", "void"),
    "DOMString": ("string", "char"),
}
"""The kind of each IDL type, and its C++ type or, for a pointer, that of what it points to."""
VOID_POINTER = "VoidPtr"
"""The predefined interface whose instances wrap a `void*`."""


@attrs.frozen
class Type:
    """A type with the extended attributes of the parameter, result or attribute that has it."""

    kind: Kind
    name: str
    """The name in the IDL. For an array, this and the other fields describe the element."""
    cpp_name: str
    is_array: bool = False
    is_const: bool = False
    passing: Literal["pointer", "reference", "value"] = "pointer"
    """How C++ passes an instance of an interface. The glue always passes its address."""


INDEX_TYPE = Type("integer", "long", "int")
VOID_TYPE = Type("void", "void", "void")


@attrs.frozen
class Parameter:
    name: str
    type: Type


@attrs.frozen
class Signature:
    """One way to call a method. An operation with optional parameters has one for each argument count."""

    parameters: tuple[Parameter, ...]
    result: Type
    cpp_name: str
    operator: str | None = None
    is_static: bool = False
    is_complete: bool = True
    """Whether no optional parameter is omitted."""


@attrs.frozen
class Method:
    name: str
    signatures: dict[int, Signature]
    """By parameter count, in ascending order."""


@attrs.frozen
class Attribute:
    name: str
    type: Type
    is_readonly: bool
    is_static: bool
    is_bounds_checked: bool

    @property
    def element_type(self) -> Type:
        return attrs.evolve(self.type, is_array=False, is_const=False)

    def list_accessors(self) -> list[Method]:
        """The methods `get_NAME` and, unless the attribute is read-only, `set_NAME`."""
        index = (Parameter("index", INDEX_TYPE),) * self.type.is_array
        signatures = {"get": Signature(index, self.element_type, self.name, is_static=self.is_static)}
        if not self.is_readonly:
            parameters = (*index, Parameter("value", self.element_type))
            signatures["set"] = Signature(parameters, VOID_TYPE, self.name, is_static=self.is_static)
        return [Method(f"{verb}_{self.name}", {len(item.parameters): item}) for verb, item in signatures.items()]


@attrs.define(eq=False)
class Interface:
    name: str
    cpp_name: str
    is_deletable: bool = True
    parent: Interface | None = None
    """The next interface in JavaScript's prototype chain."""
    implemented_class: str | None = None
    """For a `JSImplementation`, the C++ class that it derives from."""
    constructor: Method | None = None
    members: dict[str, Method | Attribute] = attrs.Factory(dict)
    member_classes: dict[str, str] = attrs.Factory(dict)
    """For some inherited members, the C++ base class in which to look up the name."""

    @property
    def methods(self) -> list[Method]:
        return [member for member in self.members.values() if isinstance(member, Method)]

    @property
    def attributes(self) -> list[Attribute]:
        return [member for member in self.members.values() if isinstance(member, Attribute)]

    def get_symbol(self, method_name: str, parameter_count: int) -> str:
        """The C name of the glue function for the method `method_name` with `parameter_count` parameters."""
        return f"emscripten_bind_{self.name}_{method_name}_{parameter_count}"


@attrs.frozen
class EnumValue:
    enum_name: str
    name: str
    cpp_name: str
    owner: str | None
    """The interface that has the value as a property, or None if the module has it."""

    @property
    def symbol(self) -> str:
        return f"emscripten_enum_{self.enum_name}_{self.name}"


@attrs.frozen
class Bindings:
    interfaces: list[Interface]
    """Each follows its parent."""
    enum_values: list[EnumValue]
