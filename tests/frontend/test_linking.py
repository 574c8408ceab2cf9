import pytest

import ll2js
from devkit import compilers, process
from ll2js import Source
from tests.harness import WASM32, X86_64


def make_constant_function(name, value, linkage=""):
    return f"define {linkage} i32 @{name}() {{\n  ret i32 {value}\n}}\n"


def make_caller(name, callee):
    return f"declare i32 @{callee}()\ndefine i32 @{name}() {{\n  %r = call i32 @{callee}()\n  ret i32 %r\n}}\n"


def make_archive(**members):
    data = b"!<arch>\n"
    for name, text in members.items():
        data += f"{name + '.ll/':16}{0:<12}{0:<6}{0:<6}{644:<8}{len(text):<10}`\n{text}".encode() + b"\n" * (
            len(text) % 2
        )
    return data


def get_link_error(*texts, **options):
    with pytest.raises(ll2js.Error) as raised:
        ll2js.translate([Source(f"{'abc'[n]}.ll", text) for n, text in enumerate(texts)], **options)
    return raised.value


def test_only_referenced_archive_members_are_linked(workspace):
    library = make_archive(
        deep=make_constant_function("deep", 7),
        used=make_caller("used", "deep"),
        again=make_constant_function("used", 1),
        clash=make_constant_function("main", 2) + make_caller("other", "nowhere"),
    )
    assert (
        workspace.run_script(
            workspace.translate_ir(workspace.write_file("lib.a", library), make_caller("main", "used"))
        ).status
        == 7
    )


def test_bitcode_in_a_real_archive(workspace):
    for name, code in {
        "a_member_with_a_long_name": "int f(void);int main(){return f();}",
        "f": "int f(){return 9;}",
    }.items():
        process.run_checked(
            [*compilers.get_clang_command(X86_64), "-c", "-emit-llvm", "-g", workspace.write_file(f"{name}.c", code)],
            cwd=workspace.directory,
        )
    for format in ("gnu", "bsd"):
        process.run_checked(
            [
                compilers.SCRIPTS / "ll2js-ar",
                f"--format={format}",
                "rc",
                f"{format}.a",
                *sorted(workspace.directory.glob("*.bc")),
            ],
            cwd=workspace.directory,
        )
        assert workspace.run_script(workspace.translate_ir(workspace.directory / f"{format}.a")).status == 9


def test_strong_overrides_weak_and_static_names_do_not_collide(workspace):
    first = make_constant_function("f", 1, "weak") + make_constant_function("own", 10, "internal")
    first += "define i32 @main() {\n %a = call i32 @f()\n %b = call i32 @own()\n %r = add i32 %a, %b\n ret i32 %r\n}"
    second = make_constant_function("own", 20, "internal") + "define i32 @f() {\n %r = call i32 @own()\n ret i32 %r\n}"
    assert workspace.run_script(workspace.translate_ir(first, second)).status == 30


def test_optimised_and_unoptimised_files_link_together(workspace):
    main = workspace.compile_ir(
        '#include <stdio.h>\nint f(int);\nint main() { printf("%d\\n", f(4)); }', X86_64, ["-O0"]
    )
    other = workspace.compile_ir("int f(int x) { return x * x; }", X86_64, ["-O2", "-fshort-wchar"])
    assert workspace.run_script(workspace.translate_ir(main, other)).text == "16\n"


@pytest.mark.parametrize("target", [X86_64, WASM32])
def test_user_definitions_do_not_replace_library_internals(workspace, target):
    source = r"""
    int printf(const char *, ...);
    char *strdup(const char *);
    static char arena[4096], *next = arena;
    void *malloc(unsigned long size) { return (next += size + 15 & -16) - (size + 15 & -16); }
    void free(void *p) {}
    unsigned long strlen(const char *s) { return 99; }
    double fmod(double a, double b) { return 42; }
    volatile double seven = 7;
    int main() {
        char *copy = strdup("text");
        printf("%s %d %d %g", copy, copy == arena, (int)strlen(copy), fmod(seven, 4));
    }
    """
    assert workspace.run_script(workspace.build_script(source, target, ["-O1", "-fno-builtin"])).text == "text 1 99 42"


