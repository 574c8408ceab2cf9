"""The LLVM process. It stores modules by ID, and executes pickled method calls until its standard input closes."""

import os
import pickle
import re
import signal
import sys
import tempfile
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count
from typing import Any
lazy import resource

import llvmlite.binding as llvm

from ll2js.llvm import tuning
from ll2js.llvm.symbols import Symbol, Symbols
from ll2js.llvm.tuning import Tuning

_MAX_MEMORY_BYTES = 4 << 30
_EXPORT_NAME = re.compile(rb'"wasm-export-name"="([^"]*)"')
_GLOB_SYNTAX = re.compile(r"[][*?{}\\]")


class Worker:
    def __init__(self) -> None:
        llvm.initialize_all_targets()
        for option in tuning.OPTIONS:
            llvm.set_option("", option)
        self._machine = llvm.Target.from_triple(tuning.TARGET).create_target_machine()
        self._context = llvm.create_context()
        self._modules: dict[int, Any] = {}
        self._module_ids = count()

    def disassemble(self, bitcode: bytes, is_incomplete: bool) -> bytes:
        """Return the IR text of `bitcode`. If `is_incomplete`, some definitions lack their initializers.

        The text can be hundreds of megabytes, so it is not decoded, and the module's context is freed on return.
        """
        # The upgrade of debug information runs the verifier, which aborts the process if the module is incomplete.
        llvm.set_option("", f"-disable-auto-upgrade-debug-info={int(is_incomplete)}")
        try:
            with (
                llvm.create_context() as context,
                llvm.parse_bitcode(bitcode, context) as module,
                llvm.ffi.OutputString() as text,
            ):
                llvm.ffi.lib.LLVMPY_PrintModuleToString(module, text)
                return bytes(text.bytes)
        finally:
            llvm.set_option("", "-disable-auto-upgrade-debug-info=0")

    def parse(self, text: str) -> int:
        """Parse and verify the IR `text`, and return the new module's ID."""
        module = llvm.parse_assembly(text, self._context)
        module.verify()
        return self._register_module(module)

    def parse_library_members(self, members: Sequence[bytes]) -> list[tuple[int, Symbols]]:
        """Parse the bitcode `members` of our own library, without verification. Returns each one's ID and symbols."""
        module_ids = [self._register_module(llvm.parse_bitcode(member, self._context)) for member in members]
        return [(module_id, self.get_symbols(module_id)) for module_id in module_ids]

    def print_and_release(self, module_id: int) -> str:
        """Return the text of the module `module_id`, and free the module."""
        with self._modules.pop(module_id) as module:
            return str(module)

    def get_symbols(self, module_id: int) -> Symbols:
        """Return the functions and variables of the module `module_id`. llvmlite cannot list aliases."""
        return {
            name: Symbol(value.linkage.name, not value.is_declaration, value.is_function)
            for name, value in self._iterate_globals(module_id)
            if not name.startswith("llvm.")
        }

    def get_export_names(self, module_id: int) -> dict[str, str]:
        """Map each `export_name` attribute in the module `module_id` to the name of its function."""
        return {
            match[1].decode(errors="replace"): name
            for name, value in self._iterate_globals(module_id)
            if value.is_function and (match := _EXPORT_NAME.search(b" ".join(value.attributes)))
        }

    def count_used_parameters(self, module_id: int, name: str) -> int:
        """Count the parameters of the function `name` in the module `module_id`, up to the last one that it uses."""
        function = self._modules[module_id].get_function(name)
        names = [str(argument).rpartition("%")[2] for argument in function.arguments]
        text = str(function) if names else ""
        occurrence_counts = [len(re.findall(rf"%{re.escape(name)}(?![-\w.$])", text)) for name in names]
        return max(
            (index + 1 for index, occurrence_count in enumerate(occurrence_counts) if occurrence_count != 1), default=0
        )

    def rename_function(self, module_id: int, function: str, name: str) -> None:
        """Give `function` in the module `module_id` the new `name`."""
        self._modules[module_id].get_function(function).name = name

    def set_linkage(self, module_id: int, linkages: dict[str, str]) -> None:
        """Set the linkage of each definition in the module `module_id` whose name is a key of `linkages`."""
        for name, value in self._iterate_globals(module_id):
            if name in linkages and not value.is_declaration:
                value.linkage = linkages[name]

    def add_attributes(self, module_id: int, functions: Collection[str], attributes: Sequence[str]) -> None:
        """Add `attributes` to the named `functions` of the module `module_id`."""
        for name, value in self._iterate_globals(module_id) if functions else ():
            if name in functions and value.is_function:
                for attribute in attributes:
                    value.add_function_attribute(attribute)

    def link(self, module_ids: Sequence[int], triple: str, layout: str) -> int:
        """Link the modules `module_ids` into one with `triple` and the data `layout`, and return its ID.

        They are linked pairwise, because each link takes time proportional to the size of both modules.
        """
        modules = [self._modules.pop(module_id) for module_id in module_ids]
        for module in modules:
            module.triple, module.data_layout = triple, layout
        while len(modules) > 1:
            for first, second in zip(modules[::2], modules[1::2], strict=False):
                first.link_in(second)
            modules = modules[::2]
        return self._register_module(modules[0])

    def internalize_and_prune(self, module_id: int, roots: Collection[str]) -> Symbols:
        """Internalize all symbols of the module `module_id` except `roots`, and delete the unreachable ones."""
        # Windows does not let LLVM open a temporary file that is still open here.
        with tempfile.NamedTemporaryFile(delete_on_close=False) as patterns:
            patterns.write(
                _encode_text("\n".join(_GLOB_SYNTAX.sub(r"\\\g<0>", root).replace("\n", "?") for root in roots))
            )
            patterns.close()
            llvm.set_option("", f"-internalize-public-api-file={patterns.name}")
            self._run_passes(module_id, "internalize", "global_dead_code_eliminate")
        return self.get_symbols(module_id)

    def promote_allocas(self, module_id: int) -> None:
        """Run SROA on the module `module_id`. This shrinks it without changing the behaviour of an invalid program."""
        self._run_passes(module_id, "sroa")

    def fold_constant_branches(self, module_id: int) -> None:
        """Remove the code of the module `module_id` that constant conditions skip."""
        self._run_passes(module_id, "sccp", "simplify_cfg")

    def optimize_module(self, module_id: int, level: Tuning) -> None:
        """Run LLVM's full pipeline on the module `module_id` at `level`. It may add calls to library functions."""
        module = self._modules[module_id]
        if level.optimize_for_size:
            for function in module.functions:
                if not function.is_declaration:
                    function.add_function_attribute("optsize")
        options = llvm.create_pipeline_tuning_options(level.speed_level)
        options.loop_vectorization = options.slp_vectorization = options.loop_interleaving = False
        options.loop_unrolling, options.inlining_threshold = level.unroll, level.inline_threshold
        builder = llvm.create_pass_builder(self._machine, options)
        builder.getModulePassManager().run(module, builder)

    def optimize_program(self, module_id: int, level: Tuning, never_inline: Collection[str]) -> None:
        """Run the cheap whole-program passes on the module `module_id`. None of them adds a library call.

        Functions within the size limit of `level` are inlined, except those named in `never_inline`.
        """
        self._run_passes(module_id, "global_opt")
        for name, value in self._iterate_globals(module_id):
            if value.is_function and name not in never_inline and _is_tiny(value, level.max_tiny_instructions):
                value.add_function_attribute("alwaysinline")
        self._run_passes(
            module_id,
            *("always_inliner", "ipsccp", "global_opt", "dead_arg_elimination", "simplify_cfg"),
            *("dead_code_elimination", "constant_merge", "merge_functions", "global_dead_code_eliminate"),
        )

    def _run_passes(self, module_id: int, *passes: str) -> None:
        manager = llvm.create_new_module_pass_manager()
        for name in passes:
            getattr(manager, f"add_{name}_pass")()
        builder = llvm.create_pass_builder(self._machine, llvm.create_pipeline_tuning_options())
        manager.run(self._modules[module_id], builder)

    def _register_module(self, module: Any) -> int:
        module_id = next(self._module_ids)
        self._modules[module_id] = module
        return module_id

    def _iterate_globals(self, module_id: int) -> Iterator[tuple[str, Any]]:
        module = self._modules[module_id]
        for value in chain(module.functions, module.global_variables):
            # `value.name` raises for a name that is not UTF-8.
            yield llvm.ffi.lib.LLVMPY_GetValueName(value).decode("utf-8", "surrogateescape"), value


def _encode_text(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _is_tiny(function: Any, max_instructions: int) -> bool:
    """Whether to inline `function`. It may contain at most one call, or inlining could grow code exponentially."""
    size = calls = 0
    for block in function.blocks:
        for inst in block.instructions:
            opcode = inst.opcode
            size += 1
            calls += opcode in ("call", "invoke")
            if size > max_instructions or calls > 1 or opcode in ("alloca", "switch"):
                return False
    return size > 0 and b"noinline" not in b" ".join(function.attributes).split()


def serve() -> None:
    """Execute the calls that arrive on standard input, and write the replies to standard output."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if not 0 <= resource.getrlimit(resource.RLIMIT_DATA)[0] < _MAX_MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # LLVM's output must not corrupt the replies.
    worker = Worker()
    requests = os.fdopen(0, "rb")
    while requests.peek(1):
        method, args = pickle.load(requests)
        reply: tuple[object, str | None]
        try:
            reply = getattr(worker, method)(*args), None
        except (RuntimeError, UnicodeError) as llvm_error:
            reply = None, str(llvm_error)
        pickle.dump(reply, replies)
        replies.flush()
        del args, reply
    os._exit(0)
