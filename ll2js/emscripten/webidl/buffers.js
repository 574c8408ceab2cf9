// A string or array argument is copied to a buffer, which C++ may use until another call needs it. The first
// `webidlBusyCount` buffers belong to calls that have not returned.
var webidlBuffers = [];
var webidlBusyCount = 0;

function webidlAllocate(size) {
  var buffer = webidlBuffers[webidlBusyCount] || (webidlBuffers[webidlBusyCount] = { pointer: 0, size: 0 });
  if (size >= buffer.size) {
    _free(buffer.pointer);
    buffer.pointer = size < 2e9 ? _malloc(size + 64) : 0;
    buffer.size = buffer.pointer && size + 64;
    if (!buffer.pointer) throw RangeError("no room in the heap for an argument of " + size + " bytes");
  }
  webidlBusyCount++;
  return buffer.pointer;
}

function webidlCopyString(text) {
  if (typeof text != "string") return (text && text.ptr) || text;
  var size = (text.length < 4096 ? 3 * text.length : lengthBytesUTF8(text)) + 1;
  var pointer = webidlAllocate(size);
  stringToUTF8(text, pointer, size);
  return pointer;
}

// An element has `1 << shift` bytes. The view is read after the allocation, which may replace it.
function webidlCopyArray(values, shift, isFloat) {
  if (!values || typeof values != "object") return values;
  if (values.ptr !== undefined) return values.ptr;
  if (!(values.length >= 0)) throw TypeError("an array argument must be an array, a typed array or a pointer");
  var pointer = webidlAllocate(values.length * (1 << shift));
  (isFloat ? (shift > 2 ? HEAPF64 : HEAPF32) : shift > 1 ? HEAP32 : shift ? HEAP16 : HEAP8).set(values, pointer >> shift);
  return pointer;
}
