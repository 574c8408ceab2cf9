// 64-bit integers. An i64 crosses the module boundary as two words, and JavaScript sees a BigInt.

function getLowWord(value) {
  return typeof value == "bigint" ? Number(BigInt.asIntN(32, value)) : value | 0;
}

function getHighWord(value) {
  if (typeof value == "bigint") return Number(BigInt.asIntN(32, value >> BigInt(32)));
  return Math.floor((value - (value % 1)) / 4294967296) | 0;
}

function wordsToNumber(low, high) {
  return high * 4294967296 + (low >>> 0);
}

// Returns a BigInt, or a number if the engine has no BigInt.
function joinWords(low, high) {
  var number = wordsToNumber(low, high);
  if (typeof BigInt != "function") return toExactNumber(number);
  return high > -2097152 && high < 2097152 ? BigInt(number) : (BigInt(high) << BigInt(32)) + BigInt(low >>> 0);
}

function toExactNumber(value) {
  var number = Number(value);
  if (Math.abs(number) > 9007199254740991)
    throw RangeError("the 64-bit integer " + value + " is too large for a number");
  return number;
}

function readInt64Result(low) {
  return joinWords(low, {{{ makeGetValue(abi('RETURN_WORDS'), 0, 'i32') }}});
}

function writeInt64Result(value) {
  {{{ makeSetValue(abi('RETURN_WORDS'), 0, 'getHighWord(value)', 'i32') }}};
  return getLowWord(value);
}

function storeInt64(pointer, value) {
  {{{ makeSetValue('pointer', 0, 'value', 'i32') }}};
  {{{ makeSetValue('pointer', 4, 'Math.floor(value / 4294967296)', 'i32') }}};
}

// Tells `cwrap` that an export's result has to be converted.
function markInt64Result(target) {
  target.returnsInt64 = true;
  return target;
}
