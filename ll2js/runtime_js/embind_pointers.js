// Conversions between the handles of Embind's classes and C++ pointers.

function getRootClass(type) {
  while (type.base) type = type.base;
  return type;
}

// Converts `pointer` from the class `type` to its base `target`. Returns undefined if that is not a base.
function upcastPointer(pointer, type, target) {
  for (; type !== target; type = type.base) {
    if (!type.base) return undefined;
    pointer = type.upcast ? callHelper(type.upcast, pointer) : pointer + type.baseOffset;
  }
  return pointer;
}

function upcastRecord(record, target) {
  var pointer = record.ptr && upcastPointer(record.ptr, record.ptrType, target);
  if (pointer || !record.ptr) return pointer;
  var actualName = getRootClass(record.ptrType).name;
  throw new BindingError("Expected null or instance of " + target.name + ", got an instance of " + actualName);
}

// Returns the address of the base `type` in the object of the handle `value`. `declarator` is "*", " const*", or empty
// for a reference. An error names the parameter's type by `alias`, if there is one.
function toPointer(value, type, declarator, alias) {
  if (value === null) {
    if (declarator) return 0;
    throw new BindingError("null is not a valid " + type.name);
  }
  var record = value.$$;
  if (record && record.ptr && (record.mutableType || declarator == " const*")) return upcastRecord(record, type);
  if (!type.name) type.toWire();
  var name = alias || type.name + declarator;
  if (!record) throw new BindingError('Cannot pass "' + String(value) + '" as a ' + name);
  if (!record.ptr) throw new BindingError("Cannot pass deleted object as a pointer of type " + name);
  throw new BindingError(
    "Cannot convert argument of type " + record.ptrType.name + " const* to parameter type " + name
  );
}

// `name` is that of the accessor that was called on `receiver`.
function toPropertyPointer(receiver, type, name) {
  var record = receiver.$$;
  if (!(receiver instanceof type.statics.target))
    throw new BindingError(name + ' incompatible with "this" of type ' + receiver.constructor.name);
  if (!record || !record.ptr)
    throw new BindingError("cannot call emscripten binding method " + name + " on deleted object");
  return upcastRecord(record, type);
}

// Converts `value` for a std::unique_ptr, which takes over its object.
function toUniquePointer(value, type) {
  var pointer = toPointer(value, type, "*");
  if (!pointer) return 0;
  var count = getSharedCount(value.$$);
  if (count.isBorrowed || value.$$.smartPtr)
    throw new BindingError("Cannot pass a " + type.name + " that has another owner as a std::unique_ptr");
  count.isBorrowed = true;
  return pointer;
}

// In the Itanium C++ ABI, the two words before a vtable are the offset to the complete object and its `type_info`.
function getCompleteObject(pointer) {
  var vtable = {{{ makeGetValue('pointer', 0, 'i32', aligned=true) }}};
  return pointer + {{{ makeGetValue('vtable - 8', 0, 'i32', aligned=true) }}};
}

// Returns a handle for `pointer` to `type`, of the object's dynamic class if that is bound.
function wrapPointer(type, pointer, isConst) {
  if (!pointer) return null;
  if (type.isPolymorphic) {
    var complete = getCompleteObject(pointer);
    var inherited = inheritedInstanceCount && inheritedInstances[complete];
    if (inherited) {
      // A raw pointer to an instance that JavaScript has released does not restore its ownership.
      if (!inherited.$$.count.value++) inherited.$$.count.isBorrowed = true;
      return inherited;
    }
    var vtable = {{{ makeGetValue('pointer', 0, 'i32', aligned=true) }}};
    var actual = polymorphicClasses[{{{ makeGetValue('vtable - 4', 0, 'i32', aligned=true) }}}];
    if (actual && upcastPointer(complete, actual, type) === pointer)
      return createHandle(actual.prototype, actual, complete, isConst);
  } else if (!type.destructor || !type.prototype) return (type.read || type.fromWire)(pointer);
  return createHandle(type.prototype, type, pointer, isConst);
}

// Returns a handle for the object of `type` at `pointer`, which C++ owns.
function wrapReference(type, pointer) {
  var handle = wrapPointer(type, pointer);
  if (type.prototype && !handle.$$.isInherited) getSharedCount(handle.$$).isBorrowed = true;
  return handle;
}
