"""A translated library, as JavaScript calls it."""

import json

import esprima
import pytest

import ll2js
from tests.harness import WASM32
from tests.runtime.support import PROGRAMS, run_with_library

ADD = "define i32 @add(i32 %a, i32 %b) {\n %c = add i32 %a, %b\n ret i32 %c\n}\n"


@pytest.fixture(scope="module")
def library(module_workspace, triple):
    return module_workspace.build_script(PROGRAMS / "library.c", triple, exports=["counter"], memory="32M", stack="1M")


def test_a_rewritten_asmjs_module_gives_no_warning(workspace):
    library = workspace.translate_ir("define i32 @seven() {\n ret i32 7\n}", exports=["seven"])
    library.write_text(library.read_text().replace('"use asm";', '"use asm";var invalid=[];'))
    script = """
    const emitWarning = process.emitWarning;
    assert.deepStrictEqual([create()._seven(), create()._seven()], [7, 7]);
    await new Promise((resolve) => setTimeout(() => setImmediate(resolve)));
    assert.strictEqual(process.emitWarning, emitWarning);
    """
    run_with_library(workspace, library, script)


def test_numbers_are_marshalled_exactly(workspace, library):
    script = """
    const m = create();
    assert.deepStrictEqual(
      [m._add(2, -3), m._scale(0.1, 2), m._halve(3), m._negate_byte(5), m._low_byte(511),
       m._invert(2), m._invert(false)],
      [-1, Math.fround(0.1) * 2, 1.5, -5, 255, 0, 1]);
    for (const n of [0n, -1n, 3n << 31n, -(1n << 52n), (1n << 61n) + 1n]) assert.strictEqual(m._twice(n), 2n * n);
    for (const n of [-1, -1.5, 2 ** 40, -(2 ** 40) - 1]) assert.strictEqual(m._twice(n), 2n * BigInt(Math.trunc(n)));
    assert.strictEqual(m.ccall("twice", "number", ["number"], [-21]), -42);
    assert.strictEqual(m.cwrap("twice", "number", ["number"])(2 ** 40), 2 ** 41);
    assert.throws(() => m.cwrap("twice", "number", ["number"])(2 ** 52), RangeError);
    assert.strictEqual(m.ccall("invert", "boolean", ["boolean"], [false]), true);
    assert.strictEqual(await m.ccall("add", "number", ["number", "number"], [1, 2], { async: true }), 3);
    assert.throws(() => m.ccall("lenght"), /lenght is not exported.* are length/);
    """
    run_with_library(workspace, library, script)


def test_strings_and_arrays(workspace, library):
    script = r"""
    const m = create(), echo = m.cwrap("echo", "string", ["string"]), top = m.stackSave();
    for (const text of ["", "a", "Zoë", "\ufeff€😀", "x".repeat(33), "é😀".repeat(40), "€".repeat(50000)]) {
      assert.strictEqual(echo(text), text);
      assert.strictEqual(m.ccall("length", "number", ["string"], [text]), Buffer.byteLength(text));
      assert.strictEqual(m.lengthBytesUTF8(text), Buffer.byteLength(text));
      assert.strictEqual(m.UTF8ToString(m.stringToNewUTF8(text)), text);
    }
    assert.strictEqual(echo("a\ud800b"), "a\ufffdb");
    assert.strictEqual(m.ccall("length", "number", ["string"], [null]), 999);
    const p = m._malloc(32), sum = m.cwrap("sum", "number", ["array", "number"]);
    assert.strictEqual(m.stringToUTF8("ab€", p, 5), 2);
    assert.strictEqual(m.UTF8ToString(p, 1), "a");
    assert.strictEqual(sum([1, 2, 3], 3), 6);
    for (let i = 0; i < 20; i++) assert.strictEqual(sum(new Uint8Array(3 << 20).fill(2), 3 << 20), 6 << 20);
    assert.throws(() => sum(new Uint8Array(40 << 20), 1), /--memory/);
    assert.throws(() => echo(5), TypeError);
    assert.strictEqual(m.stackSave(), top);
    for (const [type, value] of [["i8", -3], ["i16", -300], ["i32", -7e4], ["i64", -(1n << 62n)], ["float", 1.5],
                                 ["double", 0.1], ["*", p]]) {
      m.setValue(p + 1, value, type);
      assert.strictEqual(m.getValue(p + 1, type), value);
    }
    """
    run_with_library(workspace, library, script)


