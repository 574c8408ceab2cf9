"""Emscripten's settings as a library sees them: each has the value that describes our output."""

from ll2js.options import Options

_ENABLED = """ALLOW_TABLE_GROWTH ENVIRONMENT_MAY_BE_NODE ENVIRONMENT_MAY_BE_SHELL ENVIRONMENT_MAY_BE_WEB
ENVIRONMENT_MAY_BE_WEBVIEW ENVIRONMENT_MAY_BE_WORKER ERROR_ON_UNDEFINED_SYMBOLS EXIT_RUNTIME EXPORT_KEEPALIVE
FILESYSTEM LEGACY_VM_SUPPORT MODULARIZE SINGLE_FILE SUPPORT_LONGJMP SYSCALLS_REQUIRE_FILESYSTEM TEXTDECODER USE_RTTI
WASM2JS WASM_BIGINT""".split()
_DISABLED = """ABORTING_MALLOC ASSERTIONS AUDIO_WORKLET CAN_ADDRESS_2GB DISABLE_EXCEPTION_CATCHING
DISABLE_EXCEPTION_THROWING DYNAMIC_EXECUTION DYNCALLS EMBIND JSPI MINIMAL_RUNTIME MIN_CHROME_VERSION
MIN_FIREFOX_VERSION MIN_NODE_VERSION MIN_SAFARI_VERSION NODERAWFS PROXY_TO_PTHREAD PTHREADS RUNTIME_DEBUG
SHARED_MEMORY STACK_OVERFLOW_CHECK STANDALONE_WASM STRICT SUPPORT_BIG_ENDIAN USE_ASAN USE_CLOSURE_COMPILER USE_PTHREADS
WASM WASMFS WASM_ASYNC_COMPILATION WASM_EXCEPTIONS WASM_WORKERS""".split()
_FIXED = "MINIMAL_RUNTIME PROXY_TO_PTHREAD PTHREADS SHARED_MEMORY WASM WASMFS".split()
"""The settings of `ll2js-emcc` that libraries do not see, because they would select code for another runtime."""


def get_settings(options: Options, pointer_bytes: int, *, has_async_scripts: bool = False) -> dict[str, object]:
    """The settings of a build with `options` and `pointer_bytes`. `has_async_scripts` means it uses `EM_ASYNC_JS`."""
    settings = {
        "ASYNCIFY": bool(options.async_imports) or has_async_scripts,
        "EXPORT_ES6": options.output.endswith(".mjs"),
        "MAIN_MODULE": options.main_module,
        "MEMORY64": pointer_bytes == 8,
        "RELOCATABLE": options.main_module or options.side_module,
        "SAFE_HEAP": options.checked,
        "SIDE_MODULE": options.side_module,
        "STACK_SIZE": options.stack,
    }
    given = {name: value for name, value in options.emscripten.items() if name not in _FIXED}
    return {
        **dict.fromkeys(_ENABLED, 1),
        **dict.fromkeys(_DISABLED, 0),
        **{name: int(value) for name, value in settings.items()},
        **given,
    }
