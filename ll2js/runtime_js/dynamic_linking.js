// dlopen and dlsym, in a --main-module.
//
// Each module has a symbol table, keyed by name. A variable has an `address`. A function has `call`, which takes and
// returns raw words; its `address` is allocated on first use.

var mainSymbols;
var sideModules = [];
var registeredModules = Object.create(null);
var loadError;
var loadErrorText = 0;
var MAIN_HANDLE = 1;

function registerModule(name, side) {
  registeredModules[name] = side;
}

function initializeDynamicLinking() {
  mainSymbols = Object.create(null);
  MAIN_FUNCTIONS.forEach(function (entry, i) {
    var address = {{{ makeGetValue('FUNCTION_LIST', 'i * POINTER_BYTES', '*') }}};
    mainSymbols[entry[0]] = { call: entry[1], address: address };
  });
  MAIN_IMPORTS.forEach(function (entry) {
    mainSymbols[entry[0]] = mainSymbols[entry[0]] || { call: entry[1], signature: entry[2] };
  });
  MAIN_VARIABLES.forEach(function (entry) {
    mainSymbols[entry[0]] = { address: entry[1] };
  });
  instance.registerModule = registerModule;
  Object.keys(options.modules || {}).forEach(function (name) {
    registerModule(name, options.modules[name]);
  });
}

function findGlobalSymbol(name) {
  for (var i = 0, found = mainSymbols[name]; !found && i < sideModules.length; i++)
    found = sideModules[i].isGlobal && sideModules[i].symbols[name];
  return found;
}

function getSymbolAddress(symbol) {
  if (!symbol.address)
    symbol.address =
      TABLE_END + POINTER_STEP * (hostCalls.push(createRawSlotCaller(symbol.call, symbol.signature)) - 1);
  return symbol.address;
}

function createRawSlotCaller(call, signature) {
  var slots = assignSlots("v" + signature.slice(1));
  return function () {
    for (var words = [], i = 0; i < slots.length; i++) {
      var type = signature[i + 1];
      words.push(readSlot(type == "j" ? "i" : type, slots[i]));
      if (type == "j") words.push({{{ makeGetValue(abi('INT_ARGUMENTS') + 4, '8 * slots[i]', 'i32', aligned=true) }}});
    }
    var isMultiword = signature[0] == "j" || signature[0] == "w";
    writeSlot(isMultiword ? "i" : signature[0], 0, call.apply(null, words));
    if (isMultiword) __ll2js_copy({{{ abi('INT_ARGUMENTS') + 4 }}}, {{{ abi('RETURN_WORDS') }}}, 28);
  };
}

function setLoadError(message) {
  loadError = message;
  return 0;
}

