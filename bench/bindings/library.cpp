// The bindings that calls.js times. They do almost no work, so that the time is that of the boundary.
#include <emscripten/bind.h>

using namespace emscripten;

struct Point {
    float x, y;
};

class Counter {
  public:
    explicit Counter(int start) : total(start) {}
    int add(int amount) { return total += amount; }
    int merge(const Counter &other) { return total += other.total & 1; }
    double get_scale() const { return scale; }
    void set_scale(double value) { scale = value; }
    int total;

  private:
    double scale = 1;
};

struct DerivedCounter : Counter {
    using Counter::Counter;
};

struct SharedCounter : Counter {
    using Counter::Counter;
};

static int call_method(val object, int count) {
    int total = 0;
    for (int i = 0; i < count; i++) total += object.call<int>("mask", i);
    return total;
}

static int call_function(val callback, int count) {
    int total = 0;
    for (int i = 0; i < count; i++) total += callback(i).as<int>();
    return total;
}

static int increment_property(val object, int count) {
    for (int i = 0; i < count; i++) object.set("total", object["total"].as<int>() + 1);
    return object["total"].as<int>();
}

EMSCRIPTEN_BINDINGS(library) {
    class_<Counter>("Counter")
        .constructor<int>()
        .function("add", &Counter::add)
        .function("merge", &Counter::merge)
        .property("total", &Counter::total)
        .property("scale", &Counter::get_scale, &Counter::set_scale);
    class_<DerivedCounter, base<Counter>>("DerivedCounter").constructor<int>();
    class_<SharedCounter, base<Counter>>("SharedCounter")
        .smart_ptr_constructor("SharedCounterPointer", &std::make_shared<SharedCounter, int>);
    value_object<Point>("Point").field("x", &Point::x).field("y", &Point::y);
    register_vector<int>("IntVector");
    function("add", +[](int a, int b) { return a + b; });
    function("transpose", +[](Point point) { return Point{point.y, point.x}; });
    function("echo", +[](const std::string &text) { return text; });
    function("createValue", +[](int number) { return val(number); });
    function("echoValue", +[](val value) { return value; });
    function("callMethod", &call_method);
    function("callFunction", &call_function);
    function("incrementProperty", &increment_property);
}
