// Function pointers between C and JavaScript. Arguments and results are passed in the argument slots of abi.py.

// Indexed by host function pointer. These pointers start at TABLE_END, above the module's own tables.
var addedFunctions = [];
var hostSignatures = [];
var hostCalls = [];
var freePointers = [];
// For each signature, the added functions that have it, by their pointer's distance from TABLE_END. A generated import
// calls them without the slots.
var directTargets = {};

function getDirectTargets(signature) {
  signature = signature.replace(/p/g, "i").replace(/f/g, "d");
  return directTargets[signature] || (directTargets[signature] = []);
}

function readSlot(type, index) {
  if (type == "f" || type == "d")
    return {{{ makeGetValue(abi('FLOAT_ARGUMENTS'), '8 * index', 'double', aligned=true) }}};
  var low = {{{ makeGetValue(abi('INT_ARGUMENTS'), '8 * index', 'i32', aligned=true) }}};
  if (type == "j")
    return joinWords(low, {{{ makeGetValue(abi('INT_ARGUMENTS') + 4, '8 * index', 'i32', aligned=true) }}});
  return type == "v" ? undefined : low;
}

function writeSlot(type, index, value) {
  if (type == "f" || type == "d")
    {{{ makeSetValue(abi('FLOAT_ARGUMENTS'), '8 * index', 'value', 'double', aligned=true) }}};
  else if (type != "v") {
    var low = getLowWord(value);
    var high = type == "j" ? getHighWord(value) : low >> 31;
    {{{ makeSetValue(abi('INT_ARGUMENTS'), '8 * index', 'low', 'i32', aligned=true) }}};
    {{{ makeSetValue(abi('INT_ARGUMENTS') + 4, '8 * index', 'high', 'i32', aligned=true) }}};
  }
}

// Returns the slot index of each parameter of `signature`. Integer and float slots are numbered separately.
function assignSlots(signature) {
  if (!/^[vijpfd][ijpfd]{0,32}$/.test(signature))
    throw TypeError("bad signature " + signature + ": give the result and each parameter as v, i, p, j, f or d");
  for (var slots = [], integers = 0, floats = 0, i = 1; i < signature.length; i++)
    slots.push(signature[i] == "f" || signature[i] == "d" ? floats++ : integers++);
  return slots;
}

// Without WASM_BIGINT, an i64 argument is two words, and the high word of a result is passed through `setTempRet0`.
function joinArguments(signature, words) {
  for (var args = [], next = 0, i = 1; i < signature.length; i++)
    args.push(signature[i] == "j" ? joinWords(words[next++], words[next++] | 0) : words[next++]);
  return args;
}

function splitArguments(target, signature) {
  return function () {
    for (var words = [], i = 0; i < arguments.length; i++)
      if (signature[i + 1] == "j") words.push(getLowWord(arguments[i]), getHighWord(arguments[i]));
      else words.push(arguments[i]);
    var result = target.apply(null, words);
    return signature[0] == "j" ? readInt64Result(result) : result;
  };
}

function createSlotCaller(target, signature) {
#if EMSCRIPTEN && !SETTING_WASM_BIGINT
  if (/j/.test(signature)) target = splitArguments(target, signature);
#endif
  var slots = assignSlots(signature);
  var result = signature[0];
  // Most callbacks take a few integers, and an array would cost more than the call.
  var count = /^.[ip]*$/.test(signature) ? slots.length : -1;
  return function () {
    var a = {{{ makeGetValue(abi('INT_ARGUMENTS'), 0, 'i32') }}};
    var b = {{{ makeGetValue(abi('INT_ARGUMENTS'), 8, 'i32') }}};
    if (count == 1) return writeSlot(result, 0, target(a));
    if (count == 2) return writeSlot(result, 0, target(a, b));
    if (count == 3) return writeSlot(result, 0, target(a, b, readSlot("i", 2)));
    for (var args = [], i = 0; i < slots.length; i++) args[i] = readSlot(signature[i + 1], slots[i]);
    writeSlot(result, 0, target.apply(null, args));
  };
}

// Adding `target` again returns the same pointer. Without `signature`, the parameters and the result are integers.
function addFunction(target, signature) {
  if (typeof target != "function") throw TypeError("addFunction needs a function");
  signature = signature || Array(target.length + 2).join("i");
  var index = addedFunctions.indexOf(target);
  if (hostSignatures[index] != signature) {
#if CXX_EXCEPTIONS
    var call = createSlotCaller(wrapCallback(target), signature);
#else
    var call = createSlotCaller(target, signature);
#endif
    index = freePointers.length ? freePointers.pop() : hostCalls.length;
    addedFunctions[index] = getDirectTargets(signature)[POINTER_STEP * index] = target;
    hostSignatures[index] = signature;
    hostCalls[index] = call;
  }
  return TABLE_END + POINTER_STEP * index;
}

function removeFunction(pointer) {
  var index = (pointer - TABLE_END) / POINTER_STEP;
  if (hostCalls[index]) {
    if (hostSignatures[index]) getDirectTargets(hostSignatures[index])[pointer - TABLE_END] = null;
    addedFunctions[index] = hostSignatures[index] = hostCalls[index] = null;
    freePointers.push(index);
  }
}

function __ll2js_call_host(pointer) {
  var call = hostCalls[(pointer - TABLE_END) / POINTER_STEP];
  if (!call) __ll2js_trap({{{ abi('TRAP_POINTER') }}});
#if ESCAPES
  try {
    call();
  } catch (error) {
    resumeUnwinding(error);
  }
#else
  call();
#endif
}

function writeArguments(signature, args) {
  assignSlots(signature).forEach(function (slot, i) {
    writeSlot(signature[i + 1], slot, args[i]);
  });
}

// C has called `pointer` with another signature than it was added with, or it is invalid.
function callHostThroughSlots(signature, pointer, args) {
  writeArguments(signature, args);
  __ll2js_call_host(pointer);
  return readSlot(signature[0], 0);
}

#if EMSCRIPTEN && !SETTING_WASM_BIGINT
function dynCall(signature, pointer, args) {
  var result = callPointer(signature, pointer, joinArguments(signature, args));
  return signature[0] == "j" && !isPromise(result) ? writeInt64Result(result) : result;
}
#else
var dynCall = callPointer;
#endif

// Calls the C function `pointer`. An i64 among `args`, or as the result, is one value.
function callPointer(signature, pointer, args) {
  writeArguments(signature, args);
  function call() {
    if (pointer < TABLE_END) DISPATCH(pointer);
    else __ll2js_call_host(pointer);
#if ASYNC
    if (isSuspending()) return;
#endif
    return checkUnwinding(readSlot(signature[0], 0));
  }
#if ASYNC
  return callSuspendable(call, signature[0]);
#else
  {{{ SAVE_CALL_STATE }}};
  try {
    return call();
  } catch (error) {
    throw recoverFromError(error, {{{ CALL_STATE }}});
  }
#endif
}

// `EXPORT_SIGNATURES` alternates between names and signatures.
function emscripten_get_exported_function(namePointer) {
  var name = UTF8ToString(namePointer);
  var words = EXPORT_SIGNATURES.split(" ");
  var index = words.indexOf(name);
  return index % 2 || typeof instance[name] != "function" ? 0 : addFunction(instance[name], words[index + 1]);
}