def test_instances_are_independent_and_see_only_their_options(workspace, library):
    script = """
    const lines = [], errors = [];
    const a = create({ print: (s) => lines.push(s), printErr: (s) => errors.push(s), env: { K: "é" }, stdin: "A" });
    const b = create({ memory: 3 << 20, stdin: () => 66 });
    assert.deepStrictEqual([a._count(), a._count(), b._count(), a.HEAP32[a._counter >> 2]], [8, 9, 8, 9]);
    assert.deepStrictEqual([a.HEAPU8.length, b.HEAPU8.length], [32 << 20, 4 << 20]);
    assert.deepStrictEqual([a._read_byte(), a._read_byte(), b._read_byte()], [65, -1, 66]);
    const variable = (m, name) => m.ccall("variable", "string", ["string"], [name]);
    assert.deepStrictEqual([variable(a, "K"), variable(b, "K"), variable(b, "PATH")], ["é", "", ""]);
    a.ccall("say", null, ["string"], ["one\\ntwö"]);
    assert.deepStrictEqual([lines, errors], [["one", "twö"], ["to stderr"]]);
    assert.strictEqual(b._malloc(8 << 20), 0);
    for (const memory of [1000, 2 ** 32, "much"]) assert.throws(() => create({ memory }), /memory must be/);
    """
    assert run_with_library(workspace, library, script) == ""


def test_function_pointers(workspace, library):
    script = """
    const m = create(), p = m._malloc(16);
    m.HEAP32.set([3, 1, 4, 2], p >> 2);
    const compare = m.addFunction((a, b) => m.getValue(b, "i32") - m.getValue(a, "i32"), "iii");
    m._sort(p, 4, compare);
    assert.deepStrictEqual([...m.HEAP32.subarray(p >> 2, (p >> 2) + 4)], [4, 3, 2, 1]);
    const mixed = m.addFunction((...args) => {
      assert.deepStrictEqual(args, [-1, 2.5, 1n << 60n, 0.5]);
      return -args[2];
    }, "jidjf");
    assert.strictEqual(m._mix(mixed), 1n - (1n << 60n));
    assert.strictEqual(m.dynCall("iii", m._adder(), [20, 22]), 42);
    const sum = (a, b, c) => a + b + c;
    const expectedSum = Math.fround(65533 + Math.fround(0.1));
    assert.strictEqual(m._narrow(m.addFunction(sum, "fiif")), expectedSum);
    // With another signature, integers and floats are still passed as in registers.
    assert.strictEqual(m._narrow(m.addFunction(sum, "ddii")), expectedSum);
    assert.strictEqual(m._with_frame(m.addFunction(() => 41n, "ip")), 42);
    assert.throws(() => m._sort(p, 4, compare + 1), /invalid function pointer/);
    m.removeFunction(compare);
    assert.throws(() => m._sort(p, 4, compare), /invalid function pointer/);
    assert.throws(() => m.addFunction(() => 0, "ix"), /bad signature/);
    """
    run_with_library(workspace, library, script)


def test_failures_are_exceptions_that_leak_no_stack(workspace, library):
    script = """
    const m = create(), top = m.stackSave(), mine = new RangeError("mine");
    const thrower = m.addFunction(() => { throw mine; }, "ii");
    for (let i = 0; i < 1000; i++) assert.throws(() => m._with_frame(thrower), (error) => error === mine);
    assert.throws(() => m._fail(), { name: "RuntimeError", status: 134 });
    assert.throws(() => m._recurse(0), { name: "RuntimeError", message: /stack overflow/ });
    assert.throws(() => m._with_frame(0), /null or invalid function pointer/);
    assert.strictEqual(m._with_frame(m.addFunction(() => { try { m._fail(); } catch (e) { return 4; } }, "ii")), 5);
    assert.strictEqual(m._protect(m.addFunction(() => m._jump(5), "v")), 55);
    assert.throws(() => m._leave(3), { name: "ExitStatus", status: 3 });
    assert.deepStrictEqual([m.stackSave(), m._add(1, 2)], [top, 3]);
    """
    run_with_library(workspace, library, script)


