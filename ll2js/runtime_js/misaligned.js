// The slow paths of `--target js`, for a base pointer that fails its alignment check.

// The addresses of the keys that have been converted to a property name, and whose access has not yet happened.
var pendingAddresses = [];

function popPendingAddress() {
  // A tool that rewrites `H[k] = H[k] ^ x` as `H[k] ^= x` makes two accesses with one conversion.
  if (!pendingAddresses.length) trap("a minifier changed a misaligned access; leave this file unminified");
  return pendingAddresses.pop();
}

function getElementName(view) {
  return /\w+(?=Array)/.exec({}.toString.call(view))[0];
}

// `view[key + n]` becomes the property "m" + n, an accessor that finds the address in `pendingAddresses`.
function __ll2js_misaligned_key(address, listViews) {
  function convertKey(name) {
    listViews().forEach(defineMisalignedAccessors);
    pendingAddresses.push(address);
    return name;
  }
  return { valueOf: convertKey.bind(null, "m"), toString: convertKey.bind(null, "m0") };
}

function defineMisalignedAccessors(view) {
  if (view.hasMisalignedAccessors) return;
  view.hasMisalignedAccessors = true;
  var data = new DataView(view.buffer);
  var getter = data["get" + getElementName(view)];
  var setter = data["set" + getElementName(view)];
  function defineAccessor(index) {
    var offset = index * view.BYTES_PER_ELEMENT;
    Object.defineProperty(view, "m" + index, {
      get: function () {
        return getter.call(data, popPendingAddress() + offset, true);
      },
      set: function (value) {
        setter.call(data, popPendingAddress() + offset, value, true);
      },
    });
  }
  for (var index = MIN_CHECKED_OFFSET; index < CHECKED_OFFSET_LIMIT; index++) defineAccessor(index);
}

function __ll2js_misaligned_view(address, view) {
  var size = view.BYTES_PER_ELEMENT;
  var misalignment = address & (size - 1);
  var name = "shiftedView" + misalignment;
  if (!view[name]) {
    if (typeof Proxy != "function") trap("a misaligned array needs Proxy; build with --target asmjs");
    var data = new DataView(view.buffer);
    var getter = data["get" + getElementName(view)];
    var setter = data["set" + getElementName(view)];
    view[name] = new Proxy(data, {
      get: function (target, index) {
        return getter.call(data, index * size + misalignment, true);
      },
      set: function (target, index, value) {
        setter.call(data, index * size + misalignment, value, true);
        return true;
      },
    });
  }
  return view[name];
}
