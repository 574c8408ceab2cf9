// emscripten::val, a counted reference to a JavaScript value.
#pragma once

#include <array>
#include <cassert>
#include <climits>
#include <cstddef>
#include <iterator>
#include <pthread.h>
#if __cplusplus >= 201703L
#include <optional>
#endif
#if __cplusplus >= 202002L
#include <coroutine>
#include <exception>
#include <malloc.h>
#include <variant>
#endif

#include <emscripten/wire.h>

#define EMSCRIPTEN_SYMBOL(name) [[gnu::unused]] static const char name##_symbol[] = #name

// Declares a subclass of val, to which register_type can give a TypeScript type.
#define EMSCRIPTEN_DECLARE_VAL_TYPE(name)                                           \
    struct name : public ::emscripten::val {                                        \
        explicit name(const ::emscripten::val &other) : ::emscripten::val(other) {} \
    }

namespace emscripten {
namespace internal {

extern "C" {
// The translator replaces each call of these four by a call of an import that it generates from `signature`. After the
// operands, the first one also takes the owner of a result that is a handle.
__attribute__((nomerge)) int __ll2js_val_operation_int(const void *signature, ...);
__attribute__((nomerge)) long long __ll2js_val_operation_int64(const void *signature, ...);
__attribute__((nomerge)) double __ll2js_val_operation_double(const void *signature, ...);
// The result may point to a temporary, which lives until __ll2js_val_release_result.
__attribute__((nomerge)) void *__ll2js_val_operation_pointer(const void *signature, ...);
void __ll2js_val_release_result() noexcept;

// The runtime records the address of the val that owns each reference to a handle. See emval_handles.js.
int __ll2js_val_adopt(EM_VAL handle, uintptr_t owner) noexcept;
int __ll2js_val_copy(EM_VAL handle, uintptr_t owner) noexcept;
int __ll2js_val_from_int(int number, uintptr_t owner) noexcept;
int __ll2js_val_from_double(double number, uintptr_t owner) noexcept;
void __ll2js_val_move(int reference, uintptr_t owner) noexcept;
void __ll2js_val_disown(int reference) noexcept;
void __ll2js_val_release(int reference) noexcept;
// The translator replaces this by a cast. Unlike a cast, it lets LLVM keep the members of `object` in registers.
__attribute__((const)) uintptr_t __ll2js_val_get_address(__attribute__((noescape)) const void *object) noexcept;
}

namespace operation {
LL2JS_DECLARE_ROLE(Array, "array");
LL2JS_DECLARE_ROLE(ArrayFrom, "array_from");
LL2JS_DECLARE_ROLE(Await, "await");
LL2JS_DECLARE_ROLE(Call, "call");
LL2JS_DECLARE_ROLE(CallMethod, "call_method");
LL2JS_DECLARE_ROLE(Constant, "constant");
LL2JS_DECLARE_ROLE(Construct, "construct");
LL2JS_DECLARE_ROLE(Convert, "convert");
LL2JS_DECLARE_ROLE(Delete, "delete");
LL2JS_DECLARE_ROLE(Equal, "equal");
LL2JS_DECLARE_ROLE(Get, "get");
LL2JS_DECLARE_ROLE(Global, "global");
LL2JS_DECLARE_ROLE(GlobalProperty, "global_property");
LL2JS_DECLARE_ROLE(Greater, "greater");
LL2JS_DECLARE_ROLE(GreaterOrEqual, "greater_or_equal");
LL2JS_DECLARE_ROLE(HasOwnProperty, "has_own_property");
LL2JS_DECLARE_ROLE(In, "in");
LL2JS_DECLARE_ROLE(InstanceOf, "instance_of");
LL2JS_DECLARE_ROLE(IsArray, "is_array");
LL2JS_DECLARE_ROLE(IsNumber, "is_number");
LL2JS_DECLARE_ROLE(IsString, "is_string");
LL2JS_DECLARE_ROLE(Iterate, "iterate");
LL2JS_DECLARE_ROLE(Less, "less");
LL2JS_DECLARE_ROLE(LessOrEqual, "less_or_equal");
LL2JS_DECLARE_ROLE(ModuleProperty, "module_property");
LL2JS_DECLARE_ROLE(Object, "object");
LL2JS_DECLARE_ROLE(Set, "set");
LL2JS_DECLARE_ROLE(StrictlyEqual, "strictly_equal");
LL2JS_DECLARE_ROLE(Throw, "throw");
LL2JS_DECLARE_ROLE(TypeOf, "type_of");
}

// The conversion of an operand of type T, which is decayed.
template <typename T, typename = void> struct OperandConverter {
    typedef DeclaredTypeID<T> ID;
    template <typename U> EMSCRIPTEN_ALWAYS_INLINE static WireOf<T> convert(U &&value) {
        static_assert(!std::is_pointer<T>::value || std::is_class<typename std::remove_pointer<T>::type>::value ||
                          std::is_union<typename std::remove_pointer<T>::type>::value ||
                          !std::is_base_of<DefaultTypeID<T>, ID>::value,
                      "Implicitly binding raw pointers is illegal. Only a pointer to a bound class can be a val");
        return convert_to_wire<T>(std::forward<U>(value), rvp::default_tag(), 0);
    }
};
template <typename T> struct OperandConverter<T, EnableIf<std::is_base_of<val, T>::value>> {
    typedef NamedTypeID<void, 'B'> ID;
    EMSCRIPTEN_ALWAYS_INLINE static EM_VAL convert(const T &value) { return value.as_handle(); }
};
template <> struct OperandConverter<const char *> {
    typedef NamedTypeID<void, 'Z'> ID;
    EMSCRIPTEN_ALWAYS_INLINE static const char *convert(const char *text) { return text; }
};
template <> struct OperandConverter<char *> : OperandConverter<const char *> {};
template <typename T> using OperandOf = OperandConverter<typename std::decay<T>::type>;

// Calls the import for the signature `Types`, and converts its result from W to R. The record must be a constant
// operand of the call even without optimization.
template <typename R, typename W = WireOf<R>> struct ImportCaller {
    template <typename Types, typename... Wires> EMSCRIPTEN_ALWAYS_INLINE static R call(Wires... wires) {
        return BindingType<R>::fromWireType(static_cast<W>(
            std::is_floating_point<W>::value ? static_cast<W>(__ll2js_val_operation_double(&Types::record, wires...))
            : sizeof(W) == 8                 ? static_cast<W>(__ll2js_val_operation_int64(&Types::record, wires...))
                                             : static_cast<W>(__ll2js_val_operation_int(&Types::record, wires...))));
    }
};
template <typename R> struct ImportCaller<R, void> {
    template <typename Types, typename... Wires> EMSCRIPTEN_ALWAYS_INLINE static void call(Wires... wires) {
        __ll2js_val_operation_int(&Types::record, wires...);
    }
};
template <typename R, typename Pointee> struct ImportCaller<R, Pointee *> {
    struct Temporary {
        void *pointer;
        ~Temporary() { __ll2js_val_release_result(); }
    };
    template <typename Types, typename... Wires> EMSCRIPTEN_ALWAYS_INLINE static R call(Wires... wires) {
        Temporary result{__ll2js_val_operation_pointer(&Types::record, wires...)};
        return BindingType<R>::fromWireType(static_cast<Pointee *>(result.pointer));
    }
};
template <typename R> struct ImportCaller<R, EM_VAL> {
    template <typename Types, typename... Wires> EMSCRIPTEN_ALWAYS_INLINE static R call(Wires... wires);
};
template <> struct ImportCaller<val, EM_VAL> {
    template <typename Types, typename... Wires> EMSCRIPTEN_ALWAYS_INLINE static val call(Wires... wires);
};

template <typename Operation, typename R, typename... Operands> struct OperationSignature {
    typedef SignatureOf<Operation, NoThunk, 0, DeclaredTypeID<R>, typename OperandOf<Operands>::ID...> type;
};

// Applies `Operation` to `operands` in JavaScript. It is inlined so that the translator sees constant strings.
template <typename Operation, typename R, typename... Operands>
EMSCRIPTEN_ALWAYS_INLINE inline R evaluate(Operands &&...operands) {
    typedef typename OperationSignature<Operation, R, Operands...>::type Types;
    return ImportCaller<R>::template call<Types>(OperandOf<Operands>::convert(std::forward<Operands>(operands))...);
}

// Selects the constructors of a val that convert a C++ value.
struct ConversionTag {};

// Selects the constructor of a val that does not own its handle.
struct BorrowedHandle {
    EM_VAL handle;
};

// The result of an operation as a handle that no val owns, for passing on to JavaScript.
struct UnownedHandle {
    EM_VAL handle;
};
template <> struct DefaultTypeID<UnownedHandle> : DefaultTypeID<val> {};
template <> struct DefaultBindingType<UnownedHandle> {
    typedef int WireType;
    static UnownedHandle fromWireType(WireType handle) { return {reinterpret_cast<EM_VAL>(handle)}; }
};

}

class val {
    template <typename, typename> friend struct internal::ImportCaller;
    template <typename Operation, typename... Operands>
    EMSCRIPTEN_ALWAYS_INLINE static bool test(const Operands &...operands) {
        return internal::evaluate<Operation, bool>(operands...);
    }

