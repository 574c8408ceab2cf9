// EM_ASM and emscripten_run_script.

// Returns the import that sysroot/c/emscripten/em_asm.c calls for the function `snippet`.
function wrapEmAsm(snippet) {
  return function (signature, address, returnsDouble) {
    for (var args = [], letter; (letter = HEAPU8[signature++]); address += 8) {
      var value =
        letter == 106 // "j"
          ? joinWords({{{ makeGetValue('address', 0, 'i32') }}}, {{{ makeGetValue('address', 4, 'i32') }}})
          : {{{ makeGetValue('address', 0, 'double') }}};
      // Engines store an integer that was read as a double less efficiently. 100 and 102 are "d" and "f".
      args.push(letter == 100 || letter == 102 || letter == 106 ? value : value | 0);
    }
    var result = snippet.apply(undefined, args);
    // The NaN that V8 converts `undefined` to has its sign bit set.
    return returnsDouble ? (result === undefined ? NaN : +result) : result | 0;
  };
}

var scriptResult = 0;

// Returns `value` as a C string that is valid until the next call.
function storeScriptResult(value) {
  _free(scriptResult);
  return (scriptResult = value == null ? 0 : stringToNewUTF8("" + value));
}
