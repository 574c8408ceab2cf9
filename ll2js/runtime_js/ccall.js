// ccall and cwrap.

function getExportedFunction(name) {
  var target = instance["_" + name];
  if (typeof target == "function") return target;
  var nearest = Object.keys(instance)
    .filter(function (key) {
      return key[0] == "_" && typeof instance[key] == "function";
    })
    .map(function (key) {
      return key.slice(1);
    })
    .sort(function (a, b) {
      return computeEditDistance(a, "" + name) - computeEditDistance(b, "" + name);
    });
  throw Error(name + " is not exported (see --export); the nearest names are " + nearest.slice(0, 3).join(", "));
}

// Returns the Levenshtein distance between the strings `a` and `b`.
function computeEditDistance(a, b) {
  for (var row = [], i = 0; i <= a.length; i++)
    for (var diagonal, j = 0; j <= b.length; j++) {
      var above = row[j];
      row[j] = i && j ? Math.min(above + 1, row[j - 1] + 1, diagonal + (a[i - 1] != b[j - 1])) : i + j;
      diagonal = above;
    }
  return row[b.length];
}

function convertResult(value, type) {
  if (type == "string") return UTF8ToString(value);
  if (type == "boolean") return !!value;
  return type == "number" && typeof value == "bigint" ? toExactNumber(value) : value;
}

// Allocates `size` bytes for an argument: on the stack if that takes under a quarter of the free stack space, otherwise
// with `malloc`, in which case the pointer is appended to `blocks`.
function allocateArgument(size, blocks) {
#if THREADS && !ASYNC
  if (size < (stackSave() - getStackBottom()) / 4) return stackAlloc(size);
#elif !ASYNC
  if (size < (stackSave() - STACK_BOTTOM) / 4) return stackAlloc(size);
#endif
  var pointer = size < MAX_MEMORY && _malloc(size || 1);
  if (!pointer) throw RangeError("no room in the heap for an argument of " + size + " bytes; raise --memory");
  blocks.push(pointer);
  return pointer;
}

function convertArgument(value, type, blocks) {
  var pointer;
  if (type == "string") {
    if (value == null || value === 0) return 0;
    if (typeof value != "string") throw TypeError("a string argument was given as " + typeof value);
    var size = (value.length < 65536 ? 3 * value.length : lengthBytesUTF8(value)) + 1;
    stringToUTF8(value, (pointer = allocateArgument(size, blocks)), size);
    return pointer;
  }
  if (type != "array") return value;
  if (!value || typeof value != "object" || value.length === undefined)
    throw TypeError("an array argument must be a Uint8Array or an array of bytes");
  pointer = allocateArgument(value.length, blocks);
  HEAPU8.set(value, pointer);
  return pointer;
}

function freeBlocks(blocks) {
  while (blocks.length) _free(blocks.pop());
}

function invokeExport(target, resultType, types, args) {
  var blocks = [];
#if !ASYNC
  var stack = stackSave();
#endif
  try {
    for (var values = [], i = 0; i < args.length; i++) values[i] = convertArgument(args[i], types[i], blocks);
    var result = target.apply(null, values);
#if ASYNC
    if (isPromise(result)) return convertResultAsync(result, resultType, blocks.splice(0));
#endif
    return convertResult(result, resultType);
#if EMSCRIPTEN && !ASYNC
  } catch (error) {
    if (error === "unwind") stack = stackSave();
    throw error;
#endif
  } finally {
#if !ASYNC
    stackRestore(stack);
#endif
    freeBlocks(blocks);
  }
}

function convertResultAsync(promise, resultType, blocks) {
  return promise.then(
    function (value) {
      try {
        return convertResult(value, resultType);
      } finally {
        freeBlocks(blocks);
      }
    },
    function (error) {
      freeBlocks(blocks);
      throw error;
    }
  );
}

function ccall(name, resultType, types, args, settings) {
  if (!settings || !settings.async) return invokeExport(getExportedFunction(name), resultType, types || [], args || []);
  function call() {
    return ccall(name, resultType, types, args);
  }
#if ASYNC
  return enqueueCall(call);
#else
  return callAsPromise(call);
#endif
}

function callAsPromise(call) {
  return new Promise(function (resolve) {
    resolve(call());
  });
}

function cwrap(name, resultType, types, settings) {
  var target = getExportedFunction(name);
  types = types || [];
  if (settings && settings.async)
    return function () {
      return ccall(name, resultType, types, arguments, settings);
    };
  if (!/string|array/.test(types) && resultType != "string" && resultType != "boolean") {
    if (resultType != "number" || !target.returnsInt64) return target;
#if !ASYNC
    return function () {
      return toExactNumber(target.apply(null, arguments));
    };
#endif
  }
  return function () {
    return invokeExport(target, resultType, types, arguments);
  };
}
