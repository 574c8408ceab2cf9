"""Read an IDL file in Emscripten's dialect, with `widlparser`."""

import graphlib
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NoReturn

import attrs
import widlparser
from widlparser import constructs, productions

from ll2js.emscripten.webidl import model
from ll2js.emscripten.webidl.model import Attribute, EnumValue, Interface, Method, Parameter, Signature, Type
from ll2js.errors import Code, Error

_TRIVIA = r"\s+|//[^\n]*|/\*.*?\*/"
_NEWER_KEYWORD = re.compile(
    rf"""{_TRIVIA}|"[^"]*"|\b(async|async_iterable|async_sequence|bigint|constructor|includes|iterable|legacyiterable
    |maplike|mixin|namespace|record|required|setlike|undefined|ArrayBuffer|DataView|Error|Promise|USVString
    |(?:Frozen|Observable|(?:Float|Int|Uint)\d\d?|Uint8Clamped)Array)\b""",
    re.DOTALL | re.VERBOSE,
)
"""Group 1 is an identifier of the dialect that later versions of WebIDL reserve."""
_IGNORED_EXTENDED_ATTRIBUTES = "Clamp Constant Constructor EnforceRange NoInterfaceObject Pure Throws".split()
_EXTENDED_ATTRIBUTES_WITH_VALUES = ("BindTo", "JSImplementation", "Operator", "Prefix")


