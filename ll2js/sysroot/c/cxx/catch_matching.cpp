// Whether a catch clause matches an exception. Landing pads call this. It is linked late, so it keeps no state.
#include "exception_state.h"

using namespace __cxxabiv1;

extern "C" int __ll2js_catches(_Unwind_Exception *exception, const __shim_type_info *caught) {
    if (!is_cxx_exception(exception)) return false;
    __cxa_exception *header = get_header(exception);
    void *object = header + 1;
    if (exception->exception_class == kOurDependentExceptionClass)
        object = reinterpret_cast<__cxa_dependent_exception *>(header)->primaryException;
    if (!caught->can_catch(static_cast<const __shim_type_info *>(header->exceptionType), object)) return false;
    header->adjustedPtr = object;
    return true;
}

// Whether `throw(allowed...)` disallows `exception`. If so, the list is stored in its header for __cxa_call_unexpected.
extern "C" int __ll2js_cxx_violates_specification(_Unwind_Exception *exception, const __shim_type_info *const *allowed,
                                                  int allowed_count) {
    for (int i = 0; i < allowed_count; i++)
        if (__ll2js_catches(exception, allowed[i])) return false;
    if (is_cxx_exception(exception)) {
        get_header(exception)->languageSpecificData = reinterpret_cast<const unsigned char *>(allowed);
        get_header(exception)->handlerSwitchValue = allowed_count;
    }
    return true;
}
