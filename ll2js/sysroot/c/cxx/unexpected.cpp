// The handling of a violated dynamic exception specification, such as `throw(int)`. See [except.unexpected] in C++14.
#include "exception_state.h"

#include "cxa_handlers.h"

using namespace __cxxabiv1;

extern "C" void __cxa_call_unexpected(void *thrown) {
    auto *exception = static_cast<_Unwind_Exception *>(thrown);
    if (!is_cxx_exception(exception)) __ll2js_uncaught(exception);
    __cxa_begin_catch(exception);
    struct HandlerScope {
        ~HandlerScope() { __cxa_end_catch(); }
    } scope;
    // The handler may rethrow this exception past another specification, which overwrites these fields.
    __cxa_exception *header = get_header(exception);
    auto *allowed = reinterpret_cast<const __shim_type_info *const *>(header->languageSpecificData);
    int allowed_count = header->handlerSwitchValue;
    auto is_current_allowed = [=] {
        _Unwind_Exception *current = &__cxa_get_globals()->caughtExceptions->unwindHeader;
        return !__ll2js_cxx_violates_specification(current, allowed, allowed_count);
    };
    try {
        std::__unexpected(header->unexpectedHandler);
    } catch (...) {
        if (is_current_allowed()) throw;
        try {
            throw std::bad_exception();
        } catch (...) {
            if (is_current_allowed()) throw;
        }
        std::__terminate(header->terminateHandler);
    }
}
