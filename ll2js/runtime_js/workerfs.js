// WORKERFS: read-only files whose contents are Blobs. Only a worker can read one synchronously.

#if WORKERFS
var WORKERFS = {
  mount: function (mount) {
    var reader = new FileReaderSync();
    var root = MEMFS.mount(mount);
    var blobSystem = Object.create(memoryFileSystem);
    blobSystem.readSync = function (node, bytes, start, length, position) {
      var part = new Uint8Array(reader.readAsArrayBuffer(node.blob.slice(position, position + length)));
      bytes.set(part, start);
      return part.length;
    };
    function addBlob(path, blob) {
      var node = normalizeNames(path.split("/")).reduce(function (parent, name, i, names) {
        var location = { up: { node: parent }, baseName: name };
        var type = i < names.length - 1 ? DIRECTORY : REGULAR_FILE;
        return parent.entries[name] || attachNode(location, new MemoryNode(type | 511));
      }, root);
      node.blob = blob;
      node.size = blob.size;
      if (blob.lastModified) node.atime = node.mtime = node.ctime = blob.lastModified;
      node.onOpen = function (file) {
        file.system = blobSystem;
      };
    }
    [].forEach.call(mount.opts.files || [], function (file) {
      addBlob(file.name, file);
    });
    (mount.opts.blobs || []).forEach(function (entry) {
      addBlob(entry.name, entry.data);
    });
    (mount.opts.packages || []).forEach(function (bundle) {
      bundle.metadata.files.forEach(function (entry) {
        addBlob(entry.filename, bundle.blob.slice(entry.start, entry.end));
      });
    });
    mount.isReadOnly = true;
    return root;
  }
};
#endif
