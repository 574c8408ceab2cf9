// <emscripten/promise.h>. It needs the Module lifecycle.

var PROMISE_MATCH = 1;
var PROMISE_MATCH_RELEASE = 2;
var PROMISE_REJECT = 3;

// Each element has a `promise`, and its `resolve` and `reject` functions if C created it.
var promiseMap = new HandleAllocator();

function addPromise(promise) {
  return promiseMap.allocate({ promise: promise });
}

function getPromise(handle) {
  return promiseMap.get(handle).promise;
}

// Returns a new promise's element of `promiseMap`, whose `id` is its handle.
function makePromise() {
  var element = {};
  element.promise = new Promise(function (resolve, reject) {
    element.resolve = resolve;
    element.reject = reject;
  });
  element.id = promiseMap.allocate(element);
  return element;
}

function emscripten_promise_create() {
  return makePromise().id;
}

function emscripten_promise_destroy(handle) {
  promiseMap.free(handle);
}

// Returns what a promise is resolved with for a `result` other than a rejection, and its `value`.
function getResolution(result, value) {
  if (result != PROMISE_MATCH && result != PROMISE_MATCH_RELEASE) return value;
  var promise = getPromise(value);
  if (result == PROMISE_MATCH_RELEASE) promiseMap.free(value);
  return promise;
}

function emscripten_promise_resolve(handle, result, value) {
  var element = promiseMap.get(handle);
  if (result == PROMISE_REJECT) element.reject(value);
  else element.resolve(getResolution(result, value));
}

// C sees a value that is not a number, such as an Error, as a null pointer.
function toPromiseValue(value) {
  return typeof value == "number" ? value : 0;
}

function emscripten_promise_then(handle, onFulfilled, onRejected, userData) {
  function createHandler(callback) {
    return function (value) {
      runtimeKeepalivePop();
      var resultAddress = _malloc(POINTER_BYTES);
      function finish(result) {
        value = getValue(resultAddress, "*");
        _free(resultAddress);
        if (result == PROMISE_REJECT) throw value;
        return getResolution(result, value);
      }
      function fail(error) {
        _free(resultAddress);
        throw error;
      }
      setValue(resultAddress, 0, "*");
      try {
        var result = dynCall("ippp", callback, [resultAddress, userData, toPromiseValue(value)]);
      } catch (error) {
        fail(error);
      }
      return isPromise(result) ? result.then(finish, fail) : finish(result);
    };
  }
  function forward() {
    runtimeKeepalivePop();
    return promise;
  }
  var promise = getPromise(handle);
  runtimeKeepalivePush();
  return addPromise(
    promise.then(onFulfilled ? createHandler(onFulfilled) : forward, onRejected ? createHandler(onRejected) : forward)
  );
}

function readPromises(handles, count) {
  for (var promises = [], i = 0; i < count; i++) promises[i] = getPromise(getValue(handles + POINTER_BYTES * i, "*"));
  return promises;
}

// Stores `values` as an array of pointers at `address`, unless that is null. Returns `address`.
function storePromiseValues(address, values) {
  for (var i = 0; address && i < values.length; i++)
    setValue(address + POINTER_BYTES * i, toPromiseValue(values[i]), "*");
  return address;
}

function emscripten_promise_all(handles, results, count) {
  return addPromise(Promise.all(readPromises(handles, count)).then(storePromiseValues.bind(null, results)));
}

function emscripten_promise_all_settled(handles, results, count) {
  return addPromise(
    Promise.allSettled(readPromises(handles, count)).then(function (outcomes) {
      var fields = [];
      outcomes.forEach(function (outcome) {
        if (outcome.status == "rejected") fields.push(PROMISE_REJECT, outcome.reason);
        else fields.push(0, outcome.value);
      });
      return storePromiseValues(results, fields);
    })
  );
}

function emscripten_promise_any(handles, errors, count) {
  return addPromise(
    Promise.any(readPromises(handles, count)).then(null, function (aggregate) {
      throw storePromiseValues(errors, aggregate.errors);
    })
  );
}

function emscripten_promise_race(handles, count) {
  return addPromise(Promise.race(readPromises(handles, count)));
}

function __ll2js_await_promise(handle, valueAddress) {
  function settle(result, value) {
    storePromiseValues(valueAddress, [value]);
    return result;
  }
  return getPromise(handle).then(settle.bind(null, 0), settle.bind(null, PROMISE_REJECT));
}
