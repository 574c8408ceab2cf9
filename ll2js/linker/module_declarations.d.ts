export interface WasmModule {
  {{{ EXPORTS }}}
}

export interface RuntimeExports {
  HEAP8: Int8Array;
  HEAPU8: Uint8Array;
  HEAP16: Int16Array;
  HEAPU16: Uint16Array;
  HEAP32: Int32Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
  {{{ RUNTIME_METHODS }}}
}

#if HAS_BINDINGS
{{{ BINDINGS }}}

export type MainModule = WasmModule & RuntimeExports & EmbindModule;
#else
export type MainModule = WasmModule & RuntimeExports;
#endif
#if IS_FACTORY && IS_ASYNCHRONOUS
export default function MainModuleFactory(options?: unknown): Promise<MainModule>;
#elif IS_FACTORY
export default function MainModuleFactory(options?: unknown): MainModule;
#endif
