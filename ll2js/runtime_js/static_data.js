// Decode the static data and embedded files that linker/literals.py packs into strings.

// Decodes `text` into `bytes` at `offset`. "`" encodes 0, a character from "{" upwards starts a two-character sequence,
// and any other character encodes its own code.
function unpackBytes(text, bytes, offset) {
  for (var i = 0, length = text.length; i < length; ) {
    var code = text.charCodeAt(i++);
    bytes[offset++] = code > 122 ? code * 64 + text.charCodeAt(i++) : code === 96 ? 0 : code;
  }
  return bytes;
}

// Copies the static data to the heap. `segments` alternates addresses and packed strings.
function loadData(segments, offset) {
#if DYNAMIC
  for (var i = 0; i < segments.length; i += 2) unpackBytes(segments[i + 1], HEAPU8, segments[i] + offset);
#else
  for (var i = 0; i < segments.length; i += 2) unpackBytes(segments[i + 1], HEAPU8, segments[i]);
#endif
}
