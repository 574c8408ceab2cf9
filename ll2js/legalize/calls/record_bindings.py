"""Find what Embind registers, for the TypeScript declarations, by evaluating the static constructors.

    class_<Point>(prefix + "Point")   =>   module.bindings.definitions[INDEX] = Definition("class", "geoPoint")

The IR is not changed. No JavaScript runs: an import returns zero, and an operation of `val` gives `undefined`.
"""

from collections.abc import Sequence

from ll2js.analysis.evaluator import EvaluationError, Evaluator, decode_float
from ll2js.bindings import Bindings, Definition, Kind, Member, Operation
from ll2js.errors import Error
from ll2js.ir.constant_folding import to_signed
from ll2js.ir.types import DOUBLE
from ll2js.ir.values import Function, Module
from ll2js.options import Options

_MEMBER_CATEGORIES = ("function", "constructor", "method", "property", "class_function", "class_property", "field")
_UNDEFINED_HANDLE = 1
_ZEROED_ADDRESS = 16
"""An address in the null guard, where C++ finds an empty string."""
_EBADF = 8


def run(module: Module, options: Options) -> None:
    initialize = module.exports.get("__ll2js_init")
    if module.bindings and options.dts and isinstance(initialize, Function):
        try:
            _Recorder(module, module.bindings).evaluator.call_function(initialize, [])
        except (EvaluationError, RecursionError) as error:
            message = f"cannot find the bindings to declare, because the static constructors do not finish: {error}"
            raise Error("unsupported", message, hint="they run without JavaScript, files or an environment") from None


class _Recorder:
    def __init__(self, module: Module, tables: Bindings) -> None:
        self._tables = tables
        self.evaluator = Evaluator(module, self._call_import)

    def _call_import(self, function: Function, args: Sequence[int]) -> int:
        if operation := self._tables.operations.get(function.name):
            return self._apply_operation(operation, args)
        if function.name.startswith("__ll2js_embind_") and args:
            self._record_registration(
                function.name.removeprefix("__ll2js_embind_"), self._get_definition(args[0]), *args[1:]
            )
        # A write that succeeded with no bytes would be repeated.
        return _EBADF if function.name.endswith("fd_write") else 0

    def _apply_operation(self, operation: Operation, args: Sequence[int]) -> int:
        signature = operation.signature
        if signature.role == "constant":
            self._get_definition(0).members.append(Member("constant", self._read_name(args[0]), signature))
        if operation.returns_temporary:
            return _ZEROED_ADDRESS
        return _UNDEFINED_HANDLE if signature.result.kind in (Kind.VAL, Kind.OPTIONAL) else 0

    def _get_definition(self, index: int) -> Definition:
        return self._tables.definitions.setdefault(index, Definition())

    def _read_name(self, reference: int) -> str:
        if (index := ~to_signed(reference, 32)) >= 0:
            return self._tables.strings[index]
        memory = self.evaluator.memory
        return memory[reference : memory.find(0, reference)].decode(errors="replace")

    def _record_registration(self, category: str, definition: Definition, *args: int) -> None:
        """Record a call of the runtime function for `category`. `args` follow the type that `definition` is for."""
        if category in _MEMBER_CATEGORIES:
            definition.members.append(Member(category, self._read_name(args[0]), self._tables.signatures[args[1]]))
        elif category in ("class", "value_type", "enum", "smart_pointer", "type_name"):
            definition.category, definition.name = category, self._read_name(args[0])
        match category:
            case "value_type":
                definition.category = "value_array" if args[3] else "value_object"
            case "enum":
                definition.representation = args[1]
            case "enum_value":
                definition.enumerators[self._read_name(args[0])] = int(decode_float(DOUBLE, args[1]))
            case "smart_pointer":
                definition.base = args[1]
            case "type_name":
                definition.typescript = self._read_name(args[1])
            case "base":
                definition.base = args[0]
            case "subclass":
                self._get_definition(definition.base).is_extensible = True
            case "iterable":
                definition.iterated_type = self._tables.types[args[2]]
