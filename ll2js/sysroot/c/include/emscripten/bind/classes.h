// Part of <emscripten/bind.h>: class_, smart pointers and JavaScript subclasses.
#pragma once

#define EMSCRIPTEN_WRAPPER(T)                             \
    template <typename... Args>                           \
    T(::emscripten::val &&implementation, Args &&...args) \
        : wrapper(std::move(implementation), std::forward<Args>(args)...) {}

namespace emscripten {

enum class sharing_policy { NONE = 0, INTRUSIVE = 1, BY_EMVAL = 2 };

template <typename Pointer> struct default_smart_ptr_trait {
    static sharing_policy get_sharing_policy() { return sharing_policy::NONE; }
    static void *share(void *) { return nullptr; }
    static Pointer *construct_null() { return new Pointer; }
};

template <typename Pointer> struct smart_ptr_trait : default_smart_ptr_trait<Pointer> {
    typedef typename Pointer::element_type element_type;
    static element_type *get(const Pointer &pointer) { return pointer.get(); }
};

template <typename T> struct smart_ptr_trait<std::shared_ptr<T>> {
    // Names the trait for which `get` returns the pointer's first word, so a trait that derives from this one differs.
    typedef smart_ptr_trait FirstWordTrait;
    typedef std::shared_ptr<T> PointerType;
    typedef T element_type;
    static element_type *get(const PointerType &pointer) { return pointer.get(); }
    static sharing_policy get_sharing_policy() { return sharing_policy::BY_EMVAL; }
    static PointerType *construct_null() { return new PointerType; }
    // `release` is a JavaScript function that drops the reference which keeps `object` alive.
    static PointerType *share(T *object, EM_VAL release) {
        return new PointerType(object, [release](T *) { val::take_ownership(release)(); });
    }
};

namespace internal {

extern "C" {
void __ll2js_embind_class(TYPEID type, const char *name, HelperFunction destroy, const void *type_info);
void __ll2js_embind_base(TYPEID type, TYPEID base, ptrdiff_t offset, HelperFunction upcast);
void __ll2js_embind_constructor(TYPEID type, const char *, const void *signature, uintptr_t, uintptr_t);
void __ll2js_embind_method(TYPEID type, const char *name, const void *signature, uintptr_t, uintptr_t);
void __ll2js_embind_property(TYPEID type, const char *name, const void *signature, uintptr_t, uintptr_t);
void __ll2js_embind_class_function(TYPEID type, const char *name, const void *signature, uintptr_t, uintptr_t);
void __ll2js_embind_class_property(TYPEID type, const char *name, const void *signature, uintptr_t, uintptr_t);
void __ll2js_embind_pure_virtual(TYPEID type, const char *name);
void __ll2js_embind_subclass(TYPEID wrapper);
void __ll2js_embind_iterable(TYPEID type, const char *size_method, const char *get_method, TYPEID element);
void __ll2js_embind_smart_pointer(TYPEID type, const char *name, TYPEID element, sharing_policy policy,
                                  HelperFunction get, HelperFunction construct_null, HelperFunction share,
                                  HelperFunction destroy);
}

// Null for a class without a vtable. Without RTTI, an address that no vtable holds.
template <typename T> const void *get_type_info() {
#ifdef __GXX_RTTI
    return std::is_polymorphic<T>::value ? &typeid(T) : nullptr;
#else
    return reinterpret_cast<const void *>(std::is_polymorphic<T>::value);
#endif
}

struct NoBaseClass {
    template <typename Derived> static void bind() {}
};

template <typename Pointer> struct SmartPointerHelpers {
    typedef smart_ptr_trait<Pointer> Trait;
    typedef typename Trait::element_type Element;

    static void *get(void *pointer, void *) {
        return const_cast<void *>(static_cast<const void *>(Trait::get(*static_cast<Pointer *>(pointer))));
    }
    // Null if JavaScript can read the element's address itself.
    template <typename T, typename = EnableIf<std::is_same<T, typename T::FirstWordTrait>::value>>
    static HelperFunction select_get(int) {
        return nullptr;
    }
    template <typename T> static HelperFunction select_get(long) { return get; }
    static void *construct_null(void *, void *) { return Trait::construct_null(); }
    static void *share(void *object, void *release) {
        return call_share<Trait>(static_cast<Element *>(object), static_cast<EM_VAL>(release), 0);
    }

    // Only a trait whose policy is BY_EMVAL needs this form of `share`.
    template <typename T>
    static auto call_share(Element *object, EM_VAL release, int)
        -> decltype(static_cast<void *>(T::share(object, release))) {
        return T::share(object, release);
    }
    template <typename T> static void *call_share(Element *, EM_VAL, long) { return nullptr; }
};

// The cast copies an object that is passed by value, so that a move leaves JavaScript's own unchanged.
template <typename T, typename... Args> struct ObjectConstructor {
    template <typename... Converted> T *operator()(Converted &&...args) const {
        return operator_new<T, Args...>(static_cast<Args>(std::forward<Converted>(args))...);
    }
};

template <typename T> struct StaticVariable {
    T *address;
    T &operator()() const { return *address; }
    template <typename Value> void operator()(Value &&value) const { *address = std::forward<Value>(value); }
};

class WrapperBase {
  public:
    void setNotifyJSOnDestruction(bool notify) { notifyJSOnDestruction = notify; }

