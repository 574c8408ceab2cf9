"""Write the JavaScript glue, which a link appends with `--post-js`. Nothing minifies it, so it is written compactly.

interface Vector {       =>   function Vector(){...}
  Vector add(Vector v);       webidlDefineClass("Vector",Vector,WrapperObject,{
};                            add:function(a0){return wrapPointer(_..._add_1(this.ptr,a0&&a0.ptr||a0),Vector)}},[]);
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ll2js.emscripten.webidl.model import Bindings, Interface, Method, Signature, Type

_ARRAY_LAYOUTS = {
    **dict.fromkeys(("bool", "char", "unsigned char"), "0"),
    **dict.fromkeys(("short", "unsigned short"), "1"),
    **dict.fromkeys(("int", "unsigned int"), "2"),
    "float": "2,1",
    "double": "3,1",
}
"""The last arguments of `webidlCopyArray`, by the element's C++ type. Any other array is passed only as a pointer."""
_RESERVED_NAME = re.compile(
    r"""await|break|case|catch|class|continue|debugger|default|delete|do|else|export|extends|finally|for|function|if
    |import|in|instanceof|let|new|return|super|switch|this|throw|try|typeof|var|void|while|with|yield|a\d+|busyCount
    |Array|ArrayBuffer|Atomics|BigInt|Boolean|Buffer|DataView|Date|Function|Intl|JSON|Map|Math|Module|Number|Object
    |Promise|Proxy|Reflect|RegExp|Set|String|Symbol|Text(De|En)coder|URL|Weak(Map|Ref|Set)|Worker|(Range|Type)?Error
    |(Big|Float|Int|Uint)\w*\dArray|FS|PATH|ENV""",
    re.VERBOSE,
)
"""The names that the runtime or the glue needs, in the scope that they share with the classes."""
_POINTER_CONDITION = '{0}&&typeof {0}.ptr=="number"'
_NUMBER_CONDITION = 'typeof {0}=="number"&&!isNaN({0})'
_TYPE_CHECKS = {
    "boolean": ("boolean", f'typeof {{0}}=="boolean"||{_NUMBER_CONDITION}'),
    "integer": ("integer", f'typeof {{0}}=="bigint"||{_NUMBER_CONDITION}'),
    "float": ("number", 'typeof {0}=="number"'),
    "string": ("string", f'typeof {{0}}=="string"||{_POINTER_CONDITION}'),
    "interface": ("pointer", _POINTER_CONDITION),
}
"""By kind: what `IDL_CHECKS=ALL` calls the type, and the condition that it asserts."""


def format_js_glue(bindings: Bindings, *, checks_types: bool) -> str:
    """The text of the `.js` file for `bindings`. With `checks_types`, it asserts the type of each argument."""
    lines = [line for interface in bindings.interfaces for line in _format_class(interface, checks_types)]
    for value in bindings.enum_values:
        lines.append(f"{_get_variable(value.owner) if value.owner else 'Module'}.{value.name}=_{value.symbol}();")
    text = "".join(f"{line}\n" for line in lines)
    return _read_support_file("wrappers.js") + _read_support_file("buffers.js") * ("webidlBusyCount" in text) + text


def _read_support_file(name: str) -> str:
    """The code of the file `name`, without its comment lines and indentation."""
    lines = (line.strip() for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines())
    return "".join(f"{line}\n" for line in lines if line and not line.startswith("//"))


def _get_variable(interface_name: str) -> str:
    return interface_name + "$" * bool(_RESERVED_NAME.fullmatch(interface_name))


