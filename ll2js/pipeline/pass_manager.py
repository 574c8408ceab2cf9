"""Run passes from the table. With `--verify` or `--dump`, check or record the IR after each."""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from itertools import groupby

from ll2js.errors import Error, InternalCompilerError
from ll2js.ir.opcodes import Form
from ll2js.ir.values import Function, Module
from ll2js.options import Options
from ll2js.pipeline.contracts import Pass, Scope
lazy from ll2js.analysis.form_verifier import verify_form
lazy from ll2js.ir.printer import print_function


class PassManager:
    def __init__(self, module: Module, options: Options) -> None:
        self.module, self.options = module, options
        self.snapshots: list[tuple[str, str]] = []
        """The name of each step, and the text of the function `options.dump` after it."""
        self._is_inspecting = options.verify or bool(options.dump)
        self._entry_points: dict[str, Callable[..., bool | None]] = {}

    def import_passes(self, passes: Iterable[Pass]) -> None:
        """Import those of `passes` that are enabled. Forked workers then share them."""
        for current in passes:
            if current.is_enabled(self.options):
                self._entry_points[current.path] = import_module(f"ll2js.{current.path}").run

    def run_stage(self, passes: Sequence[Pass], functions: Sequence[Function] = ()) -> None:
        """Run `passes`. Consecutive function passes run together on each of `functions`."""
        self.import_passes(passes)
        for scope, group in groupby(passes, lambda current: current.scope):
            if scope is Scope.MODULE:
                for current in group:
                    if current.is_enabled(self.options):
                        self._run_pass(current, None)
                continue
            function_passes = list(group)
            for index, function in enumerate(functions):
                self.report_progress("lowering", index, len(functions))
                self.run_function_passes(function_passes, function)

    def run_function_passes(self, passes: Iterable[Pass], function: Function) -> None:
        """Run the imported `passes` on `function`, and on the functions that they outline from it."""
        triggers: set[str | None] = {None}
        for current in passes:
            if current.triggered_by in triggers and current.is_enabled(self.options):
                for part in (function, *function.outlined_functions):
                    if self._run_pass(current, part):
                        triggers.add(current.name)

    def _run_pass(self, current: Pass, function: Function | None) -> bool | None:
        run = self._entry_points[current.path]
        try:
            result = run(self.module, function, self.options) if function else run(self.module, self.options)
            if self._is_inspecting:
                changed = [function, *function.outlined_functions] if function else self.module.get_definitions()
                self.inspect_functions(current.name, changed, current.produces)
        except Error, MemoryError:
            raise
        except Exception as error:
            raise describe_failure(current.name, function, error) from error
        return result

    def inspect_functions(self, step: str, functions: Iterable[Function], form: Form) -> None:
        """Verify that `functions` are in `form`, and record the one to dump under the name `step`."""
        for function in functions:
            if self.options.verify:
                verify_form(function, form)
            if function.name == self.options.dump:
                self.snapshots.append((step, print_function(function)))

    def report_progress(self, step: str, done_count: int, total_count: int) -> None:
        if self.options.progress:
            self.options.progress(step, done_count, total_count)


def describe_failure(step: str, function: Function | None, error: Exception) -> InternalCompilerError:
    """The report that `step` raised the unexpected `error`, on `function` if there is one."""
    subject = f" on {function.name}" if function else ""
    return InternalCompilerError(f"{step} failed{subject}: {type(error).__name__}: {error}")
