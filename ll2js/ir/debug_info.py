"""Generate the minimal debug metadata that carries `Location`s through LLVM."""

from ll2js.ir.literals import format_string
from ll2js.ir.values import Function, Location


class DebugInfo:
    def __init__(self, first_number: int) -> None:
        self._first_number = first_number
        self._nodes: dict[str, str] = {}
        self._unit = ""
        self._scope = ""

    def _intern_node(self, text: str) -> str:
        return self._nodes.setdefault(text, f"!{self._first_number + len(self._nodes)}")

    def _get_file_node(self, path: str) -> str:
        return self._intern_node(f'!DIFile(filename: {format_string(path)}, directory: "")')

    def start_function(self, function: Function) -> str | None:
        """Make `function` the current scope, and return its node if it has locations."""
        location = function.location or next((i.location for i in function.iterate_instructions() if i.location), None)
        if not location or not function.blocks:
            return None
        file = self._get_file_node(location.file)
        self._unit = self._unit or self._intern_node(
            f"distinct !DICompileUnit(language: DW_LANG_C99, file: {file}, emissionKind: LineTablesOnly)"
        )
        type = self._intern_node("!DISubroutineType(types: !{})")
        self._scope = self._intern_node(
            f"distinct !DISubprogram(name: {format_string(function.name)}, file: {file}, line: {location.line}, "
            f"type: {type}, spFlags: DISPFlagDefinition, unit: {self._unit})"
        )
        return self._scope

    def get_location_node(self, location: Location | None) -> str:
        if location is None:
            return self._intern_node(f"!DILocation(line: 0, scope: {self._scope})")
        file = self._get_file_node(location.file)
        scope = self._intern_node(f"!DILexicalBlockFile(scope: {self._scope}, file: {file}, discriminator: 0)")
        column = location.column if location.column < 1 << 16 else 0
        return self._intern_node(f"!DILocation(line: {location.line}, column: {column}, scope: {scope})")

    def format_definitions(self) -> list[str]:
        if not self._unit:
            return []
        version = self._intern_node('!{i32 2, !"Debug Info Version", i32 3}')
        lists = [f"!llvm.dbg.cu = !{{{self._unit}}}", f"!llvm.module.flags = !{{{version}}}"]
        return lists + [f"{name} = {text}" for text, name in self._nodes.items()]
