// The heap: its buffer, its typed array views and its growth.

// asm.js accepts a power of two up to 16 MB, and then multiples of 16 MB.
function roundUpHeapSize(minSize) {
  for (var size = 65536; size < minSize && size < MAX_MEMORY; ) size += Math.min(size, 1 << 24);
  if (minSize <= HEAP_START || !(size >= minSize)) throw Error("memory must be over " + HEAP_START + " and under 2G");
  return size;
}

// The buffer may be larger than this limit, but the heap never is.
#if !EMSCRIPTEN
var memoryLimit = options.memory || DEFAULT_MEMORY;
#elif GROWTH
var memoryLimit = DEFAULT_MEMORY;
#elif SETTING_IMPORTED_MEMORY
var memoryLimit = options.wasmMemory ? options.wasmMemory.buffer.byteLength : options.INITIAL_MEMORY || INITIAL_MEMORY;
#else
var memoryLimit = options.INITIAL_MEMORY || INITIAL_MEMORY;
#endif
#if EMSCRIPTEN && SETTING_IMPORTED_MEMORY
var buffer = options.wasmMemory ? options.wasmMemory.buffer : createBuffer(options.INITIAL_MEMORY || INITIAL_MEMORY);
#elif EMSCRIPTEN && MAPPINGS
var buffer = createBuffer(options.INITIAL_MEMORY || INITIAL_MEMORY);
#elif EMSCRIPTEN
var buffer = new ArrayBuffer(options.INITIAL_MEMORY || INITIAL_MEMORY);
#elif GROWTH
// A JIT compiles the views as constants until the heap first grows. An engine with WebAssembly has one, and commits a
// buffer's pages only as they are written.
var buffer = createBuffer(
  Math.min(roundUpHeapSize(memoryLimit), Math.max(INITIAL_MEMORY, typeof WebAssembly == "object" ? 1 << 26 : 0))
);
#elif MAPPINGS
var buffer = createBuffer(roundUpHeapSize(memoryLimit));
#elif HEAP_IS_EXPOSED
var buffer = new ArrayBuffer(roundUpHeapSize(memoryLimit));
#elif HEAP
// QuickJS clears all of a new buffer, but its views follow a resizable one at no cost.
var buffer =
  root && root.scriptArgs && ArrayBuffer.prototype.resize
    ? new ArrayBuffer(Math.min(roundUpHeapSize(memoryLimit), INITIAL_MEMORY), {
        maxByteLength: roundUpHeapSize(memoryLimit)
      })
    : new ArrayBuffer(roundUpHeapSize(memoryLimit));
#else
var buffer = new ArrayBuffer(MIN_MEMORY);
#endif
var HEAP8 = new Int8Array(buffer);
var HEAPU8 = new Uint8Array(buffer);
var HEAP16 = new Int16Array(buffer);
var HEAPU16 = new Uint16Array(buffer);
var HEAP32 = new Int32Array(buffer);
var HEAPU32 = new Uint32Array(buffer);
var HEAPF32 = new Float32Array(buffer);
var HEAPF64 = new Float64Array(buffer);
var HEAP64 = typeof BigInt64Array == "function" ? new BigInt64Array(buffer) : undefined;
var HEAPU64 = typeof BigUint64Array == "function" ? new BigUint64Array(buffer) : undefined;
var heapView = new DataView(buffer);

var heapEnd = HEAP_START;
var heapWasExhausted;

function __ll2js_sbrk(bytes) {
  var end = heapEnd + (bytes >>> 0);
#if GROWTH
  if (end > memoryLimit || (end > HEAPU8.length && !growMemory(end))) {
#else
#if !HEAP_IS_EXPOSED && !MAPPINGS
  if (end > HEAPU8.length && end <= memoryLimit) buffer.resize(roundUpHeapSize(end));
#endif
  if (end > memoryLimit) {
#endif
#if SETTING_ABORTING_MALLOC
    abort("OOM");
#endif
    heapWasExhausted = true;
    return 0;
  }
  heapEnd = end;
  return end - bytes;
}

function __ll2js_get_memory_layout(index) {
  return [memoryLimit, heapEnd, STACK_BOTTOM, HEAP_START][index];
}

var maxMemoryLimit = memoryLimit;

function __ll2js_limit_heap(bytes) {
  memoryLimit = Math.min(bytes, maxMemoryLimit);
}

function __ll2js_copy(to, from, size) {
  if (HEAPU8.copyWithin) HEAPU8.copyWithin(to, from, from + size);
  else HEAPU8.set(HEAPU8.subarray(from, from + size), to);
}

function __ll2js_fill(to, value, size) {
  if (HEAPU8.fill) HEAPU8.fill(value, to, to + size);
  else while (size-- > 0) HEAPU8[to++] = value;
}

function createBuffer(size) {
#if SETTING_IMPORTED_MEMORY
  var memory = options.wasmMemory;
  if (memory) return memory.grow(Math.max(0, size - memory.buffer.byteLength) / 65536), memory.buffer;
#endif
#if MAPPINGS
  // The first buffer decides where the heap is.
  if (hostHeap) return createHostBuffer(size) || throwErrno("ENOMEM");
  return (!HEAPU8 && createHostBuffer(size)) || new ArrayBuffer(size);
#else
  return new ArrayBuffer(size);
#endif
}

// Doubling keeps the total cost of copying linear. If that allocation fails, one of `needed` bytes may still succeed.
function growMemory(needed) {
#if GROWTH
#if EMSCRIPTEN
  // A program's own `sbrk` does not move `heapEnd`.
  var used = HEAPU8;
#else
  var used = HEAPU8.subarray(0, heapEnd);
#endif
  needed = roundUpHeapSize(needed);
  try {
    buffer = createBuffer(Math.max(needed, roundUpHeapSize(Math.min(memoryLimit, 2 * HEAPU8.length))));
  } catch (error) {
    try {
      buffer = createBuffer(needed);
    } catch (retryError) {
      return false;
    }
  }
  RECREATE_VIEWS;
#if SETTING_IMPORTED_MEMORY
  // A memory object keeps its contents when it grows.
  if (!options.wasmMemory)
#endif
#if MAPPINGS
  // The buffers of a host heap are views of the same memory.
  if (!hostHeap)
#endif
  HEAPU8.set(used);
  REBIND(buffer);
#if DYNAMIC
  sideModules.forEach(function (side) {
    side.rebind(buffer);
  });
#endif
#if LIBRARY || USER_CODE
  publishViews();
#endif
  return true;
#else
  return needed <= HEAPU8.length;
#endif
}
