"""The option table. The `ll2js` command, the compiler drivers and `ll2js.translate` are all derived from it.

To add an option, add a row here and describe it in docs/commands.md.
"""

from collections.abc import Callable, Iterable, Mapping

from ll2js.options.declaration import TRANSLATING_COMMANDS, Command, Option, OptionTable
from ll2js.options.parsers import (
    Input,
    Level,
    Target,
    allow_none,
    collect_defines,
    collect_names,
    collect_sources,
    collect_whole_archives,
    make_size_parser,
    parse_defines,
    parse_level,
    parse_link_options,
    parse_names,
    parse_path,
    parse_paths,
    parse_sources,
    parse_target,
    pass_through,
)
lazy from ll2js.files import StrPath
lazy from ll2js.options.values import LinkOptions, Source

type Switch = Option[bool, bool]
type Text = Option[str | None, str | None]
type Names = Option[Iterable[str], tuple[str, ...]]
type Scripts = Option[Iterable[Input], tuple[Source, ...]]
type Settings = Mapping[str, int | str | tuple[str, ...]]
type ProgressCallback = Callable[[str, int, int], None]

_EXCEPT_RUN: tuple[Command, ...] = ("translate", "size", "driver")
"""For options that write a file for the user. `ll2js run` writes only to its cache."""


class Options(OptionTable):
    """The validated options of one translation. Each row is `keyword = Option(usage, parser, default, help)`."""

    optimize: Option[str | int, Level] = Option("-O 0|1|2|s", parse_level, "2", "the optimization level")
    target: Option[str, Target] = Option(
        "--target asmjs|js", parse_target, "asmjs", "asmjs has a fixed heap; js has a heap that grows"
    )
    memory: Option[int | str | None, int | None] = Option(
        "--memory SIZE",
        allow_none(make_size_parser("memory")),
        None,
        "the heap size (default: 256M), or with --target js its maximum",
    )
    """In bytes. None selects the target's default."""
    stack: Option[int | str, int] = Option("--stack SIZE", make_size_parser("stack"), "8M", "the C stack size")
    exports: Names = Option(
        "--export A,B", parse_names, (), "symbols to export to JavaScript; @FILE reads a list", collect=collect_names
    )
    imports: Names = Option(
        "--import A,B", parse_names, (), "functions that the host supplies at start-up", collect=collect_names
    )
    async_imports: Names = Option(
        "--async A,B", parse_names, (), "imports that may return a promise", collect=collect_names
    )
    js_libraries: Scripts = Option(
        "--js-library FILE", parse_sources, (), "functions written in JavaScript", collect=collect_sources
    )
    pre_js: Scripts = Option(
        "--pre-js FILE", parse_sources, (), "JavaScript that runs before the runtime starts", collect=collect_sources
    )
    post_js: Scripts = Option(
        "--post-js FILE", parse_sources, (), "JavaScript that runs after the runtime starts", collect=collect_sources
    )
    embind: Switch = Option("--bind", bool, False, "link Embind")
    defines: Option[Mapping[str, str | int] | None, Mapping[str, str]] = Option(
        "-D NAME[=VALUE]",
        parse_defines,
        None,
        "define a macro",
        collect=collect_defines,
        commands=(*TRANSLATING_COMMANDS, "preprocess"),
    )
    embed: Option[Iterable[StrPath], tuple[str, ...]] = Option(
        "--embed PATH[@DEST]", parse_paths, (), "embed a file or directory in the program's file system", collect=list
    )
    link: Option[LinkOptions | None, LinkOptions] = Option(
        "--whole-archive FILE",
        parse_link_options,
        None,
        "an archive whose members are all linked",
        collect=collect_whole_archives,
    )
    no_threads: Switch = Option("--no-threads", bool, False, "omit the scheduler, so that pthread_create fails")
    side_module: Switch = Option("--side-module", bool, False, "build a library for dlopen", commands=_EXCEPT_RUN)
    main_module: Switch = Option("--main-module", bool, False, "build a program that can dlopen a side module")
    output: Option[StrPath, str] = Option(
        "-o OUT",
        parse_path,
        "out.js",
        "the output path; - is stdout (default: the first input with the suffix .js)",
        commands=("translate", "driver"),
    )
    """Determines the module format, the default `name` and the paths in the source map."""
    name: Text = Option("--name NAME", pass_through, None, "the global variable that a plain <script> defines")
    executable: Switch = Option(
        "--executable", bool, False, "start the output with #! and make it executable", commands=("translate",)
    )
    debug: Switch = Option("-g", bool, False, "preserve names, and write a source map to OUT.map")
    dts: Switch = Option("--dts", bool, False, "write TypeScript declarations beside OUT", commands=_EXCEPT_RUN)
    checked: Switch = Option("--checked", bool, False, "trap on invalid memory accesses and on division by zero")
    dump: Text = Option(
        "--dump FUNCTION", pass_through, None, "write FUNCTION after every pass to OUT.html", commands=_EXCEPT_RUN
    )
    verify: Switch = Option("--verify", bool, False, "verify the IR after every pass, to find a bug in ll2js")
    emscripten: Option[Settings, Settings] = Option(
        "", pass_through, {}, "the value of every setting of `ll2js-emcc`; any selects Emscripten's lifecycle"
    )
    progress: Option[ProgressCallback | None, ProgressCallback | None] = Option(
        "", pass_through, None, "called with the name of the current step, its completed units and its total units"
    )


OPTIONS = Options.list_options()


MODULARIZE_INSTANCE = 2
"""The value of the setting `MODULARIZE` for `-sMODULARIZE=instance`."""


def get_list_setting(options: Options, name: str) -> tuple[str, ...]:
    """The elements of Emscripten's list setting `name` in `options`."""
    value = options.emscripten.get(name, ())
    assert isinstance(value, tuple)
    return value
