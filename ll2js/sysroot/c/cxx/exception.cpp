// libc++abi's throw and catch, with what it would otherwise get from its personality routine and emergency heap.
#include <cxxabi.h>
#include <stdlib.h>

#include "exception_state.h"

unsigned __ll2js_cxx_depth;
_Unwind_Exception *__ll2js_cxx_in_flight;

[[noreturn]] static void raise_exception(_Unwind_Exception *exception) {
    if (exception != __ll2js_cxx_in_flight) {
        exception->private_1 = reinterpret_cast<uintptr_t>(__ll2js_cxx_in_flight);
        __ll2js_cxx_in_flight = exception;
        __ll2js_cxx_depth += IN_FLIGHT;
    }
    __ll2js_throw(exception, __ll2js_uncaught);
}

// Throws and handlers are counted, so that those which a JavaScript exception skips can be ended afterwards.
#define _Unwind_RaiseException raise_exception
#define __cxa_begin_catch __ll2js_cxx_begin_catch
#define __cxa_end_catch __ll2js_cxx_end_catch
extern "C" void *__cxa_begin_catch(void *) noexcept;
#include "cxa_exception.cpp"
#undef __cxa_begin_catch
#undef __cxa_end_catch

namespace __cxxabiv1 {

// Emergency buffers are reserved, so that std::bad_alloc can be thrown when the heap is full.
alignas(16) static char emergency_buffers[4][256];
static bool is_buffer_used[4];

void *__aligned_malloc_with_fallback(size_t size) {
    if (void *block = malloc(size)) return block;
    for (int i = 0; i < 4 && size <= sizeof *emergency_buffers; i++)
        if (!is_buffer_used[i]) return is_buffer_used[i] = true, emergency_buffers[i];
    return nullptr;
}

void __aligned_free_with_fallback(void *block) {
    size_t offset = (uintptr_t)block - (uintptr_t)emergency_buffers;
    if (offset < sizeof emergency_buffers) is_buffer_used[offset / sizeof *emergency_buffers] = false;
    else free(block);
}

extern "C" void *__cxa_begin_catch(void *exception) noexcept {
    if (exception == __ll2js_cxx_in_flight) {
        __ll2js_cxx_in_flight = reinterpret_cast<_Unwind_Exception *>(__ll2js_cxx_in_flight->private_1);
        __ll2js_cxx_depth -= IN_FLIGHT;
    }
    __ll2js_cxx_depth++;
    return __ll2js_cxx_begin_catch(exception);
}

extern "C" void __cxa_end_catch() {
    __ll2js_cxx_depth--;
    __ll2js_cxx_end_catch();
}

extern "C" void __ll2js_uncaught(void *exception) {
    __cxa_begin_catch(exception);
    std::terminate();
}

}
