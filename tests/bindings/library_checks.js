// Checks the instance `m` of library.cpp. It is ES5, so that every engine can run it.
function checkLibrary(m, log) {
  var checkCount = 0;
  function expect(actual, expected) {
    checkCount++;
    if (actual !== expected && !(typeof expected == "object" && JSON.stringify(actual) === JSON.stringify(expected)))
      log("check " + checkCount + ": expected " + expected + ", not " + actual);
  }
  function getError(action) {
    try {
      action();
    } catch (error) {
      return error;
    }
  }
  function expectError(errorClass, message, action) {
    var error = getError(action);
    expect(error instanceof errorClass && error instanceof Error, true);
    expect(error && error.message, message);
  }
  function getResources() {
    var block = m._malloc(100000);
    m._free(block);
    return [m.getLiveCount(), m.count_emval_handles(), m.stackSave(), block];
  }
  // The first run warms the allocator up.
  function expectNoLeak(action) {
    action();
    var before = getResources();
    for (var i = 0; i < 20; i++) action();
    expect(getResources(), before);
  }
  var longText = Array(3000).join("aé€\ud83d\ude00");

  // Numbers, constants and names that are computed at run time
  expect([m.echoInt8(300), m.echoInt16(65537), m.echoByte(255), m.sum(1), m.sum(1, 2)], [44, 1, 255, 1, 3]);
  expect(m.echoFloat(0.1), 0.10000000149011612);
  expect([m.ORIGIN, m.TITLE, m.DEFAULT_MASK.value], [[0, 0], "Zo\xeb", 2147483648]);
  expect(String(m.echoInt64(-4294967297)), "-4294967297");
  if (typeof BigInt == "function") {
    expect(m.echoUint64(m.MAX_COUNT), BigInt("18446744073709551615"));
    expect(getError(m.echoInt64.bind(null, m.MAX_COUNT)) instanceof TypeError, true);
  }

  // Strings and other copied types
  ["", "a\0b", "seven!!", "d\xe9j\xe0", Array(100).join("x"), longText].forEach(function (text) {
    expect([m.echoString(text), m.echoView(text), m.echoUtf16(text), m.echoWide(text)], [text, text, text, text]);
  });
  expect(m.echoString(new Uint8Array([0xc3, 0xa9]).buffer), "\xe9");
  expect(m.echoNumbers([1.5, -2]), [1.5, -2]);
  expect([m.echoOptional("x"), m.echoOptional() === undefined], ["x", true]);
  var label = { text: "t", position: [1, 2], size: 3, color: [4, 5] };
  expect(m.echoLabel(label), label);
  expect(m.echoLabel({ text: "t", position: [1, 2], color: [4, 5] }).size, undefined);
  var sample = { "is-valid": true, level: -300, delta: -2, count: 4e9, weight: 0.1 };
  function echoOtherSample() {
    m.echoSample({ "is-valid": "", level: 0, delta: 0, count: 0, weight: 0 }, Boolean);
  }
  expect([m.echoSample(sample, echoOtherSample), m.echoSample(sample, Boolean)], [sample, sample]);
  expect(m.echoMask(m.Mask.HIGH) === m.Mask.HIGH && m.Mask.values[1] === m.Mask.LOW, true);
  expect([m.Mask.LOW.constructor.name, m.echoMode("EXACT"), m.Mode.FAST], ["Mask_LOW", "EXACT", "FAST"]);
  expect([].slice.call(m.getBytes()), [97, 98, 99]);
  expect(m.readProperty({ "\xe9": longText }, "\xe9"), longText);
  var strings = new m.Strings();
  strings.push_back("a");
  expect([strings.get(0), strings.get(1) === undefined, strings.set(1, "b"), strings.size()], ["a", true, false, 1]);
  if (Array.from) expect(Array.from(strings), ["a"]);
  strings.delete();

  // Classes
  var square = new m.Square(2);
  square.side = 3;
  square.name = "three";
  m.Shape.precision++;
  expect([square.getArea(), square.describe(), square.describe(0), square.id], [9, "area 9", "three", 0xf0000000]);
  expect([square instanceof m.Shape, m.Square.precision, Object.keys(square)], [true, 3, []]);
  var leaf = new m.Leaf();
  var packed = new m.Options();
  packed.weight = 0.5;
  packed.count = -3;
  expect([leaf.value, packed.weight, packed.count], [7, 0.5, -3]);
  expectNoLeak(function () {
    var shape = m.createShape();
    var clone = shape.clone();
    expect(
      [shape instanceof m.Square, shape.side, clone.isAliasOf(shape), clone.isAliasOf(square)],
      [true, 5, true, false]
    );
    shape.delete();
    expect([shape.isDeleted(), clone.deleteLater().getArea()], [true, 25]);
    m.flushPendingDeletes();
  });

  // An object that C++ owns is not destroyed through its handle.
  expectNoLeak(function () {
    var frame = new m.Frame();
    frame.square.side = 4;
    frame.square.delete();
    expect(frame.square.getArea(), 16);
    frame.delete();
    var shape = m.createShape();
    expect(m.consumeShape(shape), 25);
    expect(getError(m.consumeShape.bind(null, shape)) instanceof m.BindingError, true);
    shape.delete();
  });

  // Shared ownership, and JavaScript subclasses
  var Circle = m.Shape.extend("Circle", {
    __construct: function (radius) {
      this.__parent.__construct.call(this);
      this.radius = radius;
    },
    getArea: function () {
      return 3 * this.radius * this.radius;
    }
  });
  expectNoLeak(function () {
    [m.Square.createShared(2), new Circle(2)].forEach(function (shape, isCircle) {
      m.storeShape(shape);
      shape.delete();
      var loaded = m.loadShape();
      m.storeShape(null);
      expect([loaded.describe(), loaded === shape, m.loadShape()], [isCircle ? "area 12" : "area 4", !!isCircle, null]);
      loaded.delete();
      expect([loaded.isDeleted(), m.getInheritedInstanceCount()], [true, isCircle ? 0 : 1]);
    });
  });

  // Errors
  var deleted = new m.Square();
  deleted.delete();
  [
    [m.BindingError, "function echoByte called with 0 arguments, expected 1", m.echoByte.bind(null)],
    [
      m.BindingError,
      "Function 'sum' called with an invalid number of arguments (0) - expects one of (1,2)!",
      m.sum.bind(null)
    ],
    [TypeError, 'Cannot convert "x" to unsigned char', m.echoByte.bind(null, "x")],
    [m.BindingError, "Cannot pass non-string to std::string", m.echoString.bind(null, 1)],
    [TypeError, 'Missing field: "position"', m.echoLabel.bind(null, { text: "" })],
    [TypeError, 'Cannot convert "1" to Mask', m.echoMask.bind(null, 1)],
    [m.UnboundTypeError, "Cannot call echoUnbound due to unbound types: 7Unbound", m.echoUnbound.bind(null, {})],
    [m.BindingError, "Cannot pass deleted object as a pointer of type Shape const*", deleted.getArea.bind(deleted)],
    [m.BindingError, "Square instance already deleted", deleted.delete.bind(deleted)],
    [m.BindingError, "Expected null or instance of Shape, got an instance of Root", square.getArea.bind(leaf)],
    [m.BindingError, "Passing raw pointer to smart pointer is illegal", m.storeShape.bind(null, square)],
    [
      m.BindingError,
      "cannot call emscripten binding method Square.side getter on deleted object",
      function () {
        return deleted.side;
      }
    ],
    [
      m.BindingError,
      "Square.id is a read-only property",
      function () {
        square.id = 1;
      }
    ],
    [
      m.BindingError,
      "Shape has no accessible constructor",
      function () {
        return new m.Shape();
      }
    ],
    [
      m.PureVirtualError,
      "Pure virtual function getArea must be implemented in JavaScript",
      function () {
        return new (m.Shape.extend("Empty", {}))();
      }
    ]
  ].forEach(function (row) {
    expectError(row[0], row[1], row[2]);
  });

  // No exception leaks an object, a handle, heap or stack.
  var failure = { reason: "failed" };
  function throwFailure() {
    throw failure;
  }
  expectNoLeak(function () {
    expect(getError(m.takeMany.bind(null, {}, longText, [1, 2], 1, {}, "x")) instanceof TypeError, true);
    expect(getError(m.takeMany.bind(null, {}, "text", [1, 2], "x", {}, 1)) instanceof TypeError, true);
    expect(getError(m.echoLabel.bind(null, { text: longText, position: [1, "x"] })) instanceof TypeError, true);
    expect(getError(m.echoNumbers.bind(null, [1, 2, {}])) instanceof TypeError, true);
    expect(getError(m.readProperty.bind(null, undefined, longText)) instanceof TypeError, true);
    expect(getError(m.callWithLocals.bind(null, throwFailure, longText)) === failure, true);
    expect(
      getError(m.callWithLocals.bind(null, m.callWithLocals.bind(null, throwFailure, "inner"), "outer")).name,
      "BindingError"
    );
    expect(
      getError(
        m.callWithLocals.bind(
          null,
          function () {
            m.callWithLocals(throwFailure, "inner");
          },
          "outer"
        )
      ) === failure,
      true
    );
    expect(getError(m.throwOutOfRange.bind(null, {}, "index")).message, "std::out_of_range: index");
    // C++ catches its own exception again after it has passed through JavaScript, but never one of JavaScript's.
    expect(m.callAndCatch(m.throwOutOfRange.bind(null, {}, longText)), longText);
    expect(getError(m.callAndCatch.bind(null, throwFailure)) === failure, true);
    m.storeValue(failure);
    expect(m.loadValue() === failure, true);
    m.storeValue(undefined);
  });
  log("done");
}
