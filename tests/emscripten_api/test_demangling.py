"""C++ and Rust names in traps, uncaught exceptions and size reports."""

import pytest

from ll2js.demangling import demangle_name

SOURCE = """
namespace app {
template <class T> struct Failure {};
struct Reader {
  __attribute__((noinline)) static int load(const int *address) { return *address; }
};
}
int main(int argc, char **) {
  if (argc > 1) throw app::Failure<int (*)(char)>();
  return app::Reader::load(nullptr);
}
"""


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("_ZN3foo3barEPKc.12", "foo::bar(char const*).12"),
        ("_ZN4core3ptr23drop_in_place$LT$u8$GT$17h9b2b3a0e5b4d1b31E", "core::ptr::drop_in_place<u8>"),
        ("_ZN25$LT$a..B$u20$as$u20$C$GT$1f17h9b2b3a0e5b4d1b31E", "<a::B as C>::f"),
        ("_RNvCs1234_7mycrate3foo", "mycrate::foo"),
        ("Java_a_b", "Java_a_b"),
        ("_Zebra", "_Zebra"),
    ],
)
def test_symbol_names(name, expected):
    assert demangle_name(name) == expected


def test_messages_and_reports(workspace):
    workspace.write_file("main.cpp", SOURCE)
    for command in ("ll2js-c++ -c main.cpp", "ll2js main.o -g --checked -o main.js"):
        assert workspace.run_command(*command.split()).status == 0
    message, *frames = workspace.run_script(workspace.directory / "main.js").stderr_text.splitlines()
    assert message.endswith("null pointer access in app::Reader::load(int const*)")
    assert any("at app::Reader::load(int const*) (" in frame for frame in frames), frames
    uncaught = workspace.run_script(workspace.directory / "main.js", ["throw"])
    assert "uncaught exception of type app::Failure<int (*)(char)>\n" in uncaught.stderr_text
    report = workspace.run_command("ll2js", "size", "-O0", "main.o").text
    assert "__cxxabiv1::" in report and " _Z" not in report
