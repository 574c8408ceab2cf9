// Runs a library file as Emscripten does at build time, and prints an equivalent file that only has literals.
// The standard input is JSON with the file's `name`, its `text` and the `settings`.
"use strict";
const vm = require("node:vm");

const { name, text, settings } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const library = {};
const roots = [];

function autoAddDeps(object, dependency) {
  for (const key of Object.keys(object))
    if (!/.__[a-z\d]+$/.test(key)) object[`${key}__deps`] = [...(object[`${key}__deps`] ?? []), dependency];
}

// A method's source has no `function` keyword, and is not an expression.
function formatFunction(value) {
  try {
    new vm.Script(`(${value})`);
    return `${value}`;
  } catch {
    return `${value}`.replace(/^(async\b)?\s*(\*?)[^(]*/, "$1 function$2");
  }
}

function formatProperties(object) {
  const properties = Object.entries(Object.getOwnPropertyDescriptors(object)).flatMap(([key, { value, get, set }]) =>
    get || set ? [get, set].filter(Boolean) : `${JSON.stringify(key)}: ${formatValue(value)}`,
  );
  return `{\n${properties.join(",\n")}\n}`;
}

function formatValue(value) {
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (typeof value == "function") return formatFunction(value);
  if (type == "String") return JSON.stringify(value);
  if (type == "BigInt") return `${value}n`;
  if (type == "Array") return `[${value.map(formatValue).join(", ")}]`;
  if (type == "Object") return formatProperties(value);
  if (/^(Map|Set|\w+Array)$/.test(type)) return `new ${type}(${formatValue([...value])})`;
  if (/^(Number|Boolean|Null|Undefined|RegExp)$/.test(type)) return `${value}`;
  throw TypeError(`a library cannot hold a value of type ${type}`);
}

try {
  const globals = {
    ...settings,
    LibraryManager: { library, has: () => false },
    addToLibrary: (object) => Object.assign(library, object),
    mergeInto: (target, object) => Object.assign(target, object),
    autoAddDeps,
    extraLibraryFuncs: roots,
    DEFAULT_LIBRARY_FUNCS_TO_INCLUDE: roots,
    i53ConversionDeps: [],
    console: new console.Console(process.stderr),
    assert: require("node:assert"),
    error: (message) => {
      throw Error(message);
    },
  };
  // `addAtInit(code)` and the like, in a `__postset` function, run `code` in that phase if the entry is linked.
  const phaseStatements = [];
  for (const phase of ["PreRun", "Init", "PostCtor", "PreMain", "PostRun", "Exit"])
    globals[`addAt${phase}`] = (code) => void phaseStatements.push(`addOn${phase}(function () { ${code}\n});`);
  vm.runInNewContext(text, globals, name);
  if (phaseStatements.length) throw Error("addAtInit and the like are supported only in a __postset function");
  for (const [key, value] of Object.entries(library))
    if (key.endsWith("__postset") && typeof value == "function") {
      const result = value() ?? "";
      library[key] = [...phaseStatements.splice(0), result].join("\n");
    }
  console.log(`addToLibrary(${formatProperties(library)});\nextraLibraryFuncs.push(${roots.map(formatValue)});`);
} catch (error) {
  const line = error?.stack?.split(`${name}:`)[1]?.match(/^\d+/)?.[0];
  console.log(JSON.stringify({ message: `${error}`, line: Number(line ?? 1) }));
  process.exitCode = 1;
}
