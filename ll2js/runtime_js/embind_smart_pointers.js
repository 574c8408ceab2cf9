// Embind's smart pointers. A handle owns a copy of one, which lives in the heap.

var SHARING_INTRUSIVE = 1;
var SHARING_BY_EMVAL = 2;

var MAX_UNREGISTERED_HANDLES = 64;
// The handles that own a smart pointer, and that `handleFinalizer` does not watch yet.
var unregisteredHandles = [];
var unregisteredCount = 0;
var isRegistrationScheduled = false;

function finalizeRecord(record) {
  if (!isDisposed) releaseRecord(record);
}

// Registration costs more than the rest of a short life, so it waits until the current job ends. No finalizer can run
// before that.
function deferRegistration(handle) {
  if (unregisteredCount == MAX_UNREGISTERED_HANDLES) registerHandles();
  unregisteredHandles[unregisteredCount++] = handle;
  if (isRegistrationScheduled) return;
  isRegistrationScheduled = true;
  Promise.resolve().then(function () {
    isRegistrationScheduled = false;
    registerHandles();
  });
}

function registerHandles() {
  while (unregisteredCount) {
    var handle = unregisteredHandles[--unregisteredCount];
    var record = handle.$$;
    unregisteredHandles[unregisteredCount] = null;
    if (record.smartPtr) {
      record.isRegistered = true;
      handleFinalizer.register(handle, record, record);
    }
  }
}

// The last four arguments are helpers, from the type's `smart_ptr_trait`. `get` is null if the element's address is
// the pointer's first word.
function __ll2js_embind_smart_pointer(index, name, elementIndex, policy, get, constructNull, share, destructor) {
  var type = registerType(index, name);
  var element = boundTypes[elementIndex];
  var destroy = bindHelper(destructor);
  if (typeof FinalizationRegistry == "function")
    handleFinalizer = handleFinalizer || new FinalizationRegistry(finalizeRecord);
  type.dependencies.push(4 * elementIndex);
  type.sharingPolicy = policy;
  type.destructor = destructor;

  function getElement(smartPointer) {
    return get ? callHelper(get, smartPointer) : {{{ makeGetValue('smartPointer', 0, 'i32', aligned=true) }}};
  }

  type.read = function (smartPointer) {
    return wrapReference(element, getElement(smartPointer));
  };

  type.fromWire = function (smartPointer) {
    var pointer = getElement(smartPointer);
    if (pointer && element.destructor && element.isPolymorphic === false)
      return attachSmartPointer(createHandle(element.prototype, element, pointer), type, smartPointer);
    var handle = wrapPointer(element, pointer);
    var record = handle && handle.$$;
    // An instance of a JavaScript subclass is reused, and needs this pointer only if it had released its own.
    if (record && record.isInherited && record.count.value == 1) record.count.isBorrowed = false;
    else if (!record || record.isInherited) {
      destroy(smartPointer);
      return handle;
    }
    return attachSmartPointer(handle, type, smartPointer);
  };

  type.toWire = function (value) {
    if (value === null) return addTemporary(destroy, callHelper(constructNull));
    var record = value.$$;
    if (record && record.smartPtrType === type && record.smartPtr && record.ptr && record.mutableType)
      return record.smartPtr;
    var pointer = toPointer(value, element, "", type.name);
    if (!record.smartPtr) throw new BindingError("Passing raw pointer to smart pointer is illegal");
    if (policy == SHARING_BY_EMVAL) {
      // The class may have bound methods with these names.
      var clone = handlePrototype.clone.call(value);
      return addTemporary(destroy, callHelper(share, pointer, toHandle(handlePrototype.delete.bind(clone))));
    }
    if (
      policy == SHARING_INTRUSIVE &&
      record.smartPtrType.sharingPolicy == policy &&
      getElement(record.smartPtr) == pointer
    )
      return record.smartPtr;
    throw new BindingError(
      "Cannot convert argument of type " + record.smartPtrType.name + " to parameter type " + type.name
    );
  };
}
