"""Write the TypeScript declarations of what a program binds with Embind, under the names that Emscripten's have."""

import re
from collections.abc import Iterable, Iterator

from ll2js.bindings import Bindings, BoundType, Definition, Kind, Member
from ll2js.linker import literals
from ll2js.linker.embind_conversions import INT64_KINDS, UNIT_SIZES

_PRELUDE = """\
type EmbindString = ArrayBuffer | Uint8Array | Uint8ClampedArray | Int8Array | string;
/** `[Symbol.dispose]`, where the TypeScript libraries in use declare that symbol. */
type EmbindDisposal = SymbolConstructor extends { readonly dispose: infer Key extends symbol }
  ? { [_ in Key]: () => void }
  : {};"""
_HANDLE_METHODS = {
    "isAliasOf": ["isAliasOf(other: ClassHandle): boolean;"],
    "delete": ["delete(): void;"],
    "deleteLater": ["deleteLater(): this;"],
    "isDeleted": ["isDeleted(): boolean;"],
    "clone": ["clone(): this;"],
}
_KEYWORDS = """arguments await break case catch class const continue debugger default delete do else enum eval export
extends false finally for function if implements import in instanceof interface let new null package private protected
public return static super switch this throw true try typeof var void while with yield""".split()
_RESERVED_TYPE_NAMES = """any bigint boolean never number object string symbol undefined unknown ArrayBuffer ClassHandle
EmbindDisposal EmbindModule EmbindString Int8Array Iterable Promise SymbolConstructor Uint8Array
Uint8ClampedArray""".split()
_ENUM_AS_OBJECT, _ENUM_AS_NUMBER = 0, 1

type _Members = dict[str, list[str]]
"""The lines that declare each name of an interface."""


def format_bindings(tables: Bindings, template: str, *, may_suspend: bool) -> list[str]:
    """The lines that declare `tables`, and last the interface `EmbindModule`, for insertion into `template`.

    A bound type whose name `template` uses gets a suffix. With `may_suspend`, any function can return a promise.
    """
    code = re.sub(r"(?m)/\*.*?\*/|^#.*|\{\{\{.*?\}\}\}", "", template)
    reserved_names = {*re.findall(r"\b[A-Z]\w+", code), *_KEYWORDS, *_RESERVED_TYPE_NAMES}
    return list(_Formatter(tables, reserved_names, may_suspend).format_all())


def _format_key(name: str) -> str:
    if name.startswith("@@"):
        return f"[Symbol.{name[2:]}]"
    # Without quotes, `new` would start a construct signature.
    return literals.format_string(name) if name == "new" else literals.format_property_key(name)


def _format_block(head: str, lines: Iterable[str], tail: str = "") -> list[str]:
    return [f"{head} {{", *(f"  {line}" for line in lines), f"}}{tail}"]


def _list_member_lines(members: _Members) -> list[str]:
    return [line for lines in members.values() for line in lines]


def _is_method(name: str, lines: list[str]) -> bool:
    return lines[0].startswith(f"{_format_key(name)}(")


def _to_identifier(name: str) -> str:
    """As the runtime names a class on the instance."""
    return re.sub(r"^(?=\d)", "_", re.sub(r"\W", "$", name, flags=re.ASCII)) or "_unknown"


