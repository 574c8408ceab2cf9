// Part of <emscripten/bind.h>: the types that are copied to JavaScript, which are value types and enumerations.
#pragma once

namespace emscripten {

enum class enum_value_type { object = 0, number = 1, string = 2 };

namespace internal {

extern "C" {
// Unless `temporary_size` is zero, `construct` takes a block of that size, and the object in it needs no destruction.
void __ll2js_embind_value_type(TYPEID type, const char *name, HelperFunction construct, HelperFunction destroy,
                               bool is_array, size_t temporary_size, bool is_trivial);
// A getter adds a field, and the setter that follows completes it. `name` is null in an array.
void __ll2js_embind_field(TYPEID type, const char *name, const void *signature, uintptr_t, uintptr_t);
void __ll2js_embind_enum(TYPEID type, const char *name, enum_value_type representation);
void __ll2js_embind_enum_value(TYPEID type, const char *name, double value, double wire);
}

class noncopyable {
  protected:
    noncopyable() = default;
    noncopyable(const noncopyable &) = delete;
    noncopyable &operator=(const noncopyable &) = delete;
};

template <typename T, bool IsInPlace = std::is_default_constructible<T>::value &&
                                       std::is_trivially_destructible<T>::value && alignof(T) <= 8>
struct ArgumentStorage {
    static constexpr size_t size = 0;
    static void *construct(void *, void *) { return raw_constructor<T>(); }
};
template <typename T> struct ArgumentStorage<T, true> {
    static constexpr size_t size = sizeof(T);
    static void *construct(void *block, void *) { return ::new (block) T(); }
};

template <typename T> class ValueTypeBinding : public noncopyable {
  public:
    typedef T class_type;

  protected:
    EMSCRIPTEN_ALWAYS_INLINE ValueTypeBinding(const char *name, bool is_array) {
        __ll2js_embind_value_type(ObjectTypeID<T>::get(), name, ArgumentStorage<T>::construct, destroy_object<T>,
                                  is_array, ArgumentStorage<T>::size,
                                  std::is_trivially_default_constructible<T>::value);
    }

    template <typename Accessor>
    EMSCRIPTEN_ALWAYS_INLINE static void bind_field(const char *name, Accessor accessor, BindingPolicy = {}) {
        typedef typename OwnAccessor<T, Accessor>::type Own;
        bind_accessors<Own, Own, Canonical<GetterResult<T, Own>>>(name, accessor, accessor);
    }
    template <typename Getter, typename Setter, typename = EnableIf<!std::is_base_of<BindingPolicy, Setter>::value>>
    EMSCRIPTEN_ALWAYS_INLINE static void bind_field(const char *name, Getter getter, Setter setter,
                                                    BindingPolicy = {}) {
        bind_accessors<typename OwnAccessor<T, Getter>::type, Setter, typename SetterParameter<T, Setter>::type>(
            name, getter, setter);
    }

  private:
    template <typename Getter, typename Setter, typename Value>
    EMSCRIPTEN_ALWAYS_INLINE static void bind_accessors(const char *name, Getter getter, Setter setter) {
        bind_member<GetterSignature<role::Field, T, Getter, GetterResult<T, Getter>>>(
            __ll2js_embind_field, ObjectTypeID<T>::get(), name, getter);
        bind_member<SetterSignature<role::Field, T, Setter, Value>>(__ll2js_embind_field, ObjectTypeID<T>::get(), name,
                                                                    setter);
    }
};

}

template <typename T> class value_array : public internal::ValueTypeBinding<T> {
  public:
    EMSCRIPTEN_ALWAYS_INLINE value_array(const char *name) : internal::ValueTypeBinding<T>(name, true) {}

    // `accessors` are a data member, an index<N>, or a getter and a setter. Explicit types are not needed.
    template <typename..., typename... Accessors>
    EMSCRIPTEN_ALWAYS_INLINE value_array &element(Accessors... accessors) {
        this->bind_field(nullptr, accessors...);
        return *this;
    }
};

template <typename T> class value_object : public internal::ValueTypeBinding<T> {
  public:
    EMSCRIPTEN_ALWAYS_INLINE value_object(const char *name) : internal::ValueTypeBinding<T>(name, false) {}

    template <typename..., typename... Accessors>
    EMSCRIPTEN_ALWAYS_INLINE value_object &field(const char *name, Accessors... accessors) {
        this->bind_field(name, accessors...);
        return *this;
    }
};

template <typename T> class enum_ {
  public:
    typedef T enum_type;

    EMSCRIPTEN_ALWAYS_INLINE enum_(const char *name, enum_value_type representation = enum_value_type::object) {
        internal::__ll2js_embind_enum(internal::LightTypeID<T>::get(), name, representation);
    }

    EMSCRIPTEN_ALWAYS_INLINE enum_ &value(const char *name, T enumerator) {
        internal::__ll2js_embind_enum_value(internal::LightTypeID<T>::get(), name, static_cast<double>(enumerator),
                                            internal::EnumBindingType<T>::toWireType(enumerator));
        return *this;
    }
};

}
