/* Attributes that control exports and imports. */
#ifndef LL2JS_EM_MACROS_H
#define LL2JS_EM_MACROS_H

#ifdef __cplusplus
#define LL2JS_C_BEGIN extern "C" {
#define LL2JS_C_END }
#else
#define LL2JS_C_BEGIN
#define LL2JS_C_END
#endif

/* Exports a function to JavaScript, as --export does. */
#define EMSCRIPTEN_KEEPALIVE __attribute__((used))

/* Binds a declaration to the library function `name`. */
#ifdef __wasm__
#define EM_IMPORT(name) __attribute__((import_module("env"), import_name(#name)))
#else
#define EM_IMPORT(name)
#endif

#endif
