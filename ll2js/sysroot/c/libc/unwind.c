/* The Itanium unwinder's interface, over the translator's own unwinding. There are no frames to inspect. */
#include <stdint.h>

struct exception {
    uint64_t exception_class;
    void (*cleanup)(int reason, struct exception *);
};
enum { FOREIGN_EXCEPTION_CAUGHT = 1, END_OF_STACK = 5 };

_Noreturn void __ll2js_throw(void *exception, void (*uncaught)(void *)), __ll2js_fatal(const char *);

/* The C++ library overrides this. */
__attribute__((weak)) void __ll2js_uncaught([[maybe_unused]] void *exception) {
    __ll2js_fatal("an exception was not caught");
}

int _Unwind_RaiseException(struct exception *exception) { __ll2js_throw(exception, __ll2js_uncaught); }

void _Unwind_DeleteException(struct exception *exception) {
    if (exception->cleanup) exception->cleanup(FOREIGN_EXCEPTION_CAUGHT, exception);
}

int _Unwind_Backtrace([[maybe_unused]] void *callback, [[maybe_unused]] void *data) { return END_OF_STACK; }

/* Only a backtrace callback or a personality routine calls these, and neither is ever run. */
#define NEVER_CALLED(name) \
    void name(void) { __builtin_trap(); }
NEVER_CALLED(__gxx_personality_v0)
NEVER_CALLED(__gcc_personality_v0)
NEVER_CALLED(_Unwind_FindEnclosingFunction)
NEVER_CALLED(_Unwind_GetCFA)
NEVER_CALLED(_Unwind_GetDataRelBase)
NEVER_CALLED(_Unwind_GetIP)
NEVER_CALLED(_Unwind_GetIPInfo)
NEVER_CALLED(_Unwind_GetLanguageSpecificData)
NEVER_CALLED(_Unwind_GetRegionStart)
NEVER_CALLED(_Unwind_GetTextRelBase)
NEVER_CALLED(_Unwind_SetGR)
NEVER_CALLED(_Unwind_SetIP)
