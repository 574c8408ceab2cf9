/* The version of Emscripten whose interface ll2js implements. ll2js-emcc predefines the lower-case names. */
#ifndef __EMSCRIPTEN_major__
#define __EMSCRIPTEN_major__ 4
#define __EMSCRIPTEN_minor__ 0
#define __EMSCRIPTEN_tiny__ 9
#endif
#define __EMSCRIPTEN_MAJOR__ __EMSCRIPTEN_major__
#define __EMSCRIPTEN_MINOR__ __EMSCRIPTEN_minor__
#define __EMSCRIPTEN_TINY__ __EMSCRIPTEN_tiny__
