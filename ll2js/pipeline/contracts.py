"""What a pass declares about itself, and the check that an order of passes satisfies those declarations."""

import enum
from collections.abc import Iterable, Mapping

import attrs

from ll2js.errors import InternalCompilerError
from ll2js.ir.opcodes import Form
from ll2js.options import Options


class Scope(enum.Enum):
    MODULE = enum.auto()
    """`run(module, options)`"""
    FUNCTION = enum.auto()
    """`run(module, function, options)`"""


@attrs.frozen
class Pass:
    path: str
    """The module inside `ll2js` that defines `run`. It is imported on first use, while LLVM is starting."""
    scope: Scope
    requires: Form
    produces: Form = attrs.field(default=attrs.Factory(lambda self: self.requires, takes_self=True))
    after: Mapping[str, str] = attrs.field(factory=dict, kw_only=True)
    """The name of each pass that must run earlier, with the reason."""
    levels: str = attrs.field(default="012s", kw_only=True)
    """The `-O` levels at which it runs."""
    targets: tuple[str, ...] = attrs.field(default=("asmjs", "js"), kw_only=True)
    triggered_by: str | None = attrs.field(default=None, kw_only=True)
    """The name of an earlier pass. This one runs only on a function for which that one returned true."""

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def is_unconditional(self) -> bool:
        return not self.triggered_by and set(self.levels) == set("012s") and len(self.targets) == 2

    def is_enabled(self, options: Options) -> bool:
        """Whether the pass runs at the level and for the target of `options`."""
        return options.optimize in self.levels and options.target in self.targets


def check_pass_order(passes: Iterable[Pass]) -> None:
    """Raise `InternalCompilerError` unless `passes` take LLVM form to structured form and satisfy every contract."""
    form = Form.LLVM
    earlier: set[str] = set()
    for current in passes:
        if current.requires is not form:
            raise InternalCompilerError(f"{current.name} requires {current.requires.name} form, not {form.name}")
        if current.produces is not form and not current.is_unconditional:
            raise InternalCompilerError(f"{current.name} produces {current.produces.name} form, so it must always run")
        dependencies = {current.triggered_by: "it is the trigger"} if current.triggered_by else {}
        for name, reason in {**dependencies, **current.after}.items():
            if name not in earlier:
                raise InternalCompilerError(f"{current.name} must run after {name}, because {reason}")
        form = current.produces
        earlier.add(current.name)
    if form is not Form.STRUCTURED:
        raise InternalCompilerError(f"the last pass produces {form.name} form, which cannot be emitted")


def check_scope(passes: Iterable[Pass], scope: Scope) -> None:
    """Raise `InternalCompilerError` unless all `passes` have `scope`, the only one that their stage runs."""
    for current in passes:
        if current.scope is not scope:
            raise InternalCompilerError(f"{current.name} is in a stage that runs only {scope.name} passes")
