"""Read the top level of a module, then resolve the forward references."""

import re
from functools import cached_property

import attrs

from ll2js.errors import Error
from ll2js.ir.layout import DataLayout
from ll2js.ir.opcodes import Op
from ll2js.ir.types import PTR, VOID
from ll2js.ir.values import Alias, Attributes, Block, Function, Global, Module, Param, Value, Variable
from ll2js.parse.body import BodyReader
from ll2js.parse.metadata import MetadataReader
from ll2js.parse.tokens import END, canonicalize_name, get_bare_name, unquote
from ll2js.parse.values import VALUE_WORDS
from ll2js.transform.rewrite import replace_all_uses

_LINKAGES = {
    **{name: name for name in "private internal available_externally linkonce weak common appending".split()},
    **{name: name for name in "extern_weak linkonce_odr weak_odr external".split()},
    "linker_private": "private",
    "linker_private_weak": "private",
    "linker_private_weak_def_auto": "linkonce_odr",
    "linkonce_odr_auto_hide": "linkonce_odr",
}
_QUALIFIERS = frozenset(
    "dso_local dso_preemptable default hidden protected dllimport dllexport thread_local "
    "unnamed_addr local_unnamed_addr externally_initialized".split()
)
_TOP_LEVEL = frozenset(
    "define declare attributes target source_filename module deplibs uselistorder uselistorder_bb".split()
)
_CLAUSES = frozenset("section partition comdat align gc prefix prologue personality addrspace".split())
_NODE_COMMENT_OR_KEYWORD = re.compile(r'("[^"]*")|;.*|\bmetadata ')
_STRING = re.compile(r'"[^"]*"')


def parse_module(text: str, name: str, *, locate: bool = False) -> Module:
    """Parse the LLVM IR `text`. `name` is the file name in errors.

    With `locate`, the location of each function and instruction is its line in the text itself.
    """
    return ModuleReader(text, name).parse_text(locate)


