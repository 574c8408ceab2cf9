#error "Wasm Workers are not supported by ll2js; use pthreads"
