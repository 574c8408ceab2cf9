// Random bytes.

// Callers derive cryptographic keys from these bytes, so the call fails without a secure source.
function __wasi_random_get(pointer, length) {
  return fillRandom(HEAPU8.subarray(pointer, pointer + length)) ? 0 : ENOSYS;
}

function fillRandom(bytes) {
  var source = typeof crypto == "object" ? crypto : nodeFs && getNodeModule("crypto").webcrypto;
  if (options.random) options.random(bytes);
  else if (!source) return false;
  else for (var i = 0; i < bytes.length; i += 65536) source.getRandomValues(bytes.subarray(i, i + 65536));
  return true;
}
