// getValue and setValue: typed heap access at any alignment.

function getValue(pointer, type) {
  switch (type || "i8") {
    case "i1":
    case "i8":
      return heapView.getInt8(pointer);
    case "u8":
      return heapView.getUint8(pointer);
    case "i16":
      return heapView.getInt16(pointer, true);
    case "u16":
      return heapView.getUint16(pointer, true);
    case "i32":
      return heapView.getInt32(pointer, true);
    case "u32":
      return heapView.getUint32(pointer, true);
    case "i53":
      return wordsToNumber(heapView.getInt32(pointer, true), heapView.getInt32(pointer + 4, true));
    case "i64":
      return joinWords(heapView.getInt32(pointer, true), heapView.getInt32(pointer + 4, true));
    case "u64":
      return joinWords(heapView.getInt32(pointer, true), heapView.getUint32(pointer + 4, true));
    case "float":
      return heapView.getFloat32(pointer, true);
    case "double":
      return heapView.getFloat64(pointer, true);
  }
  checkPointerType(type);
  return heapView.getUint32(pointer, true);
}

#if SETTING_CHECK_VALUE_RANGES
function checkValueRange(value, type) {
  var bitCount = /^[iu](8|16|32)$/.test(type) && type.slice(1);
  var problem = value >= Math.pow(2, bitCount) ? "large" : value < -Math.pow(2, bitCount - 1) && "small";
  if (bitCount && problem)
    throw RangeError("value (" + value + ") too " + problem + " to write as " + bitCount + "-bit value");
}
#endif

function setValue(pointer, value, type) {
#if SETTING_CHECK_VALUE_RANGES
  checkValueRange(value, type || "i8");
#endif
  switch (type || "i8") {
    case "i1":
    case "i8":
    case "u8":
      return heapView.setInt8(pointer, value);
    case "i16":
    case "u16":
      return heapView.setInt16(pointer, value, true);
    case "i32":
    case "u32":
      return heapView.setInt32(pointer, value, true);
    case "i53":
    case "i64":
    case "u64":
      heapView.setInt32(pointer, getLowWord(value), true);
      return heapView.setInt32(pointer + 4, getHighWord(value), true);
    case "float":
      return heapView.setFloat32(pointer, value, true);
    case "double":
      return heapView.setFloat64(pointer, value, true);
  }
  checkPointerType(type);
  heapView.setInt32(pointer, value, true);
  if (POINTER_BYTES > 4) heapView.setInt32(pointer + 4, 0, true);
}

function checkPointerType(type) {
  if (!/\*$/.test(type)) throw TypeError("unknown type " + type + ": use i8, i16, i32, i64, float, double or *");
}

function writeArrayToMemory(array, pointer) {
  HEAPU8.set(array, pointer);
}
