#if SIDE_MODULE
/** Pass this to the main module's `modules` option, or to its `registerModule`. */
declare const create: { readonly sideModule: string };
#else
declare namespace create {
  /** `[Symbol.dispose]`, where the TypeScript libraries in use declare that symbol. */
  type Disposal = SymbolConstructor extends { readonly dispose: infer Key extends symbol }
    ? { [_ in Key]: () => void }
    : {};

#if CXX_EXCEPTIONS
  /** What an export throws when a C++ exception leaves it. */
  interface CppException extends Error {
    name: "CppException";
    type: string;
    what: string | undefined;
  }

#endif
  interface Options {
    /** Receives each line of the standard output. */
    print?: (line: string) => void;
    printErr?: (line: string) => void;
    /** Receives each byte of the standard output, instead of `print`. */
    stdout?: (byte: number) => void;
    stderr?: (byte: number) => void;
    /** A function returns one byte, and null at the end. */
    stdin?: string | Uint8Array | (() => number | null | undefined);
    env?: Record<string, string | undefined>;
    arguments?: string[];
    thisProgram?: string;
    /** The heap's size in bytes, or its maximum if it grows. */
    memory?: number;
    /** Host directories, by the path at which the instance sees them. */
    folders?: Record<string, string>;
    /** Fills an array with random bytes, where the engine has no `crypto`. */
    random?: (bytes: Uint8Array) => void;
#if LIBRARY
    onRuntimeInitialized?: (this: Instance) => void;
#endif
#if DYNAMIC
    modules?: Record<string, SideModule>;
#endif
#if HAS_IMPORTS
    imports: {
      {{{ IMPORTS }}}
    };
#else
    imports?: object;
#endif
#if USER_CODE
    /** For a library's `Module`. */
    [setting: string]: unknown;
#endif
  }
#if DYNAMIC

  interface SideModule {
    readonly sideModule: string;
  }
#endif
#if LIBRARY

  interface Results {
    number: number;
    bigint: bigint;
    string: string;
    boolean: boolean;
  }
  type ResultType = keyof Results | null;
  type Result<T extends ResultType> = T extends keyof Results ? Results[T] : void;
  type ArgumentType = keyof Results | "array";
  type Argument = number | bigint | boolean | string | ArrayLike<number> | null;
  type ValueType = "i1" | "i8" | "u8" | "i16" | "u16" | "i32" | "u32" | "i53" | "float" | "double" | `${string}*`;
#endif
#if FILES

  interface Status {
    dev: number;
    ino: number;
    mode: number;
    nlink: number;
    uid: number;
    gid: number;
    rdev: number;
    size: number;
    blksize: number;
    blocks: number;
    atime: Date;
    mtime: Date;
    ctime: Date;
  }

  interface WriteSettings {
    flags?: string | number;
    mode?: number;
  }

  interface PathAnalysis {
    isRoot: boolean;
    exists: boolean;
    error: number;
    name: string | null;
    path: string | null;
    object: Status | null;
    parentExists: boolean;
    parentPath: string | null;
    parentObject: Status | null;
  }

  interface FileSystem {
    readFile(path: string, settings: { encoding: "utf8" }): string;
    readFile(path: string, settings?: { encoding?: "binary" }): Uint8Array;
    writeFile(path: string, data: string | ArrayBufferView | ArrayBuffer, settings?: WriteSettings): void;
    truncate(path: string, size: number): void;
    mkdir(path: string, mode?: number): void;
    mkdirTree(path: string, mode?: number): void;
    readdir(path: string): string[];
    rmdir(path: string): void;
    unlink(path: string): void;
    rename(from: string, to: string): void;
    symlink(target: string, path: string): void;
    readlink(path: string): string;
    chmod(path: string, mode: number): void;
    stat(path: string, dontFollow?: boolean): Status;
    lstat(path: string): Status;
    analyzePath(path: string, dontFollow?: boolean): PathAnalysis;
    cwd(): string;
    chdir(path: string): void;
    isFile(mode: number): boolean;
    isDir(mode: number): boolean;
    isLink(mode: number): boolean;
#if FS_API
    /** The rest of Emscripten's interface. */
    [member: string]: any;
#endif
  }
#endif

#if HAS_BINDINGS
  {{{ BINDINGS }}}

  interface Instance extends Disposal, EmbindModule {
#else
  interface Instance extends Disposal {
#endif
    /** Flushes and closes the instance's files, and releases its heap. */
    dispose(): void;
#if PROGRAM && ASYNC
    callMain(args?: string[]): number | Promise<number>;
#elif PROGRAM
    callMain(args?: string[]): number;
#endif
#if FILES
    readonly FS: FileSystem;
#endif
#if DYNAMIC
    registerModule(name: string, module: SideModule): void;
#endif
#if LIBRARY
    {{{ EXPORTS }}}

    readonly HEAP8: Int8Array;
    readonly HEAPU8: Uint8Array;
    readonly HEAP16: Int16Array;
    readonly HEAPU16: Uint16Array;
    readonly HEAP32: Int32Array;
    readonly HEAPU32: Uint32Array;
    readonly HEAP64: { [index: number]: bigint; readonly length: number };
    readonly HEAPU64: { [index: number]: bigint; readonly length: number };
    readonly HEAPF32: Float32Array;
    readonly HEAPF64: Float64Array;

    ccall<T extends ResultType>(
      name: string, result: T, types: ArgumentType[], args: Argument[], settings: { async: true }
    ): Promise<Result<T>>;
    ccall<T extends ResultType>(name: string, result?: T, types?: ArgumentType[], args?: Argument[]): Result<T>;
    cwrap<T extends ResultType>(
      name: string, result: T, types: ArgumentType[], settings: { async: true }
    ): (...args: Argument[]) => Promise<Result<T>>;
    cwrap<T extends ResultType>(name: string, result?: T, types?: ArgumentType[]): (...args: Argument[]) => Result<T>;
    getValue(pointer: number, type: "i64" | "u64"): bigint;
    getValue(pointer: number, type?: ValueType): number;
    setValue(pointer: number, value: number | bigint, type: "i64" | "u64"): void;
    setValue(pointer: number, value: number, type?: ValueType): void;
    UTF8ToString(pointer: number, maxBytes?: number | bigint, ignoreNul?: boolean): string;
    stringToUTF8(text: string, pointer: number, size: number | bigint): number;
    stringToNewUTF8(text: string): number;
    lengthBytesUTF8(text: string): number;
    writeArrayToMemory(array: ArrayLike<number>, pointer: number): void;
    addFunction(target: (...args: any[]) => unknown, signature?: string): number;
    removeFunction(pointer: number): void;
    dynCall(signature: string, pointer: number, args?: ArrayLike<number | bigint>): any;
    stackSave(): number;
    stackAlloc(size: number): number;
    stackRestore(stack: number): void;
#endif
  }
}

#if HAS_IMPORTS
declare function create(options: create.Options): create.Instance;
#else
declare function create(options?: create.Options): create.Instance;
#endif
#endif

#if ES_MODULE
export default create;
#else
export = create;
#endif
