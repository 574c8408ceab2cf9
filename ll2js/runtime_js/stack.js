// JavaScript's access to the C stack.

function stackSave() {
  return {{{ makeGetValue(abi('STACK_POINTER'), 0, 'i32') }}};
}

// Returns the lowest valid stack pointer of the running thread.
function getStackBottom() {
  return {{{ makeGetValue(abi('STACK_LIMIT'), 0, 'i32') }}};
}

function stackRestore(stack) {
#if THREADS
  if (runningThread && stack >= getStackBottom() && !(stack % {{{ abi('STACK_ALIGNMENT') }}})) {
    {{{ makeSetValue(abi('STACK_POINTER'), 0, 'stack', 'i32') }}};
    return;
  }
#endif
  if (stack % {{{ abi('STACK_ALIGNMENT') }}} || !(stack >= STACK_BOTTOM && stack <= HEAP_START))
    throw RangeError("stackRestore needs a value from stackSave, not " + stack);
#if ASYNC
  // The frames of a suspended call stay allocated until it ends.
  if (suspendedCall && stack > suspendedCall.stack) {
    deferredStack = Math.max(deferredStack, stack);
    stack = suspendedCall.stack;
  }
#endif
  {{{ makeSetValue(abi('STACK_POINTER'), 0, 'stack', 'i32') }}};
}

function stackAlloc(size) {
  var stack = stackSave() - size;
#if THREADS
  if (!(stack >= getStackBottom())) __ll2js_trap({{{ abi('TRAP_STACK') }}});
#else
  if (!(stack >= STACK_BOTTOM)) __ll2js_trap({{{ abi('TRAP_STACK') }}});
#endif
  stackRestore((stack &= -{{{ abi('STACK_ALIGNMENT') }}}));
  return stack;
}