function findModuleFile(path) {
  var paths = getNodeModule("path");
  var searched = (process.env.LD_LIBRARY_PATH || "").split(paths.delimiter).filter(Boolean);
  return (/\//.test(path) ? ["."] : searched.concat(paths.dirname(process.argv[1]), "."))
    .map(function (directory) {
#if FILES
      return paths.resolve(getWorkingDirectory(), directory, path);
#else
      return paths.resolve(directory, path);
#endif
    })
    .filter(nodeFs.existsSync)[0];
}

// Only a program that Node started may load code by its path. Anywhere else the host has to register it.
function findModule(path) {
  var side = registeredModules[path] || registeredModules[path.slice(path.lastIndexOf("/") + 1)];
#if SETTING_ENVIRONMENT_MAY_BE_NODE
  // Emscripten's output also loads a file that is beside it.
  var fs = ENVIRONMENT_IS_NODE && getNodeModule("fs");
#else
  var fs = nodeFs;
#endif
  if (!side && !fs) return setLoadError(path + ": no side module of this name is registered");
  if (!side) {
#if EMSCRIPTEN
    var file = nodeFs ? findModuleFile(path) : [getNodeModule("path").resolve(locateFile(path))].filter(fs.existsSync)[0];
#else
    var file = findModuleFile(path);
#endif
    if (!file) return setLoadError(path + ": cannot open shared object file: No such file or directory");
    try {
      if (fs.readFileSync(file, "latin1").lastIndexOf(SIDE_MODULE_HEADER, 0) == 0)
        side = getNodeModule("module").createRequire(file)(file);
    } catch (error) {
      return setLoadError(path + ": " + error.message);
    }
  }
  side = side && (side["default"] || side);
  if (!side || !side.sideModule) return setLoadError(path + ": not a side module; build it with --side-module");
  if (side.sideModule != MODULE_KIND)
    return setLoadError(path + ": built for " + side.sideModule + ", but the program for " + MODULE_KIND);
  return side;
}

function findImport(name, symbols, offset) {
  var parts = /^(__ll2js_(?:own_)?address) (.*)/.exec(name);
  if (parts) {
    var symbol = (parts[1] == "__ll2js_address" && findGlobalSymbol(parts[2])) || symbols[parts[2]];
    if (parts[2] == "__dso_handle") symbol = { address: offset + DATA_START };
    return (
      symbol &&
      function () {
        return getSymbolAddress(symbol);
      }
    );
  }
  if (name == "__ll2js_offset")
    return function () {
      return offset;
    };
  if (name == "__ll2js_call_host") return DISPATCH;
  return {}.hasOwnProperty.call(SERVICES, name) ? SERVICES[name] : (findGlobalSymbol(name) || 0).call;
}

function loadModule(side, path) {
  // The data keeps its alignment when it moves by a multiple of a page.
  var block = _calloc(side.size + 4096, 1);
  if (!block) return setLoadError(path + ": no room in the heap; raise --memory");
  var offset = (block - DATA_START + 4095) & -4096;
  var symbols = Object.create(null);
  var imports = {};
  side.variables.forEach(function (entry) {
    symbols[entry[0]] = { address: entry[1] + offset };
  });
  side.functions.forEach(function (entry) {
    symbols[entry[0]] = { signature: entry[2] };
  });
  var missing = side.imports.filter(function (entry) {
    return !(imports[entry[1]] = findImport(entry[0], symbols, offset));
  });
  if (missing.length) {
    _free(block);
    var name = missing[0][0].replace(/^__ll2js_address /, "");
    return setLoadError(path + ": undefined symbol: " + name + " (build the main module with --export " + name + ")");
  }
  loadData(side.data, offset);
#if ASMJS
  var exported = linkAsmModule(side.instantiate, side.sourceLength, side.stdlib(), imports);
#else
  var exported = linkJsModule(side.instantiate, side.stdlib(), imports);
#endif
  side.functions.forEach(function (entry) {
    symbols[entry[0]].call = exported[entry[1]];
  });
  var loaded = { side: side, symbols: symbols, rebind: (symbols.__ll2js_rebind || 0).call };
  sideModules.push(loaded);
  symbols.__ll2js_relocate.call();
  if (symbols.__ll2js_destructors) _atexit(getSymbolAddress(symbols.__ll2js_destructors));
  if (symbols.__ll2js_constructors) symbols.__ll2js_constructors.call();
  return loaded;
}

function dlopen(path, flags) {
  return path ? openModule(UTF8ToString(path), flags) : MAIN_HANDLE;
}

#if EMSCRIPTEN
function loadDynamicLibraries() {
  (options.dynamicLibraries || []).forEach(function (path) {
    if (!openModule(path, RTLD_GLOBAL)) abort("cannot load the dynamic library " + loadError);
  });
}
#endif

function openModule(path, flags) {
  var side = findModule(path);
  var loaded = sideModules.filter(function (other) {
    return other.side == side;
  })[0];
  if (side && !loaded && !(flags & RTLD_NOLOAD)) loaded = loadModule(side, path);
  if (!loaded) return 0;
  if (flags & RTLD_GLOBAL) loaded.isGlobal = true;
  return MAIN_HANDLE + 1 + sideModules.indexOf(loaded);
}

function dlsym(handle, pointer) {
  var name = UTF8ToString(pointer);
  var loaded = sideModules[handle - MAIN_HANDLE - 1];
  if (handle > MAIN_HANDLE && !loaded) return setLoadError("invalid handle");
  var symbol = loaded ? loaded.symbols[name] : findGlobalSymbol(name);
  return symbol ? getSymbolAddress(symbol) : setLoadError("undefined symbol: " + name);
}

// As in musl, a module stays loaded, and its destructors run at exit.
function dlclose() {}

function dlerror() {
  _free(loadErrorText);
  loadErrorText = loadError ? stringToNewUTF8(loadError) : 0;
  loadError = null;
  return loadErrorText;
}
