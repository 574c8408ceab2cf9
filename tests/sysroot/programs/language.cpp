// Exceptions, RTTI, static objects, containers and streams.
#include <algorithm>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <unordered_map>
#include <vector>

struct Noisy {
    std::string name;
    Noisy(std::string name) : name(name) { std::cout << "make " << name << '\n'; }
    ~Noisy() { std::cout << "drop " << name << ' ' << std::uncaught_exceptions() << '\n'; }
} global("global");

struct Tag { virtual ~Tag() = default; int tag = 7; };
namespace app { struct Failure : Tag, std::runtime_error { using runtime_error::runtime_error; }; }

static void fail(int depth) {
    Noisy local(std::to_string(depth));
    if (!depth) throw app::Failure("deep");
    fail(depth - 1);
}

int main(int count, char **) {
    if (count > 1) throw app::Failure("nobody catches this");
    thread_local Noisy own("thread");
    std::exception_ptr saved;
    try {
        try { fail(2); } catch (int) { std::cout << "wrong\n"; } catch (Tag &tag) { std::cout << tag.tag << '\n'; throw; }
    } catch (const std::exception &error) {
        std::cout << error.what() << dynamic_cast<const Tag &>(error).tag << typeid(error).name() << '\n';
        saved = std::current_exception();
    }
    try { std::rethrow_exception(saved); } catch (std::runtime_error error) { std::cout << error.what() << '\n'; }
    try { throw "text"; } catch (const char *text) { std::cout << text << '\n'; }
    try { std::vector<int>(2).at(5); } catch (std::logic_error &) { std::cout << "out of range\n"; }
    int numbers[] = {2, 1};
    try {
        qsort(numbers, 2, sizeof *numbers, [](const void *, const void *) -> int { throw 1.5; });
    } catch (double value) { std::cout << value << '\n'; }

    std::istringstream input("pear 2.5 fig 1e3 pear 0.25");
    std::unordered_map<std::string, double> totals;
    std::string word;
    for (double value; input >> word >> value;) totals[word] += value;
    for (auto [name, total] : std::map(totals.begin(), totals.end()))
        std::cout << std::setw(6) << name << ' ' << std::fixed << std::setprecision(2) << total << std::endl;
}
