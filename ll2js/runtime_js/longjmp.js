// Unwinding through JavaScript frames.

// A `longjmp` crosses JavaScript frames as this exception, and resumes unwinding in the C code that called them.
var longjmpError = Error("longjmp left a function that JavaScript called");
var pendingUnwindKind;
var THROWING = 1;

function __ll2js_escape() {
  pendingUnwindKind = {{{ makeGetValue(abi('UNWINDING'), 0, 'i32') }}};
  throw longjmpError;
}

function resumeUnwinding(error) {
  if (error !== longjmpError) throw error;
  {{{ makeSetValue(abi('UNWINDING'), 0, 'pendingUnwindKind', 'i32') }}};
}

// An export that side modules can call returns while unwinding, so its JavaScript wrapper checks the unwind flag.
function checkUnwinding(result) {
#if CXX_EXCEPTIONS
  if ({{{ makeGetValue(abi('UNWINDING'), 0, 'i32') }}} == THROWING) __ll2js_throw_to_host();
#endif
  if ({{{ makeGetValue(abi('UNWINDING'), 0, 'i32') }}}) __ll2js_escape();
  return result;
}
