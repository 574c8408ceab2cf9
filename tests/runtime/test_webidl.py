"""The WebIDL binder."""

import shutil

import pytest

from devkit import npm, process
from ll2js.emscripten.webidl import binder
from ll2js.emscripten.webidl.reader import read_bindings
from ll2js.errors import Error
from tests.runtime.support import PROGRAMS, run_with_library

IDL_PATH = PROGRAMS / "webidl/shapes.idl"


@pytest.fixture(scope="module")
def library(module_workspace):
    directory = module_workspace.directory
    assert binder.main([str(IDL_PATH), str(directory / "glue")]) == 0
    flags = ["-O1", "-Wall", "-Werror", "-I.", "--target", "js", "--post-js", "glue.js", "--dts", "-o", "shapes.cjs"]
    result = module_workspace.run_command("ll2js-c++", IDL_PATH.with_suffix(".cpp"), *flags)
    assert result.status == 0, result.stderr_text
    return directory / "shapes.cjs"


def test_bound_classes(workspace, library):
    script = """
    const m = create(), equal = assert.deepStrictEqual;
    const vector = new m.Vector(1, 2), shape = new m.Shape(), other = new m.Shape(9);
    equal([new m.Vector().x, vector.plus(vector).at(1), vector.scale(3) === vector, vector.get_x()], [0, 4, true, 3]);
    equal([m.ROUND, m.Shape.FLAT, m.HIDDEN, shape.classifyNumber(0), shape.classifyVector(vector)], [3, 5, 7, 3, 5]);
    equal([null, undefined, 0, m.NULL].map((pointer) => shape.classifyVector(pointer)), [0, 0, 0, 0]);

    shape.origin = vector;
    shape.identifier = 1n << 40n;
    shape.required = 256;
    shape.set_corners(1, -2);
    vector.x = 0;
    equal([shape.origin.x, shape.identifier, shape.required, shape.get_corners(1)], [3, 1n << 40n, true, -2]);
    equal([shape.count, other.count, shape.set_count, m.Shape.prototype.instanceCount], [1, 9, undefined, 2]);
    assert.throws(() => shape.get_corners(2), /Array index 2 out of bounds: \\[0,2\\)/);

    shape.setName("Zoë".repeat(5000));
    shape.describe();
    equal([shape.getName(), shape instanceof m.Named, new m.Circle().describe(4)], ["Zoë".repeat(5000) + "!", true, 4]);
    equal(shape.sum([0.5, 4], new Uint8Array([200, 1]), 2), 104);
    equal(shape.sum(new Float64Array(5e6).fill(2), [3], 1), 6);
    assert.throws(() => shape.sum(new ArrayBuffer(8), [], 0), TypeError);

    const visitor = new m.Proxy(8);
    assert.throws(() => shape.visit(visitor, ""), /you forgot Proxy::accept/);
    visitor.accept = (point, distance) => {
      other.setName("overwritten?");
      equal([m.wrapPointer(point, m.Vector), distance], [shape.origin, 8]);
      return "truthy";
    };
    equal(shape.visit(visitor, "intact"), "intact");
    assert.throws(() => new m.Visitor(), /no constructor in IDL/);
    assert.throws(() => m.destroy(m.castObject(visitor, m.Visitor)), /Cannot destroy/);

    const pointer = m.getPointer(other);
    equal([m.Shape.prototype.echo(other), m.wrapPointer(pointer, m.Shape) === other], [pointer, true]);
    m.destroy(other);
    equal([shape.instanceCount, m.getCache(m.Shape)[pointer], m.getClass(shape)], [1, undefined, m.Shape]);
    """
    run_with_library(workspace, library, script)
    assert "ll2jsDeclarations" not in library.read_text()


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")
def test_declarations_pass_strict_typescript(module_workspace, library):
    use = """import create = require("./shapes.cjs");
    const m = create(), shape: create.WebIDL.Shape = new m.Shape(2), visitor = new m.Proxy(m.Shape.FLAT);
    visitor.accept = (point: number) => m.wrapPointer(point, m.Vector).x > 0;
    const named: create.WebIDL.Named = new m.Circle();
    const results: [string, bigint] = [shape.visit(visitor, named.getName()), shape.identifier];
    // @ts-expect-error
    shape.origin.plus(shape);
    // @ts-expect-error
    new m.Vector(1);
    m.destroy(shape);
    """
    module_workspace.write_file("use.cts", use)
    compiler = npm.install_packages("typescript", ["typescript@7"]) / "tsc"
    result = process.run(
        [compiler, *"--strict --noEmit --module node16 --lib es2020 use.cts".split()], cwd=library.parent
    )
    assert result.status == 0, result.text


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("interface A {\n  // note\n\n  void f(;\n};", 4, "not valid WebIDL"),
        ("interface A {\n  void f()\n  void g();\n};", 3, 'expected ";"'),
        ("/* one\ntwo */\ninterfase A {};", 3, "not valid WebIDL"),
        ("interface A {\n  void f();\n", 3, "expected"),
        ("\n[Prefix='a']\ninterface A {};", 2, "needs a string value"),
        ("interface A {};\n\ninterface B {\n  /* a\n  b */\n  void f(C c);\n};", 6, "the type C is not defined"),
        ("interface A {\n  sequence<long> f();\n};", 2, "is not supported"),
        ("interface A {\n  void f(long a);\n  void f(A a);\n};", 3, "must differ in their number of arguments"),
        ("interface A {\n  [Reff] A f();\n};", 2, "Reff is not one of"),
        ("interface A {\n  attribute void a;\n};", 2, "only a result"),
        ("interface A {};\nA implements B;", 2, "the interface B is not defined"),
        ('interface A {};\nenum A { "a" };', 2, "A is already defined"),
        ("\ninterface A : A {};", 2, "derives from itself"),
        ('enum E {\n  "a b"\n};', 1, "not a C.. identifier"),
    ],
)
def test_invalid_idl_is_reported_with_its_line(text, line, message):
    with pytest.raises(Error, match=message) as caught:
        read_bindings(text, "bad.idl")
    assert (caught.value.file, caught.value.line) == ("bad.idl", line)


