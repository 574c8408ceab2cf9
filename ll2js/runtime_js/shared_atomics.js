// Atomic operations on a host mapping, which other processes may share. Only Node has such mappings, and its `Atomics`
// uses the processor's atomic instructions on any buffer.

function __ll2js_is_shared_memory(address, size) {
  for (var index = 0; index < sharedMappings.length; index++) {
    var mapping = sharedMappings[index];
    if (mapping.file || address < mapping.address || address >= mapping.address + mapping.size) continue;
    if (size > 8 || address % size) trap("an atomic operation on a shared mapping must be aligned and at most 8 bytes");
    return 1;
  }
  return 0;
}

function getAtomicView(size) {
  return size == 1 ? HEAPU8 : size == 2 ? HEAPU16 : size == 4 ? HEAPU32 : HEAP64;
}

function __ll2js_load_atomically(address, size) {
  return writeInt64Result(Atomics.load(getAtomicView(size), address / size));
}

function __ll2js_compare_exchange(address, size, expectedLow, expectedHigh, newLow, newHigh) {
  var expected = size == 8 ? joinWords(expectedLow, expectedHigh) : expectedLow;
  var replacement = size == 8 ? joinWords(newLow, newHigh) : newLow;
  return writeInt64Result(Atomics.compareExchange(getAtomicView(size), address / size, expected, replacement));
}

function __ll2js_fence() {
  if (hostHeap) Atomics.add(HEAP32, {{{ abi('SCRATCH') // 4 }}}, 0);
}