class ModuleReader(BodyReader):
    def __init__(self, text: str, file: str) -> None:
        super().__init__(text, file)
        self.module = Module(DataLayout(""))
        self._top_level_words = set(_TOP_LEVEL)
        self._defined: dict[str, Global] = {}
        self._groups: dict[str, Attributes] = {}
        self._blocks_by_function: dict[str, dict[str, Block]] = {}
        self._placeholder_uses: list[tuple[Function, list[Value]]] = []

    def parse_text(self, locate: bool) -> Module:
        """Parse the whole text. `locate` is as for `parse_module`."""
        try:
            return self._parse_chunks(locate)
        except IndexError:
            if len(self.tokens) > 1:
                raise
            raise self.make_syntax_error(END, "another token") from None
        except RecursionError:
            raise self.make_error("types or constants nest too deeply", "limit") from None

    def _parse_chunks(self, locate: bool) -> Module:
        line = 1
        for start, end, chunk_tokens in self.iterate_chunks():
            self.load_chunk(start, end, chunk_tokens)
            self.collect_definitions(start, end, chunk_tokens)
            chunk_tokens.clear()
            if locate:
                self.lines = self.compute_token_lines(line)
                line += self.text.count("\n", start, end)
            while (token := self.pop()) != END:
                self._parse_entity(token)
        self._resolve_symbols()
        self._resolve_deferred_fields()
        return self.module

    @cached_property
    def _after_attributes(self) -> frozenset[str]:
        """The words that end the attributes of a function."""
        return _CLAUSES | _QUALIFIERS | self._top_level_words

    def _parse_entity(self, token: str) -> None:
        if token[0] == "!" and "=" in token:
            self._parse_metadata_definition(token)
        elif token in ("define", "declare"):
            self._parse_function(token == "define")
        elif token[0] == "@":
            self._parse_variable_or_alias(canonicalize_name(token))
        elif token[0] == "%":
            self.expect("=")
            self.expect("type")
            self.parse_type()
        elif token[0] == "$":
            self.expect("=")
            self.expect("comdat")
            self.module.comdats[unquote(token[1:])] = self.pop()
        elif token == "attributes":
            group = self._groups.setdefault(self.pop(), {})
            self.expect("=")
            self.expect("{")
            self.parse_function_attributes(group, frozenset())
            self.expect("}")
        elif token == "target":
            self._parse_target()
        elif token == "module":
            self.expect("asm")
            self.module.assembly += self.parse_string() + "\n"
        elif token == "source_filename":
            self.expect("=")
            self.parse_string()
        elif token in ("deplibs", "uselistorder", "uselistorder_bb"):
            while self.tokens[-1] not in ("[", "{", END):
                self.pop()
            self.parse_bracketed()
        else:
            raise self.make_syntax_error(token, "a definition or declaration of LLVM IR")

    def _parse_target(self) -> None:
        kind = self.pop()
        if kind not in ("triple", "datalayout"):
            raise self.make_syntax_error(kind, "'triple' or 'datalayout'")
        self.expect("=")
        text = self.parse_string()
        if kind == "triple":
            self.module.triple = text
        elif text:
            try:
                self.module.layout = DataLayout(text)
            except Error as error:
                raise self.make_error(error.message, error.code) from None

    def _parse_metadata_definition(self, token: str) -> None:
        name, _, text = token.partition("=")
        if ";" in text or "metadata " in text:
            text = _NODE_COMMENT_OR_KEYWORD.sub(r"\1", text)
        text = text.strip()
        if not text:
            self.accept("distinct")
            text = self.parse_metadata_text()
        elif _count_open_brackets(text) and (depth := _count_open_brackets(_STRING.sub("", text))) > 0:
            text += self.parse_bracketed(depth)
        self.module.metadata[name.rstrip()] = text

    def _parse_linkage(self, qualifiers: list[str]) -> str:
        linkage = ""
        while True:
            token = self.tokens[-1]
            if token == "addrspace":
                self.parse_address_space()
            elif token in _LINKAGES:
                linkage = _LINKAGES[self.pop()]
            elif token in _QUALIFIERS:
                qualifiers.append(self.pop())
                if token == "thread_local" and self.tokens[-1] == "(":
                    self.parse_bracketed()
            else:
                return linkage

    def _define_symbol(self, key: str, symbol: Global, position: tuple[int, int]) -> None:
        if key in self._defined:
            raise self.make_error(f"{key} is defined twice", "invalid", position)
        self._defined[key] = self.symbols[key] = self.module.add(symbol)

    def _parse_variable_or_alias(self, key: str) -> None:
        position = self.get_position()
        self.expect("=")
        qualifiers: list[str] = []
        linkage = self._parse_linkage(qualifiers)
        kind = self.pop()
        symbol: Global
        if kind in ("alias", "ifunc"):
            linkage = self._parse_linkage(qualifiers) or linkage  # It came after `alias` before LLVM 3.6.
            symbol = self._parse_alias(get_bare_name(key), kind == "ifunc")
        elif kind in ("global", "constant"):
            content = self.parse_sized_type()
            is_declared = linkage in ("external", "extern_weak") or "dllimport" in qualifiers
            initializer = None if is_declared else self.parse_value(content)
            symbol = Variable(
                name=get_bare_name(key), content=content, initializer=initializer, constant=kind == "constant"
            )
        else:
            raise self.make_syntax_error(kind, "'global', 'constant' or 'alias'")
        symbol.linkage, symbol.qualifiers = linkage or "external", tuple(qualifiers)
        while self.tokens[-1][0] == ",":
            self._parse_variable_clause(symbol)
        if self.tokens[-1][0] in '#"':
            self.parse_function_attributes({}, frozenset(self._top_level_words))
        self._define_symbol(key, symbol, position)

    def _parse_alias(self, name: str, is_ifunc: bool) -> Alias:
        content, pointee = (PTR, None) if self.tokens[-1] in VALUE_WORDS else self.parse_type_and_pointee()
        if not self.accept(","):
            content = pointee or content
        elif self.tokens[-1] not in VALUE_WORDS:
            self.parse_type()
        return Alias(name=name, content=content, target=self.parse_value(PTR), is_ifunc=is_ifunc)

    def _parse_variable_clause(self, symbol: Global) -> None:
        token = self.pop()
        if token != "," or self.tokens[-1][0] == "!":
            symbol.align = self.parse_trailer(token)[1] or symbol.align
        elif self.tokens[-1] in _CLAUSES:
            self._parse_clause(symbol)
        elif not self.pop().isidentifier():
            raise self.make_error("expected a property of a global variable")
        elif self.tokens[-1][0] == '"':
            self.parse_string()

    def _parse_clause(self, symbol: Global) -> None:
        word = self.pop()
        if word == "align":
            symbol.align = self.convert_alignment(self.pop())
        elif word == "section":
            symbol.section = self.parse_string()
        elif word in ("partition", "gc"):
            self.parse_string()
        elif word == "addrspace":
            self.parse_bracketed()
        elif word == "personality":
            self.personality = self.parse_operand()
        elif word != "comdat":
            self.parse_operand()
        elif self.accept("("):
            symbol.comdat = unquote(self.pop()[1:])
            self.expect(")")
        else:  # LLVM 3.5 wrote the name without brackets.
            is_named = self.tokens[-1][0] == "$" and self.tokens[-2] != "="
            symbol.comdat = unquote(self.pop()[1:]) if is_named else symbol.name

    def _parse_function(self, is_definition: bool) -> None:
        location = self.get_location()
        self._parse_attachments()
        qualifiers: list[str] = []
        linkage = self._parse_linkage(qualifiers) or "external"
        convention, result_attributes, result = self.parse_convention(), self.parse_attributes(), self.parse_type()
        if result is not VOID:
            self.check_sized(result)
        key, position = canonicalize_name(self.pop()), self.get_position()
        if key[0] != "@":
            raise self.make_syntax_error(key, "the function's name")
        function = Function(
            name=get_bare_name(key), linkage=linkage, result=result, convention=convention, location=location
        )
        function.result_attributes = result_attributes
        self._define_symbol(key, function, position)
        self.function_name, self.personality = function.name, None
        self._parse_parameters(function)
        while True:
            self.parse_function_attributes(function.attributes, self._after_attributes)
            if self.tokens[-1] in _QUALIFIERS:
                qualifiers.append(self.pop())
            elif self.tokens[-1] in _CLAUSES:
                self._parse_clause(function)
            else:
                break
        if is_definition:
            if node := self._parse_attachments().get("!dbg"):
                self.debug_attachments.append((function, node))
            self.used_placeholders = []
            self.parse_body(function)
            self._blocks_by_function[key] = self.blocks
            self._placeholder_uses.append((function, self.used_placeholders))
        function.qualifiers, function.personality = tuple(qualifiers), self.personality
        self.function_name = None
        self.scope.clear()

    def _parse_attachments(self) -> dict[str, str]:
        attachments = {}
        while self.tokens[-1][0] == "!" and "=" not in self.tokens[-1]:
            kind = self.pop()
            attachments[kind] = self.parse_metadata_text()
        return attachments

    def _parse_parameters(self, function: Function) -> None:
        self.expect("(")
        while not function.variadic and self.tokens[-1] != ")":
            if function.params:
                self.expect(",")
            if self.accept("..."):
                function.variadic = True
                continue
            type, pointee = self.parse_type_and_pointee()
            if type.kind != "other":
                self.check_sized(type)
            attributes = self.parse_attributes(pointee)
            name = canonicalize_name(self.pop()) if self.tokens[-1][0] == "%" else self.get_next_number()
            function.params.append(Param(type, get_bare_name(name), attributes))
            self.bind_local(name, function.params[-1])
        self.expect(")")

    def _resolve_symbols(self) -> None:
        definitions: dict[Value, Value] = {}
        for key, (placeholder, position) in self.placeholders.items():
            if key in self._defined:
                definitions[placeholder] = self._defined[key]
            elif not key.startswith("@llvm."):
                raise self.make_error(f"{key} is neither defined nor declared", "invalid", position)
        if len(definitions) < len(self.placeholders):
            self._declare_intrinsics(definitions)
        for values in self.constant_lists:
            if not definitions.keys().isdisjoint(values):
                values[:] = [definitions.get(value, value) for value in values]
        for function, used in self._placeholder_uses:
            replace_all_uses(function, {placeholder: definitions[placeholder] for placeholder in used})
        for symbol in self.module.globals.values():
            if isinstance(symbol, Function):
                symbol.personality = symbol.personality and definitions.get(symbol.personality, symbol.personality)
            elif isinstance(symbol, Variable):
                symbol.initializer = symbol.initializer and definitions.get(symbol.initializer, symbol.initializer)
            elif isinstance(symbol, Alias):
                symbol.target = definitions.get(symbol.target, symbol.target)
        for address, key, label, position in self.block_addresses:
            owner = self._defined.get(key)
            if not isinstance(owner, Function) or label not in self._blocks_by_function.get(key, ()):
                raise self.make_error(f"{key} has no block {label}", "invalid", position)
            address.function, address.block = owner, self._blocks_by_function[key][label]

    def _declare_intrinsics(self, definitions: dict[Value, Value]) -> None:
        """Since LLVM 19 an intrinsic needs no declaration."""
        signatures = {
            inst.args[0]: inst.call_info.signature
            for function in self.module.get_definitions()
            for inst in function.iterate_instructions()
            if inst.op in (Op.CALL, Op.INVOKE)
        }
        for key, (placeholder, _) in self.placeholders.items():
            if placeholder not in definitions:
                parts = signatures[placeholder].parts if placeholder in signatures else (VOID,)
                definitions[placeholder] = self.module.declare(get_bare_name(key), *parts)

    def _resolve_deferred_fields(self) -> None:
        for attributes, group in self.group_uses:
            attributes.update(self._groups.get(group, ()))
        for inst in self.unaligned:
            type = (
                inst.element_type if inst.op is Op.ALLOCA else inst.args[0].type if inst.op is Op.STORE else inst.type
            )
            inst.align = self.module.layout.get_alignment(type)
        reader = MetadataReader(self.module.metadata)
        for owner, node in () if self.lines else self.debug_attachments:
            owner.location = reader.find_location(node)
        for inst, attachments in self.attachments.items():
            metadata = inst.metadata = reader.get_inst_metadata(attachments)
            if metadata.branch_weights and len(metadata.branch_weights) != len(inst.targets):
                inst.metadata = attrs.evolve(metadata, branch_weights=())


def _count_open_brackets(text: str) -> int:
    return text.count("{") + text.count("(") - text.count("}") - text.count(")")
