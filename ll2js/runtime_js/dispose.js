// `instance.dispose()`. The engine frees the heap once nothing refers to it: asm.js does not let it be detached.

var isDisposed;

function createDisposedError() {
  return Error("this instance has been disposed");
}

function throwDisposed() {
  throw createDisposedError();
}

#if HEAP_IS_EXPOSED || DESCRIPTORS
function dispose() {
  if (isDisposed) return;
  try {
    // Flushing calls user callbacks, which may throw.
#if LIBRARY
    FLUSH_STREAMS();
#endif
#if STREAMS
    flushLines();
#endif
  } finally {
    isDisposed = true;
#if MAPPINGS
    releaseMappings();
#endif
#if DESCRIPTORS
    closeAllDescriptors();
#endif
#if DYNAMIC
    hostCalls = sideModules = mainSymbols = [];
#endif
#if FILES
    disableMembers(instance.FS);
#endif
    disableMembers(instance);
    // An export that the caller retained throws at its call or its first heap access, so it needs no check of its own.
    for (var key in compiled) compiled[key] = throwDisposed;
    compiled = buffer = HEAP_VIEWS =
      typeof Proxy == "function" ? new Proxy({}, { get: throwDisposed, set: throwDisposed }) : null;
  }
}
#else
function dispose() {
  isDisposed = true;
  compiled = buffer = HEAP_VIEWS = null;
}
#endif

function disableMembers(object) {
  for (var key in object) if (key != "dispose") Object.defineProperty(object, key, { get: throwDisposed });
}
