// `emscripten_scan_registers`. The local variables of C functions are readable only while those are suspended.

function __ll2js_copy_saved_frames(destination, capacity) {
#if THREADS
  abort("emscripten_scan_registers is not supported in a program with threads");
#endif
  return Promise.resolve().then(function () {
    var size = 0;
    lastSuspendedFrames.forEach(function (frame) {
      // A variable may hold a pointer as the index of an element of up to 8 bytes.
      for (var values = frame.values, i = FIRST_VARIABLE; i < values.length; i++)
        for (var shift = 0; shift < 4 && typeof values[i] == "number"; shift++, size += 4)
          if (size < capacity) setValue(destination + size, values[i] << shift, "i32");
    });
    return size;
  });
}
