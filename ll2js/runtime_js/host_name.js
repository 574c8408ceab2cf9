// The node name for `uname` and `gethostname`.

// Writes the name to the `size` bytes at `pointer`. Only a program that Node started sees the host's name: any other
// instance is isolated from the host, as its file system is.
function __ll2js_get_host_name(pointer, size) {
  stringToUTF8(nodeFs ? getNodeModule("os").hostname() : "localhost", pointer, size);
}
