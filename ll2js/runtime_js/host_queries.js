// What Emscripten's headers let C ask about the stack, the heap and the host.

var emscripten_stack_get_current = stackSave;

function emscripten_stack_get_end() {
  return {{{ makeGetValue(abi('STACK_LIMIT'), 0, 'i32') }}};
}

function emscripten_stack_get_free() {
  return stackSave() - emscripten_stack_get_end();
}

function emscripten_get_heap_size() {
  return Math.min(HEAPU8.length, memoryLimit);
}

function emscripten_get_heap_max() {
  return memoryLimit;
}

function emscripten_resize_heap(size) {
#if GROWTH
  return +(size >>> 0 <= memoryLimit && (size <= HEAPU8.length || growMemory(size)));
#else
  return +(size >>> 0 <= emscripten_get_heap_size());
#endif
}

function emscripten_has_asyncify() {
#if ASYNC || SETTING_ASYNCIFY
  return 1;
#else
  return 0;
#endif
}

// A number just below 1 would round up to it as a float.
function emscripten_random() {
  return Math.floor(Math.random() * (1 << 24)) / (1 << 24);
}

function emscripten_date_now() {
  return Date.now();
}

var emscripten_performance_now = emscripten_get_now;

function emscripten_get_device_pixel_ratio() {
  return (typeof devicePixelRatio == "number" && devicePixelRatio) || 1;
}

function emscripten_get_screen_size(width, height) {
  {{{ makeSetValue('width', 0, 'screen.width', 'i32') }}};
  {{{ makeSetValue('height', 0, 'screen.height', 'i32') }}};
}

function emscripten_set_window_title(title) {
  document.title = UTF8ToString(title);
}

function __ll2js_get_window_title(buffer, size) {
  stringToUTF8(document.title, buffer, size);
}
