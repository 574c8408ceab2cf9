/* Replaces `luaL_openlibs` in the Lua benchmark, adding a function that can suspend, as an embedder would. */
#include "lauxlib.h"
#include "lualib.h"

void emscripten_sleep(unsigned milliseconds);

static int sleep_for(lua_State *state) {
  emscripten_sleep(luaL_checkinteger(state, 1));
  return 0;
}

void open_with_sleep(lua_State *state) {
  luaL_openlibs(state);
  lua_register(state, "sleep", sleep_for);
  if (luaL_dostring(state, "sleep(0)")) lua_error(state);
}