  public:
    val() : val(UNDEFINED_HANDLE) {}
    val(internal::BorrowedHandle borrowed) : handle(borrowed.handle), reference(0) {}
    val(const val &other) : handle(other.handle), reference(copy_reference()) {}
    val(val &&other) noexcept { move_from(other); }

    template <typename T, typename... Policies,
              typename = internal::EnableIf<!std::is_base_of<val, internal::Canonical<T>>::value &&
                                            !std::is_same<T, internal::ConversionTag>::value>>
    EMSCRIPTEN_ALWAYS_INLINE explicit val(T &&value, Policies...)
        : val(internal::ConversionTag(), std::forward<T>(value), 0) {}
    explicit val(std::nullptr_t) : val(NULL_HANDLE) {}

    ~val() {
        if (reference) internal::__ll2js_val_release(reference);
    }

    val &operator=(const val &other) & { return *this = val(other); }
    val &operator=(val &&other) & noexcept {
        if (this == std::addressof(other)) return *this;
        int replaced = reference;
        move_from(other);
        if (replaced) internal::__ll2js_val_release(replaced);
        return *this;
    }

    static val undefined() { return val(UNDEFINED_HANDLE); }
    static val null() { return val(NULL_HANDLE); }
    static val object() { return internal::evaluate<internal::operation::Object, val>(); }
    static val array() { return internal::evaluate<internal::operation::Array, val>(); }
    template <typename Iterator> static val array(Iterator first, Iterator last) {
        val result = array();
        for (int index = 0; first != last; ++first) result.set(index++, *first);
        return result;
    }
    template <typename T, typename Allocator, typename... Policies>
    static val array(const std::vector<T, Allocator> &elements, Policies...) {
        constexpr bool has_view = std::is_arithmetic<T>::value && !std::is_same<T, bool>::value;
        return copy_array(elements, std::integral_constant<bool, has_view>());
    }
    static val u8string(const char *text) { return val(text); }
#ifdef __cpp_char8_t
    static val u8string(const char8_t *text) { return val(reinterpret_cast<const char *>(text)); }
#endif
    static val u16string(const char16_t *text) {
        return take_ownership(internal::__ll2js_val_from_string(text, std::char_traits<char16_t>::length(text), 2));
    }
    EMSCRIPTEN_ALWAYS_INLINE static val global(const char *name = nullptr) {
        if (name) return internal::evaluate<internal::operation::GlobalProperty, val>(name);
        return internal::evaluate<internal::operation::Global, val>();
    }
    EMSCRIPTEN_ALWAYS_INLINE static val module_property(const char *name) {
        return internal::evaluate<internal::operation::ModuleProperty, val>(name);
    }

