// Conversions between the program's paths and the host's.
//
// On Windows the program may use either form of an absolute path: `D:\data`, or `/D:/data`, which getcwd returns
// because portable C code takes only a leading slash as absolute.

function isWindowsHost() {
  return process.platform == "win32";
}

// Node encodes a string as UTF-8, so a `path` that is not valid UTF-8 is passed as a Buffer.
function toHostPath(path) {
  return /[\udc80-\udcff]/.test(path) ? Buffer.from(encodePath(path)) : path;
}

// Converts a result of toHostPath to a NUL-terminated C string.
function toHostString(path) {
  return Buffer.concat([Buffer.from(path), Buffer.alloc(1)]);
}

function getRealPath(fs, path) {
  return decodePath(fs.realpathSync.native(path, "buffer"));
}

// A relative `path` starts at `directory`, which is "." for the process's own.
function toWindowsPath(path, directory) {
  if (path == "/dev/null") return "\\\\.\\nul";
  // A name cannot contain a colon, so a drive starts the path even where C code has put a directory before it.
  path = path.replace(/^.*\/([A-Za-z]:)(?:$|([\\/]))/, function (match, drive, separator) {
    return drive + (separator || "/");
  });
  if (!directory || directory == ".") return path;
  return getNodeModule("path").win32.resolve(toWindowsPath(directory), path);
}

function fromWindowsPath(path) {
  return path.replace(/\\/g, "/").replace(/^[A-Za-z]:/, "/$&").replace(/:\/$/, ":");
}
