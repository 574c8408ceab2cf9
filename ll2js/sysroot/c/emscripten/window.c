#include <emscripten.h>

void __ll2js_get_window_title(char *buffer, int size);

char *emscripten_get_window_title(void) {
    static char title[256];
    __ll2js_get_window_title(title, sizeof title);
    return title;
}
