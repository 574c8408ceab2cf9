"""The linker's flags. `FLAGS` declares each as implemented, ignored or rejected; any other is an error."""

import re
from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple

import attrs

from ll2js.drivers.command_line import CommandLine, Input
from ll2js.drivers.response_files import UsageError


@attrs.frozen
class InputState:
    """The flags that apply to the inputs after them."""

    whole_archive: bool = False
    as_needed: bool = False
    static: bool = False


@attrs.define
class LinkRequest:
    """The result of parsing the linker's arguments."""

    inputs: list[tuple[Input, InputState]] = attrs.Factory(list)
    state: InputState = InputState()
    saved_states: list[InputState] = attrs.Factory(list)
    output_kind: Literal["program", "shared", "relocatable", "version"] = "program"
    output_paths: list[str] = attrs.Factory(list)
    library_directories: list[str] = attrs.Factory(list)
    translator_arguments: list[str] = attrs.Factory(list)
    undefined_symbols: list[str] = attrs.Factory(list)
    required_symbols: list[str] = attrs.Factory(list)
    wrapped_symbols: list[str] = attrs.Factory(list)
    symbol_aliases: dict[str, str] = attrs.Factory(dict)
    allow_multiple_definition: bool = False
    reports_undefined: bool = False
    """For a shared library. The link of a program always reports undefined symbols."""
    version_scripts: list[str] = attrs.Factory(list)
    directives: list[tuple[str, str]] = attrs.Factory(list)
    """For `archive.format_directives`."""
    entry_symbol: str = "_start"
    prints_version: bool = False


Action = Callable[[LinkRequest, str], None]


class Flag(NamedTuple):
    """A row of `FLAGS` or `Z_KEYWORDS`."""

    names: str
    """Space-separated, without dashes. A name of one letter takes one dash, and a longer one takes one or two."""
    action: Action | None
    """None if the flag has no effect on a JavaScript program."""
    value: Literal["none", "required", "optional"] = "none"


def _set_state(**changes: bool) -> Action:
    return lambda request, _: setattr(request, "state", attrs.evolve(request.state, **changes))


def _set_field(field: str, constant: object = None) -> Action:
    return lambda request, value: setattr(request, field, value if constant is None else constant)


def _append_value(field: str, prefix: str = "") -> Action:
    return lambda request, value: getattr(request, field).append(prefix + value)


def _add_directive(kind: str) -> Action:
    return lambda request, value: request.directives.append((kind, value or "*"))


def _restrict_values(*accepted: str, action: Action | None = None) -> Action:
    def check_value(request: LinkRequest, value: str) -> None:
        if value not in accepted:
            raise ValueError(f"the value must be {' or '.join(accepted)}, not {value!r}")
        if action:
            action(request, value)

    return check_value


def _reject_flag(reason: str) -> Action:
    def raise_error(request: LinkRequest, value: str) -> None:
        raise ValueError(reason)

    return raise_error


def _pop_state(request: LinkRequest, _: str) -> None:
    if not request.saved_states:
        raise ValueError("there is no --push-state before it")
    request.state = request.saved_states.pop()


def _add_library(request: LinkRequest, name: str) -> None:
    request.inputs.append((Input(name, is_library=True), request.state))


def _add_alias(request: LinkRequest, definition: str) -> None:
    alias = re.fullmatch(r"\s*([^\s=]+)\s*=\s*([A-Za-z_.$][\w.$]*)\s*", definition)
    if not alias:
        raise ValueError(f"only SYMBOL=OTHER_SYMBOL can be defined, not {definition!r}")
    request.symbol_aliases[alias[1]] = alias[2]


def _set_stack_size(request: LinkRequest, size: str) -> None:
    if byte_count := int(size, 8 if re.fullmatch("0[0-7]+", size) else 0):
        request.translator_arguments.append(f"--stack={byte_count}")


def _apply_keyword(request: LinkRequest, keyword: str) -> None:
    name, equals, value = keyword.partition("=")
    flag = _KEYWORDS_BY_NAME.get(name)
    if flag is None or bool(equals) != (flag.value == "required"):
        raise ValueError(f"the keyword {keyword!r} is unknown")
    if flag.action:
        flag.action(request, value)


