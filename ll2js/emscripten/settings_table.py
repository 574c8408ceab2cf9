"""Every setting in Emscripten's reference, with its default and its status here.

The table in docs/emscripten-settings.md is generated from this one by `python -m ll2js.emscripten.settings_manual`.
"""

from typing import Literal, NamedTuple

type Value = int | str | tuple[str, ...]
type Status = Literal["implemented", "no effect", "refused"]


class Group(NamedTuple):
    """Settings that share a status. A refused setting may still be given its default, or be turned off."""

    status: Status
    description: str
    defaults: dict[str, Value]
    """The type of each default determines how the setting's value is parsed."""


def _declare_settings(status: Status, description: str, names: str = "", /, **defaults: Value) -> Group:
    """The group of `defaults` and of the space-separated `names`, whose default is 0."""
    return Group(status, description, dict.fromkeys(names.split(), 0) | defaults)


GROUPS = (
    _declare_settings(
        "implemented",
        "The output is a factory that returns a promise of the instance. With `instance`, it is an ES "
        "module with named exports, whose default export starts it",
        "MODULARIZE",
    ),
    _declare_settings("implemented", "The output is an ES module, as with `-o NAME.mjs`", "EXPORT_ES6"),
    _declare_settings("implemented", "The name of the factory, or of the global options object", EXPORT_NAME="Module"),
    _declare_settings(
        "implemented", "With 0, start-up is synchronous and a factory returns the instance", WASM_ASYNC_COMPILATION=1
    ),
    _declare_settings("implemented", "With 0, `main` runs only through `callMain`", INVOKE_RUN=1),
    _declare_settings(
        "implemented", "`exit` runs `atexit` handlers and destructors, and flushes streams", "EXIT_RUNTIME"
    ),
    _declare_settings(
        "implemented", "The C symbols on `Module`. `main` is dropped if it is not listed", EXPORTED_FUNCTIONS=()
    ),
    _declare_settings("implemented", "The runtime's names on `Module`", EXPORTED_RUNTIME_METHODS=()),
    _declare_settings(
        "implemented", "Library entries that are linked even if unreferenced", DEFAULT_LIBRARY_FUNCS_TO_INCLUDE=()
    ),
    _declare_settings(
        "implemented", "Also puts the library entries and runtime names in use on `Module`", "EXPORT_ALL"
    ),
    _declare_settings("implemented", "Exports every external symbol of the inputs", "LINKABLE"),
    _declare_settings(
        "implemented",
        "Without `node`, the output has no start-up code for Node",
        ENVIRONMENT=("web", "webview", "worker", "node"),
    ),
    _declare_settings(
        "implemented",
        "The heap grows up to the maximum. Otherwise its views never change",
        "ALLOW_MEMORY_GROWTH",
        MAXIMUM_MEMORY=2 << 30,
    ),
    _declare_settings(
        "implemented",
        "The initial size of the memory, or of its part after the stack",
        INITIAL_MEMORY=-1,
        INITIAL_HEAP=16 << 20,
    ),
    _declare_settings(
        "implemented", "In a heap that cannot grow, `malloc` aborts instead of returning null", ABORTING_MALLOC=1
    ),
    _declare_settings("implemented", "The memory is `Module.wasmMemory`, if that is given", "IMPORTED_MEMORY"),
    _declare_settings("implemented", "The size of the C stack. Overflow is always a trap", STACK_SIZE=64 << 10),
    _declare_settings(
        "implemented",
        "With 0, an undefined function aborts when it is called",
        ERROR_ON_UNDEFINED_SYMBOLS=1,
        WARN_ON_UNDEFINED_SYMBOLS=1,
    ),
    _declare_settings(
        "implemented", "With 0, a missing `main` is an error unless there is `--no-entry`", IGNORE_MISSING_MAIN=1
    ),
    _declare_settings(
        "implemented",
        "C code can wait for `emscripten_sleep` and the listed imports",
        "ASYNCIFY JSPI",
        ASYNCIFY_IMPORTS=(),
        JSPI_IMPORTS=(),
    ),
    _declare_settings("implemented", "Links `FS` even if the program uses no files", "FORCE_FILESYSTEM"),
    _declare_settings(
        "implemented", "0 omits the file system: calls that take a path fail with `ENOSYS`", FILESYSTEM=1
    ),
    _declare_settings("implemented", "Calls the functions of `FS.trackingDelegate`", "FS_DEBUG"),
    _declare_settings("implemented", "In Node, the program uses the host's file system", "NODERAWFS"),
    _declare_settings("implemented", "As `--main-module` and `--side-module`", "MAIN_MODULE SIDE_MODULE"),
    _declare_settings("implemented", "As `--checked`", "SAFE_HEAP"),
    _declare_settings("implemented", "As `-pthread`. All threads run on one JavaScript thread", "PTHREADS"),
    _declare_settings(
        "implemented", "The default size of a thread's stack; 0 means `STACK_SIZE`", "DEFAULT_PTHREAD_STACK_SIZE"
    ),
    _declare_settings(
        "implemented",
        "With an `.html` output, the script is inside the page",
        "SINGLE_FILE",
    ),
    _declare_settings(
        "implemented", "Only in part: on a big-endian host the output aborts at start-up", "SUPPORT_BIG_ENDIAN"
    ),
    _declare_settings(
        "implemented",
        "Sources catch C++ exceptions if they are compiled with 0 or `-fexceptions`, or else in the listed functions",
        DISABLE_EXCEPTION_CATCHING=1,
        EXCEPTION_CATCHING_ALLOWED=(),
    ),
    _declare_settings(
        "implemented", "With 0, the default under `-sWASM=0`, JavaScript sees an i64 as two numbers", WASM_BIGINT=1
    ),
    _declare_settings(
        "implemented", "The output is always JavaScript. An explicit 1 or 2 adds an empty `.wasm` file", WASM=1
    ),
    _declare_settings(
        "implemented",
        "Checks Embind's arguments and unexported names on `Module`; with 2, also the range in `setValue`. "
        "The default is 1 only at `-O0`",
        "ASSERTIONS",
    ),
    _declare_settings(
        "implemented", "With 0, `emscripten_run_script` aborts. Nothing else uses `eval`", DYNAMIC_EXECUTION=1
    ),
    _declare_settings(
        "implemented", "`emscripten_get_compiler_setting` can read the settings", "RETAIN_COMPILER_SETTINGS"
    ),
    _declare_settings(
        "implemented", "An exception that leaves an export aborts the program", "ABORT_ON_WASM_EXCEPTIONS"
    ),
    _declare_settings("implemented", "`Module.pthreadPoolReady` is a fulfilled promise", "PTHREAD_POOL_DELAY_LOAD"),
    _declare_settings("implemented", "With 0, `printf` rounds a `long double` to a `double`", "PRINTF_LONG_DOUBLE"),
    _declare_settings(
        "implemented", "Makes callbacks from `addFunction` faster; they work without it", "ALLOW_TABLE_GROWTH"
    ),
    _declare_settings("implemented", "Compiles with `-fno-inline-functions`", "INLINING_LIMIT"),
    _declare_settings(
        "implemented", "Puts a `dynCall_SIGNATURE` on `Module` for each type of function pointer", "DYNCALLS"
    ),
    _declare_settings("implemented", "The output runs in strict mode", "STRICT_JS"),
    _declare_settings("implemented", "With 0, Embind's `std::string` holds Latin-1", EMBIND_STD_STRING_IS_UTF8=1),
    _declare_settings(
        "no effect",
        "The output is always JavaScript",
        """BINARYEN_IGNORE_IMPLICIT_TRAPS EMIT_PRODUCERS_SECTION ERROR_ON_WASM_CHANGES_AFTER_LINK
        LOAD_SOURCE_MAP MAYBE_WASM2JS MINIMAL_RUNTIME_STREAMING_WASM_COMPILATION
        MINIMAL_RUNTIME_STREAMING_WASM_INSTANTIATION NODE_CODE_CACHING RELOCATABLE SOURCE_PHASE_IMPORTS
        USE_OFFSET_CONVERTER""",
        BINARYEN_EXTRA_PASSES="",
        LEGALIZE_JS_FFI=1,
        SEPARATE_DWARF_URL="",
        SOURCE_MAP_PREFIXES=(),
        GLOBAL_BASE=1024,
        TABLE_BASE=1,
        SIGNATURE_CONVERSIONS=(),
    ),
    _declare_settings(
        "no effect",
        "The output is always ES5, and tests for newer features when it starts",
        "EMBIND_AOT JS_BASE64_API LEGACY_VM_SUPPORT POLYFILL_OLD_MATH_FUNCTIONS TRUSTED_TYPES",
        MIN_CHROME_VERSION=85,
        MIN_FIREFOX_VERSION=79,
        MIN_NODE_VERSION=160000,
        MIN_SAFARI_VERSION=150000,
        POLYFILL=1,
        TEXTDECODER=1,
    ),
    _declare_settings(
        "no effect",
        "The runtime is minified by ll2js, and only its referenced parts are linked",
        """EMIT_EMSCRIPTEN_LICENSE EVAL_CTORS IGNORE_CLOSURE_COMPILER_ERRORS INCLUDE_FULL_LIBRARY JS_MATH
        LEGACY_RUNTIME LZ4 MINIMAL_RUNTIME STRICT USE_CLOSURE_COMPILER WASMFS""",
        ALLOW_UNIMPLEMENTED_SYSCALLS=1,
        AUTO_JS_LIBRARIES=1,
        AUTO_NATIVE_LIBRARIES=1,
        CLOSURE_WARNINGS="quiet",
        DECLARE_ASM_MODULE_EXPORTS=1,
        DEFAULT_TO_CXX=1,
        EXPORT_KEEPALIVE=1,
        INCOMING_MODULE_JS_API=(),
        MINIFY_HTML=1,
    ),
    _declare_settings(
        "no effect",
        "`throw` and `longjmp` always work",
        """DISABLE_EXCEPTION_THROWING EXCEPTION_STACK_TRACES
        EXPORT_EXCEPTION_HANDLING_HELPERS""",
        SUPPORT_LONGJMP=1,
        WASM_LEGACY_EXCEPTIONS=1,
    ),
    _declare_settings(
        "no effect",
        "`addFunction`, `dynCall` and calls through cast function pointers always work",
        "EMULATE_FUNCTION_POINTER_CASTS",
        INITIAL_TABLE=-1,
    ),
    _declare_settings(
        "no effect",
        "Later versions of Emscripten have these, for WebAssembly and its workers",
        "CROSS_ORIGIN FAKE_DYLIBS GROWABLE_ARRAYBUFFERS SINGLE_FILE_BINARY_ENCODE WASM_JS_TYPES",
    ),
    _declare_settings(
        "no effect",
        "There is one allocator, and a heap that grows doubles",
        MALLOC="dlmalloc",
        MEMORY_GROWTH_GEOMETRIC_CAP=96 << 20,
        MEMORY_GROWTH_GEOMETRIC_STEP="0.2",
        MEMORY_GROWTH_LINEAR_STEP=-1,
    ),
    _declare_settings(
        "no effect",
        "The functions that can be suspended are found exactly, and their state has no size limit",
        "ASYNCIFY_ADVISE ASYNCIFY_IGNORE_INDIRECT",
        ASYNCIFY_ADD=(),
        ASYNCIFY_EXPORTS=(),
        ASYNCIFY_ONLY=(),
        ASYNCIFY_PROPAGATE_ADD=1,
        ASYNCIFY_REMOVE=(),
        ASYNCIFY_STACK_SIZE=4096,
        JSPI_EXPORTS=(),
    ),
    _declare_settings(
        "no effect",
        "Threads need no workers and no shared memory. `<emscripten/wasm_worker.h>` is an error",
        "PROXY_TO_PTHREAD SHARED_MEMORY WASM_WORKERS",
        ALLOW_BLOCKING_ON_MAIN_THREAD=1,
        PTHREAD_POOL_SIZE="0",
        PTHREAD_POOL_SIZE_STRICT=1,
    ),
    _declare_settings(
        "no effect",
        "The runtime has no debug variant. Libraries can test these with `#if`",
        """ASYNCIFY_DEBUG DYLINK_DEBUG EXCEPTION_DEBUG LIBRARY_DEBUG PTHREADS_DEBUG
        PTHREADS_PROFILING RUNTIME_DEBUG SAFE_HEAP_LOG STACK_OVERFLOW_CHECK SYSCALL_DEBUG VERBOSE""",
        ASAN_SHADOW_SIZE=-1,
        CHECK_NULL_WRITES=1,
    ),
    _declare_settings(
        "no effect",
        "The output installs no handlers on Node's `process`",
        "NODEJS_CATCH_EXIT",
        NODEJS_CATCH_REJECTION=1,
    ),
    _declare_settings(
        "no effect",
        "They configure a library that is refused",
        """FETCH_DEBUG GL_ASSERTIONS GL_DEBUG GL_DISABLE_HALF_FLOAT_EXTENSION_IF_BROKEN GL_EXPLICIT_UNIFORM_BINDING
        GL_EXPLICIT_UNIFORM_LOCATION GL_FFP_ONLY GL_PREINITIALIZED_CONTEXT GL_SUPPORT_EXPLICIT_SWAP_CONTROL GL_TESTING
        HEADLESS OPENAL_DEBUG SMALL_XHR_CHUNKS SOCKET_DEBUG TRACE_WEBGL_CALLS WEBAUDIO_DEBUG
        WEBGL2_BACKWARDS_COMPATIBILITY_EMULATION WEBSOCKET_DEBUG""",
        AUTOLOAD_DYLIBS=1,
        DISABLE_DEPRECATED_FIND_EVENT_TARGET_BEHAVIOR=1,
        FETCH_SUPPORT_INDEXEDDB=1,
        GL_EMULATE_GLES_VERSION_STRING_FORMAT=1,
        GL_ENABLE_GET_PROC_ADDRESS=1,
        GL_EXTENSIONS_IN_PREFIXED_FORMAT=1,
        GL_MAX_TEMP_BUFFER_SIZE=2 << 20,
        GL_POOL_TEMP_BUFFERS=1,
        GL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=1,
        GL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=1,
        GL_TRACK_ERRORS=1,
        GL_UNSAFE_OPTS=1,
        GL_WORKAROUND_SAFARI_GETCONTEXT_BUG=1,
        HTML5_SUPPORT_DEFERRING_USER_SENSITIVE_REQUESTS=1,
        OFFSCREENCANVASES_TO_PTHREAD="#canvas",
        PROXY_TO_WORKER_FILENAME="",
        SDL2_IMAGE_FORMATS=(),
        SDL2_MIXER_FORMATS=("ogg",),
        WEBSOCKET_SUBPROTOCOL="binary",
        WEBSOCKET_URL="ws:#",
    ),
    _declare_settings(
        "refused",
        "ll2js has no SDL",
        "STB_IMAGE USE_SDL USE_SDL_GFX",
        USE_SDL_IMAGE=1,
        USE_SDL_MIXER=1,
        USE_SDL_NET=1,
        USE_SDL_TTF=1,
    ),
    _declare_settings(
        "refused",
        "ll2js has no OpenGL, WebGL or WebGPU",
        """FULL_ES2 FULL_ES3 LEGACY_GL_EMULATION OFFSCREENCANVAS_SUPPORT OFFSCREEN_FRAMEBUFFER USE_GLFW USE_WEBGL2
        USE_WEBGPU""",
        MAX_WEBGL_VERSION=1,
        MIN_WEBGL_VERSION=1,
    ),
    _declare_settings("refused", "ll2js has no sockets and no Fetch API", "FETCH PROXY_POSIX_SOCKETS SOCKET_WEBRTC"),
    _declare_settings(
        "refused",
        "ll2js has no ports; build the library from its source, and link it",
        """USE_BOOST_HEADERS USE_BULLET USE_BZIP2 USE_COCOS2D USE_FREETYPE USE_GIFLIB USE_HARFBUZZ USE_ICU USE_LIBJPEG
        USE_LIBPNG USE_MODPLUG USE_MPG123 USE_OGG USE_REGAL USE_SQLITE3 USE_VORBIS USE_ZLIB""",
    ),
    _declare_settings(
        "refused",
        "ll2js writes no WebAssembly",
        "ASYNCIFY_LAZY_LOAD_CODE MEMORY64 PURE_WASI SPLIT_MODULE STANDALONE_WASM WASM_ESM_INTEGRATION",
    ),
    _declare_settings(
        "refused",
        "The runtime starts no workers; load the output in a worker of your own",
        "AUDIO_WORKLET BUILD_AS_WORKER PROXY_TO_WORKER",
    ),
    _declare_settings("refused", "File names are always case-sensitive", "CASE_INSENSITIVE_FS"),
    _declare_settings("refused", "The clocks and random numbers are always the host's", "DETERMINISTIC"),
    _declare_settings(
        "refused", "Side modules are loaded only by `dlopen` and `Module.dynamicLibraries`", RUNTIME_LINKED_LIBS=()
    ),
    _declare_settings(
        "refused",
        "They belong to Emscripten's own tools",
        "BOOTSTRAPPING_STRUCT_INFO EMSCRIPTEN_TRACING",
    ),
)

