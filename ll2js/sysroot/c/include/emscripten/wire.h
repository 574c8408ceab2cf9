// The representation of C++ values at the JavaScript boundary. Specialize TypeID and BindingType to add a conversion.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#ifndef EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES
#define EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES 1
#endif
#if EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES && defined(__GXX_RTTI)
#include <typeinfo>
#define LL2JS_TYPE_NAME(T) &typeid(T *)
#else
#define LL2JS_TYPE_NAME(T) nullptr
#endif

#define EMSCRIPTEN_ALWAYS_INLINE __attribute__((always_inline))

static_assert(sizeof(void *) == 4, "Embind needs a target with 32-bit pointers");

namespace emscripten {

typedef struct _EM_VAL *EM_VAL;
class val;

constexpr bool has_unbound_type_names = EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES;

template <typename T> struct memory_view {
    memory_view() = delete;
    explicit memory_view(size_t size, const T *data) : size(size), data(data) {}
    const size_t size;
    const void *const data;
};

template <typename T> memory_view<T> typed_memory_view(size_t size, const T *data) {
    static_assert(std::is_arithmetic<T>::value && sizeof(T) <= 8, "no typed array has this element type");
    return memory_view<T>(size, data);
}

// Users write specializations in this namespace, where a name as common as `Context` would hide their own.
namespace internal {

using emscripten::EM_VAL;
typedef const void *TYPEID;

extern "C" {
EM_VAL __ll2js_val_from_string(const void *units, size_t length, size_t unit_size) noexcept;
EM_VAL __ll2js_val_from_view(const void *data, size_t length, int array_type) noexcept;
}

template <bool Condition, typename T = void> using EnableIf = typename std::enable_if<Condition, T>::type;
template <bool Condition, typename A, typename B> using Conditional = typename std::conditional<Condition, A, B>::type;
template <typename T> struct TypeIdentity {
    typedef T type;
};
template <typename T> struct Canonicalized : std::remove_cv<typename std::remove_reference<T>::type> {};
template <typename T> using Canonical = typename Canonicalized<T>::type;

template <bool...> struct Booleans;
template <bool... Values>
using AnyOf = std::integral_constant<bool, !std::is_same<Booleans<Values...>, Booleans<(Values && false)...>>::value>;

// Policies

struct BindingPolicy {};

namespace rvp {
struct default_tag {};
struct take_ownership : default_tag {};
struct reference : default_tag {};
}

}

template <int Index> struct arg {
    static constexpr int index = Index + 1;
};
struct ret_val {
    static constexpr int index = 0;
};

struct allow_raw_pointers : internal::BindingPolicy {};
template <typename Slot> struct allow_raw_pointer : allow_raw_pointers {};
struct pure_virtual : internal::BindingPolicy {};
struct async : internal::BindingPolicy {};
template <typename Slot> struct nonnull : internal::BindingPolicy {
    static_assert(std::is_same<Slot, ret_val>::value, "nonnull applies only to ret_val");
};

namespace return_value_policy {
struct take_ownership : allow_raw_pointers {};
struct reference : allow_raw_pointers {};
}

namespace internal {

template <typename Expected, typename... Policies>
using HasPolicy = AnyOf<std::is_base_of<Expected, Policies>::value...>;

template <typename... Policies>
using ReturnTag = Conditional<HasPolicy<return_value_policy::reference, Policies...>::value, rvp::reference,
                              Conditional<HasPolicy<return_value_policy::take_ownership, Policies...>::value,
                                          rvp::take_ownership, rvp::default_tag>>;

// Type records. The translator reads them and replaces each address by an index, so C++ never dereferences a TYPEID.
// The letters are the values of `Kind` in ll2js/bindings.py.

struct TypeRecord {
    char kind;
    TYPEID element;
    const void *pointer_type_info;
};

// A record is not const, so that no two are merged.
template <typename T, char Kind> struct NamedTypeRecord {
    static TypeRecord record;
};
template <typename T, char Kind>
__attribute__((section("ll2js_types"), require_constant_initialization)) TypeRecord NamedTypeRecord<T, Kind>::record = {
    Kind, nullptr, LL2JS_TYPE_NAME(T)};

template <typename T, char Kind> struct NamedTypeID {
    static constexpr TYPEID get() { return &NamedTypeRecord<T, Kind>::record; }
};

template <typename Element, char Kind> struct CompositeTypeID {
    static TypeRecord record;
    static constexpr TYPEID get() { return &record; }
};
template <typename Element, char Kind>
__attribute__((section("ll2js_types"), require_constant_initialization)) TypeRecord
    CompositeTypeID<Element, Kind>::record = {Kind, Element::get(), nullptr};

// A type whose conversion is registered at run time. It may be incomplete.
template <typename T> using ObjectTypeID = NamedTypeID<typename std::remove_cv<T>::type, 'C'>;

template <typename T>
struct DefaultTypeID : NamedTypeID<T, std::is_enum<T>::value           ? 'N'
                                      : std::is_base_of<val, T>::value ? 'E'
                                                                       : 'C'> {};
template <typename T>
struct DefaultTypeID<T *> : CompositeTypeID<ObjectTypeID<T>, std::is_const<T>::value ? 'K' : 'P'> {};
template <typename T> struct DefaultTypeID<std::unique_ptr<T>> : CompositeTypeID<ObjectTypeID<T>, 'Q'> {};
template <typename T> struct DefaultTypeID<memory_view<T>> : NamedTypeID<memory_view<T>, 'E'> {};

#define LL2JS_BUILT_IN_TYPE(T, kind) \
    template <> struct DefaultTypeID<T> : NamedTypeID<void, kind> {};
LL2JS_BUILT_IN_TYPE(void, 'v')
LL2JS_BUILT_IN_TYPE(bool, 'b')
LL2JS_BUILT_IN_TYPE(char, std::is_signed<char>::value ? 'c' : 'h')
LL2JS_BUILT_IN_TYPE(signed char, 'a')
LL2JS_BUILT_IN_TYPE(unsigned char, 'h')
LL2JS_BUILT_IN_TYPE(short, 's')
LL2JS_BUILT_IN_TYPE(unsigned short, 't')
LL2JS_BUILT_IN_TYPE(int, 'i')
LL2JS_BUILT_IN_TYPE(unsigned, 'j')
LL2JS_BUILT_IN_TYPE(long, 'l')
LL2JS_BUILT_IN_TYPE(unsigned long, 'm')
LL2JS_BUILT_IN_TYPE(long long, 'x')
LL2JS_BUILT_IN_TYPE(unsigned long long, 'y')
LL2JS_BUILT_IN_TYPE(float, 'f')
LL2JS_BUILT_IN_TYPE(double, 'd')
LL2JS_BUILT_IN_TYPE(std::string, 'S')
LL2JS_BUILT_IN_TYPE(std::u16string, 'U')
LL2JS_BUILT_IN_TYPE(std::u32string, 'V')
LL2JS_BUILT_IN_TYPE(std::wstring, sizeof(wchar_t) == 2 ? 'U' : 'W')
LL2JS_BUILT_IN_TYPE(val, 'E')
#undef LL2JS_BUILT_IN_TYPE

template <typename T> struct LightTypeID : DefaultTypeID<Canonical<T>> {};
template <typename T> struct AllowedRawPointer {};

template <typename T, typename = void> struct TypeID;
template <typename T> struct DefaultTypeID<AllowedRawPointer<T>> : TypeID<T *> {};
template <typename T, typename>
struct TypeID : Conditional<std::is_same<T, Canonical<T>>::value, DefaultTypeID<T>, TypeID<Canonical<T>>> {};

// The TypeID of a parameter or a result.
template <typename T> struct DeclaredTypeID : TypeID<T> {};
template <typename T> struct DeclaredTypeID<T *> : TypeID<AllowedRawPointer<T>> {};

// Conversions

// Whether a copy of a temporary T could not be told from a move.
template <typename T> struct IsAlwaysMoved : std::integral_constant<bool, !std::is_copy_constructible<T>::value> {};
template <typename T, typename Allocator> struct IsAlwaysMoved<std::vector<T, Allocator>> : std::true_type {};
template <typename T> struct IsAlwaysMoved<std::shared_ptr<T>> : std::true_type {};

// A class, a value type or a smart pointer. JavaScript owns the object that toWireType returns.
template <typename T> struct GenericBindingType {
    typedef T *WireType;
    template <typename U> static WireType toWireType(U &&value, rvp::default_tag = {}) {
        return new T(static_cast<Conditional<IsAlwaysMoved<T>::value, U &&, U &>>(value));
    }
    template <typename U> static WireType toWireType(U &&value, rvp::take_ownership) { return new T(std::move(value)); }
    template <typename U> static WireType toWireType(U &&value, rvp::reference) {
        static_assert(std::is_lvalue_reference<U>::value,
                      "return_value_policy::reference needs a pointer or a reference");
        return const_cast<T *>(std::addressof(value));
    }
    static T &fromWireType(WireType pointer) { return *pointer; }
};

template <typename T> struct ScalarBindingType {
    typedef T WireType;
    static constexpr WireType toWireType(T value, rvp::default_tag = {}) { return value; }
    static constexpr T fromWireType(WireType value) { return value; }
};

template <typename T> struct EnumBindingType {
    typedef typename std::underlying_type<T>::type Integer;
    typedef Conditional<sizeof(T) <= 4, int, double> WireType;
    static constexpr WireType toWireType(T value, rvp::default_tag = {}) { return static_cast<WireType>(value); }
    static constexpr T fromWireType(WireType value) { return static_cast<T>(static_cast<Integer>(value)); }
};

template <typename T> struct ValBindingType;

template <typename T>
struct IsScalar
    : std::integral_constant<bool, std::is_pointer<T>::value || (std::is_arithmetic<T>::value && sizeof(T) <= 8)> {};

template <typename T>
struct DefaultBindingType
    : Conditional<IsScalar<T>::value, ScalarBindingType<T>,
                  Conditional<std::is_enum<T>::value, EnumBindingType<T>,
                              Conditional<std::is_base_of<val, T>::value, ValBindingType<T>, GenericBindingType<T>>>> {
};

template <> struct DefaultBindingType<void> {
    typedef void WireType;
};

// A wire that goes to JavaScript is either a block from malloc, which JavaScript frees, or a negated handle.
template <typename Unit> struct DefaultBindingType<std::basic_string<Unit>> {
    struct Block {
        size_t length;
        Unit data[1];
    };
    typedef Block *WireType;
    static WireType toWireType(const std::basic_string<Unit> &text, rvp::default_tag = {}) {
        EM_VAL handle = __ll2js_val_from_string(text.data(), text.size(), sizeof(Unit));
        return reinterpret_cast<WireType>(-reinterpret_cast<intptr_t>(handle));
    }
    static std::basic_string<Unit> fromWireType(WireType block) { return {block->data, block->length}; }
};

template <typename T> struct DefaultBindingType<std::unique_ptr<T>> {
    typedef T *WireType;
    static WireType toWireType(std::unique_ptr<T> pointer, rvp::default_tag = {}) { return pointer.release(); }
    static std::unique_ptr<T> fromWireType(WireType pointer) { return std::unique_ptr<T>(pointer); }
};

template <typename T> struct DefaultBindingType<memory_view<T>> {
    typedef EM_VAL WireType;
    static WireType toWireType(const memory_view<T> &view, rvp::default_tag = {}) {
        constexpr int integer_type = 2 * __builtin_ctz(sizeof(T)) + std::is_unsigned<T>::value;
        return __ll2js_val_from_view(view.data, view.size,
                                     std::is_integral<T>::value ? integer_type : 7 + sizeof(T) / 4);
    }
};

template <typename T, typename = void> struct BindingType;
template <typename T, typename>
struct BindingType
    : Conditional<std::is_same<T, Canonical<T>>::value, DefaultBindingType<T>, BindingType<Canonical<T>>> {};

template <typename T> using WireOf = typename BindingType<T>::WireType;

// The last parameter prefers the first overload. The second is for a specialization whose toWireType takes no tag.
template <typename T, typename U, typename Tag>
auto convert_to_wire(U &&value, Tag tag, int) -> decltype(BindingType<T>::toWireType(std::forward<U>(value), tag)) {
    return BindingType<T>::toWireType(std::forward<U>(value), tag);
}
template <typename T, typename U, typename Tag> WireOf<T> convert_to_wire(U &&value, Tag, long) {
    return BindingType<T>::toWireType(std::forward<U>(value));
}

// Signature records, which the translator reads. It generates the JavaScript for each, and replaces its address by an
// index. A role is an empty class that names an entry of `Role` in ll2js/bindings.py or of `OPERATIONS` in
// ll2js/linker/embind_operations.py.

#define LL2JS_DECLARE_ROLE(Class, text)                          \
    struct Class {                                               \
        static constexpr const char *get_name() { return text; } \
    }

template <typename Thunk, size_t TypeCount> struct SignatureRecord {
    const char *role;
    Thunk thunk;
    int flags;
    TYPEID types[TypeCount];
};

struct NoThunk {
    static constexpr const void *invoke = nullptr;
};

// `Types` are TypeID classes: that of the result, and then those of the parameters.
template <typename Role, typename Invoker, int Flags, typename... Types> struct SignatureOf {
    typedef SignatureRecord<typename std::decay<decltype(Invoker::invoke)>::type, sizeof...(Types)> Record;
    static Record record;
};
template <typename Role, typename Invoker, int Flags, typename... Types>
__attribute__((section("ll2js_signatures"), require_constant_initialization))
typename SignatureOf<Role, Invoker, Flags, Types...>::Record SignatureOf<Role, Invoker, Flags, Types...>::record = {
    Role::get_name(), Invoker::invoke, Flags, {Types::get()...}};

// The type of each C++ function that the runtime calls through a pointer.
typedef void *(*HelperFunction)(void *, void *);

}
}