def test_the_command_reads_windows_text_and_writes_nothing_for_invalid_idl(workspace, capsys):
    windows_path = workspace.write_file("windows.idl", "\ufeff" + IDL_PATH.read_text().replace("\n", "\r\n"))
    for path, stem in [(IDL_PATH, "unix"), (windows_path, "windows")]:
        assert binder.main([str(path), str(workspace.directory / stem)]) == 0
    for suffix in (".cpp", ".js"):
        assert (workspace.directory / f"unix{suffix}").read_bytes() == windows_path.with_suffix(suffix).read_bytes()
    assert binder.main([str(workspace.write_file("bad.idl", "\n}")), str(workspace.directory / "bad")]) == 1
    assert "bad.idl:2:" in capsys.readouterr().err and not (workspace.directory / "bad.js").exists()


def test_emcc_restores_the_stack_when_an_implementation_throws(workspace):
    idl = """interface Visitor { void visit(VoidPtr buffer); void start(); };
    [JSImplementation="Visitor"] interface Proxy { void Proxy(); void visit(VoidPtr buffer); };
    Proxy implements Visitor;"""
    source = """struct Visitor {
        virtual ~Visitor() {}
        virtual void visit(void *buffer) = 0;
        void start() { char buffer[256]; visit(buffer); }
    };
    #include "glue.cpp"
    """
    assert binder.main([str(workspace.write_file("visitor.idl", idl)), str(workspace.directory / "glue")]) == 0
    flags = "-O1 -sMODULARIZE -sWASM_ASYNC_COMPILATION=0 --post-js glue.js -o visitor.js"
    result = workspace.run_command("ll2js-em++", workspace.write_file("visitor.cpp", source), *flags.split())
    assert result.status == 0, result.stderr_text
    script = """
    const visitor = new (require("./visitor.js")().Proxy)(), addresses = new Set();
    visitor.visit = (buffer) => { throw addresses.add(buffer); };
    for (let i = 0; i < 3; i++) require("assert").throws(() => visitor.start(), Set);
    console.log(addresses.size);
    """
    assert workspace.run_script(script).text == "1\n"
