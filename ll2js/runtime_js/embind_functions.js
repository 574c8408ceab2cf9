// Embind's functions, methods and static functions, which are overloaded by the number of their arguments.

var moduleScope = createScope(instance);

// A scope defines its functions on `target`. `overloads` has an array for each key, indexed by the argument count.
function createScope(target) {
  return { target: target, overloads: Object.create(null), base: null };
}

// A name may end in a list of parameters for TypeScript.
function readFunctionName(reference) {
  return readName(reference).split("(")[0];
}

function createDispatcher(name, overloads) {
  function dispatch() {
    var invoker = overloads[arguments.length];
    if (invoker) return invoker.apply(this, arguments);
    var subject = "Function '" + name + "' called with an invalid number of arguments (" + arguments.length;
    throw new BindingError(subject + ") - expects one of (" + Object.keys(overloads) + ")!");
  }
  dispatch.overloadTable = overloads;
  return setFunctionName(dispatch, name);
}

// Defines the function `name` in `scope`, with the overloads of the base scopes that it does not hide. A name such as
// `@@iterator` denotes a well-known symbol. `prefix` qualifies the name in errors.
function defineOverload(scope, prefix, name, signature, first, second) {
  var key = name[0] == "@" && name[1] == "@" ? Symbol[name.slice(2)] : name;
  var own = scope.overloads[key] || (scope.overloads[key] = []);
  name = prefix + name;
  bindInvoker(signature, "call " + name, name, first, second, function (invoker) {
    var overloads = [];
    var count = 0;
    own[signature[2]] = setFunctionName(invoker, name);
    for (var source = scope; source; source = source.base)
      for (var candidates = source.overloads[key] || [], i = 0; i < candidates.length; i++)
        if (candidates[i] && !overloads[i]) {
          overloads[i] = candidates[i];
          count++;
        }
    scope.target[key] = count > 1 ? createDispatcher(name, overloads) : invoker;
  });
}

function __ll2js_embind_function(unused, nameReference, signatureIndex, first, second) {
  var name = readFunctionName(nameReference);
  var signature = boundSignatures[signatureIndex];
  var overloads = moduleScope.overloads[name];
  if (!overloads) reservePublicName(name);
  else if (overloads[signature[2]])
    throw new BindingError(
      "Cannot register multiple overloads of a function with the same number of arguments (" + signature[2] + ")!"
    );
  defineOverload(moduleScope, "", name, signature, first, second);
}

function __ll2js_embind_method(typeIndex, name, signatureIndex, first, second) {
  var type = boundTypes[typeIndex];
  defineOverload(type.methods, type.name + ".", readFunctionName(name), boundSignatures[signatureIndex], first, second);
}

function __ll2js_embind_class_function(typeIndex, name, signatureIndex, first, second) {
  var type = boundTypes[typeIndex];
  defineOverload(type.statics, type.name + ".", readFunctionName(name), boundSignatures[signatureIndex], first, second);
}
