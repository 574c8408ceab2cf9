/* musl defines NULL as nullptr. With glibc and with Emscripten it also converts to an integer and to bool, and programs
 * depend on that. This header has no guard, since it follows each of musl's definitions. */
#ifdef NULL
#undef NULL
#define NULL __null
#endif
