"""C++ and Rust."""

import shutil
from pathlib import Path

import pytest

import ll2js
from devkit import process
from tests.harness import WASM32

PROGRAMS = Path(__file__).parent / "programs"

LANGUAGE_OUTPUT = """\
make global
make thread
make 2
make 1
make 0
drop 0 1
drop 1 1
drop 2 1
7
deep7N3app7FailureE
deep
text
out of range
1.5
   fig 1000.00
  pear 2.75
drop thread 0
drop global 0
"""
"""What the program prints when g++ builds it. A native libc++ takes minutes to build."""

needs_rust = pytest.mark.skipif(not shutil.which("rustc"), reason="rustc is not installed")


def test_cxx_language_and_library(workspace):
    script = workspace.build_script(PROGRAMS / "language.cpp", WASM32)
    assert workspace.run_script(script) == process.ProcessResult(0, LANGUAGE_OUTPUT.encode())
    uncaught = workspace.run_script(script, ["throw"])
    assert uncaught.status == 134
    assert "app::Failure: nobody catches this" in uncaught.stderr_text


def test_libstdcxx_symbol_error_names_the_right_compiler(workspace):
    call = "void @_ZNSt8ios_base4InitC1Ev()"
    text = f"declare {call}\ndefine i32 @main() {{\n call {call}\n ret i32 0\n}}"
    with pytest.raises(ll2js.Error, match=r"ll2js-c\+\+"):
        workspace.translate_ir(text)


@needs_rust
def test_rust_with_std(workspace):
    flags = ["-O", "-Clto=fat", "-Cpanic=abort", "--emit=llvm-ir,link"]
    process.run_checked(["rustc", *flags, PROGRAMS / "words.rs", "--out-dir", workspace.directory])
    workspace.write_file("words.txt", "to be or not to be straße")
    expected = process.run([workspace.directory / "words", "words.txt"], cwd=workspace.directory)
    assert workspace.run_script(workspace.translate_ir(workspace.directory / "words.ll"), ["words.txt"]) == expected
