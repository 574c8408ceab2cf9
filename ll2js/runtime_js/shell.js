// The entry point of the output file, which runs `main` or exports the factory. The declarations of the shell*.js files
// are outside the factory; all others are inside it, once for each instance.

// Bundlers resolve `require` calls and warn about Node's modules. They ignore `getBuiltinModule`.
function getNodeModule(name) {
  return process.getBuiltinModule(name);
}

function launch() {
#if ES_MODULE
#if PROGRAM
  if (isEntryModule()) runInNode();
#endif
  return create;
#else
  if (typeof module == "object" && module.exports) {
#if PROGRAM
    if (typeof process == "object" && process.mainModule == module) runInNode();
#endif
    module.exports = create;
  } else if (root) {
#if PROGRAM
    // A browser also has `print`, which opens its print dialog.
    if (root.print && !root.self) runInShell();
#endif
    root[GLOBAL_NAME] = create;
  }
#if PROGRAM
  else if (isEntryModule()) runInNode();
#endif
  else throw Error("to import this file, build it as .mjs or .cjs");
#endif
}

// `import.meta` is a syntax error in a script, but the stack names this file too.
function isEntryModule() {
  try {
    return Error().stack.includes(
      getNodeModule("url").pathToFileURL(getNodeModule("fs").realpathSync(process.argv[1])) + ":"
    );
  } catch (error) {
    // The host is not Node, or it has no entry script.
  }
}

function runInNode() {
#if RECURSIVE
  if (!restartInWorker())
#endif
  runMain(
#if ENVIRONMENT
    { env: process.env, thisProgram: process.argv[1] },
#else
    {},
#endif
    process.argv.slice(2),
    process.exit,
    getNodeModule("fs")
  );
}

// A worker has a large stack where the main thread's cannot grow. Running in a worker also lets the main thread receive
// signals. Returns a truthy value if the worker was started.
function restartInWorker() {
  var threads = getNodeModule("worker_threads");
#if SIGNALS
  if (!threads.isMainThread) return false;
  var signalState = new Int32Array(new SharedArrayBuffer(20));
#else
  if (!threads.isMainThread || /--stack.size/.test(process.execArgv) || growMainStack()) return false;
#endif
  try {
    // Asking for `stdout` keeps Node from opening its own streams, which would make pipes non-blocking.
    var worker = new threads.Worker(process.argv[1], {
#if SIGNALS
      workerData: { signalState: signalState },
#endif
      argv: process.argv.slice(2),
      stdout: true,
      stderr: true,
      trackUnmanagedFds: false,
      resourceLimits: { stackSizeMb: ENGINE_STACK_MEGABYTES }
    });
#if SIGNALS
    receiveSignals(worker, signalState);
#endif
    return worker.on("exit", process.exit);
  } catch (error) {
    // No worker can be started, so the program runs on the main thread.
  }
}

// jsc, QuickJS and Duktape cannot set an exit status. An exception at least makes it a failure.
function runInShell() {
  runMain(
#if RANDOM
    { random: fillPseudoRandom },
#else
    {},
#endif
#if ARGUMENTS
    // jsc and SpiderMonkey 102, which has `scriptPath`, give one character for each byte.
    // QuickJS decodes the arguments, and includes the script's name.
    root.arguments || root.scriptPath
      ? (root.arguments || root.scriptArgs).map(escapeBytes)
      : (root.scriptArgs || []).slice(1),
#else
    [],
#endif
    function (status) {
      if (status & 255) throw "exit status " + (status & 255);
    }
  );
}

// Turns a string with one character for each byte into the form that `encodePath` turns into those bytes.
function escapeBytes(text) {
  return text.replace(/[\x80-\xff]/g, function (character) {
    return String.fromCharCode(0xdc00 + character.charCodeAt(0));
  });
}

function fillPseudoRandom(bytes) {
  for (var i = 0; i < bytes.length; i++) bytes[i] = Math.random() * 256;
}

function runMain(settings, args, finish, fs) {
#if LIBRARY
  settings.arguments = args;
#endif
#if ASYNC
  function handleError(error) {
    finish(reportError(error));
  }
  try {
    var status = create(settings, fs).callMain(args);
  } catch (error) {
    return handleError(error);
  }
  if (status.then) status.then(finish, handleError);
  else finish(status);
#else
  try {
    var status = create(settings, fs).callMain(args);
  } catch (error) {
    status = reportError(error);
  }
  finish(status);
#endif
}

// Prints why the program stopped, and returns its exit status.
function reportError(error) {
#if USER_CODE
  if (!error || (error.name != "ExitStatus" && error.name != "RuntimeError")) {
    printError((error && error.stack) || "" + error);
    return 1;
  }
#endif
#if DEBUG
  if (error.name != "ExitStatus") printError(error + ("\n" + error.stack).replace(/^\n\w*Error.*/, ""));
#else
  if (error.name != "ExitStatus") printError("" + error);
#endif
  return error.name == "ExitStatus" || error.status >= 0 ? error.status : 1;
}

function printLine(text) {
  typeof console == "object" ? console.log(text) : print(text);
}

function printError(text) {
#if RECURSIVE && PROGRAM
  // A worker's console would lose what is written just before the exit.
  if (typeof process == "object" && process.argv && process.argv[1])
    return getNodeModule("fs").writeSync(2, text + "\n");
#endif
  typeof printErr == "function" ? printErr(text) : console.error ? console.error(text) : print(text);
}
