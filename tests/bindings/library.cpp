// One binding of each kind. library_checks.js uses them.
#include <emscripten/bind.h>

#include <cstring>
#include <optional>
#include <stdexcept>
#include <string_view>

using namespace emscripten;

static int live_count;

struct Counted {
    Counted() { live_count++; }
    Counted(const Counted &) { live_count++; }
    Counted &operator=(const Counted &) = default;
    ~Counted() { live_count--; }
};

struct Point : Counted {
    double x = 0, y = 0;
};

// JavaScript accesses these members in the heap. One is misaligned, and one is not bound.
struct __attribute__((packed)) Sample {
    bool is_valid;
    short level;
    signed char delta;
    size_t count;
    double weight;
    int unbound;
};

struct Label {
    std::string text;
    Point position;
    std::optional<int> size;
    int color[2];
};

enum class Mask : unsigned { LOW = 1, HIGH = 0x80000000 };
enum class Mode { FAST, EXACT };

struct Shape : Counted {
    virtual ~Shape() = default;
    virtual double get_area() const = 0;
    std::string describe() const { return "area " + std::to_string(static_cast<int>(get_area())); }
    static inline int precision = 2;
};

struct Padding {
    virtual ~Padding() = default;
    char bytes[12];
};

struct Square : Padding, Shape {
    explicit Square(double side = 1) : side(side) {}
    double get_area() const override { return side * side; }
    double side;
    const unsigned id = 0xF0000000;
    std::string name;
};

struct ShapeWrapper : wrapper<Shape> {
    EMSCRIPTEN_WRAPPER(ShapeWrapper);
    double get_area() const override { return call<double>("getArea"); }
};

struct Root {
    int value = 7;
};
struct Branch : virtual Root {
    int padding = 0;
};
struct Leaf : Padding, Branch {};

struct __attribute__((packed)) Packed {
    char tag;
    double weight;
    int count;
};

struct Frame {
    Square square{3};
};

struct Unbound {};

// A conversion that builds the wire of a string by hand, as projects do for their own string classes.
namespace emscripten::internal {
template <> struct TypeID<std::string_view> : TypeID<std::string> {};
template <> struct BindingType<std::string_view> {
    typedef struct Block {
        size_t length;
        char data[1];
    } *WireType;
    static WireType toWireType(std::string_view text) {
        auto block = static_cast<WireType>(malloc(sizeof(size_t) + text.size()));
        block->length = text.size();
        memcpy(block->data, text.data(), text.size());
        return block;
    }
    static std::string_view fromWireType(WireType block) { return {block->data, block->length}; }
};

template <> struct TypeID<std::vector<double>> : TypeID<val> {};
template <> struct BindingType<std::vector<double>> {
    typedef BindingType<val>::WireType WireType;
    static WireType toWireType(const std::vector<double> &numbers, rvp::default_tag tag) {
        return BindingType<val>::toWireType(val::array(numbers), tag);
    }
    static std::vector<double> fromWireType(WireType wire) {
        return vecFromJSArray<double>(BindingType<val>::fromWireType(wire));
    }
};
}

EMSCRIPTEN_DECLARE_VAL_TYPE(Visitor);

template <typename T> static T echo(T value) { return value; }
static std::shared_ptr<Shape> stored_shape;
static val stored_value;

static val call_with_locals(val callback, const std::string &text) {
    Counted counted;
    val object = val::object();
    object.set("text", text);
    return callback(object);
}

static std::string call_and_catch(val callback) {
    try {
        callback();
    } catch (const std::out_of_range &error) {
        return error.what();
    } catch (...) {
        return "unknown";
    }
    return "nothing";
}

