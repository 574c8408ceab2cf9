"""The names of Emscripten's runtime that users' JavaScript may reference, and those that ours lacks."""

import re

from ll2js.linker import embind
from ll2js.linker.file_system import FILE_SYSTEM_NAMES

NAMES_REQUIRING_EXPORTS = frozenset(
    """stringToNewUTF8 allocateUTF8 allocate storeScriptResult ccall cwrap addFunction removeFunction dynCall
    dynCallLegacy createDynCall getDynCaller getWasmTableEntry wasmTable MainLoop""".split()
)
"""The runtime functions that call exports of the module, so that `malloc` and `free` must be linked."""
NAMES_REQUIRING_SIGNATURES = frozenset(("getWasmTableEntry", "wasmTable"))
LIFECYCLE_NAMES = frozenset(
    """ABORT ENV EXITSTATUS ExitStatus MainLoop addOnExit addOnInit addOnPostCtor addOnPostRun addOnPreMain addOnPreRun
    addRunDependency callMain callUserCallback calledRun exitJS getPromise getUniqueRunDependency handleException
    keepRuntimeAlive locateFile makePromise maybeExit noExitRuntime promiseMap readyPromiseReject readyPromiseResolve
    removeRunDependency run runtimeExited runtimeInitialized runtimeKeepalivePop runtimeKeepalivePush safeSetTimeout
    scriptDirectory thisProgram wasmBinary wasmExports""".split()
)
"""The names that only the output of `ll2js-emcc` has."""
_HELPER_NAMES = """
    HEAP8 HEAPU8 HEAP16 HEAPU16 HEAP32 HEAPU32 HEAP64 HEAPU64 HEAPF32 HEAPF64 heapView getValue setValue wasmMemory
    growMemory updateMemoryViews getHeapMax alignMemory zeroMemory ptrToString getNativeTypeSize writeArrayToMemory
    stackSave stackAlloc stackRestore withStackSave STACK_SIZE STACK_ALIGN POINTER_SIZE ALLOC_NORMAL ALLOC_STACK

    UTF8ToString stringToUTF8 stringToUTF8OnStack lengthBytesUTF8 UTF8ArrayToString stringToUTF8Array intArrayFromString
    intArrayToString AsciiToString stringToAscii UTF16ToString stringToUTF16 lengthBytesUTF16 UTF32ToString
    stringToUTF32 lengthBytesUTF32 allocateUTF8OnStack writeStringToMemory writeAsciiToMemory

    getTempRet0 setTempRet0 convertI32PairToI53 convertI32PairToI53Checked convertU32PairToI53 bigintToI53Checked
    readI53FromI64 readI53FromU64 writeI53ToI64 writeI53ToI64Clamped writeI53ToI64Signaling writeI53ToU64Clamped
    writeI53ToU64Signaling

    Module Asyncify getCFunc HandleAllocator out err dbg warnOnce abort assert stackTrace jsStackTrace getExecutableName
    readAsync asyncLoad getExceptionMessage incrementExceptionRefcount decrementExceptionRefcount
    ENVIRONMENT_IS_NODE ENVIRONMENT_IS_PTHREAD ENVIRONMENT_IS_SHELL ENVIRONMENT_IS_WEB ENVIRONMENT_IS_WORKER

    wrapEmAsm wrapSleepingImport
    """.split()
PUBLIC_RUNTIME_NAMES = NAMES_REQUIRING_EXPORTS.union(
    LIFECYCLE_NAMES, FILE_SYSTEM_NAMES, embind.PUBLIC_NAMES, _HELPER_NAMES
)
"""The runtime's names that users' code, and the entries that are generated for it, can use."""
GUARDED_NAMES = """ENV FS FS_createDataFile FS_createDevice FS_createLazyFile FS_createPath FS_createPreloadedFile
FS_unlink AsciiToString UTF8ArrayToString UTF8ToString UTF16ToString UTF32ToString addFunction addOnExit addOnInit
addOnPostRun addOnPreMain addOnPreRun addRunDependency allocate allocateUTF8 callMain ccall cwrap dynCall getValue
intArrayFromString intArrayToString lengthBytesUTF8 removeFunction removeRunDependency setValue stackAlloc stackRestore
stackSave stringToAscii stringToNewUTF8 stringToUTF8 stringToUTF8Array stringToUTF8OnStack stringToUTF16 stringToUTF32
wasmExports wasmTable writeArrayToMemory FS_readFile FS_writeFile ptrToString""".split()
"""The names that callers commonly expect on `Module`. With `-sASSERTIONS`, reading one that is not exported aborts."""

