// Embind's strings. C++ receives a block that holds the number of code units and then the units.

function toByteView(value) {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (ArrayBuffer.isView(value) && value.BYTES_PER_ELEMENT == 1) return value;
  if (Object.prototype.toString.call(value) == "[object ArrayBuffer]") return new Uint8Array(value);
  throw new BindingError("Cannot pass non-string to std::string");
}

function toStringWire(text) {
  if (typeof text != "string") return toBytesWire(toByteView(text));
  var length = text.length;
#if EMBIND_LATIN1
  var block = allocateTemporary(length + 5);
  for (var bytes = HEAPU8, end = block + 4, i = 0; i < length; i++) {
    var code = text.charCodeAt(i);
    if (code > 255) throw new BindingError("String has UTF-16 code units that do not fit in 8 bits");
    bytes[end++] = code;
  }
#else
  var capacity = length < 65536 ? 3 * length : lengthBytesUTF8(text);
  var block = allocateTemporary(capacity + 5);
  var bytes = HEAPU8;
  var end = block + 4;
  var i = 0;
  if (length <= 48 || typeof TextEncoder != "function")
    for (var code; i < length && (code = text.charCodeAt(i)) < 128; i++) bytes[end++] = code;
  if (i < length) end = encodeUtf8(text.slice(i), bytes, end, block + 4 + capacity);
#endif
  bytes[end] = 0;
  {{{ makeSetValue('block', 0, 'end - block - 4', 'i32', aligned=true) }}};
  return block;
}

function toBytesWire(bytes) {
  var block = allocateTemporary(bytes.length + 5);
  HEAPU8.set(bytes, block + 4);
  HEAPU8[block + 4 + bytes.length] = 0;
  {{{ makeSetValue('block', 0, 'bytes.length', 'i32', aligned=true) }}};
  return block;
}

function toWideStringWire(text, unitSize, typeName) {
  if (typeof text != "string") throw new BindingError("Cannot pass non-string to C++ string type " + typeName);
  var block = allocateTemporary(4 + unitSize * (text.length + 1));
  var units = unitSize == 2 ? HEAPU16 : HEAPU32;
  var start = (block + 4) / unitSize;
  for (var count = 0, i = 0; i < text.length; i++) {
    var code = text.charCodeAt(i);
    if (unitSize == 4 && code >> 10 == 54 && text.charCodeAt(i + 1) >> 10 == 55)
      code = 0x10000 + ((code & 1023) << 10) + (text.charCodeAt(++i) & 1023);
    units[start + count++] = code;
  }
  units[start + count] = 0;
  {{{ makeSetValue('block', 0, 'count', 'i32', aligned=true) }}};
  return block;
}

// Engines limit the number of arguments, so a long string is built in parts.
function joinCodeUnits(units, start, end) {
  for (var text = ""; start < end; start += 4096)
    text += String.fromCharCode.apply(null, units.subarray(start, end - start > 4096 ? start + 4096 : end));
  return text;
}

function readString(pointer, length, unitSize) {
  var end = pointer + length * unitSize;
  var text = "";
  if (unitSize == 2) return joinCodeUnits(HEAPU16, pointer >> 1, end >> 1);
  if (unitSize == 4) {
    for (; pointer < end; pointer += 4) {
      var code = {{{ makeGetValue('pointer', 0, 'u32', aligned=true) }}};
      text +=
        code < 0x10000 ? String.fromCharCode(code) : String.fromCharCode(0xd7c0 + (code >> 10), 0xdc00 + (code & 1023));
    }
    return text;
  }
#if EMBIND_LATIN1
  return joinCodeUnits(HEAPU8, pointer, end);
#else
  if (length > 48 && typeof TextDecoder == "function") return decodeUtf8(HEAPU8, pointer, end);
  if (length > 48) {
    text = joinCodeUnits(HEAPU8, pointer, end);
    return /[\x80-\xff]/.test(text) ? decodeByteString(text) : text;
  }
  // One call for four bytes takes about as long as a call for one.
  for (var bytes = HEAPU8, bits = 0, offset = pointer; offset + 3 < end; offset += 4) {
    var a = bytes[offset];
    var b = bytes[offset + 1];
    var c = bytes[offset + 2];
    var d = bytes[offset + 3];
    bits |= a | b | c | d;
    text += String.fromCharCode(a, b, c, d);
  }
  for (; offset < end; offset++) {
    bits |= bytes[offset];
    text += String.fromCharCode(bytes[offset]);
  }
  return bits < 128 ? text : decodeUtf8(bytes, pointer, end);
#endif
}

// `wire` is a negated handle, or a block from `malloc` if a user's BindingType has made it.
function takeString(wire, unitSize) {
  if (wire < 0) return takeValue(-wire);
  var text = readString(wire + 4, {{{ makeGetValue('wire', 0, 'u32', aligned=true) }}}, unitSize);
  _free(wire);
  return text;
}

function __ll2js_val_from_string(pointer, length, unitSize) {
  return toHandle(readString(pointer, length, unitSize));
}
