// Emscripten's `Asyncify` object. As there, an import that sleeps is called twice: `handleSleep` starts the operation
// during the first call, whose result is discarded, and returns the operation's result during the second.

#if SETTING_JSPI
// With JSPI, the import is called once, and returns the promise.
var Asyncify = {
  handleSleep: function (start) {
    return new Promise(start);
  },
  handleAsync: function (start) {
    return Promise.resolve(start());
  }
};

function wrapSleepingImport(target) {
  return target;
}
#elif SETTING_ASYNCIFY || !EMSCRIPTEN
var Asyncify = {
  State: { Normal: 0, Unwinding: 1, Rewinding: 2, Disabled: 3 },
  state: 0,
  get currData() {
    return suspendedCall || null;
  },
  whenDone: function () {
    return suspendedResult;
  },
  handleSleep: handleSleep,
  handleAsync: function (start) {
    return handleSleep(function (wakeUp, fail) {
      Promise.resolve(start()).then(wakeUp, fail);
    });
  }
};

// The innermost running import that may sleep. It has the `promise` of its sleep, and then the `result`.
var sleepingImport;

function handleSleep(start) {
  var call = sleepingImport;
  var settle;
  var hasResult;
  if (!call) throw Error("Asyncify needs -sASYNCIFY or --async, and an import that is listed as asynchronous");
  if (Asyncify.state == Asyncify.State.Rewinding) {
    Asyncify.state = Asyncify.State.Normal;
    return call.result;
  }
  start(
    function (value) {
      hasResult = true;
      call.result = value;
      if (settle) settle.resolve();
    },
    function (error) {
      settle.reject(error);
    }
  );
  // An operation that finishes at once does not suspend the caller.
  if (hasResult) return call.result;
  Asyncify.state = Asyncify.State.Unwinding;
  call.promise = new Promise(function (resolve, reject) {
    settle = { resolve: resolve, reject: reject };
  });
}

// Returns the import for the function `target`, which returns a promise if `target` sleeps.
function wrapSleepingImport(target) {
  function invoke(args, call, state) {
    var outer = sleepingImport;
    sleepingImport = call;
    call.promise = null;
    Asyncify.state = state;
    try {
      var result = target.apply(undefined, args);
    } finally {
      sleepingImport = outer;
      Asyncify.state = Asyncify.State.Normal;
    }
    return call.promise ? call.promise.then(invoke.bind(null, args, call, Asyncify.State.Rewinding)) : result;
  }
  return function () {
    return invoke(arguments, {}, Asyncify.State.Normal);
  };
}
#endif

function abortWithoutAsyncify() {
  abort("emscripten_sleep needs -sASYNCIFY");
}
