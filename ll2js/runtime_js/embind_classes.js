// The registration of Embind's classes: their bases, constructors and properties.

// By the address of its `type_info`, each class that has a vtable.
var polymorphicClasses = {};

// Returns the type `index` with its constructor and prototype, which a derived class can need before its registration.
function getClass(index) {
  var type = boundTypes[index];
  if (type.prototype) return type;
  var prototype = (type.prototype = Object.create(handlePrototype));
  var construct = EMBIND_CREATE_CONSTRUCTOR(prototype, (type.constructors = []), index);
  construct.prototype = prototype;
  Object.defineProperty(prototype, "constructor", { value: construct, writable: true, configurable: true });
  type.methods = createScope(prototype);
  type.statics = createScope(construct);
  // Users' code reads the name of a handle's class as `$$.ptrType.registeredClass.name`.
  type.registeredClass = type;
  type.base = null;
  type.isPolymorphic = false;
  return type;
}

// The constructor of the class `index` was called on `receiver` with `count` arguments.
function throwConstructorError(index, receiver, count) {
  var type = boundTypes[index];
  if (!receiver || Object.getPrototypeOf(receiver) !== type.prototype)
    throw new BindingError("Use 'new' to construct " + type.name);
  requireBoundTypes([4 * index], "construct " + type.name);
  if (!type.constructors.length) throw new BindingError(type.name + " has no accessible constructor");
  var subject = "Tried to invoke ctor of " + type.name + " with invalid number of parameters (" + count;
  throw new BindingError(subject + ") - expected (" + Object.keys(type.constructors) + ") parameters instead!");
}

function __ll2js_embind_class(index, name, destructor, typeInfo) {
  registerType(index, name);
  var type = getClass(index);
  var publicName = type.name.replace(/\W/g, "$$").replace(/^\d/, "_$&");
  reservePublicName(publicName);
  instance[publicName] = setFunctionName(type.statics.target, publicName);
  instance.flushPendingDeletes = flushPendingDeletes;
  instance.setDelayFunction = setDelayFunction;
  type.destructor = destructor;
  type.fromWire = function (pointer) {
    return pointer && !typeInfo ? createHandle(type.prototype, type, pointer) : wrapPointer(type, pointer);
  };
  type.toWire = function (value) {
    return toPointer(value, type, "");
  };
  if (typeInfo) {
    type.isPolymorphic = true;
    polymorphicClasses[typeInfo] = type;
  }
}

// The base is at `offset` in the object, unless it is virtual and has the helper `upcast`.
function __ll2js_embind_base(index, baseIndex, offset, upcast) {
  var type = boundTypes[index];
  var base = (type.base = getClass(baseIndex));
  type.baseOffset = offset;
  type.upcast = upcast;
  type.dependencies.push(4 * baseIndex);
  type.methods.base = base.methods;
  type.statics.base = base.statics;
  Object.setPrototypeOf(type.prototype, base.prototype);
  Object.setPrototypeOf(type.statics.target, base.statics.target);
}

function __ll2js_embind_constructor(index, unused, signatureIndex, first, second) {
  var type = boundTypes[index];
  var signature = boundSignatures[signatureIndex];
  if (type.constructors[signature[2]]) {
    var subject = "Cannot register multiple constructors with identical number of parameters (" + signature[2];
    throw new BindingError(subject + ") for class '" + type.name + "'!");
  }
  bindInvoker(signature, "construct " + type.name, "constructor " + type.name, first, second, function (invoker) {
    type.constructors[signature[2]] = invoker;
  });
}

// Defines the getter or the setter of a property of `target`. The getter comes first.
function defineAccessor(target, type, nameReference, signature, first, second) {
  var key = readName(nameReference);
  var name = type.name + "." + key;
  var isSetter = signature[2];
  function throwReadOnly() {
    requireBoundTypes(signature[4], "access " + name);
    throw new BindingError(name + " is a read-only property");
  }
  if (!isSetter) Object.defineProperty(target, key, { set: throwReadOnly, enumerable: true, configurable: true });
  bindInvoker(
    signature,
    "access " + name,
    name + (isSetter ? " setter" : " getter"),
    first,
    second,
    function (invoker) {
      Object.defineProperty(target, key, isSetter ? { set: invoker } : { get: invoker });
    }
  );
}

function __ll2js_embind_property(index, name, signatureIndex, first, second) {
  var type = boundTypes[index];
  defineAccessor(type.prototype, type, name, boundSignatures[signatureIndex], first, second);
}

function __ll2js_embind_class_property(index, name, signatureIndex, first, second) {
  var type = boundTypes[index];
  defineAccessor(type.statics.target, type, name, boundSignatures[signatureIndex], first, second);
}

function __ll2js_embind_iterable(index, sizeReference, getReference) {
  var sizeMethod = readName(sizeReference);
  var getMethod = readName(getReference);
  if (typeof Symbol != "function") return;
  boundTypes[index].prototype[Symbol.iterator] = function () {
    var container = this;
    var position = 0;
    var iterator = {
      next: function () {
        return position < container[sizeMethod]()
          ? { value: container[getMethod](position++), done: false }
          : { done: true };
      }
    };
    iterator[Symbol.iterator] = function () {
      return iterator;
    };
    return iterator;
  };
}