    static val take_ownership(EM_VAL handle) { return val(OwnedHandle{handle}); }
    EM_VAL as_handle() const { return handle; }
    // Returns a handle that the caller owns, and leaves this val without a value.
    EMSCRIPTEN_ALWAYS_INLINE EM_VAL release_ownership() noexcept {
        EM_VAL released = handle;
        if (!reference) reference = copy_reference();
        if (reference) internal::__ll2js_val_disown(reference);
        handle = nullptr;
        reference = 0;
        return released;
    }

    bool isUndefined() const { return is_reserved(UNDEFINED_HANDLE); }
    bool isNull() const { return is_reserved(NULL_HANDLE); }
    bool isTrue() const { return is_reserved(TRUE_HANDLE); }
    bool isFalse() const { return is_reserved(FALSE_HANDLE); }
    bool isNumber() const { return test<internal::operation::IsNumber>(*this); }
    bool isString() const { return test<internal::operation::IsString>(*this); }
    bool isArray() const { return test<internal::operation::IsArray>(*this); }
    val typeOf() const { return internal::evaluate<internal::operation::TypeOf, val>(*this); }
    bool instanceof(const val &constructor) const { return test<internal::operation::InstanceOf>(*this, constructor); }
    bool in(const val &object) const { return test<internal::operation::In>(*this, object); }

