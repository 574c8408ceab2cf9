// The functions that the JavaScript runtime calls when an exception crosses between C++ and JavaScript.
#include <string.h>

#include "exception_state.h"

using namespace __cxxabiv1;

// Implemented in JavaScript. Either argument may be null.
extern "C" void __ll2js_describe_exception(const char *mangled_type, const char *what);

static void *describe_current_exception(const char *what) {
    void *object = __cxa_current_primary_exception();
    const char *mangled_type = object ? __cxa_current_exception_type()->name() : nullptr;
    if (object && !strcmp(mangled_type, "PKc")) what = *static_cast<const char **>(object);
    __ll2js_describe_exception(mangled_type, what);
    return object;
}

// Catches an exception that has left an export. Returns a counted reference to its object, or null if it is foreign.
extern "C" void *__ll2js_cxx_catch(void *exception) {
    try {
        __ll2js_throw(exception, __ll2js_uncaught);
    } catch (const std::exception &error) {
        return describe_current_exception(error.what());
    } catch (...) {
        return describe_current_exception(nullptr);
    }
}

extern "C" void __ll2js_cxx_release(void *object) { __cxa_decrement_exception_refcount(object); }

// Throws `object` again, and releases the reference that `__ll2js_cxx_catch` returned.
extern "C" void __ll2js_cxx_rethrow(void *object) {
    struct Reference {
        void *object;
        ~Reference() { __ll2js_cxx_release(object); }
    } reference{object};
    __cxa_rethrow_primary_exception(object);
}

// Ends the throws and handlers of the frames that a JavaScript exception has skipped, back to `depth`.
extern "C" void __ll2js_cxx_restore_depth(unsigned depth) {
    while (__ll2js_cxx_depth / IN_FLIGHT > depth / IN_FLIGHT) {
        __cxa_begin_catch(__ll2js_cxx_in_flight);
        __cxa_end_catch();
    }
    while (__ll2js_cxx_depth > depth) __cxa_end_catch();
}
