// Embind's types and signatures. A binding may be registered before its types are, so it waits for them.

var BindingError = createErrorClass("BindingError");
var InternalError = createErrorClass("InternalError");
var UnboundTypeError = createErrorClass("UnboundTypeError");
var PureVirtualError = createErrorClass("PureVirtualError");

// A type is registered once it has a name. A type reference is 4 times an index in this array, plus 1 for a pointer to
// that type, or 2 for a pointer to const.
var boundTypes = EMBIND_TYPE_NAMES.map(function (mangledName) {
  function throwUnknownType() {
    throw new BindingError("val has unknown type " + mangledName);
  }
  return { name: "", mangledName: mangledName, dependencies: [], fromWire: throwUnknownType, toWire: throwUnknownType };
});
// Each entry holds a factory of invokers, the key of its thunk, the maximum and the minimum number of arguments, and
// the references of the types that need a registration.
var boundSignatures = EMBIND_SIGNATURES;
var constantNames = EMBIND_STRINGS;
// Functions that complete a binding if its types are now registered, and return whether they did.
var pendingBindings = [];
var publicNames = Object.create(null);

function createErrorClass(name) {
  function BoundError(message) {
    var error = Object.setPrototypeOf(Error(message), BoundError.prototype);
    // This replaces the name at the start of the stack.
    if (Error.captureStackTrace) Error.captureStackTrace(error, BoundError);
    return error;
  }
  BoundError.prototype = Object.create(Error.prototype, {
    constructor: { value: setFunctionName(BoundError, name) },
    name: { value: name, writable: true }
  });
  return BoundError;
}

function setFunctionName(target, name) {
  return Object.defineProperty(target, "name", { value: name });
}

// `reference` is the address of a C string, or the complement of an index in `constantNames`.
function readName(reference) {
  return reference < 0 ? constantNames[~reference] : UTF8ToString(reference);
}

function registerType(index, name) {
  var type = boundTypes[index];
  if (type.name) throw new BindingError("Cannot register type '" + readName(name) + "' twice");
  type.name = readName(name) || "_unknown";
  return type;
}

function reservePublicName(name) {
  if (publicNames[name]) throw new BindingError("Cannot register public name '" + name + "' twice");
  publicNames[name] = true;
}

// Returns the mangled name of each unregistered type that the type `references` depend on.
function findUnboundTypes(references) {
  for (var names = [], i = 0; i < references.length; i++) {
    var type = boundTypes[references[i] >> 2];
    if (references.indexOf(references[i]) < i) continue;
    if (!type.name) names.push("PK".slice(0, references[i] & 3) + type.mangledName);
    else if (type.dependencies.length) references = references.concat(type.dependencies);
  }
  return names;
}

function requireBoundTypes(references, action) {
  var names = findUnboundTypes(references);
  if (names.length) throw new UnboundTypeError("Cannot " + action + " due to unbound types: " + names.join(", "));
}

// Passes the result of `create` to `install` once the type `references` are registered. Until then, it returns a
// function that returns that result if it can be created by now, and otherwise throws an error about `action`.
function bindWhenReady(references, action, create, install) {
  var isCreated, result;
  function getResult() {
    if (!isCreated) {
      requireBoundTypes(references, action);
      result = create();
      isCreated = true;
    }
    return result;
  }
  if (!findUnboundTypes(references).length) return void install(create());
  pendingBindings.push(function () {
    if (findUnboundTypes(references).length) return false;
    install(getResult());
    return true;
  });
  return getResult;
}

// Passes `install` the invoker for `signature` and the context words `first` and `second`. While a type is missing,
// it first passes a stub. `action` and `name` appear in errors.
function bindInvoker(signature, action, name, first, second, install) {
  function create() {
    var types = signature[4].map(function (reference) {
      return boundTypes[reference >> 2];
    });
    return signature[0](compiled[signature[1]], name, first, second, types);
  }
  var getInvoker = bindWhenReady(signature[4], action, create, install);
  if (getInvoker)
    install(function () {
      return getInvoker().apply(this, arguments);
    });
}

function __ll2js_embind_end_block() {
  pendingBindings = pendingBindings.filter(function (complete) {
    return !complete();
  });
  instance.BindingError = BindingError;
  instance.InternalError = InternalError;
  instance.UnboundTypeError = UnboundTypeError;
  instance.count_emval_handles = count_emval_handles;
}

// Only the TypeScript declarations use this registration.
function __ll2js_embind_type_name() {}

// `convert` returns the value of the constant, whose type has `references`.
function defineConstant(name, references, convert) {
  function define(value) {
    Object.defineProperty(instance, name, { value: value, writable: true, enumerable: true, configurable: true });
  }
  var getConstant = bindWhenReady(references, "access " + name, convert, define);
  if (getConstant) defineLazyConstant(name, getConstant);
}

function defineLazyConstant(name, getValue) {
  Object.defineProperty(instance, name, { get: getValue, enumerable: true, configurable: true });
}
