// Embind: binds C++ functions, classes and constants to JavaScript. It is source-compatible with Emscripten's.
#pragma once

#include <functional>
#include <map>

#include <emscripten/em_macros.h>
#include <emscripten/val.h>

#include <emscripten/bind/invokers.h>

#include <emscripten/bind/classes.h>
#include <emscripten/bind/containers.h>
#include <emscripten/bind/value_types.h>

// Defines a block of registrations, which runs as a static constructor.
#define EMSCRIPTEN_BINDINGS(name)                                                        \
    static void embind_init_##name();                                                    \
    static ::emscripten::internal::BindingBlock embind_block_##name(embind_init_##name); \
    static void embind_init_##name()

namespace emscripten {
namespace internal {

extern "C" {
void __ll2js_embind_function(TYPEID, const char *name, const void *signature, uintptr_t, uintptr_t);
void __ll2js_embind_type_name(TYPEID type, const char *name, const char *definition);
void __ll2js_embind_end_block();
}

struct BindingBlock {
    explicit BindingBlock(void (*register_bindings)()) {
        register_bindings();
        __ll2js_embind_end_block();
    }
};

}

template <typename Type> Type *select_overload(typename internal::TypeIdentity<Type>::type *function) {
    return function;
}
template <typename Type, typename Class> Type Class::*select_overload(Type Class::*method) { return method; }

template <typename Class, typename R, typename... Args>
auto select_const(R (Class::*method)(Args...) const) -> decltype(method) {
    return method;
}

// Converts a lambda without captures to a pointer to a function.
template <typename Lambda>
typename internal::FunctionTypeOf<void, void, Lambda>::type *optional_override(const Lambda &lambda) {
    return lambda;
}

template <typename R, typename... Args, typename... Policies>
EMSCRIPTEN_ALWAYS_INLINE inline void function(const char *name, R (*callable)(Args...), Policies...) {
    using namespace internal;
    CheckPointers<R(Args...), Policies...>();
    typedef CallSignature<role::Function, R (*)(Args...), ReturnTag<Policies...>, get_flags<Policies...>(), R(Args...)>
        Types;
    bind_member<Types>(__ll2js_embind_function, nullptr, name, callable);
}

template <typename T> EMSCRIPTEN_ALWAYS_INLINE inline void constant(const char *name, const T &value) {
    internal::evaluate<internal::operation::Constant, void>(name, value);
}

// Gives a subclass of val the TypeScript type `definition`, under the alias `name` if there is one.
template <typename T> void register_type(const char *name, const char *definition) {
    internal::__ll2js_embind_type_name(internal::TypeID<T>::get(), name, definition);
}
template <typename T> void register_type(const char *definition) { register_type<T>(nullptr, definition); }

}