  protected:
    bool notifyJSOnDestruction = false;
};

}

template <typename Base> struct base {
    typedef Base class_type;

    template <typename Derived> static void bind() {
        static_assert(!std::is_same<Derived, Base>::value && std::is_base_of<Base, Derived>::value,
                      "base<B> needs a base class B");
        bind_upcast<Derived>(0);
    }

  private:
    // A static downcast is valid unless the base is virtual, in which case its offset depends on the object.
    template <typename Derived>
    static auto bind_upcast(int) -> decltype(void(static_cast<Derived *>(std::declval<Base *>()))) {
        constexpr uintptr_t address = 1 << 16;
        ptrdiff_t offset =
            reinterpret_cast<uintptr_t>(upcast<Derived>(reinterpret_cast<void *>(address), nullptr)) - address;
        internal::__ll2js_embind_base(internal::ObjectTypeID<Derived>::get(), internal::ObjectTypeID<Base>::get(),
                                      offset, nullptr);
    }
    template <typename Derived> static void bind_upcast(long) {
        internal::__ll2js_embind_base(internal::ObjectTypeID<Derived>::get(), internal::ObjectTypeID<Base>::get(), 0,
                                      upcast<Derived>);
    }
    template <typename Derived> static void *upcast(void *object, void *) {
        return static_cast<Base *>(static_cast<Derived *>(object));
    }
};

template <typename T> class wrapper : public T, public internal::WrapperBase {
  public:
    typedef T class_type;

    template <typename... Args>
    explicit wrapper(val &&implementation, Args &&...args)
        : T(std::forward<Args>(args)...), wrapped(std::move(implementation)) {}
    ~wrapper() {
        if (notifyJSOnDestruction) call<void>("__destruct");
    }

    template <typename R, typename... Args> EMSCRIPTEN_ALWAYS_INLINE R call(const char *name, Args &&...args) const {
        return wrapped.call<R>(name, std::forward<Args>(args)...);
    }

  private:
    val wrapped;
};

template <typename... Args> struct constructor {};

#define LL2JS_CHAINED EMSCRIPTEN_ALWAYS_INLINE const class_ &

template <typename T, typename BaseSpecifier = internal::NoBaseClass> class class_ {
    template <typename... Types>
    using EnableIfPolicies =
        internal::EnableIf<!internal::AnyOf<!std::is_base_of<internal::BindingPolicy, Types>::value...>::value>;
    template <typename Type>
    using EnableUnlessPolicy = internal::EnableIf<!std::is_base_of<internal::BindingPolicy, Type>::value>;
    static constexpr internal::TYPEID get_id() { return internal::ObjectTypeID<T>::get(); }

  public:
    typedef T class_type;
    typedef BaseSpecifier base_specifier;

    class_() = delete;
    EMSCRIPTEN_ALWAYS_INLINE explicit class_(const char *name) {
        internal::__ll2js_embind_class(get_id(), name, internal::destroy_object<T>, internal::get_type_info<T>());
        BaseSpecifier::template bind<T>();
    }

    template <typename Pointer> LL2JS_CHAINED smart_ptr(const char *name) const {
        using namespace internal;
        typedef SmartPointerHelpers<Pointer> Helpers;
        static_assert(std::is_same<T, Canonical<typename Helpers::Element>>::value,
                      "the smart pointer must point to this class");
        __ll2js_embind_smart_pointer(ObjectTypeID<Pointer>::get(), name, get_id(), Helpers::Trait::get_sharing_policy(),
                                     Helpers::template select_get<typename Helpers::Trait>(0), Helpers::construct_null,
                                     Helpers::share, destroy_object<Pointer>);
        return *this;
    }

    template <typename... Args, typename... Policies, typename = EnableIfPolicies<Policies...>>
    LL2JS_CHAINED constructor(Policies... policies) const {
        return constructor<T *(Args...)>(internal::ObjectConstructor<T, Args...>(), policies...);
    }

    template <typename Type = internal::DeduceArgumentsTag, typename Callable, typename... Policies,
              typename = EnableUnlessPolicy<Callable>>
    LL2JS_CHAINED constructor(Callable factory, Policies...) const {
        using namespace internal;
        typedef CallSignature<role::Constructor, Callable, rvp::take_ownership, 0,
                              typename FunctionTypeOf<Type, T, Callable>::type>
            Types;
        bind_member<Types>(__ll2js_embind_constructor, get_id(), nullptr, factory);
        return *this;
    }

    template <typename Pointer, typename... Args, typename... Policies>
    LL2JS_CHAINED smart_ptr_constructor(const char *name, Pointer (*factory)(Args...), Policies...) const {
        return smart_ptr<Pointer>(name).constructor(factory);
    }

    template <typename Wrapper, typename... Args>
    LL2JS_CHAINED allow_subclass(const char *wrapper_name, emscripten::constructor<Args...> = {}) const {
        bind_wrapper<Wrapper, Wrapper *, Args...>(wrapper_name);
        return *this;
    }

    template <typename Wrapper, typename Pointer, typename... Args>
    LL2JS_CHAINED allow_subclass(const char *wrapper_name, const char *pointer_name,
                                 emscripten::constructor<Args...> = {}) const {
        bind_wrapper<Wrapper, Pointer, Args...>(wrapper_name).template smart_ptr<Pointer>(pointer_name);
        return *this;
    }

    template <typename Type = internal::DeduceArgumentsTag, typename Callable, typename... Policies>
    LL2JS_CHAINED function(const char *name, Callable callable, Policies...) const {
        using namespace internal;
        typedef TypeIdentity<typename FunctionTypeOf<Type, T, Callable>::type> Deduced;
        CheckPointers<typename decltype(drop_first_parameter(Deduced()))::type, Policies...>();
        typedef CallSignature<role::Method, Callable, ReturnTag<Policies...>, get_flags<Policies...>(),
                              typename Deduced::type>
            Types;
        bind_member<Types>(__ll2js_embind_method, get_id(), name, callable);
        if (HasPolicy<pure_virtual, Policies...>::value) __ll2js_embind_pure_virtual(get_id(), name);
        return *this;
    }

    // `getter` can be a data member, which is also assigned if its type allows that.
    template <typename Type = internal::DeduceArgumentsTag, typename Getter, typename... Policies,
              typename = EnableIfPolicies<Policies...>>
    LL2JS_CHAINED property(const char *name, Getter getter, Policies...) const {
        bind_getter<Type, typename internal::OwnAccessor<T, Getter>::type, Policies...>(name, getter);
        bind_assignment(name, getter, 0);
        return *this;
    }

    template <typename Type = internal::DeduceArgumentsTag, typename Getter, typename Setter, typename... Policies,
              typename = EnableUnlessPolicy<Setter>>
    LL2JS_CHAINED property(const char *name, Getter getter, Setter setter, Policies...) const {
        using namespace internal;
        bind_getter<Type, typename OwnAccessor<T, Getter>::type, Policies...>(name, getter);
        constexpr bool is_deduced =
            std::is_same<Type, DeduceArgumentsTag>::value || std::is_member_pointer<Setter>::value;
        typedef typename Conditional<is_deduced, SetterParameter<T, Setter>, TypeIdentity<Type>>::type Value;
        bind_member<SetterSignature<role::Property, T, Setter, Value>>(__ll2js_embind_property, get_id(), name, setter);
        return *this;
    }

    template <typename R, typename... Args, typename... Policies>
    LL2JS_CHAINED class_function(const char *name, R (*callable)(Args...), Policies...) const {
        using namespace internal;
        CheckPointers<R(Args...), Policies...>();
        typedef CallSignature<role::Function, R (*)(Args...), ReturnTag<Policies...>, get_flags<Policies...>(),
                              R(Args...)>
            Types;
        bind_member<Types>(__ll2js_embind_class_function, get_id(), name, callable);
        return *this;
    }

    template <typename Value> LL2JS_CHAINED class_property(const char *name, Value *address) const {
        bind_static_accessor<Value &()>(name, address);
        bind_static_assignment(name, address, std::is_const<Value>());
        return *this;
    }

    // Defines Symbol.iterator by the bound methods that give the number of elements and the element at an index.
    template <typename Element> LL2JS_CHAINED iterable(const char *size_method, const char *get_method) const {
        internal::__ll2js_embind_iterable(get_id(), size_method, get_method, internal::DeclaredTypeID<Element>::get());
        return *this;
    }

  private:
    template <typename Type, typename Getter, typename... Policies>
    EMSCRIPTEN_ALWAYS_INLINE static void bind_getter(const char *name, Getter getter) {
        using namespace internal;
        constexpr bool is_deduced =
            std::is_same<Type, DeduceArgumentsTag>::value || std::is_member_pointer<Getter>::value;
        typedef GetterSignature<role::Property, T, Getter, Conditional<is_deduced, GetterResult<T, Getter>, Type>,
                                Policies...>
            Types;
        bind_member<Types>(__ll2js_embind_property, get_id(), name, getter);
    }

    template <
        typename Value, typename Owner,
        typename = internal::EnableIf<std::is_move_assignable<typename internal::MemberStorage<Value>::type>::value>>
    EMSCRIPTEN_ALWAYS_INLINE static void bind_assignment(const char *name, Value Owner::*member, int) {
        using namespace internal;
        typedef SetterSignature<role::Property, T, Value T::*, typename MemberStorage<Value>::type> Types;
        bind_member<Types, Value T::*>(__ll2js_embind_property, get_id(), name, member);
    }
    template <typename Getter> static void bind_assignment(const char *, const Getter &, long) {}

    template <typename Type, typename Value> static void bind_static_accessor(const char *name, Value *address) {
        using namespace internal;
        typedef CallSignature<role::Variable, StaticVariable<Value>, rvp::default_tag, 0, Type> Types;
        bind_member<Types>(__ll2js_embind_class_property, get_id(), name, StaticVariable<Value>{address});
    }
    template <typename Value> static void bind_static_assignment(const char *name, Value *address, std::false_type) {
        bind_static_accessor<void(Value)>(name, address);
    }
    template <typename Value> static void bind_static_assignment(const char *, Value *, std::true_type) {}

    template <typename Wrapper, typename Pointer, typename... Args>
    static class_<Wrapper, base<T>> bind_wrapper(const char *name) {
        using namespace internal;
        class_<Wrapper, base<T>> binding(name);
        binding.function("notifyOnDestruction", +[](Wrapper &wrapper) { wrapper.setNotifyJSOnDestruction(true); });
        Pointer (*implement)(val, Args...) = [](val implementation, Args... args) {
            return Pointer(new Wrapper(std::move(implementation), std::forward<Args>(args)...));
        };
        typedef CallSignature<role::Function, decltype(implement), rvp::take_ownership, RETURNS_NONNULL,
                              Pointer(val, Args...)>
            Types;
        bind_member<Types>(__ll2js_embind_class_function, get_id(), "implement", implement);
        __ll2js_embind_subclass(ObjectTypeID<Wrapper>::get());
        return binding;
    }
};

#undef LL2JS_CHAINED

}