def _format_class(interface: Interface, checks_types: bool) -> Iterator[str]:
    name, variable = interface.name, _get_variable(interface.name)
    if interface.constructor:
        yield f"function {variable}{_format_function(interface, interface.constructor, checks_types)}"
    else:
        yield f'function {variable}(){{throw"cannot construct a {name}, no constructor in IDL"}}'
    methods = interface.methods + [accessor for item in interface.attributes for accessor in item.list_accessors()]
    members = [f"\n{method.name}:function{_format_function(interface, method, checks_types)}" for method in methods]
    if interface.is_deletable:
        members.append(f"\n__destroy__:function(){{_{interface.get_symbol('__destroy__', 0)}(this.ptr)}}")
    parent = _get_variable(interface.parent.name) if interface.parent else "WrapperObject"
    attribute_names = ",".join(f'"{attribute.name}"' for attribute in interface.attributes)
    yield f'webidlDefineClass("{name}",{variable},{parent},{{{",".join(members)}}},[{attribute_names}]);'
    if interface.implemented_class:
        # C++ would call these back without end, so it checks that the user has replaced them.
        yield from (f"{variable}.prototype.{method.name}.__binding__=1;" for method in interface.methods)


def _format_function(interface: Interface, method: Method, checks_types: bool) -> str:
    """The parameter list and body for `method`. The first undefined argument selects among its signatures."""
    *shorter_counts, max_count = method.signatures
    bodies = {
        count: _format_call(interface, method, signature, checks_types)
        for count, signature in method.signatures.items()
    }
    branches = "".join(f"if(a{count}===void 0){{{bodies[count]}}}else " for count in shorter_counts)
    body = f"{branches}{{{bodies[max_count]}}}" if branches else bodies[max_count]
    return f"({','.join(f'a{index}' for index in range(max_count))}){{{body}}}"


def _format_call(interface: Interface, method: Method, signature: Signature, checks_types: bool) -> str:
    is_constructor = method is interface.constructor
    arguments = ["this.ptr"] * (not is_constructor and not signature.is_static)
    arguments += (_format_argument(item.type, f"a{index}") for index, item in enumerate(signature.parameters))
    call = f"_{interface.get_symbol(method.name, len(signature.parameters))}({','.join(arguments)})"
    if is_constructor:
        statement = f"{_get_variable(interface.name)}.__cache__[this.ptr={call}]=this"
    else:
        statement = _format_return(signature.result, call)
    if any(argument.startswith("webidlCopy") for argument in arguments):
        statement = f"var busyCount=webidlBusyCount;try{{{statement}}}finally{{webidlBusyCount=busyCount}}"
    return "".join(_format_type_checks(interface, method, signature) if checks_types else ()) + statement


def _format_argument(value_type: Type, name: str) -> str:
    """The expression that converts the argument `name`. A wrapper can stand for a pointer or a 32-bit integer."""
    if value_type.is_array and value_type.kind != "string" and value_type.cpp_name in _ARRAY_LAYOUTS:
        return f"webidlCopyArray({name},{_ARRAY_LAYOUTS[value_type.cpp_name]})"
    if value_type.is_array or value_type.kind == "interface":
        return f"{name}&&{name}.ptr||{name}"
    if value_type.kind == "string":
        return f"webidlCopyString({name})"
    if value_type.kind == "any" or value_type.name in ("long", "unsigned long"):
        return f'typeof {name}=="object"?{name}&&{name}.ptr:{name}'
    return f"{name}?1:0" if value_type.kind == "boolean" else name


def _format_return(result: Type, call: str) -> str:
    if result.kind == "void":
        return call
    conversions = {
        "boolean": f"!!{call}",
        "string": f"UTF8ToString({call})",
        "interface": f"wrapPointer({call},{_get_variable(result.name)})",
    }
    return f"return {call if result.is_array else conversions.get(result.kind, call)}"


def _format_type_checks(interface: Interface, method: Method, signature: Signature) -> Iterator[str]:
    for index, parameter in enumerate(signature.parameters):
        if not parameter.type.is_array and parameter.type.kind in _TYPE_CHECKS:
            type_name, condition = _TYPE_CHECKS[parameter.type.kind]
            location = f"{interface.name}::{method.name}({parameter.name}:{parameter.name})"
            yield f'assert({condition.format(f"a{index}")},"[CHECK FAILED] {location}: Expecting <{type_name}>");'
