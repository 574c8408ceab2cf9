// Emscripten's other string helpers, which only user libraries and EM_JS code reference.

function UTF8ArrayToString(bytes, start, maxBytes) {
  start = start || 0;
  var limit = maxBytes === undefined ? bytes.length : Math.min(bytes.length, start + Number(maxBytes));
  for (var end = start; end < limit && bytes[end]; ) end++;
  return decodeUtf8(new Uint8Array(Array.prototype.slice.call(bytes, start, end)), 0, end - start);
}

// `size` includes the NUL, and the result does not.
function stringToUTF8Array(text, bytes, start, size) {
  if (!(size > 0)) return 0;
  var encoded = new Uint8Array(Math.min(Number(size) - 1, 3 * text.length));
  var length = encodeUtf8(text, encoded, 0, encoded.length);
  for (var i = 0; i <= length; i++) bytes[start + i] = i < length ? encoded[i] : 0;
  return length;
}

function intArrayFromString(text, omitNul, size) {
  var bytes = [];
  var length = stringToUTF8Array(text, bytes, 0, size > 0 ? size : Infinity);
  bytes.length = omitNul ? length : size > 0 ? size : length + 1;
  return bytes;
}

function intArrayToString(bytes) {
  return toByteString(new Uint8Array(bytes), 0, bytes.length);
}

function AsciiToString(pointer) {
  for (var end = pointer; HEAPU8[end]; ) end++;
  return toByteString(HEAPU8, pointer, end);
}

function stringToAscii(text, pointer) {
  for (var i = 0; i <= text.length; i++) HEAPU8[pointer + i] = text.charCodeAt(i);
}

function decodeUnits(pointer, maxBytes, unitBytes) {
  var end = maxBytes === undefined ? HEAPU8.length : Math.min(HEAPU8.length, pointer + Number(maxBytes));
  for (var text = ""; pointer + unitBytes <= end; pointer += unitBytes) {
    var code = unitBytes == 2 ? {{{ makeGetValue('pointer', 0, 'u16') }}} : {{{ makeGetValue('pointer', 0, 'u32') }}};
    if (!code) break;
    if (code > 0x10ffff) code = 0xfffd;
    text +=
      code > 0xffff ? String.fromCharCode(0xd7c0 + (code >> 10), 0xdc00 + (code & 1023)) : String.fromCharCode(code);
  }
  return text;
}

function getCodePoints(text) {
  return (text.match(/[\ud800-\udbff][\udc00-\udfff]|[\s\S]/g) || []).map(function (character) {
    var code = character.charCodeAt(0);
    return character[1] ? 0x10000 + ((code & 1023) << 10) + (character.charCodeAt(1) & 1023) : code;
  });
}

// Writes the `units` that fit in `size` bytes with a NUL, and returns their size without it.
function storeUnits(units, pointer, size, unitBytes) {
  var capacity = size === undefined ? Infinity : Math.floor(Number(size) / unitBytes);
  if (!(capacity > 0)) return 0;
  var count = Math.min(units.length, capacity - 1);
  for (var i = 0; i <= count; i++) setValue(pointer + i * unitBytes, i < count ? units[i] : 0, "u" + 8 * unitBytes);
  return count * unitBytes;
}

function UTF16ToString(pointer, maxBytes) {
  return decodeUnits(pointer, maxBytes, 2);
}

function stringToUTF16(text, pointer, size) {
  for (var units = [], i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
  return storeUnits(units, pointer, size, 2);
}

function lengthBytesUTF16(text) {
  return 2 * text.length;
}

function UTF32ToString(pointer, maxBytes) {
  return decodeUnits(pointer, maxBytes, 4);
}

function stringToUTF32(text, pointer, size) {
  return storeUnits(getCodePoints(text), pointer, size, 4);
}

function lengthBytesUTF32(text) {
  return 4 * getCodePoints(text).length;
}

// Emscripten's older names.

var allocateUTF8 = stringToNewUTF8;
var allocateUTF8OnStack = stringToUTF8OnStack;

function writeStringToMemory(text, pointer, omitNul) {
  HEAPU8.set(intArrayFromString(text, omitNul), pointer);
}

function writeAsciiToMemory(text, pointer, omitNul) {
  for (var i = 0; i < text.length + !omitNul; i++) HEAPU8[pointer + i] = text.charCodeAt(i);
}
