// Emscripten's `PATH` and `PATH_FS`, which operate on the text of a path and follow no symbolic link.

function normalizeNames(names, keepsLeadingParents) {
  var result = [];
  names.forEach(function (name) {
    if (name != "..") {
      if (name && name != ".") result.push(name);
    } else if (result.length && result[result.length - 1] != "..") result.pop();
    else if (keepsLeadingParents) result.push(name);
  });
  return result;
}

// Returns the root, the directory with its final slash, the base name and the extension of `path`.
function splitPath(path) {
  var root = path[0] == "/" ? "/" : "";
  var rest = path.slice(root.length).replace(/\/+$/, "");
  var baseName = getBaseName(rest);
  var dotIndex = baseName == ".." ? 0 : baseName.lastIndexOf(".");
  return [root, rest.slice(0, rest.length - baseName.length), baseName, dotIndex > 0 ? baseName.slice(dotIndex) : ""];
}

function joinPaths() {
  return PATH.normalize([].join.call(arguments, "/"));
}

var PATH = {
  isAbs: function (path) {
    return path[0] == "/";
  },
  splitPath: splitPath,
  normalizeArray: normalizeNames,
  normalize: function (path) {
    var root = path[0] == "/" ? "/" : "";
    var rest = normalizeNames(path.split("/"), !root).join("/") || (root ? "" : ".");
    return root + rest + (rest && /\/$/.test(path) ? "/" : "");
  },
  dirname: function (path) {
    var parts = splitPath(path);
    return parts[0] + parts[1].slice(0, -1) || ".";
  },
  basename: function (path) {
    var parts = splitPath(path);
    return parts[2] || parts[0];
  },
  join: joinPaths,
  join2: joinPaths
};

var PATH_FS = {
  // Each argument is relative to those before it, and the first to the working directory.
  resolve: function () {
    for (var path = "", i = arguments.length; path[0] != "/"; ) {
      var part = i-- ? arguments[i] : getWorkingDirectory();
      if (typeof part != "string") throw TypeError("the arguments of PATH_FS.resolve must be strings");
      if (!part) return "";
      path = part + "/" + path;
    }
    return normalizePath(path);
  },
  relative: function (from, to) {
    var fromNames = normalizeNames(PATH_FS.resolve(from).split("/"));
    var toNames = normalizeNames(PATH_FS.resolve(to).split("/"));
    for (var common = 0; common < fromNames.length && fromNames[common] == toNames[common]; ) common++;
    return (Array(fromNames.length - common + 1).join("../") + toNames.slice(common).join("/")).replace(/\/$/, "");
  }
};