    bool equals(const val &other) const { return test<internal::operation::Equal>(*this, other); }
    bool strictlyEquals(const val &other) const { return test<internal::operation::StrictlyEqual>(*this, other); }
    bool operator==(const val &other) const { return equals(other); }
    bool operator!=(const val &other) const { return !equals(other); }
    bool operator<(const val &other) const { return test<internal::operation::Less>(*this, other); }
    bool operator<=(const val &other) const { return test<internal::operation::LessOrEqual>(*this, other); }
    bool operator>(const val &other) const { return test<internal::operation::Greater>(*this, other); }
    bool operator>=(const val &other) const { return test<internal::operation::GreaterOrEqual>(*this, other); }
    bool operator!() const { return !test<internal::operation::Convert>(*this); }

    template <typename Key> EMSCRIPTEN_ALWAYS_INLINE val operator[](const Key &key) const {
        return internal::evaluate<internal::operation::Get, val>(*this, key);
    }
    template <typename Key, typename Value, typename... Policies>
    EMSCRIPTEN_ALWAYS_INLINE void set(const Key &key, const Value &value, Policies...) const {
        internal::evaluate<internal::operation::Set, void>(*this, key, value);
    }
    template <typename Key> EMSCRIPTEN_ALWAYS_INLINE bool delete_(const Key &key) const {
        return test<internal::operation::Delete>(*this, key);
    }
    EMSCRIPTEN_ALWAYS_INLINE bool hasOwnProperty(const char *key) const {
        return test<internal::operation::HasOwnProperty>(*this, key);
    }

    template <typename... Args> EMSCRIPTEN_ALWAYS_INLINE val operator()(Args &&...args) const {
        return internal::evaluate<internal::operation::Call, val>(*this, std::forward<Args>(args)...);
    }
    template <typename... Args> EMSCRIPTEN_ALWAYS_INLINE val new_(Args &&...args) const {
        return internal::evaluate<internal::operation::Construct, val>(*this, std::forward<Args>(args)...);
    }
    template <typename R, typename... Args> EMSCRIPTEN_ALWAYS_INLINE R call(const char *name, Args &&...args) const {
        return internal::evaluate<internal::operation::CallMethod, R>(*this, name, std::forward<Args>(args)...);
    }
    template <typename T, typename... Policies> T as(Policies...) const {
        return internal::evaluate<internal::operation::Convert, T>(*this);
    }

