// The lifecycle of Emscripten's `Module`: start-up, run dependencies, and the exit. The names are Emscripten's.

var ENVIRONMENT_IS_NODE =
  typeof process == "object" && !!process.versions && !!process.versions.node && process.type != "renderer";
var ENVIRONMENT_IS_WEB = typeof window == "object";
var ENVIRONMENT_IS_WORKER = typeof WorkerGlobalScope != "undefined";
var ENVIRONMENT_IS_SHELL = !ENVIRONMENT_IS_NODE && !ENVIRONMENT_IS_WEB && !ENVIRONMENT_IS_WORKER;

var ABORT = false;
var EXITSTATUS;
var calledRun = false;
var runtimeInitialized = false;
var runtimeExited = false;
#if SETTING_EXIT_RUNTIME
var noExitRuntime = !!options.noExitRuntime;
#else
var noExitRuntime = true;
#endif
var runtimeKeepaliveCounter = 0;
var runDependencies = 0;
// The function that continues the start-up when the last run dependency is removed.
var dependenciesFulfilled;
var readyPromiseResolve;
var readyPromiseReject;

// The callbacks of each phase, in the order in which they were added.
var phaseCallbacks = {};

function addCallback(phase, callback) {
  (phaseCallbacks[phase] = phaseCallbacks[phase] || []).push(callback);
}

// Runs the callbacks that were added for `phase`, and those in the option of that name. A callback may add others.
function runCallbacks(phase) {
  var supplied = typeof options[phase] == "function" ? (options[phase] = [options[phase]]) : options[phase] || [];
  for (var callback; (callback = (phaseCallbacks[phase] || []).shift() || supplied.shift()); ) callback(instance);
}

function addOnPreRun(callback) {
  addCallback("preRun", callback);
}

function addOnInit(callback) {
  addCallback("@init", callback);
}

function addOnPostCtor(callback) {
  addCallback("@postCtor", callback);
}

function addOnPreMain(callback) {
  addCallback("@preMain", callback);
}

function addOnPostRun(callback) {
  addCallback("postRun", callback);
}

function addOnExit(callback) {
  addCallback("@exit", callback);
}

function getUniqueRunDependency(id) {
  return id;
}

function addRunDependency() {
  runDependencies++;
  if (options.monitorRunDependencies) options.monitorRunDependencies(runDependencies);
}

function removeRunDependency() {
  runDependencies--;
  if (options.monitorRunDependencies) options.monitorRunDependencies(runDependencies);
  var resume = dependenciesFulfilled;
  if (runDependencies || !resume) return;
  dependenciesFulfilled = null;
  resume();
}

function runtimeKeepalivePush() {
  runtimeKeepaliveCounter++;
}

function runtimeKeepalivePop() {
  runtimeKeepaliveCounter--;
}

function keepRuntimeAlive() {
#if ASYNC
  if (suspendedCall) return true;
#endif
  return noExitRuntime || runtimeKeepaliveCounter > 0;
}

// Rethrows `error`, unless it only unwinds the C stack after an exit or for a main loop.
function handleException(error) {
  if (error != "unwind" && !(error && error.name == "ExitStatus")) throw error;
  return EXITSTATUS;
}

// Calls `callback` for a timer or an event, and then exits if nothing keeps the runtime alive.
function callUserCallback(callback) {
  if (runtimeExited || ABORT) return;
  try {
    callback();
    maybeExit();
  } catch (error) {
    handleException(error);
  }
}

function maybeExit() {
#if EMSCRIPTEN && SETTING_EXIT_RUNTIME
  try {
    if (!runtimeExited && !keepRuntimeAlive()) exitJS(EXITSTATUS | 0);
  } catch (error) {
    handleException(error);
  }
#endif
}

#if EMSCRIPTEN
var wasmBinary = options.wasmBinary;
var scriptDirectory = getScriptDirectory();