def read_bindings(text: str, file: str) -> model.Bindings:
    """The bindings that the IDL `text` describes. An `Error` has the name `file` and the line."""
    return _Reader(text, file).read_bindings()


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self._file, self._lines = file, text.split("\n")
        self._line = 1
        """The line of the definition or member that is being read."""
        self._interfaces = {model.VOID_POINTER: Interface(model.VOID_POINTER, "void")}
        self._enum_names: set[str] = set()
        self._typedefs: dict[str, str] = {}
        # A leading underscore is WebIDL's escape for an identifier.
        escaped_text = _NEWER_KEYWORD.sub(lambda match: f"_{match[1]}" if match[1] else match[0], text)
        self._definitions = list(_number_lines(widlparser.Parser(escaped_text, self), escaped_text, 1))

    def warn(self, message: str) -> None:
        """Raise an error for the parser's `message`. The parser would skip the text and continue."""
        match = re.match(r"IDL (SYNTAX )?ERROR LINE: (\d+) - (.*)", message, re.DOTALL)
        assert match, message
        skipped = re.search(rf'skipped: "((?:{_TRIVIA})*)', match[3], re.DOTALL)
        self._line = min(int(match[2]) + (skipped[1].count("\n") if skipped else 0), len(self._lines))
        if not match[1]:
            self._raise_error(match[3].strip())
        self._raise_error('expected ";"' if match[3].startswith("expected") else "this is not valid WebIDL", "syntax")

    def note(self, message: str) -> None:
        """Ignore `message`, which is about legacy syntax that the parser accepts."""

    def _raise_error(self, message: str, code: Code = "invalid") -> NoReturn:
        raise Error(code, message, self._file, self._line, source_line=self._lines[self._line - 1])

    def _visit_definitions(self, kind: type) -> Iterator[Any]:
        for line, definition in self._definitions:
            self._line = line
            if isinstance(definition, kind):
                yield definition

    def read_bindings(self) -> model.Bindings:
        for _ in self._visit_definitions(constructs.SyntaxError):
            self._raise_error("this is not valid WebIDL", "syntax")
        self._declare_types()
        for definition in self._visit_definitions(constructs.Interface):
            self._read_members(self._find_interface(definition.name), definition)
        interfaces = self._link_interfaces()
        values = [
            value for definition in self._visit_definitions(constructs.Enum) for value in self._read_enum(definition)
        ]
        return model.Bindings(interfaces, values)

    def _declare_types(self) -> None:
        for definition in self._visit_definitions(constructs.Construct):
            name = definition.name
            if not isinstance(definition, constructs.Interface | constructs.Enum | constructs.Typedef):
                continue
            if isinstance(definition, constructs.Interface) and definition.partial:
                continue
            if self._check_name(name) in self._interfaces or name in self._enum_names or name in self._typedefs:
                self._raise_error(f"{name} is already defined")
            if isinstance(definition, constructs.Enum):
                self._enum_names.add(name)
            elif isinstance(definition, constructs.Typedef):
                self._typedefs[name] = _format_type(definition.type)
            else:
                extended = self._read_extended_attributes([definition], ("Prefix", "NoDelete", "JSImplementation"))
                prefix = "" if "JSImplementation" in extended else extended.get("Prefix", "")
                self._interfaces[name] = Interface(name, prefix + name, "NoDelete" not in extended)
                self._interfaces[name].implemented_class = extended.get("JSImplementation")

    def _check_name(self, name: str | None) -> str:
        if not name or not name.isidentifier():
            self._raise_error(f"{name} is not a C++ identifier" if name else "this operation has no name")
        return name

    def _find_interface(self, name: str) -> Interface:
        return self._interfaces.get(name) or self._raise_error(f"the interface {name} is not defined")

    def _read_extended_attributes(self, owners: Iterable[Any], allowed_names: Collection[str]) -> dict[str, str]:
        """The value of each extended attribute of `owners`, which is empty if it has none."""
        values = {}
        for owner in owners:
            for attribute in getattr(owner, "extended_attributes", None) or ():
                name, _, value = (part.strip() for part in _remove_trivia(attribute).partition("="))
                if name.partition("(")[0].strip() in _IGNORED_EXTENDED_ATTRIBUTES:
                    continue
                if name not in allowed_names:
                    self._raise_error(f"the extended attribute {name} is not one of {', '.join(allowed_names)}")
                if name in _EXTENDED_ATTRIBUTES_WITH_VALUES and not re.fullmatch(r'"[^"]*"|\w+', value):
                    self._raise_error(f'the extended attribute {name} needs a string value, as in {name}="..."')
                values[name] = value.strip('"').strip()
        return values

    def _read_type(self, production: Any, extended: Collection[str]) -> Type:
        text = _format_type(production)
        for _ in self._typedefs:
            name = text.removesuffix("[]")
            text = self._typedefs.get(name, name) + text[len(name) :]
        name = text.removesuffix("[]")
        if name in model.BUILTIN_TYPES:
            kind, cpp_name = model.BUILTIN_TYPES[name]
            result = Type(kind, name, cpp_name)
        elif name in self._enum_names:
            result = Type("enum", name, name)
        elif name in self._interfaces:
            result = Type("interface", name, self._interfaces[name].cpp_name)
            if name != model.VOID_POINTER and ("Ref" in extended or "Value" in extended):
                result = attrs.evolve(result, passing="value" if "Value" in extended else "reference")
        else:
            self._raise_error(
                f"the type {name} is not defined" if name.isidentifier() else f"the type {text} is not supported"
            )
        return attrs.evolve(result, is_array=name != text, is_const="Const" in extended)

    def _read_value_type(self, production: Any, extended: Collection[str]) -> Type:
        result = self._read_type(production, extended)
        return self._raise_error("only a result can have the type void") if result.kind == "void" else result

    def _read_members(self, interface: Interface, definition: Any) -> None:
        text = str(definition)
        for line, entry in _number_lines(definition.members, text, self._line - _count_leading_lines(text)):
            self._line = line
            member = getattr(entry, "member", None)
            is_static = isinstance(member, productions.StaticMember)
            if isinstance(member, constructs.Const):
                continue
            if not isinstance(member, productions.Operation | productions.Attribute | productions.StaticMember):
                self._raise_error("a member must be an operation or an attribute", "unsupported")
            name = self._check_name(member.name)
            previous = interface.constructor if name == interface.name else interface.members.get(name)
            attribute = getattr(member, "attribute", None)
            if previous and (attribute or isinstance(previous, Attribute)):
                self._raise_error(f"{interface.name} already has a member named {name}")
            if attribute:
                interface.members[name] = self._read_attribute(entry, attribute, is_static)
                continue
            signatures, overloads = (
                self._read_operation(entry),
                previous.signatures if isinstance(previous, Method) else {},
            )
            if not signatures.keys().isdisjoint(overloads):
                self._raise_error(f"the overloads of {name} must differ in their number of arguments")
            method = Method(name, dict(sorted((signatures | overloads).items())))
            if name == interface.name:
                interface.constructor = method
            else:
                interface.members[name] = method

    def _read_attribute(self, entry: Any, attribute: Any, is_static: bool) -> Attribute:
        extended = self._read_extended_attributes([entry, attribute.type], ("Const", "Value", "Ref", "BoundsChecked"))
        value_type = self._read_value_type(attribute.type, extended)
        if "BoundsChecked" in extended and not value_type.is_array:
            self._raise_error("only an array can be BoundsChecked")
        return Attribute(attribute.name, value_type, bool(attribute.readonly), is_static, "BoundsChecked" in extended)

    def _read_operation(self, entry: Any) -> dict[int, Signature]:
        """The signatures of the operation `entry`, by parameter count."""
        operation = entry.member
        extended = self._read_extended_attributes([entry], ("Const", "Ref", "Value", "Operator", "BindTo"))
        result = self._read_type(operation.return_type, extended)
        is_static = isinstance(operation, productions.StaticMember)
        arguments = list(operation.arguments or ())
        parameters = tuple(map(self._read_parameter, arguments))
        required_count = max((index for index, item in enumerate(arguments, 1) if not item.optional), default=0)
        if operator := extended.get("Operator"):
            if not re.fullmatch(r"\(\)|\[\]|[-+*/%^&|~!<=>]{1,3}", operator):
                self._raise_error(f"{operator} is not a C++ operator")
            if is_static or (operator != "()" and len(parameters) > 1) or (operator == "[]" and not required_count):
                self._raise_error(f"this operation has the wrong operands for the operator {operator}")
        cpp_name = extended.get("BindTo", operation.name)
        return {
            count: Signature(parameters[:count], result, cpp_name, operator, is_static, count == len(parameters))
            for count in range(required_count, len(parameters) + 1)
        }

    def _read_parameter(self, argument: Any) -> Parameter:
        if argument.variadic:
            self._raise_error(f"the variadic parameter {argument.name} is not supported", "unsupported")
        extended = self._read_extended_attributes([argument, argument.type], ("Const", "Ref", "Value"))
        return Parameter(argument.name, self._read_value_type(argument.type, extended))

    def _link_interfaces(self) -> list[Interface]:
        """Set the parents, and return the interfaces with each after those that it derives from."""
        bases: dict[Interface, list[Interface]] = {interface: [] for interface in self._interfaces.values()}
        implemented: dict[Interface, list[Interface]] = {interface: [] for interface in bases}
        lines: dict[Interface, int] = {}
        for definition in self._visit_definitions(constructs.Interface):
            interface = self._interfaces[definition.name]
            lines[interface] = self._line
            if definition.inheritance:
                bases[interface].append(self._find_interface(definition.inheritance.base))
            if interface.implemented_class and not definition.partial:
                bases[interface].insert(0, self._find_interface(interface.implemented_class))
                interface.implemented_class = bases[interface][0].cpp_name
        for statement in self._visit_definitions(constructs.ImplementsStatement):
            interface, base = map(self._find_interface, (statement.name, statement.implements))
            bases[interface].append(base)
            implemented[interface].append(base)
        try:
            ordered = list(graphlib.TopologicalSorter(bases).static_order())
        except graphlib.CycleError as error:
            self._line = lines[error.args[1][0]]
            self._raise_error(f"the interface {error.args[1][0].name} derives from itself")
        for interface in ordered:
            interface.parent = next(iter(bases[interface]), None)
        _copy_implemented_members(ordered, bases, implemented)
        return ordered

    def _read_enum(self, definition: Any) -> Iterator[EnumValue]:
        names: set[str] = set()
        for literal in definition.enum_values:
            cpp_name = _remove_trivia(literal).strip('"')
            *scopes, name = cpp_name.split("::")
            if self._check_name(name) in names:
                self._raise_error(f"{definition.name} already has the value {name}")
            names.add(name)
            owner = scopes[-1] if scopes and scopes[-1] in self._interfaces else None
            yield EnumValue(definition.name, name, cpp_name, owner)


