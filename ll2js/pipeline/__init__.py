"""Drive a translation: the front end, the stages of the pass table, the emitter and the linker."""

from collections.abc import Iterable

import attrs

from ll2js import abi
from ll2js.errors import Error
from ll2js.frontend import Frontend
from ll2js.ir.opcodes import Form
from ll2js.ir.types import I32, VOID
from ll2js.ir.values import Function
from ll2js.options import Options, Source
from ll2js.pipeline import pass_table
from ll2js.pipeline.parallel import map_in_workers
from ll2js.pipeline.pass_manager import PassManager, describe_failure
lazy from ll2js import linker
lazy from ll2js.analysis import export_effects
lazy from ll2js.emit.functions import EmittedFunction, emit_function
lazy from ll2js.emit.module import ModuleEmitter
lazy from ll2js.reports import dump

_MIN_PARALLEL_BLOCKS = 1500


@attrs.frozen
class Result:
    """The products of a translation. The files beside the output are None unless they were requested."""

    js: str
    source_map: str | None
    declarations: str | None
    warnings: list[str]
    dump: str | None
    """The HTML page of `dump`."""
    program: abi.Program = attrs.field(repr=False)
    retained_by: dict[str, str | None] = attrs.field(repr=False)
    """For each symbol, a user that keeps it in the program."""


def build(sources: Iterable[Source], options: Options) -> Result:
    """Translate `sources` as `options` specify."""
    with Frontend(sources, options) as frontend:
        host = linker.Host(options)
        manager = PassManager(frontend.load_module(host), options)
        try:
            _legalize_module(manager, frontend, host)
            frontend.close()
            leaf_exports = export_effects.find_leaf_exports(manager.module)
            calling_exports = export_effects.find_calling_exports(manager.module, host.is_user_import)
            program = attrs.evolve(
                _generate_code(manager),
                pointer_signatures=manager.module.pointer_signatures,
                leaf_exports=leaf_exports,
                calling_exports=calling_exports,
            )
        except Error as error:
            raise frontend.locate_error(error) from None
    js, source_map, declarations = linker.link_output(host, program)
    dump_page = dump.render_html(options.dump, manager.snapshots) if options.dump else None
    warnings = frontend.warnings + host.warnings
    return Result(js, source_map, declarations, warnings, dump_page, program, manager.module.retained_by)


def _legalize_module(manager: PassManager, frontend: Frontend, host: linker.Host) -> None:
    module, dumped_name = manager.module, manager.options.dump
    manager.inspect_functions("input", module.get_definitions(), Form.LLVM)
    manager.run_stage(pass_table.PREPARATION)
    if dumped_name and not any(function.name == dumped_name for function in module.get_definitions()):
        hint = "`ll2js size` lists the functions that are left after inlining"
        raise Error("option", f"cannot dump {dumped_name}: the program has no such function", hint=hint)
    scalarized: set[Function] = set()
    while pending := [function for function in module.get_definitions() if function not in scalarized]:
        manager.run_stage(pass_table.SCALARIZATION, pending)
        scalarized.update(pending)
        frontend.link_libcalls(module)
    manager.run_stage(pass_table.PRUNING)
    frontend.check_undefined(module, host)
    manager.run_stage(pass_table.LINKING)
    # Workers cannot add symbols, and both they and the emitter call this one.
    module.declare(abi.TRAP, VOID, I32)


def _generate_code(manager: PassManager) -> abi.Program:
    module, options = manager.module, manager.options
    emitter = ModuleEmitter(module, options)
    manager.import_passes(pass_table.CODE_GENERATION)

    def translate_function(function: Function) -> EmittedFunction:
        manager.run_function_passes(pass_table.CODE_GENERATION, function)
        try:
            emitted = emit_function(module, function, emitter.names, options)
        except MemoryError:
            raise
        except Exception as error:
            raise describe_failure("emit", function, error) from error
        if function.name == options.dump:
            manager.snapshots.append(("emit", "\n".join(code.text for code in emitted.code)))
        return emitted

    definitions = module.get_definitions()
    is_parallel = sum(len(function.blocks) for function in definitions) > _MIN_PARALLEL_BLOCKS and not options.dump
    largest_first = sorted(definitions, key=lambda function: -len(function.blocks))
    results: dict[Function, EmittedFunction] = {}
    for function, emitted in map_in_workers(translate_function, largest_first, is_parallel):
        manager.report_progress("writing", len(results), len(definitions))
        results[function] = emitted
    return emitter.emit({function: results[function] for function in definitions})
