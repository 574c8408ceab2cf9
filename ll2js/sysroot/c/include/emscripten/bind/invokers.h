// Part of <emscripten/bind.h>: the thunks through which JavaScript calls C++, and their signature records.
#pragma once

namespace emscripten {

template <int Index> struct index {};

namespace internal {

namespace role {
LL2JS_DECLARE_ROLE(Function, "function");
LL2JS_DECLARE_ROLE(Constructor, "constructor");
LL2JS_DECLARE_ROLE(Variable, "variable");
LL2JS_DECLARE_ROLE(Method, "method");
LL2JS_DECLARE_ROLE(Property, "property");
LL2JS_DECLARE_ROLE(Field, "field");
}

// The bits of `BoundSignature.flags` in ll2js/bindings.py.
enum SignatureFlag { RETURNS_NONNULL = 1, RETURNS_PROMISE = 2, IS_TRANSPARENT = 4 };

// A callable as the two words that JavaScript passes back to its thunk.
struct CallContext {
    uintptr_t first, second;
};

template <typename F,
          bool IsInline = std::is_scalar<F>::value || (std::is_empty<F>::value && std::is_trivially_copyable<F>::value)>
struct ContextOf {
    static CallContext store(const F &callable) { return {reinterpret_cast<uintptr_t>(new F(callable)), 0}; }
    static F &load(uintptr_t first, uintptr_t) { return *reinterpret_cast<F *>(first); }
};
template <typename F> struct ContextOf<F, true> {
    static CallContext store(const F &callable) {
        CallContext context = {0, 0};
        if (!std::is_empty<F>::value) __builtin_memcpy(&context, &callable, sizeof(F));
        return context;
    }
    static F load(uintptr_t first, uintptr_t second) {
        union Storage {
            CallContext context;
            F callable;
        } storage = {{first, second}};
        return storage.callable;
    }
};

// The conversion of an argument for a parameter of type T.
template <typename T> struct ArgumentConverter {
    static auto convert(WireOf<T> wire) -> decltype(BindingType<T>::fromWireType(wire)) {
        return BindingType<T>::fromWireType(wire);
    }
};
template <typename T> struct ArgumentConverter<T &&> {
    typedef decltype(ArgumentConverter<T>::convert(std::declval<WireOf<T>>())) Converted;
    typedef Conditional<std::is_reference<Converted>::value, T &&, Converted> Moved;
    static Moved convert(WireOf<T> wire) { return static_cast<Moved>(ArgumentConverter<T>::convert(wire)); }
};
template <> struct ArgumentConverter<val> {
    static val convert(EM_VAL handle) { return BorrowedHandle{handle}; }
};
template <> struct ArgumentConverter<const val &> : ArgumentConverter<val> {};

template <typename R, typename Tag> struct ResultTypeID : DeclaredTypeID<R> {};
template <typename T>
struct ResultTypeID<T &, rvp::reference>
    : Conditional<std::is_base_of<GenericBindingType<Canonical<T>>, BindingType<T &>>::value,
                  CompositeTypeID<ObjectTypeID<T>, 'R'>, DeclaredTypeID<Canonical<T>>> {};

// `Callable` is a pointer to a function, or a function object.
template <typename Callable, typename Tag, typename R, typename... Args> struct FunctionInvoker {
    static WireOf<R> invoke(uintptr_t first, uintptr_t second, WireOf<Args>... args) {
        return convert_to_wire<R>(ContextOf<Callable>::load(first, second)(ArgumentConverter<Args>::convert(args)...),
                                  Tag(), 0);
    }
};
template <typename Callable, typename Tag, typename... Args> struct FunctionInvoker<Callable, Tag, void, Args...> {
    static void invoke(uintptr_t first, uintptr_t second, WireOf<Args>... args) {
        ContextOf<Callable>::load(first, second)(ArgumentConverter<Args>::convert(args)...);
    }
};

template <typename Member, typename Tag, typename R, typename Self, typename... Args> struct MemberInvoker {
    static WireOf<R> invoke(uintptr_t first, uintptr_t second, Self self, WireOf<Args>... args) {
        return convert_to_wire<R>(
            (self->*ContextOf<Member>::load(first, second))(ArgumentConverter<Args>::convert(args)...), Tag(), 0);
    }
};
template <typename Member, typename Tag, typename Self, typename... Args>
struct MemberInvoker<Member, Tag, void, Self, Args...> {
    static void invoke(uintptr_t first, uintptr_t second, Self self, WireOf<Args>... args) {
        (self->*ContextOf<Member>::load(first, second))(ArgumentConverter<Args>::convert(args)...);
    }
};

template <typename Callable, typename Tag, typename R, typename... Args> struct InvokerOf {
    typedef FunctionInvoker<Callable, Tag, R, Args...> type;
};
template <typename F, typename C, typename Tag, typename R, typename... Args>
struct InvokerOf<F C::*, Tag, R, Args...> {
    typedef MemberInvoker<F C::*, Tag, R, Args...> type;
};

// The function type of a callable. A member function gets a first parameter that points to `Self`.
template <typename Self, typename R, typename... Args> TypeIdentity<R(Args...)> deduce_type(R (*)(Args...));
template <typename Self, typename R, typename C, typename... Args>
TypeIdentity<R(Self *, Args...)> deduce_type(R (C::*)(Args...));
template <typename Self, typename R, typename C, typename... Args>
TypeIdentity<R(Self *, Args...)> deduce_type(R (C::*)(Args...) &);
template <typename Self, typename R, typename C, typename... Args>
TypeIdentity<R(const Self *, Args...)> deduce_type(R (C::*)(Args...) const);
template <typename Self, typename R, typename C, typename... Args>
TypeIdentity<R(const Self *, Args...)> deduce_type(R (C::*)(Args...) const &);
template <typename R, typename Self, typename... Args>
TypeIdentity<R(Args...)> drop_first_parameter(TypeIdentity<R(Self, Args...)>);
template <typename Self, typename F>
auto deduce_type(const F &) -> decltype(drop_first_parameter(deduce_type<F>(&F::operator())));

struct DeduceArgumentsTag {};

// `Explicit` if that is a function type, and otherwise the type of `Callable`.
template <typename Explicit, typename Self, typename Callable,
          bool IsExplicit = std::is_function<Explicit>::value && !std::is_member_pointer<Callable>::value>
struct FunctionTypeOf : decltype(deduce_type<Self>(std::declval<Callable>())) {};
template <typename Explicit, typename Self, typename Callable>
struct FunctionTypeOf<Explicit, Self, Callable, true> : TypeIdentity<Explicit> {};

template <typename... Policies> constexpr int get_flags() {
    return HasPolicy<nonnull<ret_val>, Policies...>::value * RETURNS_NONNULL |
           HasPolicy<async, Policies...>::value * RETURNS_PROMISE;
}

// Whether a value of type T is its own wire. A reference to an object is passed as a pointer.
template <typename T>
struct IsOwnWire : std::integral_constant<bool, std::is_base_of<ScalarBindingType<T>, BindingType<T>>::value> {};
template <typename T> struct IsOwnWire<T &> : std::is_base_of<GenericBindingType<Canonical<T>>, BindingType<T &>> {};
template <> struct IsOwnWire<void> : std::true_type {};

// A member function of a base class needs an adjusted `this`.
template <typename Callable, typename... Args> struct KeepsArguments : std::is_pointer<Callable> {};
template <typename F, typename C, typename Self, typename... Args>
struct KeepsArguments<F C::*, Self *, Args...>
    : std::integral_constant<bool, std::is_function<F>::value && std::is_same<C, Canonical<Self>>::value> {};

// A thunk is transparent if it only forwards its arguments and its result. JavaScript can then call the function that a
// constant context names instead.
template <typename Callable, typename R, typename... Args> constexpr int get_transparency() {
    return IS_TRANSPARENT * (KeepsArguments<Callable, Args...>::value && !std::is_reference<R>::value &&
                             !AnyOf<!IsOwnWire<R>::value, !IsOwnWire<Args>::value...>::value);
}

template <typename Role, typename Callable, typename Tag, int Flags, typename Type> struct CallSignature;
template <typename Role, typename Callable, typename Tag, int Flags, typename R, typename... Args>
struct CallSignature<Role, Callable, Tag, Flags, R(Args...)>
    : SignatureOf<Role, typename InvokerOf<Callable, Tag, typename std::remove_cv<R>::type, Args...>::type,
                  Flags | get_transparency<Callable, R, Args...>(), ResultTypeID<R, Tag>, DeclaredTypeID<Args>...> {};

template <typename Type, typename... Policies> struct CheckPointers;
template <typename R, typename... Args, typename... Policies> struct CheckPointers<R(Args...), Policies...> {
    static_assert(HasPolicy<allow_raw_pointers, Policies...>::value ||
                      !AnyOf<std::is_pointer<R>::value, std::is_pointer<Args>::value...>::value,
                  "Implicitly binding raw pointers is illegal. Pass allow_raw_pointers() or a return_value_policy");
};

// Accessors of properties and fields: data members, member functions, index<N>, and callables that take the object.

template <typename T> struct MemberStorage : TypeIdentity<T> {};
template <typename T, size_t Count> struct MemberStorage<T[Count]> : TypeIdentity<std::array<T, Count>> {};

template <typename Self, typename T, typename C, typename = EnableIf<!std::is_function<T>::value>>
typename MemberStorage<T>::type &access_member(T C::*member, Self &self) {
    return reinterpret_cast<typename MemberStorage<T>::type &>(self.*member);
}
template <typename Self, int Index> auto access_member(index<Index>, Self &self) -> decltype(self[Index]) {
    return self[Index];
}
template <typename Self, typename Accessor, typename Value>
auto access_member(Accessor accessor, Self &self, Value &&value) -> decltype(void(access_member(accessor, self))) {
    access_member(accessor, self) = std::forward<Value>(value);
}
template <typename Self, typename F, typename C, typename... Value, typename = EnableIf<std::is_function<F>::value>>
auto call_accessor(F C::*method, Self &self, Value &&...value)
    -> decltype((self.*method)(std::forward<Value>(value)...)) {
    return (self.*method)(std::forward<Value>(value)...);
}
template <typename Self, typename F, typename... Value>
auto call_accessor(F &&callable, Self &self, Value &&...value)
    -> decltype(callable(self, std::forward<Value>(value)...)) {
    return callable(self, std::forward<Value>(value)...);
}
template <typename Self, typename Accessor, typename... Value>
auto call_accessor(Accessor accessor, Self &self, Value &&...value)
    -> decltype(access_member(accessor, self, std::forward<Value>(value)...)) {
    return access_member(accessor, self, std::forward<Value>(value)...);
}

template <typename Self, typename Getter>
using GetterResult = decltype(call_accessor(std::declval<Getter &>(), std::declval<Self &>()));

template <typename R, typename Self, typename Value>
TypeIdentity<Value> get_value_parameter(TypeIdentity<R(Self, Value)>);
template <typename Self, typename Setter>
struct SetterParameter : decltype(get_value_parameter(deduce_type<Self>(std::declval<Setter>()))){};

template <typename Self, typename Getter, typename Tag, typename R> struct GetterInvoker {
    static WireOf<R> invoke(uintptr_t first, uintptr_t second, Self *self) {
        return convert_to_wire<R>(call_accessor(ContextOf<Getter>::load(first, second), *self), Tag(), 0);
    }
};
template <typename Self, typename Setter, typename Value> struct SetterInvoker {
    static void invoke(uintptr_t first, uintptr_t second, Self *self, WireOf<Value> value) {
        call_accessor(ContextOf<Setter>::load(first, second), *self, ArgumentConverter<Value>::convert(value));
    }
};

template <typename T, typename... Candidates> using IsOneOf = AnyOf<std::is_same<T, Candidates>::value...>;

// JavaScript accesses a data member of a numeric type in the heap. The first word of its context is its offset.
template <typename Accessor> struct IsNumericMember : std::false_type {};
template <typename T, typename C>
struct IsNumericMember<T C::*>
    : std::conditional<IsOneOf<Canonical<T>, bool, char, signed char, unsigned char, short, unsigned short, int,
                               unsigned, long, unsigned long, float, double>::value,
                       std::is_base_of<DefaultTypeID<Canonical<T>>, TypeID<T>>, std::false_type>::type {};

template <typename Role, typename Self, typename Getter, typename R, typename... Policies>
using GetterSignature = SignatureOf<
    Role, Conditional<IsNumericMember<Getter>::value, NoThunk, GetterInvoker<Self, Getter, ReturnTag<Policies...>, R>>,
    get_flags<Policies...>() | (std::is_member_pointer<Getter>::value ? get_transparency<Getter, R, Self *>() : 0),
    ResultTypeID<R, ReturnTag<Policies...>>, ObjectTypeID<Self>>;

template <typename Role, typename Self, typename Setter, typename Value>
using SetterSignature =
    SignatureOf<Role, Conditional<IsNumericMember<Setter>::value, NoThunk, SetterInvoker<Self, Setter, Value>>,
                std::is_member_pointer<Setter>::value ? get_transparency<Setter, void, Self *, Value>() : 0,
                TypeID<void>, ObjectTypeID<Self>, DeclaredTypeID<Value>>;

// Converts a pointer to a data member of a base class to one of `Self`, so that it holds the offset in `Self`.
template <typename Self, typename Accessor> struct OwnAccessor : TypeIdentity<Accessor> {};
template <typename Self, typename T, typename C>
struct OwnAccessor<Self, T C::*> : TypeIdentity<Conditional<std::is_function<T>::value, T C::*, T Self::*>> {};

typedef void (*RegisterMember)(TYPEID type, const char *name, const void *signature, uintptr_t first, uintptr_t second);

// Calls `register_member` for the member `name` of `type`, which has the signature `Types` and calls `callable`.
template <typename Types, typename Callable>
EMSCRIPTEN_ALWAYS_INLINE inline void bind_member(RegisterMember register_member, TYPEID type, const char *name,
                                                 const Callable &callable) {
    CallContext context = ContextOf<Callable>::store(callable);
    register_member(type, name, &Types::record, context.first, context.second);
}

// Projects specialize these. The runtime finds an object's dynamic type in its vtable, without getActualType.
template <typename T> const void *getActualType(T *);
template <typename T> void raw_destructor(T *object) { delete object; }
template <typename T, typename... Args> T *raw_constructor(Args... args) { return new T(std::forward<Args>(args)...); }
template <typename T, typename... Args> T *operator_new(Args &&...args) { return new T(std::forward<Args>(args)...); }

template <typename T> void *destroy_object(void *object, void *) {
    raw_destructor<T>(static_cast<T *>(object));
    return nullptr;
}

}
}