@pytest.mark.parametrize("engine", ["jsc", "qjs", "duk"])
def test_a_script_defines_a_global_in_other_engines(workspace, library, engine):
    script = f"""{library.read_text()}
    var m = {library.stem}({{ memory: 2 << 20 }}), p = m._malloc(8);
    m.HEAP32[p >> 2] = 2; m.HEAP32[(p >> 2) + 1] = 1;
    m._sort(p, 2, m.addFunction(function (a, b) {{ return m.HEAP32[a >> 2] - m.HEAP32[b >> 2]; }}, "iii"));
    var failure;
    try {{ m._recurse(0); }} catch (error) {{ failure = error.name; }}
    m.ccall("say", null, ["string"], [[m._halve(0.1) == Math.fround(0.05),
      m.ccall("twice", "number", ["number"], [5e9]),
      m.getValue(p, "i32"), m.ccall("echo", "string", ["string"], ["\\u20ac"]), failure].join(" ")]);
    """
    assert workspace.run_script(script, engine=engine).text.startswith("true 10000000000 1 € RuntimeError\n")


def test_generated_code_is_es5(library):
    node_types = set()
    esprima.parseScript(
        library.read_text().partition('"use asm"')[0].rpartition("(this,")[0],
        delegate=make_node_type_collector(node_types),
    )
    assert not node_types & {"ArrowFunctionExpression", "TemplateLiteral", "ClassDeclaration", "let", "const", "eval"}
    assert not node_types & {"WebAssembly", "Function", "require"}


def make_node_type_collector(node_types):
    def record_node_type(node, _):
        node_types.update([node.type, node.kind, node.object and node.object.name, node.callee and node.callee.name])

    return record_node_type


def test_heap_growth_updates_the_views(workspace):
    library = workspace.build_script(PROGRAMS / "library.c", WASM32, target="js", memory="128M", optimize="0")
    script = """
    const m = create(), before = m.HEAPU8.length, allocation = m.stringToNewUTF8("allocation");
    assert.strictEqual(m.ccall("sum", "number", ["array", "number"], [new Uint8Array(7e7).fill(1), 7e7]), 7e7);
    assert(before < 7e7 && m.HEAPU8.length > 7e7 && m.HEAPF64.buffer === m.HEAPU8.buffer);
    assert.strictEqual(m.UTF8ToString(allocation), "allocation");
    assert.strictEqual(m._malloc(128 << 20), 0);
    """
    run_with_library(workspace, library, script)


def test_es_modules(workspace):
    workspace.translate_ir(ADD, exports=["add"], output="lib.mjs")
    assert (
        workspace.run_script(
            workspace.write_file("use.mjs", 'import c from "./lib.mjs"; console.log(c()._add(1, 2));')
        ).text
        == "3\n"
    )
    workspace.write_file("package.json", '{"type": "module"}')
    workspace.translate_ir(ADD, exports=["add"], output="lib.js")
    assert ".mjs or .cjs" in workspace.run_script(workspace.write_file("wrong.mjs", 'import "./lib.js";')).stderr_text


def test_symbol_names_are_escaped(workspace):
    names = ['a"b</script>', "__proto__", "é\u2028\\", "class"]
    escaped_names = ["".join(f"\\{byte:02X}" for byte in name.encode()) for name in names]
    ir = "".join(f'define i32 @"{name}"() {{\n ret i32 {number}\n}}\n' for number, name in enumerate(escaped_names))
    library = workspace.translate_ir(ir, exports=names, name="</script>", optimize="0")
    assert "</script" not in library.read_text() and library.read_text().isascii()
    script = f"const m = create(); console.log({json.dumps(names)}.map((name) => m.ccall(name, 'number')).join());"
    assert run_with_library(workspace, library, script) == "0,1,2,3\n"


def test_unrepresentable_types_are_rejected(workspace):
    with pytest.raises(ll2js.Error, match="more than 64 bits"):
        workspace.translate_ir("define i128 @wide(i128 %a) {\n ret i128 %a\n}", exports=["wide"])
