// Declarations shared by the exception routines.
#pragma once
#include "cxa_exception.h"
#include "private_typeinfo.h"

extern "C" {
// Starts to unwind. `uncaught` is called if the exception leaves `main` or a constructor.
[[noreturn]] void __ll2js_throw(void *exception, void (*uncaught)(void *));
[[noreturn]] void __ll2js_uncaught(void *exception);
int __ll2js_catches(_Unwind_Exception *exception, const __cxxabiv1::__shim_type_info *caught);
int __ll2js_cxx_violates_specification(_Unwind_Exception *exception, const __cxxabiv1::__shim_type_info *const *allowed,
                                       int allowed_count);

// The number of active handlers, plus IN_FLIGHT for each exception that has been thrown and not yet caught.
extern unsigned __ll2js_cxx_depth;
// The innermost exception in flight. Each links to the next through its `private_1`.
extern _Unwind_Exception *__ll2js_cxx_in_flight;
}

constexpr unsigned IN_FLIGHT = 1 << 20;

inline bool is_cxx_exception(const _Unwind_Exception *exception) {
    using namespace __cxxabiv1;
    return (exception->exception_class & get_vendor_and_language) == kOurExceptionClass;
}

inline __cxxabiv1::__cxa_exception *get_header(_Unwind_Exception *exception) {
    return reinterpret_cast<__cxxabiv1::__cxa_exception *>(exception + 1) - 1;
}
