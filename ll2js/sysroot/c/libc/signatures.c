/* Returns the signature of the function `pointer` to the runtime. The indirect_calls pass replaces this body. */
int __ll2js_get_signature([[maybe_unused]] unsigned pointer) { return -1; }