FLAGS = (
    # Inputs and the output.
    Flag("l library", _add_library, "required"),
    Flag("L library-path", _append_value("library_directories"), "required"),
    Flag("o output", _append_value("output_paths"), "required"),
    Flag("shared Bshareable", _set_field("output_kind", "shared")),
    Flag("r i relocatable", _set_field("output_kind", "relocatable")),
    Flag("version", _set_field("output_kind", "version")),
    Flag("v V", _set_field("prints_version", True)),
    Flag("whole-archive", _set_state(whole_archive=True)),
    Flag("no-whole-archive", _set_state(whole_archive=False)),
    Flag("as-needed", _set_state(as_needed=True)),
    Flag("no-as-needed", _set_state(as_needed=False)),
    Flag("Bstatic static dn non_shared", _set_state(static=True)),
    Flag("Bdynamic dy call_shared", _set_state(static=False)),
    Flag("push-state", lambda request, _: request.saved_states.append(request.state)),
    Flag("pop-state", _pop_state),
    # Symbols.
    Flag("u undefined", _append_value("undefined_symbols"), "required"),
    Flag("require-defined", _append_value("required_symbols"), "required"),
    Flag("wrap", _append_value("wrapped_symbols"), "required"),
    Flag("defsym", _add_alias, "required"),
    Flag("allow-multiple-definition", _set_field("allow_multiple_definition", True)),
    Flag("no-undefined", _set_field("reports_undefined", True)),
    Flag("e entry", _set_field("entry_symbol"), "required"),
    Flag("export", _append_value("translator_arguments", "--export="), "required"),
    Flag("version-script", _append_value("version_scripts"), "required"),
    Flag("Bsymbolic Bsymbolic-functions", _add_directive("symbolic")),
    Flag("exclude-libs", _restrict_values("ALL", action=_add_directive("exclude-libs")), "required"),
    Flag("z", _apply_keyword, "required"),
    # Every archive is searched for every symbol, and unreachable code is always removed.
    Flag("( ) start-group end-group gc-sections no-gc-sections no-print-gc-sections no-entry", None),
    Flag("copy-dt-needed-entries no-copy-dt-needed-entries add-needed no-add-needed", None),
    Flag("icf", _restrict_values("none", "safe", "all"), "required"),
    # The link of the program reports every undefined symbol.
    Flag("allow-shlib-undefined no-allow-shlib-undefined", None),
    Flag("undefined-version no-undefined-version", None),
    Flag("unresolved-symbols", _restrict_values("report-all", "ignore-in-shared-libs"), "required"),
    # There is no dynamic loader, and --main-module determines the symbols visible to dlopen.
    Flag("h soname rpath rpath-link R dynamic-linker", None, "required"),
    Flag("E export-dynamic no-export-dynamic enable-new-dtags disable-new-dtags no-dynamic-linker", None),
    Flag("pie pic-executable no-pie default-symver", None),
    Flag("hash-style", _restrict_values("sysv", "gnu", "both"), "required"),
    # The output has no symbol table, sections or relocations.
    Flag("s S x X strip-all strip-debug discard-all discard-locals discard-none", None),
    Flag("eh-frame-hdr no-eh-frame-hdr relax no-relax gdb-index", None),
    Flag("retain-symbols-file compress-debug-sections sort-section pack-dyn-relocs", None, "required"),
    Flag("build-id sort-common", None, "optional"),
    # The native linker's performance and diagnostics.
    Flag("O thinlto-jobs thinlto-cache-dir error-limit", None, "required"),
    Flag("threads color-diagnostics demangle", None, "optional"),
    Flag("no-threads no-color-diagnostics no-demangle no-keep-memory reduce-memory-overheads", None),
    Flag("fatal-warnings no-fatal-warnings warn-common warn-once warn-shared-textrel warn-textrel", None),
    Flag("warn-execstack no-warn-execstack warn-rwx-segments no-warn-rwx-segments no-warn-mismatch", None),
    # Rejected, with the reason or the alternative.
    Flag("T script", _reject_flag("linker scripts describe an ELF file"), "required"),
    Flag("Map print-map M", _reject_flag("`ll2js size` lists a program's contents"), "optional"),
    Flag("init fini", _reject_flag("use __attribute__((constructor)) or ((destructor))"), "required"),
    Flag("allow-undefined import-undefined", _reject_flag("name each function with --import")),
    Flag("initial-memory max-memory", _reject_flag("set the heap size with --memory"), "required"),
)
Z_KEYWORDS = (
    Flag("stack-size", _set_stack_size, "required"),
    Flag("muldefs", _set_field("allow_multiple_definition", True)),
    Flag("defs", _set_field("reports_undefined", True)),
    Flag("undefs", _set_field("reports_undefined", False)),
    Flag("now lazy relro norelro execstack noexecstack origin nodelete nodlopen text notext textoff", None),
    Flag("combreloc nocombreloc nocopyreloc separate-code noseparate-code ibt shstk ibtplt", None),
    Flag("pack-relative-relocs nopack-relative-relocs start-stop-gc nostart-stop-gc", None),
    Flag("max-page-size common-page-size", None, "required"),
)
_FLAGS_BY_NAME = {name: flag for flag in FLAGS for name in flag.names.split()}
_KEYWORDS_BY_NAME = {name: flag for flag in Z_KEYWORDS for name in flag.names.split()}
_JOINED_VALUE = re.compile(r"-([lLuzTR].+|O\d+|h.+\.so.*)")
"""A one-letter flag and its value in one argument. `-export-foo` and `-omagic` are not among them."""


def parse_linker_arguments(command_line: CommandLine) -> LinkRequest:
    """Parse the linker arguments of `command_line`. Raise `UsageError` for a flag that is unknown or not supported."""
    request = LinkRequest(translator_arguments=list(command_line.translator_arguments))
    remaining = deque(command_line.linker_arguments)
    while remaining:
        argument = remaining.popleft()
        if isinstance(argument, Input):
            request.inputs.append((argument, request.state))
        elif argument.startswith("@"):
            remaining.extendleft(reversed(command_line.response_files.read_arguments(argument[1:])))
        elif argument.startswith("-"):
            _apply_flag(request, argument, remaining)
        elif argument:
            request.inputs.append((Input(argument), request.state))
    return request


def _apply_flag(request: LinkRequest, argument: str, remaining: deque[str | Input]) -> None:
    flag_text, has_value, value = argument.partition("=")
    name = flag_text[1:].removeprefix("-")
    flag = _FLAGS_BY_NAME.get(name) if len(name) > 1 or len(argument) == 2 else None
    if flag is None and _JOINED_VALUE.fullmatch(argument):
        flag, flag_text, has_value, value = _FLAGS_BY_NAME[argument[1]], argument[:2], "=", argument[2:]
    if flag is None or (has_value and flag.value == "none"):
        raise UsageError(f"unknown linker option {argument}")
    if flag.value == "required":
        if not has_value and remaining:
            next_argument = remaining.popleft()
            value = next_argument.path if isinstance(next_argument, Input) else next_argument
        elif not has_value:
            raise UsageError(f"the linker option {flag_text} requires a value")
    try:
        if flag.action:
            flag.action(request, value)
    except ValueError as error:
        raise UsageError(f"the linker option {flag_text} is not supported here: {error}") from None
