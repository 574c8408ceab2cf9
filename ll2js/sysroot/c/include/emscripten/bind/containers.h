// Part of <emscripten/bind.h>: register_vector, register_map and register_optional.
#pragma once

namespace emscripten {
namespace internal {

// The result of a lookup that can fail, which JavaScript sees as the element or `undefined`.
#if __cplusplus >= 201703L
template <typename T> using LookupResult = std::optional<T>;
#else
template <typename T> using LookupResult = val;
#endif

template <typename Vector> struct VectorAccess {
    typedef typename Vector::value_type Element;

    // A function object is inlined into its thunk.
    struct Getter {
        LookupResult<Element> operator()(const Vector &vector, typename Vector::size_type index) const {
            if (index >= vector.size()) return {};
            return LookupResult<Element>(static_cast<const Element &>(vector[index]));
        }
    };
    static bool set(Vector &vector, typename Vector::size_type index, const Element &value) {
        if (index >= vector.size()) return false;
        vector[index] = value;
        return true;
    }
    static typename Vector::size_type size(const Vector &vector) { return vector.size(); }
    static void push_back(Vector &vector, const Element &value) { vector.push_back(value); }
    static void resize(Vector &vector, typename Vector::size_type size, const Element &value) {
        vector.resize(size, value);
    }
};

template <typename Map> struct MapAccess {
    typedef typename Map::key_type Key;
    typedef typename Map::mapped_type Value;

    static LookupResult<Value> get(const Map &map, const Key &key) {
        auto found = map.find(key);
        if (found == map.end()) return {};
        return LookupResult<Value>(found->second);
    }
    static void set(Map &map, const Key &key, const Value &value) { map[key] = value; }
    static typename Map::size_type size(const Map &map) { return map.size(); }
    static std::vector<Key> keys(const Map &map) {
        std::vector<Key> result;
        result.reserve(map.size());
        for (const auto &entry : map) result.push_back(entry.first);
        return result;
    }
};

}

// Every std::optional is converted without a registration.
template <typename T> void register_optional() {}

template <typename T, typename Allocator = std::allocator<T>>
class_<std::vector<T, Allocator>> register_vector(const char *name) {
    typedef internal::VectorAccess<std::vector<T, Allocator>> Access;
    return class_<std::vector<T, Allocator>>(name)
        .template constructor<>()
        .function("push_back", &Access::push_back)
        .function("resize", &Access::resize)
        .function("size", &Access::size)
        .function("get", typename Access::Getter())
        .function("set", &Access::set)
        .template iterable<T>("size", "get");
}

template <typename Key, typename Value, typename Compare = std::less<Key>,
          typename Allocator = std::allocator<std::pair<const Key, Value>>>
class_<std::map<Key, Value, Compare, Allocator>> register_map(const char *name) {
    typedef internal::MapAccess<std::map<Key, Value, Compare, Allocator>> Access;
    return class_<std::map<Key, Value, Compare, Allocator>>(name)
        .template constructor<>()
        .function("size", &Access::size)
        .function("get", &Access::get)
        .function("set", &Access::set)
        .function("keys", &Access::keys);
}

}
