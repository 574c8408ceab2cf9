// Suspending and resuming C frames, for --async and for threads. While the flag is SUSPENDING, each frame passes its
// variables to `__ll2js_save_frame` and returns. Frames are resumed one by one, the innermost first.

var SUSPENDING = {{{ abi('SUSPENSION') }}};
// The index of the first variable in the `values` of a frame, which are the arguments that saved it.
var FIRST_VARIABLE = 2;
// The frames of the suspension in progress, the innermost first. That of an outlined function has the identifier 0.
var savedFrames = [];
// The frames that one resumption has yet to restore, the innermost first, and the flag with which the innermost resumes.
var pendingFrames;
var pendingFlag;
var restoredValues;
var restoredIndex;
var lastSuspendedFrames;

function isSuspending() {
  return {{{ makeGetValue(abi('UNWINDING'), 0, 'i32') }}} == SUSPENDING;
}

function startSuspension() {
  {{{ makeSetValue(abi('UNWINDING'), 0, 'SUSPENDING', 'i32') }}};
  {{{ makeSetValue(abi('SITE_COUNTER'), 0, 0, 'i32') }}};
}

// The further arguments are the variables. With a `siteCount` of 0, they extend the frame that was saved last.
function __ll2js_save_frame(identifier, siteCount) {
  if (siteCount)
    savedFrames.push({
      identifier: identifier,
      // The function has passed the suspended site and those after it. It will pass its entry and those before it.
      counter: {{{ makeGetValue(abi('SITE_COUNTER'), 0, 'i32') }}} - siteCount - 1,
      resultPosition: {{{ makeGetValue(abi('SITE_OPERAND'), 0, 'i32') }}},
      values: arguments,
    });
  else [].push.apply(savedFrames[savedFrames.length - 1].values, [].slice.call(arguments, FIRST_VARIABLE));
  {{{ makeSetValue(abi('SITE_COUNTER'), 0, 0, 'i32') }}};
}

function __ll2js_resume_part() {
  var frame = pendingFrames.pop();
  var position = frame.resultPosition;
  restoredValues = frame.values;
  restoredIndex = FIRST_VARIABLE;
  if (position)
    restoredValues[Math.abs(position) + FIRST_VARIABLE - 1] =
      position > 0
        ? {{{ makeGetValue(abi('INT_ARGUMENTS'), 0, 'i32') }}}
        : {{{ makeGetValue(abi('FLOAT_ARGUMENTS'), 0, 'double') }}};
  {{{ makeSetValue(abi('SITE_COUNTER'), 0, 'frame.counter', 'i32') }}};
  {{{ makeSetValue(abi('SITE_OPERAND'), 0, 'pendingFrames.length ? 0 : pendingFlag', 'i32') }}};
  return SUSPENDING;
}

function __ll2js_restore_value() {
  return restoredValues[restoredIndex++];
}

// Ends the unwinding, and moves the saved frames to the stack `frames`.
function finishSuspension(frames) {
  {{{ makeSetValue(abi('UNWINDING'), 0, 0, 'i32') }}};
  while (savedFrames.length) frames.push(savedFrames.pop());
#if EMSCRIPTEN && ASYNC
  lastSuspendedFrames = frames;
#endif
}

// Gives the innermost frame `value` as the result of its import, whose signature letter is `type`.
function setAwaitedResult(type, value) {
  writeSlot(type, 0, value);
  if (type == "j") {
    var high = {{{ makeGetValue(abi('INT_ARGUMENTS') + 4, 0, 'i32') }}};
    {{{ makeSetValue(abi('RETURN_WORDS'), 0, 'high', 'i32') }}};
  }
}

// Runs `frames` until they have returned or suspend again. The stack pointer must be that of the innermost.
function resumeFrames(frames) {
  while (frames.length && !isSuspending()) {
    var frame = frames.pop();
    for (pendingFrames = [frame]; !frame.identifier; ) pendingFrames.push((frame = frames.pop()));
    // The frame's callee may have ended by unwinding.
    pendingFlag = {{{ makeGetValue(abi('UNWINDING'), 0, 'i32') }}};
    __ll2js_resume_part();
#if ASYNC
    RESUME(frame.identifier);
#else
    RESUME_THREAD_FRAME(frame.identifier);
#endif
  }
}
