/* Downloads, IndexedDB and animation frames. Each result is appended to `Module.events`. */
#include <emscripten/html5.h>
#include <stdio.h>

static void record(const char *name, const void *text, int size) {
    EM_ASM(Module.events.push(UTF8ToString($0) + ":" + UTF8ToString($1, $2)), name, text, size);
}

static void record_name(void *name) { record(name, NULL, 0); }

static void run_frame(void) {
    static int frame;
    if (++frame == 1) emscripten_set_main_loop_timing(EM_TIMING_SETIMMEDIATE, 0);
    if (frame < 3) return;
    emscripten_cancel_main_loop();
    EM_ASM(location = "/report?" + encodeURIComponent(JSON.stringify(Module.events)));
}

static void handle_missing_file(unsigned handle, void *user_data, int status, const char *text) {
    record(status == 404 ? "not found" : "another status", NULL, 0);
    emscripten_set_main_loop(run_frame, 0, false);
}

static void handle_blob(void *name, void *data, int size) {
    record(name, data, size);
    emscripten_async_wget2_data("absent", "GET", "", NULL, true, NULL, handle_missing_file, NULL);
}

static void handle_file(const char *path) {
    char text[16];
    record(path, text, fread(text, 1, sizeof text, fopen(path, "r")));
    emscripten_idb_async_load("blobs", "kept", "loaded", handle_blob, record_name);
}

int main(void) {
    void *data;
    int size, exists, error;
    EM_ASM(Module.events = []);
    emscripten_wget_data("data.txt", &data, &size, &error);
    record("downloaded", data, size);
    emscripten_idb_store("blobs", "kept", data, 2, &error);
    emscripten_idb_store("blobs", "deleted", data, size, &error);
    emscripten_idb_delete("blobs", "deleted", &error);
    emscripten_idb_exists("blobs", "deleted", &exists, &error);
    record_name(exists || error ? "not deleted" : "deleted");
    emscripten_idb_load("blobs", "deleted", &data, &size, &error);
    record_name(error ? "no blob" : "a blob");
    emscripten_async_wget("data.txt", "/saved/data", handle_file, NULL);
}
