var Library = {
  $state: { count: 1 },
  halve__deps: ["$convertI32PairToI53Checked", "$setTempRet0"],
  halve: ({{{ defineI64Param('value') }}}) => {
    {{{ receiveI64ParamAsI53('value', 0) }}}
    return {{{ makeReturn64('value / 2') }}};
  },
  check_helpers__deps: ["$dynCall", "$dynCallLegacy", "$allocateUTF8", "$writeAsciiToMemory", "$withStackSave", "$stackAlloc",
    "$ptrToString", "$writeI53ToI64", "$writeI53ToI64Clamped", "$readI53FromI64", "$readI53FromU64", "$getTempRet0", "malloc"],
  check_helpers__postset: "state.count += fromPreJs;",
  check_helpers(block, negate) {
    out(state.count, {{{ WASM_BIGINT ? 'true' : 'false' }}}, {{{ ALLOW_MEMORY_GROWTH }}});
    out(_add_one(-1, 1), getTempRet0());
    out(dynCall("jj", negate, [0, 1]), getTempRet0());
    writeI53ToI64(block, -5e10);
    out(readI53FromI64(block));
    writeI53ToI64Clamped(block, 1e30);
    out(readI53FromU64(block), ptrToString(255));
    writeAsciiToMemory("abc", block);
    writeAsciiToMemory("X", block, true);
    const top = stackSave(), size = HEAPU8.length;
    out(UTF8ToString(block), UTF8ToString(allocateUTF8("é")), withStackSave(() => stackAlloc(64) < top), stackSave() == top);
    const large = _malloc(2 * size);
    HEAPU8[large + size] = 9;
    out(readLater(large + size), wasmMemory.buffer.byteLength > size);
  },
};
autoAddDeps(Library, "$state");
mergeInto(LibraryManager.library, Library);