class _Formatter:
    def __init__(self, tables: Bindings, reserved_names: set[str], may_suspend: bool) -> None:
        self._definitions, self._may_suspend = tables.definitions, may_suspend
        self._used_names = reserved_names
        self._names = {
            index: self._allocate_name(definition.name)
            for index, definition in self._definitions.items()
            if definition.name and definition.category != "smart_pointer"
        }

    def _allocate_name(self, preferred_name: str) -> str:
        name = _to_identifier(preferred_name)
        while name in self._used_names:
            name += "_"
        self._used_names.add(name)
        return name

    def format_all(self) -> Iterator[str]:
        yield from _PRELUDE.splitlines()
        yield from _format_block(
            "export interface ClassHandle extends EmbindDisposal", _list_member_lines(_HANDLE_METHODS)
        )
        module = self._definitions.get(0, Definition())
        module_lines = _list_member_lines(self._format_members(module, "function", "constant"))
        for index, name in self._names.items():
            definition = self._definitions[index]
            match definition.category:
                case "class":
                    yield from self._format_class(index)
                    key = _format_key(_to_identifier(definition.name))
                    module_lines += _format_block(f"{key}:", self._format_static_members(definition), ";")
                case "enum":
                    declarations, enumerators = self._format_enum(name, definition)
                    yield from declarations
                    module_lines += _format_block(f"{_format_key(definition.name)}:", enumerators, ";")
                case "value_object":
                    yield from _format_block(f"export type {name} =", self._format_fields(definition), ";")
                case "value_array":
                    setters = (member.signature.params[1] for member in definition.members[1::2])
                    yield f"export type {name} = [{', '.join(self._format_type(type, True) for type in setters)}];"
                case "type_name":
                    yield f"export type {name} = {definition.typescript};"
        yield from _format_block("export interface EmbindModule", module_lines)

    def _format_type(self, type: BoundType, is_input: bool, is_nonnull: bool = False) -> str:
        """`never` stands for a type that is not bound, with which a call always throws."""
        null = "" if is_nonnull else " | null"
        definition = self._definitions.get(type.index) if type.index else None
        match type.kind:
            case Kind.VOID:
                return "void"
            case Kind.BOOL:
                return "boolean"
            case kind if kind in INT64_KINDS:
                return "bigint | number" if is_input else "bigint"
            case Kind.STRING if is_input:
                return "EmbindString"
            case kind if kind in UNIT_SIZES or kind is Kind.C_STRING:
                return "string"
            case Kind.VAL | Kind.BORROWED_VAL:
                return self._names.get(type.index) or (f"({definition.typescript})" if definition else "any")
            case Kind.OBJECT if definition and definition.category == "smart_pointer":
                return self._names.get(definition.base, "never") + null
            case Kind.OBJECT | Kind.ENUM:
                return self._names.get(type.index, "never")
            case kind if type.element:
                suffixes = {Kind.OPTIONAL: " | undefined", Kind.REFERENCE: ""}
                # As in Emscripten's declarations, a std::unique_ptr result is taken to hold an object.
                suffix = suffixes.get(kind, "" if kind is Kind.UNIQUE_POINTER and not is_input else null)
                return self._format_type(type.element, is_input) + suffix
        return "number"

    def _format_parameters(self, member: Member) -> str:
        types = member.signature.argument_types
        names = re.findall(r"[A-Za-z_$][\w$]*", member.name.partition("(")[2], re.ASCII)
        if len(set(names) - set(_KEYWORDS)) != len(types) or len(names) != len(types):
            names = [f"_{index}" for index in range(len(types))]
        parameters = []
        for index, (name, type) in enumerate(zip(names, types, strict=True)):
            is_optional = all(later.kind is Kind.OPTIONAL for later in types[index:])
            parameters.append(f"{name}{'?' * is_optional}: {self._format_type(type, True)}")
        return ", ".join(parameters)

    def _format_members(self, definition: Definition, function_category: str, value_category: str) -> _Members:
        """The functions and the properties or constants of `definition` that have those categories."""
        members: _Members = {}
        getter_types: dict[str, str] = {}
        for member in definition.members:
            signature, name = member.signature, member.name
            result = self._format_type(signature.result, False, signature.returns_nonnull)
            if member.category == function_category:
                name = name.partition("(")[0]
                if signature.returns_promise or self._may_suspend:
                    result = f"Promise<{result}>" + f" | {result}" * (not signature.returns_promise)
                line = f"{_format_key(name)}({self._format_parameters(member)}): {result};"
                earlier = members.get(name, [])
                members[name] = [*earlier, line] if earlier and _is_method(name, earlier) else [line]
            elif member.category != value_category:
                continue
            elif member.category == "constant":
                members[name] = [f"{_format_key(name)}: {self._format_type(signature.params[1], False, True)};"]
            elif signature.result.kind is not Kind.VOID:
                getter_types[name] = result
                members[name] = [f"readonly {_format_key(name)}: {result};"]
            else:
                key, read_type = _format_key(name), getter_types[name]
                written_type = self._format_type(signature.params[-1], True)
                accessors = [f"get {key}(): {read_type};", f"set {key}(value: {written_type});"]
                members[name] = [f"{key}: {read_type};"] if written_type == read_type else accessors
        return members

    def _get_instance_members(self, index: int) -> tuple[_Members, _Members]:
        """The members that the class `index` declares, and those that it has with its bases'.

        An interface must be assignable to its base, so a method repeats the signatures that it hides.
        """
        if index not in self._names:
            return {}, _HANDLE_METHODS
        definition = self._definitions[index]
        _, inherited = self._get_instance_members(definition.base)
        own = self._format_members(definition, "method", "property")
        for name, lines in own.items():
            if (hidden := inherited.get(name, lines)) != lines:
                are_methods = _is_method(name, lines) and _is_method(name, hidden)
                own[name] = list(dict.fromkeys(lines + hidden)) if are_methods else [f"{_format_key(name)}: any;"]
        return own, inherited | own

    def _format_class(self, index: int) -> list[str]:
        definition = self._definitions[index]
        bases = [self._names.get(definition.base, "ClassHandle")]
        if definition.iterated_type:
            bases.append(f"Iterable<{self._format_type(definition.iterated_type, False)}>")
        head = f"export interface {self._names[index]} extends {', '.join(bases)}"
        return _format_block(head, _list_member_lines(self._get_instance_members(index)[0]))

    def _format_static_members(self, definition: Definition) -> list[str]:
        lines = [
            f"new({self._format_parameters(member)}): {self._format_type(member.signature.result, False, True)};"
            for member in definition.members
            if member.category == "constructor"
        ]
        members: _Members = {}
        owner: Definition | None = definition
        while owner:
            members = self._format_members(owner, "class_function", "class_property") | members
            owner = self._definitions.get(owner.base) if owner.base else None
        return (
            lines
            + _list_member_lines(members)
            + ["extend(name: string, properties: any): any;"] * definition.is_extensible
        )

    def _format_fields(self, definition: Definition) -> Iterator[str]:
        for setter in definition.members[1::2]:
            type = setter.signature.params[1]
            yield f"{_format_key(setter.name)}{'?' * (type.kind is Kind.OPTIONAL)}: {self._format_type(type, True)};"

    def _format_enum(self, name: str, definition: Definition) -> tuple[list[str], list[str]]:
        """The declarations of the enumeration `definition`, whose type is `name`, and those of its enumerators."""
        declarations = []
        if definition.representation == _ENUM_AS_OBJECT:
            value_name = self._allocate_name(f"{name}Value")
            declarations = _format_block(f"export interface {value_name}<T extends number>", ["value: T;"])
            types = {key: f"{value_name}<{number}>" for key, number in definition.enumerators.items()}
        elif definition.representation == _ENUM_AS_NUMBER:
            types = {key: str(number) for key, number in definition.enumerators.items()}
        else:
            types = {key: literals.format_string(key) for key in definition.enumerators}
        declarations.append(f"export type {name} = {' | '.join(dict.fromkeys(types.values())) or 'never'};")
        return declarations, [f"{_format_key(key)}: {type};" for key, type in types.items()]
