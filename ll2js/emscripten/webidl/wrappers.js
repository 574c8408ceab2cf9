function WrapperObject() {}

function getCache(type) {
  return (type || WrapperObject).__cache__;
}

function wrapPointer(pointer, type) {
  type = type || WrapperObject;
  var wrapper = type.__cache__[pointer];
  if (!wrapper) (wrapper = type.__cache__[pointer] = Object.create(type.prototype)).ptr = pointer;
  return wrapper;
}

function castObject(wrapper, type) {
  return wrapPointer(wrapper.ptr, type);
}

function destroy(wrapper) {
  if (!wrapper.__destroy__) throw "Error: Cannot destroy object. (Did you create it yourself?)";
  wrapper.__destroy__();
  delete wrapper.__class__.__cache__[wrapper.ptr];
}

function compare(a, b) {
  return a.ptr === b.ptr;
}

function getPointer(wrapper) {
  return wrapper.ptr;
}

function getClass(wrapper) {
  return wrapper.__class__;
}

function webidlDefineClass(name, type, parent, members, attributeNames) {
  var prototype = (type.prototype = Object.create(parent.prototype));
  prototype.constructor = prototype.__class__ = Module[name] = type;
  type.__cache__ = {};
  for (var key in members) prototype[key] = members[key];
  attributeNames.forEach(function (key) {
    var accessors = { get: members["get_" + key], set: members["set_" + key], configurable: true };
    Object.defineProperty(prototype, key, accessors);
  });
}

webidlDefineClass("WrapperObject", WrapperObject, Object, {}, []);
Module.getCache = getCache;
Module.wrapPointer = wrapPointer;
Module.castObject = castObject;
Module.destroy = destroy;
Module.compare = compare;
Module.getPointer = getPointer;
Module.getClass = getClass;
Module.NULL = wrapPointer(0);
