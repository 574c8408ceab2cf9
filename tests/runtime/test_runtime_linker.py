"""The runtime's declarations, linked one at a time."""

import collections
import json

import pytest

from ll2js.linker import literals
from ll2js.linker.runtime_library import RUNTIME_FILES, RuntimeLibrary, get_symbol_index
from ll2js.linker.runtime_linker import RuntimeLinker
from ll2js.preprocess.fragments import Reference

TYPE_NAMES = {
    "y": "unsigned long long",
    "Dn": "std::nullptr_t",
    "PK4Node": "Node const*",
    "St13runtime_error": "std::runtime_error",
    "N12_GLOBAL__N_15ErrorE": "(anonymous namespace)::Error",
    "NSt3__112basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEEE": (
        "std::__1::basic_string<char, std::__1::char_traits<char>, std::__1::allocator<char>>"
    ),
    "N1a4PairIPNS_1BES2_E5InnerE": "a::Pair<a::B*, a::B*>::Inner",
    "1TIJLb1ELj2ELc65EEE": "T<true, 2u, (char)65>",
    "Z4mainE5Local": "main::Local",
    "ZN1a5parseEPKcNS_1BES1_E5Local_0": "a::parse(char const*, a::B, char const*)::Local",
    "PFvvE": "void (*)()",
    "1FIFidEE": "F<int (double)>",
    "Z4mainEUliE0_": "main::'lambda0'(int)",
    "N1a1EB5cxx11E": "a::E[abi:cxx11]",
    "PPFvvE": "PPFvvE",
    "N1a": "N1a",
}


def create_library(default, **features):
    return RuntimeLibrary(collections.defaultdict(lambda: default, features), minified=True)


def link_script(code, constants=None, variables=None):
    """`code`, after the declarations that it reaches."""
    linker = RuntimeLinker(create_library(False), constants or {}, variables or {})
    linker.mark_reachable(code)
    (script,) = linker.print_code([t"{linker.emit_declarations(outside_factory=False)}{code}"], (), ())
    return script


def test_only_references_are_resolved_and_only_reachable_declarations_are_linked():
    variables = {"used": t"{Reference('LIMIT')}+1", "unused": 2}
    code = t"{Reference('print')}({Reference('used')},'unused LIMIT')"
    assert link_script(code, {"LIMIT": 7}, variables) == "var A=7+1;print(A,'unused LIMIT')"


def test_the_symbol_index_matches_the_parsed_declarations():
    libraries = [create_library(True), create_library(False)]
    parsed = {name for library in libraries for file in RUNTIME_FILES for name in library.load_declarations(file)}
    assert parsed == get_symbol_index().keys()


@pytest.mark.parametrize("is_enabled", [True, False])
def test_no_runtime_name_is_declared_twice(is_enabled):
    # A program without descriptors has its own small versions of some system calls.
    library = create_library(is_enabled, DESCRIPTORS=True)
    counts = collections.Counter(name for file in RUNTIME_FILES for name in library.load_declarations(file))
    assert [name for name, count in counts.items() if count > 1] == []


def test_packed_bytes_are_printable_and_unpack_to_themselves(workspace):
    data = bytes(range(256)) + b"</script><!--"
    text = literals.format_packed_bytes(data)
    assert text.isascii() and text.isprintable() and "<" not in text
    script = link_script(t"process.stdout.write({Reference('unpackBytes')}({text}, new Uint8Array({len(data)}), 0))")
    assert workspace.run_script(script).stdout == data


def test_type_names_are_demangled(workspace):
    names = json.dumps(list(TYPE_NAMES))
    script = link_script(t"console.log(JSON.stringify({names}.map({Reference('demangleType')})))")
    assert json.loads(workspace.run_script(script).text) == list(TYPE_NAMES.values())