EMSCRIPTEN_BINDINGS(library) {
    // Neither type is registered yet.
    constant("ORIGIN", Point());
    constant("DEFAULT_MASK", Mask::HIGH);
    constant("MAX_COUNT", ~0ull);
    constant("TITLE", std::string("Zoë"));
    function("getLiveCount", +[] { return live_count; });

    for (int bits = 8; bits <= 16; bits *= 2)
        function(("echoInt" + std::to_string(bits)).c_str(),
                 bits == 8 ? +[](int n) { return n & 255; } : +[](int n) { return n & 65535; });
    function("echoByte", &echo<unsigned char>);
    function("echoInt64", &echo<long long>);
    function("echoUint64", &echo<unsigned long long>);
    function("echoFloat", &echo<float>);
    function("echoString(text)", &echo<std::string>);
    function("echoView", &echo<std::string_view>);
    function("echoUtf16", &echo<std::u16string>);
    function("echoWide", &echo<std::wstring>);
    function("echoNumbers", &echo<std::vector<double>>);
    function("echoLabel", &echo<Label>);
    function("echoMask", &echo<Mask>);
    function("echoMode", &echo<Mode>);
    function("echoOptional", &echo<std::optional<std::string>>);
    function("echoUnbound", &echo<Unbound>);
    function("sum", +[](int a) { return a; });
    function("sum", +[](int a, int b) { return a + b; });
    function("takeMany", +[](val, std::string, Point, std::optional<int>, val, int) {});

    value_object<Label>("Label")
        .field("text", &Label::text)
        .field("position", &Label::position)
        .field("size", &Label::size)
        .field("color", &Label::color);
    value_object<Sample>("Sample")
        .field("is-valid", &Sample::is_valid)
        .field("level", &Sample::level)
        .field("delta", &Sample::delta)
        .field("count", &Sample::count)
        .field("weight", &Sample::weight);
    function("echoSample", +[](Sample &sample, val callback) {
        sample.level += sample.unbound++;
        callback();
        return sample;
    });
    value_array<Point>("Point").element(&Point::x).element(&Point::y);
    value_array<std::array<int, 2>>("Color").element(emscripten::index<0>()).element(emscripten::index<1>());
    enum_<Mask>("Mask").value("LOW", Mask::LOW).value("HIGH", Mask::HIGH);
    enum_<Mode>("Mode", enum_value_type::string).value("FAST", Mode::FAST).value("EXACT", Mode::EXACT);
    register_vector<std::string>("Strings");
    register_type<Visitor>("(area: number) => void");

    class_<Square, base<Shape>>("Square")
        .constructor<>()
        .constructor<double>()
        .smart_ptr<std::shared_ptr<Square>>("SquarePointer")
        .class_function(
            "createShared", +[](double side) { return std::make_shared<Square>(side); })
        .function(
            "describe", +[](const Square &square, int) { return square.name; })
        .property("side", &Square::side)
        .property("id", &Square::id)
        .property("name", &Square::name);
    class_<Shape>("Shape")
        .smart_ptr<std::shared_ptr<Shape>>("ShapePointer")
        .allow_subclass<ShapeWrapper, std::shared_ptr<ShapeWrapper>>("ShapeWrapper", "ShapeWrapperPointer")
        .function("getArea", &Shape::get_area, pure_virtual())
        .function("describe", &Shape::describe)
        .function(
            "visit", +[](const Shape &shape, Visitor visitor) { visitor(shape.get_area()); })
        .class_property("precision", &Shape::precision);
    class_<Root>("Root").property("value", &Root::value);
    class_<Leaf, base<Root>>("Leaf").constructor<>();
    class_<Packed>("Options").constructor<>().property("weight", &Packed::weight).property("count", &Packed::count);
    class_<Frame>("Frame").constructor<>().property("square", &Frame::square, return_value_policy::reference());

    function("createShape", +[]() -> Shape * { return new Square(5); }, return_value_policy::take_ownership());
    function("consumeShape", +[](std::unique_ptr<Shape> shape) { return shape->get_area(); });
    function("storeShape", +[](std::shared_ptr<Shape> shape) { stored_shape = shape; });
    function("loadShape", +[] { return stored_shape; });

    function("storeValue", +[](val value) { stored_value = std::move(value); });
    function("loadValue", +[] { return stored_value; });
    function("getBytes", +[] { return val(typed_memory_view(3, reinterpret_cast<const unsigned char *>("abc"))); });
    function("readProperty", +[](val object, std::string key) { return object[key.c_str()].as<std::string>(); });
    function("callWithLocals", &call_with_locals);
    function("callAndCatch", &call_and_catch);
    function("throwOutOfRange", +[](val, std::string text) { throw std::out_of_range(text); });
}
