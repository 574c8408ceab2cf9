// This follows a build of library.cpp that defines `createLibrary`. It prints a line of JSON for each case: its name,
// its nanoseconds for one iteration, and its result for 100 iterations, which both builds must agree on.

var log = typeof print == "function" ? print : console.log;
var clock = typeof performance == "object" ? performance : Date;

function echoRepeatedly(text) {
  return function (m, count) {
    for (var total = 0, i = 0; i < count; i++) total += m.echo(text).charCodeAt(3);
    return total;
  };
}

function addRepeatedly(counter, count) {
  for (var i = 0; i < count; i++) counter.add(1);
  return counter.total;
}

var CASES = {
  "function call": function (m, count) {
    for (var total = 0, i = 0; i < count; i++) total = m.add(total, 1);
    return total;
  },
  "method call": function (m, count) {
    return addRepeatedly(new m.Counter(0), count);
  },
  "inherited method call": function (m, count) {
    return addRepeatedly(new m.DerivedCounter(0), count);
  },
  "method with an object argument": function (m, count) {
    for (var counter = new m.Counter(0), other = new m.Counter(1), i = 0; i < count; i++) counter.merge(other);
    return counter.total;
  },
  "data member, read and write": function (m, count) {
    for (var counter = new m.Counter(0), i = 0; i < count; i++) counter.total++;
    return counter.total;
  },
  "getter and setter": function (m, count) {
    for (var counter = new m.Counter(0), i = 0; i < count; i++) counter.scale += 0.5;
    return counter.scale;
  },
  "new and delete": function (m, count) {
    for (var i = 0; i < count; i++) new m.Counter(i).delete();
    return i;
  },
  "new and delete, through a smart pointer": function (m, count) {
    for (var i = 0; i < count; i++) new m.SharedCounter(i).delete();
    return i;
  },
  "value object, in and out": function (m, count) {
    for (var point = { x: 1, y: 2 }, i = 0; i < count; i++) point = m.transpose(point);
    return point.x;
  },
  "vector element": function (m, count) {
    var vector = new m.IntVector();
    vector.resize(16, 1);
    for (var total = 0, i = 0; i < count; i++) total += vector.get(i & 15);
    return total;
  },
  "8-character string, in and out": echoRepeatedly("a string"),
  "200-character string, in and out": echoRepeatedly(Array(21).join("0123456789")),
  "val result": function (m, count) {
    for (var total = 0, i = 0; i < count; i++) total += m.createValue(i & 1);
    return total;
  },
  "val, in and out": function (m, count) {
    for (var object = { total: 1 }, total = 0, i = 0; i < count; i++) total += m.echoValue(object).total;
    return total;
  },
  "val method call": function (m, count) {
    return m.callMethod(
      {
        mask: function (n) {
          return n & 1;
        }
      },
      count
    );
  },
  "val function call": function (m, count) {
    return m.callFunction(function (n) {
      return n & 1;
    }, count);
  },
  "val property, read and write": function (m, count) {
    return m.incrementProperty({ total: 0 }, count);
  }
};

// Doubles the number of iterations, which also warms the JIT up, until even the fastest of five runs takes long enough.
function timeCase(run, m) {
  for (var count = 10; ; count *= 2) {
    for (var fastest = Infinity, i = 0; i < 5 && fastest >= MIN_MILLISECONDS; i++) {
      var start = clock.now();
      run(m, count);
      fastest = Math.min(fastest, clock.now() - start);
    }
    if (fastest >= MIN_MILLISECONDS) return (1e6 * fastest) / count;
  }
}

Promise.resolve(createLibrary()).then(function (m) {
  log(JSON.stringify(["start-up", 1e6 * (clock.now() - loadStart), m.add(1, 2)]));
  for (var name in CASES) log(JSON.stringify([name, timeCase(CASES[name], m), CASES[name](m, 100)]));
});
