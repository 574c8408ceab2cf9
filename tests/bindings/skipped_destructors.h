// Functions that an exception leaves while they hold vals. skipped_destructors.js calls them.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include <functional>
#include <stdexcept>

using namespace emscripten;

static val stored, *outer_local;
static std::vector<val> stored_list;

// Some of these vals share a handle with one that outlives the call.
static void hold_values(val callback) {
    val object = val::object(), copy = object, moved = val::array(), argument = callback;
    std::optional<val> optional(std::move(moved));
    object.set("name", std::string("kept"));
    stored = copy;
    stored_list = {object, *optional};
    if (outer_local) *outer_local = val("from inner call");
    callback(object["name"], val(1.5), val(0.5f), val(-1));
}

static std::vector<val> create_list() { return {val::object(), val::array()}; }

static int handler_count;
[[gnu::noinline]] static void count_handler(const std::string &text) { handler_count += text.size(); }

// The forms of a handler differ in how the cleanups around it are reached.
static int catch_all(int form, const std::function<void()> &action) {
    std::vector<val> list = create_list();
    for (int i = 0; i < 2; i++) {
        std::vector<val> inner = list;
        try {
            try {
                action();
            } catch (const std::exception &) {
                handler_count++;
            }
        } catch (...) {
            if (form == 0) return -1;
            std::string text(100, 'x');
            count_handler(text);
        }
    }
    return 0;
}

static void rethrow_all(const val &callback) {
    std::vector<val> list = create_list();
    try {
        callback();
    } catch (...) {
        handler_count++;
        throw;
    }
}

EM_JS_DEPS(skipped_destructors, "$Emval");
EM_JS(void, call_from_em_js, (EM_VAL callback), { Emval.toValue(callback)(); });

static val run_coroutine(val first, val second, val callback, std::string) {
    std::vector<val> list = create_list();
    first();
    val awaited = co_await second;
    callback();
    co_return awaited;
}

static val run_noexcept_in_coroutine(val callback) {
    val local = val::object();
    [&]() noexcept { callback(); }();
    co_return local;
}

EMSCRIPTEN_BINDINGS(skipped_destructors) {
    function("holdValues", &hold_values);
    function("holdInNoexcept", +[](val callback) noexcept {
        val local = val::object();
        hold_values(callback);
    });
    function("holdAroundCatchAll", +[](val callback) {
        val local = val::object();
        try {
            hold_values(callback);
        } catch (...) {
        }
    });
    function("holdOnHeap", +[](int form, val callback) {
        std::vector<val> list = create_list();
        if (form == 0) callback();
        if (form == 1) call_from_em_js(callback.as_handle());
        if (form == 2) rethrow_all(callback);
        if (form > 2) catch_all(form - 3, [callback] { callback(); });
    });
    function("getHandlerCount", +[] { return handler_count; });
    function("throwFromCpp", +[](val argument) {
        std::vector<val> list = {val::object(), argument};
        throw std::runtime_error("failed");
    });
    function("surviveInnerFailure", +[](val callback) {
        val own("own"), assigned;
        outer_local = &assigned;
        callback();
        outer_local = nullptr;
        return own.as<std::string>() + ", " + assigned.as<std::string>();
    });
    function("takeStored", +[] {
        std::string name = stored["name"].as<std::string>() + stored_list[0]["name"].as<std::string>();
        stored = val();
        stored_list.clear();
        return name;
    });
    function("runCoroutine", &run_coroutine);
    function("runNoexceptInCoroutine", &run_noexcept_in_coroutine);
    function("getHeapEnd", +[] {
        void *volatile block = malloc(100000);
        free(block);
        return reinterpret_cast<uintptr_t>(block);
    });
}