    [[noreturn]] void throw_() const {
        internal::evaluate<internal::operation::Throw, void>(*this);
        __builtin_unreachable();
    }

    // Suspends the C++ call until this promise settles. A rejection is thrown as a JavaScript exception.
    val await() const { return take_outcome(internal::evaluate<internal::operation::Await, int>(*this)); }

    struct iterator;
    iterator begin() const;
    constexpr std::nullptr_t end() const { return nullptr; }

#if __cplusplus >= 202002L
    class awaiter;
    class promise_type;
    awaiter operator co_await() const;
#endif

  private:
    // The handles that emval_handles.js reserves. They have no reference count.
    enum ReservedHandle { UNDEFINED_HANDLE = 1, NULL_HANDLE, TRUE_HANDLE, FALSE_HANDLE };
    struct OwnedHandle {
        EM_VAL handle;
    };

    template <typename Types> struct OperationTag {};

    explicit val(ReservedHandle reserved) : handle(reinterpret_cast<EM_VAL>(reserved)), reference(0) {}
    explicit val(OwnedHandle owned)
        : handle(owned.handle), reference(internal::__ll2js_val_adopt(handle, get_address())) {}
    // The first reference to a new handle is the handle itself.
    template <typename Types, typename... Wires>
    EMSCRIPTEN_ALWAYS_INLINE val(OperationTag<Types>, Wires... wires)
        : reference(internal::__ll2js_val_operation_int(&Types::record, wires..., get_address())) {
        __builtin_assume(reference != 0);
        handle = reinterpret_cast<EM_VAL>(reference);
    }

    // These convert in place, since moving a val calls the runtime. The last parameter prefers the first three.
    template <typename T>
    val(internal::ConversionTag, T number, internal::EnableIf<std::is_same<T, int>::value, int>)
        : reference(internal::__ll2js_val_from_int(number, get_address())) {
        handle = reinterpret_cast<EM_VAL>(reference);
    }
    template <typename T>
    val(internal::ConversionTag, T number,
        internal::EnableIf<std::is_same<T, double>::value || std::is_same<T, float>::value, int>)
        : reference(internal::__ll2js_val_from_double(number, get_address())) {
        handle = reinterpret_cast<EM_VAL>(reference);
    }
    template <typename T>
    val(internal::ConversionTag, memory_view<T> view, int)
        : val(OwnedHandle{internal::BindingType<memory_view<T>>::toWireType(view)}) {}
    template <typename T>
    EMSCRIPTEN_ALWAYS_INLINE val(internal::ConversionTag, T &&value, long)
        : val(OperationTag<typename internal::OperationSignature<internal::operation::Convert, val, T>::type>(),
              internal::OperandOf<T>::convert(std::forward<T>(value))) {}

    uintptr_t get_address() const { return internal::__ll2js_val_get_address(this); }
    int copy_reference() const {
        bool is_counted = reinterpret_cast<uintptr_t>(handle) > FALSE_HANDLE;
        return is_counted ? internal::__ll2js_val_copy(handle, get_address()) : 0;
    }
    void move_from(val &other) {
        handle = other.handle;
        reference = other.reference;
        if (reference) internal::__ll2js_val_move(reference, get_address());
        else reference = copy_reference();
        other.handle = nullptr;
        other.reference = 0;
    }
    bool is_reserved(ReservedHandle reserved) const { return handle == reinterpret_cast<EM_VAL>(reserved); }

    // `outcome` is the handle of a promise's value, or the negated handle of the reason for its rejection.
    static val take_outcome(int outcome) {
        if (outcome < 0) take_ownership(reinterpret_cast<EM_VAL>(-outcome)).throw_();
        return take_ownership(reinterpret_cast<EM_VAL>(outcome));
    }

