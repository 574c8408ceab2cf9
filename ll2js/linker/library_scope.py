"""The scope of the entries that a program takes from libraries, `EM_JS` and `EM_ASM`.

It is separate, so that their declarations cannot shadow the globals that the runtime needs.
"""

from collections.abc import Collection

from ll2js import abi
from ll2js.linker import literals
from ll2js.linker.host import Host
from ll2js.linker.user_scope import find_root_names, format_library_code
from ll2js.preprocess.fragments import Code, Reference


class LibraryScope:
    """The entries of `host` that `program` reaches. `export_names` are the C functions that the program defines."""

    def __init__(self, host: Host, program: abi.Program, export_names: Collection[str]) -> None:
        self._options, available = host.options, host.user_code.entries
        imports = [symbol.name for symbol in program.imports]
        exports = [name for name in self._options.exports if f"_{name}" in available and name not in export_names]
        self.entries, self.external_names = host.user_code.find_reachable([*imports, *exports])
        self.free_names = {name for entry in self.entries for name in entry.free_names}
        self.exported_names = [f"_{name}" for name in exports]
        """The entries that `EXPORTED_FUNCTIONS` or `EXPORT_ALL` put on the instance."""
        if self._options.emscripten.get("EXPORT_ALL"):
            self.exported_names += (name for entry in self.entries for name in entry.names if name.isidentifier())
        root_names = dict.fromkeys([*find_root_names(self._options), *self.exported_names])
        self.shared_names = [name for name in root_names if name in available]
        """The entries that are also variables outside this scope."""
        self._returned_names = [*(f"_{name}" for name in imports if f"_{name}" in available), *self.shared_names]

    def emit_reference(self, name: str) -> Code:
        """The value, outside this scope, of the entry `name`, which is imported or among `shared_names`."""
        return t"{Reference('userFunctions')}[{self._returned_names.index(name)}]"

    def emit_variables(self) -> dict[str, Code]:
        """The initializers of `userFunctions`, which runs the entries, and then of `shared_names`."""
        # Without `var`, an entry assigns to the outer variable, so that both scopes see later changes.
        shared_prefixes = tuple(f"var {name} = " for name in self.shared_names)
        statements = (
            entry.code[4:] if entry.code.startswith(shared_prefixes) and len(entry.names) == 1 else entry.code
            for entry in self.entries
        )
        code = format_library_code("\n".join(statements), self._options)
        call = f"function(){{\n{code}\nreturn{literals.format_array(self._returned_names)}}}()"
        return {"userFunctions": call} | {name: self.emit_reference(name) for name in self.shared_names}