def test_libcall_ignores_a_user_function_of_the_same_name(workspace):
    text = """
    @seven = global double 7.0
    define double @fmod(double %a, double %b) noinline {
      %r = frem double %a, %b
      %s = fadd double %r, 10.0
      ret double %s
    }
    define i32 @main() {
      %a = load volatile double, ptr @seven
      %r = call double @fmod(double %a, double 4.0) nobuiltin
      %i = fptosi double %r to i32
      ret i32 %i
    }"""
    assert workspace.run_script(workspace.translate_ir(text)).status == 13


def test_unreachable_code_causes_no_error(workspace):
    dead = 'define void @dead() {\n call void asm "rdtsc", ""()\n call void @llvm.x86.sse2.pause()\n ret void\n}\n'
    for level in "02":
        assert (
            workspace.run_script(
                workspace.translate_ir(
                    dead + make_caller("unused", "missing") + make_constant_function("main", 5), optimize=level
                )
            ).status
            == 5
        )


def test_an_import_replaces_a_definition(workspace):
    text = 'define internal i32 @clock_ticks() {\n %t = call i32 asm "rdtsc", "=a"()\n ret i32 %t\n}\n'
    text += "define i32 @f() {\n %t = call i32 @clock_ticks()\n ret i32 %t\n}"
    error = get_link_error(text, exports=["f"])
    assert (error.code, error.file, error.line, error.function) == ("unsupported", "a.ll", 2, "clock_ticks")
    assert "build the portable code" in error.hint
    workspace.translate_ir(text, exports=["f"], imports=["clock_ticks"], output="lib.js")
    assert (
        workspace.run_script('console.log(require("./lib.js")({imports: {clock_ticks: () => 6}})._f())').text == "6\n"
    )


def test_undefined_symbols_are_listed_with_their_users():
    error = get_link_error(make_caller("main", "absent"))
    assert (error.code, error.file, error.line, error.function) == ("link", "a.ll", 3, "main")
    assert "absent, used by main" in error.message
    assert "--import absent" in error.hint
    error = get_link_error(make_caller("f", "one") + make_caller("g", "two"), exports=["f", "g"])
    assert "one, used by f" in error.message and "two, used by g" in error.message


def test_a_duplicate_names_both_files():
    error = get_link_error(make_constant_function("main", 0), make_constant_function("main", 1))
    assert (error.code, error.file) == ("link", "b.ll")
    assert "main" in error.message and "a.ll" in error.message


def test_mixed_triples_name_both_files():
    error = get_link_error(
        'target triple = "x86_64-pc-linux-gnu"\n', 'target triple = "wasm32"\n' + make_constant_function("main", 0)
    )
    assert (error.code, error.file) == ("link", "b.ll")
    assert "x86_64-pc-linux-gnu" in error.message and "wasm32" in error.message


def test_unknown_export_suggests_similar_names():
    assert "checksum" in get_link_error(make_constant_function("checksum", 0), exports=["_checksum"]).hint
    assert "static" in get_link_error(make_constant_function("f", 0, "internal"), exports=["f"]).hint
    assert "--export" in get_link_error(make_constant_function("f", 0)).hint


def test_functions_marked_in_the_ir_are_exported(workspace):
    source = """
    __attribute__((export_name("outer"))) int inner(void) { return 1; }
    __attribute__((used)) int kept(void) { return 2; }
    int dropped(void) { return 3; }
    """
    workspace.build_script(source, WASM32, output="lib.js")
    script = 'var m = require("./lib.js")(); console.log(m._outer(), m._kept(), typeof m._dropped)'
    assert workspace.run_script(script).text == "1 2 undefined\n"