RENAMED_SETTINGS = {
    "ASYNCIFY_BLACKLIST": "ASYNCIFY_REMOVE",
    "ASYNCIFY_WHITELIST": "ASYNCIFY_ONLY",
    "BINARYEN": "WASM",
    "BINARYEN_ASYNC_COMPILATION": "WASM_ASYNC_COMPILATION",
    "BINARYEN_MEM_MAX": "MAXIMUM_MEMORY",
    "EXCEPTION_CATCHING_WHITELIST": "EXCEPTION_CATCHING_ALLOWED",
    "MEMORY_GROWTH_STEP": "MEMORY_GROWTH_LINEAR_STEP",
    "RESERVED_FUNCTION_POINTERS": "ALLOW_TABLE_GROWTH",
    "RUNTIME_LOGGING": "RUNTIME_DEBUG",
    "TOTAL_MEMORY": "INITIAL_MEMORY",
    "TOTAL_STACK": "STACK_SIZE",
    "USE_PTHREADS": "PTHREADS",
    "WASM_MEM_MAX": "MAXIMUM_MEMORY",
}
"""Maps each old name to the current one."""

EXTENDING_SETTINGS = {"EXTRA_EXPORTED_RUNTIME_METHODS": "EXPORTED_RUNTIME_METHODS"}
"""Maps each old list to the current one, to which its elements are added."""