// Returns the path or URL of the output's directory with a final slash, or "" if it is unknown.
function getScriptDirectory() {
  var url = _scriptName || (ENVIRONMENT_IS_WORKER ? location.href : "");
#if SETTING_ENVIRONMENT_MAY_BE_NODE
  if (ENVIRONMENT_IS_NODE && typeof __dirname == "string") return __dirname + "/";
  if (ENVIRONMENT_IS_NODE && /^file:/.test(url)) return getNodeModule("url").fileURLToPath(url.replace(/[^/]*$/, ""));
#endif
  return /^(blob|data):/.test(url) ? "" : url.replace(/[?#].*/, "").replace(/[^/]*$/, "");
}

function locateFile(path) {
  return options.locateFile ? options.locateFile(path, scriptDirectory) : scriptDirectory + path;
}

function ExitStatus(status) {
  this.name = "ExitStatus";
  this.message = "Program terminated with exit(" + status + ")";
  this.status = status;
}

// C's `_Exit`.
function quit(status) {
  EXITSTATUS = status;
  if (!keepRuntimeAlive()) {
    if (options.onExit) options.onExit(status);
    ABORT = true;
  }
#if SETTING_ENVIRONMENT_MAY_BE_NODE
  if (ENVIRONMENT_IS_NODE) process.exitCode = status;
#endif
  throw new ExitStatus(status);
}

// C's `exit`, which the return from `main` also calls.
function exitJS(status) {
#if SETTING_EXIT_RUNTIME
  EXITSTATUS = status;
  if (!keepRuntimeAlive() && !runtimeExited) {
    runtimeExited = true;
    FINALIZE();
#if STREAMS
    flushLines();
#endif
    runCallbacks("@exit");
  }
#endif
  quit(status);
}

function __ll2js_force_exit(status) {
  noExitRuntime = false;
  runtimeKeepaliveCounter = 0;
  exitJS(status);
}

// Reports `reason` to `onAbort` and to the standard error stream, and throws.
function abortModule(reason) {
  if (options.onAbort) options.onAbort(reason);
  var error = Error("Aborted(" + reason + ")");
  warn(error.message);
  ABORT = true;
  error.name = "RuntimeError";
#if DEBUG
  demangleStack(error);
#endif
  if (readyPromiseReject) readyPromiseReject(error);
  throw error;
}

#if PROGRAM
// Returns the exit status of `main`, or a promise of it if `main` suspends.
function callMain(args) {
  mainArguments = args || [];
  hasStarted = true;
  try {
    {{{ SAVE_CALL_STATE }}};
#if ASYNC
    var result = callSuspendable(MAIN, "v");
    return isPromise(result) ? result.then(null, handleException) : result;
#else
    MAIN();
#endif
  } catch (error) {
    return handleException(recoverFromError(error, {{{ CALL_STATE }}}));
  }
}
#endif

// Continues the start-up as far as the run dependencies allow.
function run(args) {
  if (!runDependencies) runCallbacks("preRun");
  if (runDependencies) dependenciesFulfilled = run.bind(null, args);
  else if (!options.setStatus) finishStartup(args);
  else {
    // A page gets the time to show the status.
    options.setStatus("Running...");
    setTimeout(function () {
      setTimeout(options.setStatus.bind(options, ""), 1);
      finishStartup(args);
    }, 1);
  }
}

function finishStartup(args) {
  if (calledRun) return;
  instance.calledRun = calledRun = true;
  if (ABORT) return;
  runtimeInitialized = true;
  runCallbacks("@init");
  INITIALIZE();
  runCallbacks("@postCtor");
  runCallbacks("@preMain");
  if (readyPromiseResolve) readyPromiseResolve(instance);
  if (options.onRuntimeInitialized) options.onRuntimeInitialized();
#if PROGRAM && SETTING_INVOKE_RUN
  if (!options.noInitialRun) callMain(args || mainArguments);
#elif PROGRAM
  if (options.noInitialRun === false) callMain(args || mainArguments);
#endif
  runCallbacks("postRun");
}

// Starts the instance, once it is instantiated. Returns it, or a promise of it if a factory has to wait.
function startLifecycle() {
#if SETTING_PTHREAD_POOL_DELAY_LOAD
  instance.pthreadPoolReady = Promise.resolve();
#endif
#if SETTING_SUPPORT_BIG_ENDIAN
  if (!new Uint8Array(new Uint16Array([1]).buffer)[0]) abort("big-endian hosts are not supported");
#endif
#if SETTING_ASSERTIONS
  GUARDED_NAMES.split(" ").forEach(guardUnexportedName);
#endif
#if DYNAMIC
  addOnPostCtor(loadDynamicLibraries);
#endif
  runCallbacks("preInit");
#if SETTING_WASM_ASYNC_COMPILATION && !SETTING_MODULARIZE
  // The script that loaded this file may still set `onRuntimeInitialized`.
  if (typeof Promise == "function") {
    addRunDependency();
    Promise.resolve().then(removeRunDependency);
  }
#endif
  run();
#if SETTING_WASM_ASYNC_COMPILATION && SETTING_MODULARIZE
  if (!calledRun)
    return new Promise(function (resolve, reject) {
      readyPromiseResolve = resolve;
      readyPromiseReject = reject;
    });
#endif
  return instance;
}
#endif
