#include <string>

namespace geometry {
enum { HIDDEN = 7 };
struct Vector {
    float x, y;
    Vector(float x = 0, float y = 0) : x(x), y(y) {}
    Vector operator+(const Vector &other) const { return {x + other.x, y + other.y}; }
    Vector &operator*=(float factor) { return *this = {x * factor, y * factor}; }
    float operator[](int index) const { return index ? y : x; }
};
}

typedef int Kind;
enum { ROUND = 3 };

struct Named {
    std::string name;
    const char *getName() const { return name.c_str(); }
    void setName(const char *text) { name = text ? text : "null"; }
    void describe() { name += "!"; }
};

struct Circle : Named {
    int describe(int detail) { return detail; }
};

struct Visitor {
    int weight;
    explicit Visitor(int weight) : weight(weight) {}
    virtual bool accept(const geometry::Vector &point, double distance) const = 0;
};

struct Shape : Named {
    enum { FLAT = 5 };
    static inline int instanceCount;
    geometry::Vector origin;
    short corners[2] = {};
    const unsigned count;
    long long identifier = 0;
    bool required = false;
    Shape(unsigned count = 1) : count(count) { instanceCount++; }
    virtual ~Shape() { instanceCount--; }
    void describe(int) = delete;
    double sum(double *values, unsigned char *weights, int length) {
        return length-- ? values[length] * weights[length] + sum(values, weights, length) : 0;
    }
    Kind classify(int) { return ROUND; }
    Kind classify(geometry::Vector *value) { return value ? FLAT : 0; }
    static void *echo(void *pointer) { return pointer; }
    const char *visit(Visitor *visitor, const char *text) { return visitor->accept(origin, visitor->weight) ? text : ""; }
};

#include "glue.cpp"