EMSCRIPTEN_INTERNAL_NAME = re.compile(
    r"""wasm(Exports|Imports|Module)|[sg]etWasmTableEntry|_emscripten_\w+|ENVIRONMENT_IS_[A-Z_]+|GROWABLE_HEAP_\w+
    |ERRNO_(CODES|MESSAGES)|SYSCALLS|PATH(_FS)?|TTY|(MEM|NODE|NODERAW|IDB|WORKER|PROXY|PIPE|SOCK)FS|FS_[a-z]\w+
    |PThread|Emval|JSEvents\w*|Browser|GL|GLctx|GLUT|GLEW|GLFW|EGL|AL|SDL|SDL_gfx|WebGPU|Fetch|IDBStore|DNS|Sockets|LDSO
    |Fibers|ExceptionInfo|exception(Last|Caught)|uncaughtExceptionCount|findMatchingCatch|UTF(8|16)Decoder|UNWIND_CACHE
    |abortOnCannotGrowMemory|mmapAlloc|strError|setErrNo|inet(Pton|Ntop)[46]|(read|write)Sockaddr
    |getSocket(FromFD|Address)|emscriptenLog|readEmAsmArgs|getFunctionAddress|getEmptyTableSlot
    |convertJsFunctionToWasm|functionsInTableMap|freeTableIndexes|updateTableMap|reallyNegative|unSign|reSign|strLen
    |formatString|jstoi_[qs]|asmjsMangle|listenOnce|autoResumeAudioContext|maybeCStringToJsString
    |find(Canvas)?EventTarget|specialHTMLTargets|register\w+EventCallback|fill\w+EventData|[gs]etCanvasElementSize
    |getCallstack|demangle|getEnvStrings|(initR|r)andomFill|(set|clear)ImmediateWrapped|em(Set|Clear)Immediate
    |safeRequestAnimationFrame|register(Pre|Post)MainLoop|setMainLoop|preloadPlugins|runAndAbortIfError
    |(write|check)StackCookie|emscriptenWebGL\w+|webgl(_enable_|Get)\w+|loadDynamicLibrary|intArrayFromBase64
    |uleb128Encode|sigToWasmTypes|generateFuncType|convertPCtoSourceLocation|checkWasiClock|flush_NO_FILESYSTEM
    |wasi\w+ToMuslOFlags|idsToPromises|makePromiseCallback|isLeapYear|ydayFromDate|arraySum|addDays|MONTH_DAYS_\w+
    |heapObjectForWebGLType|toTypedArrayIndex|writeGLArray|doRequestFullscreen|setLetterbox|currentFullscreenStrategy
    |Pointer_stringify|requireRegisteredType|registerType|readLatin1String
    |FS\.(FSNode|FSStream|(create|destroy)Node|(create|close|dup)Stream|hash(Name|AddNode|RemoveNode)|lookup|mmap|msync
        |may(Create|Delete|Lookup|Open)|nodePermissions|quit|do(Chmod|Chown|SetAttr|Truncate)|statfs(Node|Stream)
        |staticInit|create(Default|Special|Standard)\w+|flagsToPermissionString)
    |MEMFS\.(createNode|\w+FileStorage)|NODEFS\.(createNode|getMode|realPath|flagsForNode|tryFSOperation|staticInit)
    |IDBFS\.(getDB|get\w+Set|\w+(Local|Remote)Entry|reconcile|queuePersist)|wasmTable\.(set|grow)
    |MainLoop\.(runIter|requestAnimationFrame|scheduler|updateStatus)|Asyncify\.(instrument\w+|allocateData|doRewind)""",
    re.VERBOSE,
)
"""Names and methods of Emscripten's runtime. If one is not public here, using it is an error. Any other free name is
taken to be a global of the host."""
