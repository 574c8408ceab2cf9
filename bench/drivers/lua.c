/* Lua: calls, closures, tables, strings, sorting, floating point, protected calls and garbage collection. */
#include "driver.h"
#include "lauxlib.h"
#include "lualib.h"

static const char SCRIPT[] =
    "local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end\n"
    "local function tree(depth) if depth == 0 then return {} end return {tree(depth - 1), tree(depth - 1)} end\n"
    "local function count(t) if t[1] then return 1 + count(t[1]) + count(t[2]) end return 1 end\n"
    "local seed, total = 1, 0\n"
    "local function random() seed = (seed * 1103515245 + 12345) & 0x7fffffff return seed >> 8 end\n"
    "for round = 1, (scale + 2) // 3 do\n"
    "  total = total + fib(18) + count(tree(8))\n"
    "  local list, words, seen = {}, {}, {}\n"
    "  for i = 1, 200 do list[i] = random() % 1000 end\n"
    "  table.sort(list, function(a, b) return a > b end)\n"
    "  for i = 1, 100 do words[i] = string.format('w%d', list[i]) end\n"
    "  for word in table.concat(words, ' '):upper():gmatch('%a%d+') do seen[word] = (seen[word] or 0) + 1 end\n"
    "  for word, times in pairs(seen) do total = total + #word * times end\n"
    "  local x, v = 1.0, 0.0\n"
    "  for i = 1, 2000 do v = v - x * 0.01; x = x + v * 0.01 end\n"
    "  total = total + math.floor(x * 1000) + list[round % 200 + 1]\n"
    "  if not pcall(error, round) then total = total + 1 end\n"
    "end\n"
    "print(total)\n";

static void run(int scale) {
  lua_State *state = luaL_newstate();
  luaL_openlibs(state);
  lua_pushinteger(state, scale);
  lua_setglobal(state, "scale");
  REQUIRE(luaL_dostring(state, SCRIPT) == LUA_OK);
  lua_close(state);
}
