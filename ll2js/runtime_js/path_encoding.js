// A file name is any sequence of bytes. As a string, each byte B that is not part of valid UTF-8 is the lone
// surrogate U+DC00 + B, so that distinct names stay distinct and every name converts back to its bytes.

function decodePath(bytes) {
  // Engines limit the number of arguments.
  var text = bytes.length < 4096 ? String.fromCharCode.apply(null, bytes) : toByteString(bytes, 0, bytes.length);
  if (!/[\x80-\xff]/.test(text)) return text;
  var sequence = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
  return text.replace(sequence, function (match) {
    try {
      return decodeURIComponent(escape(match));
    } catch (error) {
      return match.replace(/[\x80-\xff]/g, function (character) {
        return String.fromCharCode(0xdc00 + character.charCodeAt(0));
      });
    }
  });
}

function encodePath(path) {
  var bytes = new Uint8Array(3 * path.length);
  return bytes.subarray(0, writePath(path, bytes, 0));
}

// Writes `path` to `bytes` at `offset`, where there is room for three bytes for each character. Returns the end offset.
function writePath(path, bytes, offset) {
  for (var start = 0, i = 0, length = path.length; i < length; i++) {
    var code = path.charCodeAt(i);
    if (code < 128 && start == i) bytes[offset++] = code;
    else if (code >> 7 == 0xdc80 >> 7 && path.charCodeAt(i - 1) >> 10 != 0xd800 >> 10) {
      offset = encodeUtf8(path.slice(start, i), bytes, offset, bytes.length);
      bytes[offset++] = code;
    } else continue;
    start = i + 1;
  }
  return start < i ? encodeUtf8(path.slice(start), bytes, offset, bytes.length) : offset;
}