    template <typename Vector> static val copy_array(const Vector &elements, std::true_type) {
        return internal::evaluate<internal::operation::ArrayFrom, val>(
            typed_memory_view(elements.size(), elements.data()));
    }
    template <typename Vector> static val copy_array(const Vector &elements, std::false_type) {
        val result = array();
        for (size_t index = 0; index < elements.size(); index++)
            result.set<size_t, typename Vector::value_type>(index, elements[index]);
        return result;
    }

    EM_VAL handle;
    // Zero if this val owns none. A parameter of a bound function borrows the handle of its caller, and a copy or a
    // move of it owns a reference.
    int reference;
};

struct val::iterator {
    explicit iterator(const val &iterable) : source(internal::evaluate<internal::operation::Iterate, val>(iterable)) {
        ++*this;
    }
    iterator(const iterator &) = delete;
    iterator(iterator &&) = default;

    val &&operator*() { return std::move(current); }
    const val &operator*() const { return current; }
    void operator++() {
        val step = source.call<val>("next");
        is_done = step["done"].as<bool>();
        if (!is_done) current = step["value"];
    }
    bool operator!=(std::nullptr_t) const { return !is_done; }

  private:
    val source, current;
    bool is_done;
};

inline val::iterator val::begin() const { return iterator(*this); }

namespace internal {

// JavaScript owns the handle that toWireType returns, and keeps that which it passes to fromWireType.
template <typename T> struct ValBindingType {
    typedef EM_VAL WireType;
    static WireType toWireType(val &&value, rvp::default_tag = {}) { return value.release_ownership(); }
    static WireType toWireType(const val &value, rvp::default_tag = {}) { return val(value).release_ownership(); }
    static T fromWireType(WireType handle) {
        val borrowed = BorrowedHandle{handle};
        return T(std::move(borrowed));
    }
};

template <typename Types, typename... Wires> inline val ImportCaller<val, EM_VAL>::call(Wires... wires) {
    return val(val::OperationTag<Types>(), wires...);
}

template <typename R>
template <typename Types, typename... Wires>
inline R ImportCaller<R, EM_VAL>::call(Wires... wires) {
    return BindingType<R>::fromWireType(ImportCaller<val, EM_VAL>::call<Types>(wires...).as_handle());
}

template <typename T> struct IsOptional : std::false_type {};

#if __cplusplus >= 201703L
template <typename T> struct IsOptional<std::optional<T>> : std::true_type {};
template <typename T> struct DefaultTypeID<std::optional<T>> : CompositeTypeID<DeclaredTypeID<T>, 'O'> {};

template <typename T> struct DefaultBindingType<std::optional<T>> {
    typedef EM_VAL WireType;
    template <typename U> static WireType toWireType(U &&optional, rvp::default_tag = {}) {
        if (!optional) return val::undefined().as_handle();
        return evaluate<operation::Convert, UnownedHandle>(*std::forward<U>(optional)).handle;
    }
    static std::optional<T> fromWireType(WireType handle) {
        val value(BorrowedHandle{handle});
        if (value.isUndefined()) return std::nullopt;
        return value.as<T>();
    }
};
#endif

}

template <typename T, typename... Policies> std::vector<T> vecFromJSArray(const val &array, Policies...) {
    size_t length = array["length"].as<size_t>();
    std::vector<T> elements;
    elements.reserve(length);
    for (size_t index = 0; index < length; index++)
        elements.push_back(internal::evaluate<internal::operation::Get, T>(array, index));
    return elements;
}

template <typename T> std::vector<T> convertJSArrayToNumberVector(const val &array) {
    std::vector<T> elements(array["length"].as<size_t>());
    val(typed_memory_view(elements.size(), elements.data())).call<void>("set", array);
    return elements;
}

}

#if __cplusplus >= 202002L
#include <emscripten/bind/coroutines.h>
#endif
