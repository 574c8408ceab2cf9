"""`Option`, the type of a row of the option table, and `OptionTable`, which derives a constructor from the rows."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, dataclass_transform

type Command = Literal["translate", "run", "size", "preprocess", "driver"]
"""`translate` is `ll2js` without a subcommand, and `driver` is a link by `ll2js-cc` or `ll2js-c++`."""

TRANSLATING_COMMANDS: tuple[Command, ...] = ("translate", "run", "size", "driver")


class Option[Argument, Value]:
    """One option. `translate` accepts an `Argument` for it, and the compiler reads a `Value` from `Options`."""

    keyword: str
    """The attribute of `Options`, which is also the keyword of `translate`."""

    def __init__(
        self,
        usage: str,
        parse: Callable[[Argument], Value],
        default: Argument,
        help: str,
        *,
        collect: Callable[[list[str]], Argument] | None = None,
        commands: tuple[Command, ...] = TRANSLATING_COMMANDS,
    ) -> None:
        """Declare an option.

        `usage` is the flag, followed by a metavariable if it takes a value. It is empty for a Python-only option.
        `parse` validates and normalizes an argument, or `default` if there is none. `help` is the text in `--help`.
        `collect` makes the flag repeatable, and converts the list of its values to one argument.
        `commands` are the commands that accept the flag.
        """
        self.flag, _, self.metavar = usage.partition(" ")
        self.parse, self.default, self.help, self.collect = parse, default, help, collect
        self.commands = commands if usage else ()

    def __set_name__(self, owner: type, name: str) -> None:
        self.keyword = name

    if TYPE_CHECKING:
        # Type checkers take the attribute's type from `__get__` and the keyword's type from `__set__`.
        # At run time the value is a plain instance attribute, which shadows the row.
        def __get__(self, instance: object, owner: type) -> Value: ...
        def __set__(self, instance: object, value: Argument) -> None: ...


@dataclass_transform(kw_only_default=True, eq_default=False)
class OptionTable:
    """The base of a class whose attributes are `Option`s. An instance holds their parsed values, and is immutable."""

    def __init__(self, **arguments: Any) -> None:
        options = self.list_options()
        if unknown := arguments.keys() - {option.keyword for option in options}:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        for option in options:
            object.__setattr__(self, option.keyword, option.parse(arguments.get(option.keyword, option.default)))

    @classmethod
    def list_options(cls) -> tuple[Option[Any, Any], ...]:
        """Return the rows in declaration order."""
        return tuple(value for value in vars(cls).values() if isinstance(value, Option))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot assign to {name}: options are immutable")
