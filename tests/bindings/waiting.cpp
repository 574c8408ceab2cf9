// val::await and coroutines.
#include "skipped_destructors.h"

static val append_later(val promise, std::string suffix) {
    val text = co_await promise;
    if (text.isNull()) throw std::invalid_argument("null");
    co_return text.as<std::string>() + suffix;
}

EMSCRIPTEN_BINDINGS(waiting) {
    function(
        "append", +[](val promise, const std::string &suffix) {
            val local = val::object();
            return promise.await().as<std::string>() + suffix;
        });
    function("negate", +[](val promise) { return -promise.await().as<long long>(); });
    function("getLength", +[](const std::string &text) { return text.size(); });
    function("appendLater", &append_later);
}
