// The JavaScript objects that refer to objects of Embind's classes.
//
// The property `$$` of such a handle is its record. `ptr` is the address of an object of the class `ptrType`, or
// undefined after `delete`. `mutableType` is that class too, or null if the object is const. `count` is shared by
// clones, and exists only once it is needed. Only a record with a `count` can have `smartPtr`, `smartPtrType`,
// `isRegistered`, `deleteScheduled` or `isInherited`.

var handlePrototype = createHandlePrototype();
var recordDescriptor = { value: null, writable: true };
var pendingDeletes = [];
var delayFunction;
// By the address of its complete object, each instance of a JavaScript subclass.
var inheritedInstances = {};
var inheritedInstanceCount = 0;
// It releases the smart pointers of handles that were not deleted. It is created with the first smart pointer type.
var handleFinalizer;

function createHandlePrototype() {
  var prototype = {
    isAliasOf: function (other) {
      if (!other || !other.$$) return false;
      var root = getRootClass(this.$$.ptrType);
      return root === getRootClass(other.$$.ptrType) && upcastRecord(this.$$, root) === upcastRecord(other.$$, root);
    },
    clone: function () {
      var record = getLiveRecord(this);
      getSharedCount(record).value++;
      if (record.isInherited) return this;
      var clone = createHandle(Object.getPrototypeOf(this), record.ptrType, record.ptr, !record.mutableType);
      clone.$$.count = record.count;
      return record.smartPtr ? attachSmartPointer(clone, record.smartPtrType, record.smartPtr) : clone;
    },
    delete: function () {
      var record = this.$$;
      var pointer = record.ptr;
      if (pointer && !record.count) {
        record.ptr = undefined;
        return void callHelper(record.ptrType.destructor, pointer);
      }
      if (!pointer || !record.count.value || record.deleteScheduled) getDeletableRecord(this);
      if (record.isRegistered) handleFinalizer.unregister(record);
      releaseRecord(record);
    },
    isDeleted: function () {
      return !this.$$.ptr;
    },
    deleteLater: function () {
      getSharedCount(getDeletableRecord(this));
      this.$$.deleteScheduled = true;
      if (pendingDeletes.push(this) == 1 && delayFunction) delayFunction(flushPendingDeletes);
      return this;
    }
  };
  if (typeof Symbol == "function" && Symbol.dispose) prototype[Symbol.dispose] = prototype.delete;
  return prototype;
}

function createHandle(prototype, type, pointer, isConst) {
  recordDescriptor.value = { ptr: pointer, ptrType: type, mutableType: isConst ? null : type, count: null };
  return Object.defineProperty(Object.create(prototype), "$$", recordDescriptor);
}

function attachSmartPointer(handle, type, smartPointer) {
  var record = handle.$$;
  if (!record.count) record.count = { value: 1, isBorrowed: false };
  record.smartPtr = smartPointer;
  record.smartPtrType = type;
  if (handleFinalizer && !record.isInherited) deferRegistration(handle);
  return handle;
}

// If `isBorrowed`, C++ owns the object, and `delete` does not destroy it.
function getSharedCount(record) {
  return record.count || (record.count = { value: 1, isBorrowed: false });
}

function getLiveRecord(handle) {
  var record = handle.$$;
  if (!record.ptr || (record.count && !record.count.value))
    throw new BindingError(record.ptrType.name + " instance already deleted");
  return record;
}

function getDeletableRecord(handle) {
  var record = getLiveRecord(handle);
  if (record.deleteScheduled && !record.isInherited) throw new BindingError("Object already scheduled for deletion");
  return record;
}

// C++ may still own an instance of a JavaScript subclass, so that keeps its address until its destructor runs.
function releaseRecord(record) {
  var pointer = record.ptr;
  var smartPointer = record.smartPtr;
  var count = record.count;
  var isLast = !--count.value;
  if (!record.isInherited) record.ptr = record.smartPtr = undefined;
  else if (isLast) record.smartPtr = undefined;
  if (!isLast || count.isBorrowed) return;
  callHelper((smartPointer ? record.smartPtrType : record.ptrType).destructor, smartPointer || pointer);
}

function flushPendingDeletes() {
  while (pendingDeletes.length) {
    var handle = pendingDeletes.pop();
    handle.$$.deleteScheduled = false;
    handlePrototype.delete.call(handle);
  }
}

function setDelayFunction(schedule) {
  delayFunction = schedule;
  if (schedule && pendingDeletes.length) schedule(flushPendingDeletes);
}
