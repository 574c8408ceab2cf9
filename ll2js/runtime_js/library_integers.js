// Emscripten's helpers for 64-bit integers that JavaScript holds as numbers, which only users' JavaScript references.

// Without WASM_BIGINT, these access the high word of a 64-bit result.
function getTempRet0() {
  return {{{ makeGetValue(abi('RETURN_WORDS'), 0, 'i32') }}};
}

function setTempRet0(value) {
  {{{ makeSetValue(abi('RETURN_WORDS'), 0, 'value', 'i32') }}};
}

function convertI32PairToI53(low, high) {
  return wordsToNumber(low, high | 0);
}

function convertU32PairToI53(low, high) {
  return wordsToNumber(low, high >>> 0);
}

// Returns NaN if the magnitude is over 2^53, as the next function does.
function convertI32PairToI53Checked(low, high) {
  high |= 0;
  return high >= -2097152 && high < 2097152 + !low ? wordsToNumber(low, high) : NaN;
}

function bigintToI53Checked(value) {
  return value >= -9007199254740992 && value <= 9007199254740992 ? Number(value) : NaN;
}

function readI53FromI64(pointer) {
  return convertI32PairToI53({{{ makeGetValue('pointer', 0, 'i32') }}}, {{{ makeGetValue('pointer', 4, 'i32') }}});
}

function readI53FromU64(pointer) {
  return convertU32PairToI53({{{ makeGetValue('pointer', 0, 'i32') }}}, {{{ makeGetValue('pointer', 4, 'i32') }}});
}

function writeI53ToI64(pointer, value) {
  {{{ makeSetValue('pointer', 0, 'value', 'i32') }}};
  {{{ makeSetValue('pointer', 4, 'getHighWord(value)', 'i32') }}};
}

// Stores `value`, limited to the 64-bit range that starts at `min`. With `signals`, exceeding it is an error.
function writeLimitedInteger(pointer, value, min, signals) {
  var limit = min + 18446744073709551616;
  if (signals && (value < min || value >= limit)) throw "RangeError: " + value;
  if (!(value >= limit)) return writeI53ToI64(pointer, Math.max(value, min));
  {{{ makeSetValue('pointer', 0, -1, 'i32') }}};
  {{{ makeSetValue('pointer', 4, 'getHighWord(min) - 1', 'i32') }}};
}

function writeI53ToI64Clamped(pointer, value) {
  writeLimitedInteger(pointer, value, -9223372036854775808);
}

function writeI53ToI64Signaling(pointer, value) {
  writeLimitedInteger(pointer, value, -9223372036854775808, true);
}

function writeI53ToU64Clamped(pointer, value) {
  writeLimitedInteger(pointer, value, 0);
}

function writeI53ToU64Signaling(pointer, value) {
  writeLimitedInteger(pointer, value, 0, true);
}
