// UTF-8. TextDecoder and TextEncoder are faster on long text, but have a higher call overhead, and some engines lack
// them.

var textDecoder;
var textEncoder;

function decodeUtf8(bytes, start, end) {
#if LIBRARY || USER_CODE || FILES
  if (end - start <= 16) {
    for (var ascii = "", offset = start; offset < end && bytes[offset] < 128; )
      ascii += String.fromCharCode(bytes[offset++]);
    if (offset >= end) return ascii;
  }
  if (typeof TextDecoder == "function") {
    textDecoder = textDecoder || new TextDecoder("utf-8", { ignoreBOM: true });
    return textDecoder.decode(bytes.subarray(start, end));
  }
#endif
  return decodeByteString(toByteString(bytes, start, end));
}

// A string with one character for each byte.
function toByteString(bytes, start, end) {
  for (var text = ""; start < end; ) text += String.fromCharCode(bytes[start++]);
  return text;
}

function decodeByteString(text) {
  return text.replace(/[\xc0-\xff][\x80-\xbf]*|[\x80-\xbf]/g, function (sequence) {
    try {
      return decodeURIComponent(escape(sequence));
    } catch (error) {
      return "\ufffd";
    }
  });
}

// Writes the whole characters of `text` that fit between `offset` and `end`, and returns the offset after them.
function encodeUtf8(text, bytes, offset, end) {
#if LIBRARY || USER_CODE
  if (text.length > 48 && typeof TextEncoder == "function" && TextEncoder.prototype.encodeInto) {
    textEncoder = textEncoder || new TextEncoder();
    return offset + textEncoder.encodeInto(text, bytes.subarray(offset, end)).written;
  }
#endif
  for (var i = 0, length = text.length; i < length && offset < end; i++) {
    var code = text.charCodeAt(i);
    if (code < 128) bytes[offset++] = code;
    else {
      if (code >> 11 == 27)
        code =
          code < 0xdc00 && text.charCodeAt(i + 1) >> 10 == 55
            ? 0x10000 + ((code & 1023) << 10) + (text.charCodeAt(++i) & 1023)
            : 0xfffd;
      var continuationCount = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
      if (offset + continuationCount >= end) break;
      bytes[offset++] = (0xff80 >> continuationCount) | (code >> (6 * continuationCount));
      while (continuationCount--) bytes[offset++] = 128 | ((code >> (6 * continuationCount)) & 63);
    }
  }
  return offset;
}

function toUtf8Bytes(text) {
  var bytes = new Uint8Array(3 * text.length);
  return bytes.subarray(0, encodeUtf8(text, bytes, 0, bytes.length));
}

function lengthBytesUTF8(text) {
  for (var length = 0, i = 0, unitCount = text.length; i < unitCount; i++) {
    var code = text.charCodeAt(i);
    if (code >> 10 == 54 && text.charCodeAt(i + 1) >> 10 == 55) {
      length += 4;
      i++;
    } else length += code < 128 ? 1 : code < 0x800 ? 2 : 3;
  }
  return length;
}

function UTF8ToString(pointer, maxBytes, ignoreNul) {
  if (!pointer) return "";
  var limit = maxBytes === undefined ? HEAPU8.length : Math.min(HEAPU8.length, pointer + Number(maxBytes));
  if (ignoreNul) return decodeUtf8(HEAPU8, pointer, limit);
  for (var end = pointer; end < limit && HEAPU8[end]; end++)
    if (end - pointer == 32 && HEAPU8.indexOf) {
      var found = HEAPU8.subarray(end, limit).indexOf(0);
      return decodeUtf8(HEAPU8, pointer, found < 0 ? limit : end + found);
    }
  return decodeUtf8(HEAPU8, pointer, end);
}

// `size` includes the NUL, and the result does not.
function stringToUTF8(text, pointer, size) {
  if (!(size > 0)) return 0;
  var end = encodeUtf8(text, HEAPU8, pointer, pointer + Number(size) - 1);
  HEAPU8[end] = 0;
  return end - pointer;
}

function stringToNewUTF8(text) {
  var size = lengthBytesUTF8(text) + 1;
  var pointer = _malloc(size);
  if (pointer) stringToUTF8(text, pointer, size);
  return pointer;
}

function stringToUTF8OnStack(text) {
  var size = lengthBytesUTF8(text) + 1;
  var pointer = stackAlloc(size);
  stringToUTF8(text, pointer, size);
  return pointer;
}
