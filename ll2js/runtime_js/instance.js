// Instantiation: the body of the factory, and the instance that it returns.

#if USER_SCOPE
var instance = options;
#else
var instance = {};
#endif
var compiled;

// Runs before `--pre-js`, and before the variables are initialized. Returns a copy of the options, which that script may
// change and which then becomes the instance.
function prepareModule() {
  var copy = {};
  for (var key in options) copy[key] = options[key];
#if PROGRAM
  if (nodeFs) makeConsoleSynchronous();
#endif
  return copy;
}

function start() {
#if IMUL || FROUND || CLZ32
  installMathPolyfills();
#endif
#if DYNAMIC
  loadData(STATIC_DATA, 0);
#else
  loadData(STATIC_DATA);
#endif
#if USER_CODE && PROGRAM && !USER_SCOPE
  if (nodeFs) makeConsoleSynchronous();
#endif
#if ASMJS
  compiled = linkAsmModule(translated, SOURCE_LENGTH, STANDARD_LIBRARY, IMPORTS);
#else
  compiled = linkJsModule(translated, STANDARD_LIBRARY, IMPORTS);
#endif
#if SETTING_ABORT_ON_WASM_EXCEPTIONS
  guardExports();
#endif
#if !EMSCRIPTEN
  instance.dispose = dispose;
  if (typeof Symbol == "function" && Symbol.dispose) instance[Symbol.dispose] = dispose;
#endif
#if DESCRIPTORS
  if (descriptorRegistry && options.folders) descriptorRegistry.register(instance, hostDescriptors);
#endif
#if FILES
  initializeFileSystem();
#endif
#if PROGRAM && !EMSCRIPTEN
  instance.callMain = callMain;
#endif
#if LIBRARY || USER_CODE
  publishViews();
  EXPORTS;
#endif
#if LIBRARY && !EMSCRIPTEN
  publishHelpers();
#endif
#if DYNAMIC
  initializeDynamicLinking();
#endif
#if EMSCRIPTEN
  return startLifecycle();
#else
#if LIBRARY
  INITIALIZE();
  if (options.onRuntimeInitialized) options.onRuntimeInitialized.call(instance);
#endif
  return instance;
#endif
}

function publishViews() {
  instance.HEAP8 = HEAP8;
  instance.HEAPU8 = HEAPU8;
  instance.HEAP16 = HEAP16;
  instance.HEAPU16 = HEAPU16;
  instance.HEAP32 = HEAP32;
  instance.HEAPU32 = HEAPU32;
  instance.HEAP64 = HEAP64;
  instance.HEAPU64 = HEAPU64;
  instance.HEAPF32 = HEAPF32;
  instance.HEAPF64 = HEAPF64;
}

function publishHelpers() {
  instance.ccall = ccall;
  instance.cwrap = cwrap;
  instance.getValue = getValue;
  instance.setValue = setValue;
  instance.UTF8ToString = UTF8ToString;
  instance.stringToUTF8 = stringToUTF8;
  instance.stringToNewUTF8 = stringToNewUTF8;
  instance.lengthBytesUTF8 = lengthBytesUTF8;
  instance.writeArrayToMemory = writeArrayToMemory;
  instance.addFunction = addFunction;
  instance.removeFunction = removeFunction;
  instance.dynCall = dynCall;
  instance.stackSave = stackSave;
  instance.stackAlloc = stackAlloc;
  instance.stackRestore = stackRestore;
}

#if SETTING_ENVIRONMENT_MAY_BE_NODE
var mainArguments = options.arguments || (ENVIRONMENT_IS_NODE ? process.argv.slice(2) : []);
#else
var mainArguments = options.arguments || [];
#endif
var hasStarted;

#if !EMSCRIPTEN
// `main` always ends by calling `exit`. Constructors may read the arguments, so in a program they run on the first
// call.
function callMain(args) {
#if ARGUMENTS
  mainArguments = args || mainArguments;
#endif
  try {
    {{{ SAVE_CALL_STATE }}};
#if LIBRARY
    hasStarted = true;
#else
    if (!hasStarted) {
      hasStarted = true;
      INITIALIZE();
    }
#endif
#if ASYNC
    return callSuspendable(MAIN, "v").then(null, getExitStatus);
#else
    MAIN();
#endif
  } catch (error) {
    return getExitStatus(recoverFromError(error, {{{ CALL_STATE }}}));
  }
}
#endif

function getImportedFunction(name) {
  var supplied = options.imports && options.imports[name];
  if (typeof supplied != "function" || supplied == Object.prototype[name])
    throw Error("missing import: pass a function named " + name + " in the factory's `imports`");
  return supplied;
}
