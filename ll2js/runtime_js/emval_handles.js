// The handles through which emscripten::val refers to JavaScript values.
//
// A val that owns a reference to a handle has a slot of these tables, which records the val's address. That is the
// handle's own slot for one val, and an alias for each other. An exception can skip destructors, and the addresses
// then tell which references the abandoned frames held.

// Handle 0 is invalid. The next four are those of val.h's `ReservedHandle`, and have no reference count.
var handleValues = [undefined, undefined, null, true, false];
// The number of references to a handle beyond the first, or the negated handle of an alias.
var handleCounts = [0, 0, 0, 0, 0];
// The address of the val that owns the slot, or 0. For a free slot, the complement of the next free one.
var handleOwners = [0, 0, 0, 0, 0];
var firstFreeHandle = 0;
var Emval = {
  toHandle: function (value) {
    return toHandle(value);
  },
  toValue: toValue
};

// `owner` is the address of the val that receives the handle, if there is one.
function toHandle(value, owner) {
  if (typeof value != "number") {
    if (value === undefined) return 1;
    if (value === null) return 2;
    if (value === true) return 3;
    if (value === false) return 4;
  }
  var handle = firstFreeHandle;
  if (handle) firstFreeHandle = ~handleOwners[handle];
  else handle = handleCounts.push(0) - 1;
  handleValues[handle] = value;
  handleOwners[handle] = owner | 0;
  return handle;
}

function toValue(handle) {
  if (handle != 1 && handleValues[handle] === undefined)
    throw new BindingError("Cannot use deleted val. handle = " + handle);
  return handleValues[handle];
}

// Returns the value of `handle`, and releases a reference to it that no val owns.
function takeValue(handle) {
  var value = handleValues[handle];
  if (handleCounts[handle]) handleCounts[handle]--;
  else if (handle > 4) {
    handleValues[handle] = undefined;
    handleOwners[handle] = ~firstFreeHandle;
    firstFreeHandle = handle;
  }
  return value;
}

var __ll2js_val_from_int = toHandle;
var __ll2js_val_from_double = toHandle;

// Gives the val at `owner` a new reference to `handle`. Returns its slot.
function __ll2js_val_copy(handle, owner) {
  handleCounts[handle]++;
  if (!handleOwners[handle]) {
    handleOwners[handle] = owner;
    return handle;
  }
  var alias = toHandle(0, owner);
  handleCounts[alias] = -handle;
  return alias;
}

// Gives the val at `owner` a reference that no val owns. Returns its slot.
function __ll2js_val_adopt(handle, owner) {
  if (handle <= 4) return handle;
  handleCounts[handle]--;
  return __ll2js_val_copy(handle, owner);
}

function __ll2js_val_move(slot, owner) {
  handleOwners[slot] = owner;
}

// Keeps the reference in `slot`, which no val owns afterwards.
function __ll2js_val_disown(slot) {
  if (handleCounts[slot] < 0) {
    handleCounts[slot] = 0;
    __ll2js_val_release(slot);
  } else handleOwners[slot] = 0;
}

function __ll2js_val_release(slot) {
  var count = handleCounts[slot];
  if (count > 0) {
    handleCounts[slot] = count - 1;
    handleOwners[slot] = 0;
  } else if (slot > 4) {
    handleValues[slot] = undefined;
    handleOwners[slot] = ~firstFreeHandle;
    firstFreeHandle = slot;
    if (count < 0) {
      handleCounts[slot] = 0;
      takeValue(-count);
    }
  }
}

function count_emval_handles() {
  return handleValues.filter(function (value, slot) {
    return slot > 4 && value !== undefined && handleCounts[slot] >= 0;
  }).length;
}

function CoroutineFrame(start, end) {
  this.start = start;
  this.end = end;
}

function __ll2js_val_guard_frame(frame, size) {
  return toHandle(new CoroutineFrame(frame, frame + size));
}

// Releases the references of the vals between the addresses `start` and `end`, whose destructors will never run.
function releaseAbandonedValues(start, end) {
  for (var slot = 5; slot < handleOwners.length; slot++) {
    if (handleOwners[slot] < start || handleOwners[slot] >= end) continue;
#if EMVAL_COROUTINES
    var value = handleValues[slot];
#endif
    __ll2js_val_release(slot);
#if EMVAL_COROUTINES
    if (value instanceof CoroutineFrame) {
      releaseAbandonedValues(value.start, value.end);
      _free(value.start);
    }
#endif
  }
}

// An exception has removed the frames below the stack pointer `stack`.
function releaseAbandonedFrames(stack) {
#if THREADS
  if (runningThread) return releaseAbandonedValues(getStackBottom(), stack);
#endif
  if (stack <= HEAP_START) releaseAbandonedValues(STACK_BOTTOM, stack);
}
