"""Read types. Every typed pointer becomes `ptr`, and every named type its structure."""

import re

from ll2js import limits
from ll2js.ir import types
from ll2js.ir.types import PTR, VOID, Type
from ll2js.ir.values import Module
from ll2js.parse.tokens import CLOSERS, END, OPENERS, Cursor, canonicalize_name

LABEL, METADATA, OPAQUE = types.other("label"), types.other("metadata"), types.other("opaque")
SUFFIXES = frozenset(("*", "(", "addrspace"))
_FLOATS = (types.HALF, types.BFLOAT, types.FLOAT, types.DOUBLE, types.X86_FP80, types.FP128, types.PPC_FP128)
_OTHERS = map(types.other, ("label", "metadata", "token", "opaque", "x86_amx"))
_KEYWORDS = {type.name: type for type in (VOID, PTR, *_FLOATS, *_OTHERS)}
_KEYWORDS["x86_mmx"] = types.vector(types.I64, 1)  # As LLVM 20 upgrades it.
_INTEGER = re.compile(r"i[0-9]+")
_SPECIAL_ADDRESS_SPACES = frozenset((10, 20, 256, 257, 258, 270, 271))
"""WebAssembly's references, and x86's segments and 32-bit pointers. Other spaces are plain memory."""


class TypeReader(Cursor):
    module: Module

    def __init__(self, text: str, file: str) -> None:
        super().__init__(text, file)
        self.known_types = dict(_KEYWORDS)
        self.pointee: Type | None = None
        """What the last typed pointer pointed to, which old dialects rely on."""
        self._definitions: dict[str, tuple[list[str], tuple[int, int]]] = {}
        self._scanned_offset = 0
        self._sizes: dict[Type, tuple[int, int]] = {}
        self._error_position: tuple[int, int] | None = None

    def starts_type(self, token: str) -> bool:
        return token in self.known_types or token[0] in "%[{<" or token == "target" or bool(_INTEGER.fullmatch(token))

    def parse_type(self) -> Type:
        token = self.pop()
        type = self.known_types.get(token) or self._parse_new_type(token)
        return self.parse_type_suffixes(type) if self.tokens[-1] in SUFFIXES else type

    def parse_type_and_pointee(self) -> tuple[Type, Type | None]:
        """A type, and what it points to if it is written as a typed pointer."""
        self.pointee = None
        type = self.parse_type()
        return type, self.pointee if type is PTR or (type.kind == "vector" and type.element is PTR) else None

    def parse_sized_type(self) -> Type:
        return self.check_sized(self.parse_type())

    def check_sized(self, type: Type) -> Type:
        if type.kind in ("void", "function") or type is LABEL or type is METADATA:
            raise self.make_error(f"{type} is not a sized type", "invalid")
        return type

    def parse_type_suffixes(self, type: Type) -> Type:
        while (token := self.tokens[-1]) in SUFFIXES:
            if token == "addrspace":
                pointer_type = self.module.layout.get_pointer_type(self.parse_address_space())
                if pointer_type is not PTR:
                    type = self._check_foreign_pointer(pointer_type)
            elif self.pop() == "*":
                self.pointee, type = type, PTR
            else:
                type = self._parse_function_type(type)
        return type

    def _check_foreign_pointer(self, type: Type) -> Type:
        """Allow a pointer with its own size or alignment to describe memory, but not to be the type of an operand."""
        self.accept("*")
        if self.tokens[-1] not in (",", "}", "]", "*"):
            message = f"{type} has another size or alignment than ptr, so values of this type are not supported"
            raise self.make_error(message, "unsupported")
        return type

    def parse_address_space(self) -> int:
        self.expect("addrspace")
        self.expect("(")
        if (space := self.parse_natural()) in _SPECIAL_ADDRESS_SPACES:
            raise self.make_error(f"address space {space} is not ordinary memory", "unsupported")
        self.expect(")")
        return space

    def _parse_new_type(self, token: str) -> Type:
        if token in ("[", "{", "<"):
            self.increase_depth()
            if token == "{":
                type = self._parse_struct(packed=False)
            elif token == "<" and self.accept("{"):
                type = self._parse_struct(packed=True)
                self.expect(">")
            else:
                type = self._parse_sequence(is_vector=token == "<")
            self.depth -= 1
            return self._check_type_limits(type)
        if token[0] == "%":
            type = self._resolve_named_type(canonicalize_name(token))
        elif _INTEGER.fullmatch(token):
            if len(token) > 12 or int(token[1:]) > limits.MAX_INTEGER_BITS:
                raise self.make_error(f"integers may have at most {limits.MAX_INTEGER_BITS:,} bits", "limit")
            if not int(token[1:]):
                raise self.make_error("an integer needs at least one bit", "invalid")
            type = types.integer(int(token[1:]))
        elif token == "target":
            return types.other(token + self.parse_bracketed())
        else:
            raise self.make_syntax_error(token, "a type")
        self.known_types[token] = type
        return type

    def _parse_struct(self, packed: bool) -> Type:
        fields = []
        if not self.accept("}"):
            fields.append(self.check_sized(self.parse_type()))
            while self.accept(","):
                fields.append(self.check_sized(self.parse_type()))
            self.expect("}")
        return types.struct(tuple(fields), packed)

    def _parse_sequence(self, is_vector: bool) -> Type:
        if self.accept("vscale"):
            raise self.make_error("scalable vectors have no fixed size", "unsupported", hint="build without SVE or RVV")
        count = self.parse_natural()
        self.expect("x")
        element = self.check_sized(self.parse_type())
        self.expect(">" if is_vector else "]")
        if not is_vector:
            return types.array(element, count)
        if count > limits.MAX_VECTOR_ELEMENTS:
            raise self.make_error(f"vectors may have at most {limits.MAX_VECTOR_ELEMENTS:,} elements", "limit")
        if not count or element.kind not in ("int", "float", "ptr"):
            raise self.make_error("a vector holds one or more integers, floats or pointers", "invalid")
        return types.vector(element, count)

    def _parse_function_type(self, result: Type) -> Type:
        self.increase_depth()
        params: list[Type] = []
        variadic = False
        while not variadic and self.tokens[-1] != ")":
            if params:
                self.expect(",")
            if not (variadic := self.accept("...")):
                params.append(self.parse_type())
        self.expect(")")
        self.depth -= 1
        return self._check_type_limits(types.function(result, tuple(params), variadic))

    def _check_type_limits(self, type: Type) -> Type:
        """Names let a short text describe a type that is very deep, or exponentially large."""
        if type not in self._sizes:
            sizes = [self._sizes.get(part, (0, 1)) for part in type.parts]
            depth, parts = 1 + max((depth for depth, _ in sizes), default=0), 1 + sum(parts for _, parts in sizes)
            if depth > limits.MAX_NESTING_DEPTH:
                raise self.make_error(f"types and constants may nest at most {limits.MAX_NESTING_DEPTH} deep", "limit")
            if parts > limits.MAX_TYPE_FIELDS:
                raise self.make_error(f"a type may have at most {limits.MAX_TYPE_FIELDS:,} fields in all", "limit")
            self._sizes[type] = depth, parts
        return type

    def get_position(self) -> tuple[int, int]:
        return self._error_position or super().get_position()

    def collect_definitions(self, start: int, end: int, chunk_tokens: list[str]) -> None:
        """Record each `%name = type ...` of a chunk, since types may be used before they are defined."""
        if start < self._scanned_offset:
            return
        self._scanned_offset, index = end, 0
        while True:
            try:
                index = chunk_tokens.index("type", index + 1)
            except ValueError:
                return
            if index >= 2 and chunk_tokens[index - 1] == "=":
                name = canonicalize_name(chunk_tokens[index - 2])
                if name in self._definitions:
                    raise self.make_error(f"the type {name} is defined twice", "invalid", (start, index - 2))
                self._definitions[name] = _erase_pointee_types(chunk_tokens, index + 1), (start, index - 2)

    def _resolve_named_type(self, name: str) -> Type:
        """Resolve the type `name` after the named types that it contains, without recursion."""
        path, on_path = [(name, iter(self._find_definition(name)))], {name}
        while name not in self.known_types:
            current, rest = path[-1]
            dependency = next(
                (key for t in rest if t[0] == "%" and (key := canonicalize_name(t)) not in self.known_types), None
            )
            body, self._error_position = self._definitions[current]
            if dependency in on_path:
                raise self.make_error(f"the type {dependency} contains itself", "invalid")
            if dependency:
                path.append((dependency, iter(self._find_definition(dependency))))
                on_path.add(dependency)
            else:
                self.tokens += [END, *reversed(body)]
                self.known_types[current] = self.parse_type()
                self.expect(END)
                on_path.remove(path.pop()[0])
        self._error_position = None
        return self.known_types[name]

    def _find_definition(self, name: str) -> list[str]:
        if name not in self._definitions:
            for chunk in self.iterate_chunks(self._scanned_offset):
                self.collect_definitions(*chunk)
            if name not in self._definitions:
                raise self.make_error(f"the type {name} is not defined", "invalid")
        return self._definitions[name][0]


def _erase_pointee_types(tokens: list[str], index: int) -> list[str]:
    """The type that starts at `index`, with `ptr` for each `T*`. Only through those can a type refer to itself."""
    body: list[str] = []
    starts = [0]
    while (token := tokens[index]) not in (END, "="):
        if len(starts) == 1 and body and token not in SUFFIXES:
            break
        index += 1
        if token == "*":
            body[starts[-1] :] = ["ptr"]
            continue
        body.append(token)
        if token in OPENERS:
            starts.append(len(body))
        elif token in CLOSERS and len(starts) > 1:
            starts.pop()
        elif token in (",", "x"):
            starts[-1] = len(body)
    return body
