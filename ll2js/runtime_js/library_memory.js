// Emscripten's helpers for the heap, the stack and the function table, which only users' JavaScript references.

var STACK_SIZE = HEAP_START - STACK_BOTTOM;
var STACK_ALIGN = {{{ abi('STACK_ALIGNMENT') }}};
var POINTER_SIZE = POINTER_BYTES;
var ALLOC_NORMAL = 0;
var ALLOC_STACK = 1;

function allocate(bytes, allocator) {
  var pointer = allocator == ALLOC_STACK ? stackAlloc(bytes.length) : _malloc(bytes.length);
  if (pointer) HEAPU8.set(bytes, pointer);
  return pointer;
}

function withStackSave(action) {
  var stack = stackSave();
  var result = action();
  stackRestore(stack);
  return result;
}

function alignMemory(size, alignment) {
  return Math.ceil(size / alignment) * alignment;
}

function zeroMemory(pointer, size) {
  __ll2js_fill(pointer, 0, size);
}

function ptrToString(pointer) {
  return "0x" + ("0000000" + (pointer >>> 0).toString(16)).slice(-8);
}

function getNativeTypeSize(type) {
  if (/\*$/.test(type)) return POINTER_BYTES;
  return { float: 4, double: 8 }[type] || Math.ceil(type.slice(1) / 8) || 0;
}

var getHeapMax = emscripten_get_heap_max;

// The views are always current.
function updateMemoryViews() {}

// The subset of `WebAssembly.Memory` that gives the buffer.
#if SETTING_IMPORTED_MEMORY
var wasmMemory = options.wasmMemory || {
#else
var wasmMemory = {
#endif
  get buffer() {
    return HEAPU8.buffer;
  },
  grow: function (pageCount) {
    var oldSize = HEAPU8.length;
    if (!emscripten_resize_heap(oldSize + 65536 * pageCount)) throw RangeError("the heap cannot grow");
    return oldSize / 65536;
  }
};

var wasmExports = collectExports({ memory: wasmMemory });

// Adds the exports to `target` by their C names, once the instance has them.
function collectExports(target) {
  addOnPreRun(function () {
    for (var key in instance) if (key[0] == "_") target[key.slice(1)] = instance[key];
  });
  return target;
}

// `GET_SIGNATURE` gives two bits for each type, with the result's lowest, or -1 if a type has no letter.
function getWasmTableEntry(pointer) {
  if (pointer >= TABLE_END) return addedFunctions[(pointer - TABLE_END) / POINTER_STEP] || null;
  var code = GET_SIGNATURE(pointer);
  if (code < 0) return null;
  for (var signature = "vijd"[code & 3]; (code >>= 2); ) signature += "vijd"[code & 3];
  return getDynCaller(signature, pointer);
}

var wasmTable = { get: getWasmTableEntry };

var dynCallLegacy = dynCall;

function getDynCaller(signature, pointer) {
  return function () {
    return dynCall(signature, pointer, arguments);
  };
}

// Returns a function such as `dynCall_vi`, whose first parameter is the function pointer.
function createDynCall(signature) {
  return function (pointer) {
    return dynCall(signature, pointer, [].slice.call(arguments, 1));
  };
}