def _copy_implemented_members(
    ordered: list[Interface], bases: dict[Interface, list[Interface]], implemented: dict[Interface, list[Interface]]
) -> None:
    """Give each of `ordered` glue of its own for the members of those in `implemented`, so that C++ converts `this`.

    `bases` has all the direct bases of each interface, in the order of the definitions. Once an interface has redefined
    a member, Emscripten binds the base class's for the interfaces after it, whose classes may therefore hide the name.
    """
    inherited: dict[Interface, dict[str, Interface]] = {}
    for interface in ordered:
        owners = inherited[interface] = {}
        for base in reversed(bases[interface]):
            owners |= inherited[base] | dict.fromkeys(base.members, base)
    declared = {interface: dict(interface.members) for interface in ordered}
    redefined: set[tuple[Interface, str]] = set()
    for interface in bases:
        for base in () if interface.implemented_class else implemented[interface]:
            for name, owner in (inherited[base] | dict.fromkeys(declared[base], base)).items():
                if name in declared[interface]:
                    redefined.add((owner, name))
                elif name not in interface.members:
                    interface.members[name] = declared[owner][name]
                    if (owner, name) in redefined:
                        interface.member_classes[name] = owner.cpp_name


def _number_lines(items: Iterable[Any], text: str, first_line: int) -> Iterator[tuple[int, Any]]:
    """Each of `items` with the line of its first token. They are parts of `text`, which starts at `first_line`."""
    line, offset = first_line, 0
    for item in items:
        item_text = str(item)
        start = text.index(item_text, offset)
        line += text.count("\n", offset, start)
        yield line + _count_leading_lines(item_text), item
        line += item_text.count("\n")
        offset = start + len(item_text)


def _count_leading_lines(text: str) -> int:
    match = re.match(rf"(?:{_TRIVIA})*", text, re.DOTALL)
    assert match
    return match[0].count("\n")


def _remove_trivia(production: object) -> str:
    """The text of `production`, with a space in place of each run of white space and comments."""
    return re.sub(rf'("[^"]*")|(?:{_TRIVIA})+', lambda match: match[1] or " ", str(production), flags=re.DOTALL).strip()


def _format_type(production: object) -> str:
    """The canonical text of the type `production`, without extended attributes, escapes or a nullable mark."""
    text = re.sub(r"^\[[^]]*\] ?", "", _remove_trivia(production)).removeprefix("_")
    return re.sub(r" ?\?| (?=[][])", "", text)
