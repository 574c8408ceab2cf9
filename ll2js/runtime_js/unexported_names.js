// -sASSERTIONS: reading a runtime name that the build has not put on `Module` aborts with an explanation.

function guardUnexportedName(name) {
  if (name in instance) return;
  var message = "'" + name + "' was not exported. add it to EXPORTED_RUNTIME_METHODS (see the Emscripten FAQ)";
  if (/^FS_/.test(name))
    message += ". Alternatively, forcing filesystem support (-sFORCE_FILESYSTEM) can export this for you";
  Object.defineProperty(instance, name, {
    configurable: true,
    get: function () {
      return abort(message);
    },
    set: function (value) {
      delete instance[name];
      instance[name] = value;
    }
  });
}
