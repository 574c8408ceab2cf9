"""The declarations of `runtime_js`, after the macro stage.

Expanding and parsing a file takes far longer than the rest of a small translation, so the result is cached on
disk, under a key that covers all of its inputs.
"""

import contextlib
import hashlib
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ll2js import files
from ll2js.errors import Error
from ll2js.linker import call_state
from ll2js.options import Source
from ll2js.preprocess.fragments import Declaration, Reference
from ll2js.sysroot.toolchain import get_cache_directory
lazy from ll2js.preprocess import Expansion, expand_macros, minify

_PACKAGE_DIRECTORY = Path(__file__).parent.parent
_ORDERED_FILES = """shell host_libc heap lifecycle instance traps utf8 heap_access ccall function_pointers asyncify
process streams descriptors memory_file_system path_resolution path_syscalls fs_api dynamic_linking
library_helpers""".split()
RUNTIME_FILES = (
    *_ORDERED_FILES,
    *sorted({path.stem for path in _PACKAGE_DIRECTORY.glob("runtime_js/*.js")} - set(_ORDERED_FILES)),
)
"""The stem of each template, in the order in which their variables are initialized."""


def is_outside_factory(file: str) -> bool:
    """Whether all instances share the declarations of the template `file`."""
    return file.startswith("shell")


@cache
def read_template(file: str) -> str:
    """The unexpanded source of the template whose stem is `file`."""
    return (_PACKAGE_DIRECTORY / "runtime_js" / f"{file}.js").read_text(encoding="utf-8")


@cache
def get_symbol_index() -> dict[str, list[str]]:
    """The templates that may declare each name, in declaration order.

    A template cannot be parsed before its features are known, so this finds the declarations that start in column 0.
    """
    index: dict[str, list[str]] = {}
    for file in RUNTIME_FILES:
        for name in dict.fromkeys(re.findall(r"^(?:function|var) (\w+)", read_template(file), re.MULTILINE)):
            index.setdefault(name, []).append(file)
    return index


def find_tested_features(file: str) -> list[str]:
    """The features that the `#if` and `#elif` directives and the macros of the template `file` test."""
    conditions = re.findall(r"^#(?:el)?if (.*)", read_template(file), re.MULTILINE)
    if "CALL_STATE" in read_template(file):
        conditions.append("CXX_EXCEPTIONS")
    return list(dict.fromkeys(re.findall(r"\w+", " ".join(conditions))))


def expand_template(file: str, features: Mapping[str, bool]) -> Expansion:
    """Run the macro stage on the template `file`, with a value from `features` for each feature that it tests."""
    defines = {name: str(int(features[name])) for name in find_tested_features(file)}
    defines |= call_state.format_call_state_macros(has_exceptions=defines.get("CXX_EXCEPTIONS") == "1")
    return expand_macros(Source(f"{file}.js", read_template(file)), defines)


@cache
def _compute_toolchain_digest() -> str:
    sources = [Path(__file__), Path(call_state.__file__), _PACKAGE_DIRECTORY / "abi.py"]
    sources += sorted(_PACKAGE_DIRECTORY.glob("preprocess/*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


class RuntimeLibrary:
    """The runtime's declarations for one set of `features`. Each template is expanded on first use."""

    def __init__(self, features: Mapping[str, bool], *, minified: bool) -> None:
        self._features, self.minified = features, minified
        self._declarations_by_file: dict[str, dict[str, Declaration]] = {}

    def find_declaration(self, name: str) -> Declaration | None:
        """The declaration of `name`, or None if no template declares it with these features."""
        for file in get_symbol_index().get(name, ()):
            if file not in self._declarations_by_file:
                self._declarations_by_file[file] = self.load_declarations(file)
            if declaration := self._declarations_by_file[file].get(name):
                return declaration
        return None

    def load_declarations(self, file: str) -> dict[str, Declaration]:
        """The declarations of the template `file` by name, from the disk cache if possible."""
        features = {name: bool(self._features[name]) for name in find_tested_features(file)}
        inputs = (read_template(file), features, self.minified, _compute_toolchain_digest())
        key = hashlib.sha256(repr(inputs).encode()).hexdigest()
        path = get_cache_directory() / "runtime" / f"{file}-{key[:32]}.json"
        with contextlib.suppress(OSError, ValueError):
            return _deserialize_declarations(path.read_bytes())
        declarations = minify.split_declarations(expand_template(file, features), minified=self.minified)
        with contextlib.suppress(OSError, Error):
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(path, _serialize_declarations(declarations))
        return declarations


def _serialize_declarations(declarations: Mapping[str, Declaration]) -> bytes:
    """In the JSON form, a reference is an array that contains its name."""
    records = {name: (declaration.code, declaration.is_variable) for name, declaration in declarations.items()}
    return json.dumps(records, default=lambda reference: [reference.name]).encode()


def _deserialize_declarations(data: bytes) -> dict[str, Declaration]:
    return {
        name: Declaration(tuple(chunk if isinstance(chunk, str) else Reference(*chunk) for chunk in code), is_variable)
        for name, (code, is_variable) in dict(json.loads(data)).items()
    }
