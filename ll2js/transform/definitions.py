"""Add function and variable definitions to a module."""

from ll2js.ir.builder import Builder
from ll2js.ir.types import VOID, Type
from ll2js.ir.values import Function, Module, Param, Variable, Zero, const


def define_function(module: Module, name: str, result: Type, *params: Type) -> Builder:
    """Add an internal function `name` with `result` and `params` to `module`, and return its builder."""
    function = Function(name=name, result=result, params=[Param(type) for type in params], linkage="internal")
    return Builder(module, module.add(function))


def define_declaration(module: Module, name: str, *params: Type) -> Builder | None:
    """Start a void body with `params` for the function `name`, if `module` only declares it."""
    function = module.globals.get(name)
    if not isinstance(function, Function) or function.blocks:
        return None
    function.result, function.params, function.variadic = VOID, [Param(type) for type in params], False
    function.linkage = "internal"
    return Builder(module, function)


def get_or_add_variable(module: Module, name: str, content: Type) -> Variable:
    """The variable `name` of `module`, added as a zeroed `content` if absent."""
    existing = module.globals.get(name)
    if isinstance(existing, Variable):
        return existing
    initializer = Zero(content) if content.parts else const(content, 0)
    return module.add(Variable(name=name, content=content, initializer=initializer, align=16, linkage="internal"))
