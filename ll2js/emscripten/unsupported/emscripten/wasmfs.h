#error "the WasmFS backends are not supported by ll2js; use FS.mount"