REMOVED_SETTINGS = tuple(
    """AGGRESSIVE_VARIABLE_ELIMINATION ALIASING_FUNCTION_POINTERS ASM_JS ASM_PRIMITIVE_VARS AUTO_ARCHIVE_INDEXES
    BINARYEN_METHOD BINARYEN_PASSES BINARYEN_SCRIPTS BINARYEN_TRAP_MODE BUILD_AS_SHARED_LIB DEAD_FUNCTIONS
    DEMANGLE_SUPPORT DOUBLE_MODE ELIMINATE_DUPLICATE_FUNCTIONS ELIMINATE_DUPLICATE_FUNCTIONS_DUMP_EQUIVALENT_FUNCTIONS
    ELIMINATE_DUPLICATE_FUNCTIONS_PASSES EMITTING_JS EMIT_EMSCRIPTEN_METADATA ERROR_ON_MISSING_LIBRARIES EXPORT_BINDINGS
    EXPORT_FUNCTION_TABLES FAST_UNROLLED_MEMCPY_AND_MEMSET FINALIZE_ASM_JS FORCE_ALIGNED_MEMORY
    FUNCTION_POINTER_ALIGNMENT LIBRARY_DEPS_TO_AUTOEXPORT LLD_REPORT_UNDEFINED MEMFS_APPEND_TO_TYPED_ARRAYS
    MEM_INIT_METHOD MIN_EDGE_VERSION MIN_IE_VERSION PGO PRECISE_F32 PRECISE_I64_MATH QUANTUM_SIZE REVERSE_DEPS
    RUNNING_JS_OPTS RUNTIME_FUNCS_TO_IMPORT SAFE_SPLIT_MEMORY SAFE_STACK SEPARATE_ASM SEPARATE_ASM_MODULE_NAME
    SHELL_FILE SIMPLIFY_IFS SKIP_STACK_IN_SMALL SPLIT_MEMORY SUPPORT_ERRNO SWAPPABLE_ASM_MODULE UNALIGNED_MEMORY
    USES_DYNAMIC_ALLOC USE_ES6_IMPORT_META WARN_UNALIGNED WASM_BACKEND WASM_OBJECT_FILES
    WORKAROUND_IOS_9_RIGHT_SHIFT_BUG WORKAROUND_OLD_WEBGL_UNIFORM_UPLOAD_IGNORED_OFFSET_BUG""".split()
)
"""The settings of older versions of Emscripten. Any value is accepted, and has no effect."""

GROUPS_BY_NAME = {name: group for group in GROUPS for name in group.defaults}
