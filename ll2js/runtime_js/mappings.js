// Shared mappings of files.
//
// A mapping is the file's own pages where host_mappings.js can provide them. Otherwise it is a copy, with a
// `snapshot` of what the file held: bytes that differ from it are the program's stores, and only they are written
// back. That happens before the file is read, on `msync` and `munmap`, and whenever the program stops.

// Each has `address`, `size`, `offset` and `mayWrite`. A copy also has `file`, `inode`, `snapshot` and `isWritable`.
var sharedMappings = [];

function getInodeKey(file) {
  var status = file.system.fstatSync(file.handle);
  return status.dev + ":" + status.ino;
}

// Calls `visit(mapping, start, end)` with the bounds, within the mapping, of each overlap with a range. The range is
// one of heap addresses if `key` is "address", and of file positions if it is "offset".
function visitOverlaps(mappings, key, position, length, visit) {
  mappings.forEach(function (mapping) {
    var start = Math.max(0, position - mapping[key]);
    var end = Math.min(mapping.size, position + length - mapping[key]);
    if (start < end) visit(mapping, start, end);
  });
}

function findCopies(file) {
  var inode;
  return sharedMappings.filter(function (mapping) {
    return mapping.file && mapping.file.system == file.system && mapping.inode == (inode = inode || getInodeKey(file));
  });
}

function loadCopy(mapping, start, end) {
  var file = mapping.file;
  var bytes = new Uint8Array(end - start);
  for (var total = 0, count = 1; count && total < bytes.length; total += count)
    count = file.system.readSync(file.handle, bytes, total, bytes.length - total, mapping.offset + start + total);
  mapping.snapshot.set(bytes, start);
  HEAPU8.set(bytes, mapping.address + start);
}

function storeCopy(mapping, start, end) {
  if (!mapping.isWritable) return;
  var file = mapping.file;
  var snapshot = mapping.snapshot;
  var bytes = HEAPU8.subarray(mapping.address, mapping.address + mapping.size);
  // Stores beyond the end of the file do not extend it.
  end = Math.min(end, file.system.fstatSync(file.handle).size - mapping.offset);
  while (start < end) {
    for (var runEnd = start; runEnd < end && bytes[runEnd] != snapshot[runEnd]; ) runEnd++;
    if (runEnd == start) start++;
    else {
      var count = file.system.writeSync(file.handle, bytes, start, runEnd - start, mapping.offset + start);
      snapshot.set(bytes.subarray(start, start + count), start);
      start += count;
    }
  }
}

function flushMappedRange(file, position, length) {
  visitOverlaps(findCopies(file), "offset", position, length, storeCopy);
}

function reloadMappedRange(file, position, length) {
  visitOverlaps(findCopies(file), "offset", position, length, loadCopy);
}

function flushMappings() {
  visitOverlaps(sharedMappings, "address", 0, Infinity, storeCopy);
}

function releaseMappings() {
  unmapShared(0, Infinity);
}

// Two copies of the same bytes cannot see each other's stores. `replaced` is a mapping that is about to be removed.
function checkAliasing(mapping, isWritable, replaced) {
  visitOverlaps(findCopies(mapping.file), "offset", mapping.offset, mapping.size, function (other) {
    if (other != mapping && other != replaced && (isWritable || other.isWritable)) throwErrno("ENOTSUP");
  });
}

function addCopy(mapping, replaced) {
  checkAliasing(mapping, mapping.isWritable, replaced);
  mapping.snapshot = new Uint8Array(mapping.size);
  loadCopy(mapping, 0, mapping.size);
  mapping.file.refCount++;
}

// Returns `size` bytes of `mapping` from `start` as a new mapping. The file's `refCount` is not incremented.
function sliceMapping(mapping, start, size) {
  var part = {};
  for (var key in mapping) part[key] = mapping[key];
  part.address += start;
  part.offset += start;
  part.size = size;
  if (part.file) part.snapshot = mapping.snapshot.subarray(start, start + size);
  return part;
}

function unmapShared(address, size) {
  visitOverlaps(sharedMappings.slice(), "address", address, size, function (mapping, start, end) {
    if (mapping.file) storeCopy(mapping, start, end);
    else resetHostPages(mapping.address + start, end - start);
    sharedMappings.splice(sharedMappings.indexOf(mapping), 1);
    [sliceMapping(mapping, 0, start), sliceMapping(mapping, end, mapping.size - end)].forEach(function (part) {
      if (part.size) sharedMappings.push(part);
      if (part.size && part.file) part.file.refCount++;
    });
    if (mapping.file) releaseFile(mapping.file);
  });
}

var __ll2js_map_shared = wrapSystemCall(function (address, size, fd, offset, isWritable) {
  var file = getOpenFile(fd);
  var mapping = { address: address, size: size, offset: offset, mayWrite: file.rights & MAY_WRITE };
  var hostDescriptor = getHostDescriptor(file);
  if (hostHeap && hostDescriptor >= 0) mapHostFile(address, size, hostDescriptor, offset, mapping.mayWrite);
  else {
    if (!isSeekable(file)) throwErrno("ENOTSUP");
    mapping.file = file;
    mapping.inode = getInodeKey(file);
    mapping.isWritable = isWritable;
    addCopy(mapping);
  }
  sharedMappings.push(mapping);
});

var __ll2js_unmap_shared = wrapSystemCall(unmapShared);

var __ll2js_sync_shared = wrapSystemCall(function (address, size, isSynchronous) {
  visitOverlaps(sharedMappings, "address", address, size, function (mapping, start, end) {
    var file = mapping.file;
    if (!file) return syncHostPages(mapping.address + start, end - start, isSynchronous);
    storeCopy(mapping, start, end);
    loadCopy(mapping, start, end);
    if (isSynchronous && mapping.isWritable && getHostDescriptor(file) >= 0) file.system.fsyncSync(file.handle);
  });
});

var __ll2js_make_shared_writable = wrapSystemCall(function (address, size) {
  visitOverlaps(sharedMappings, "address", address, size, function (mapping) {
    if (!mapping.mayWrite) throwErrno("EACCES");
    if (!mapping.file) return;
    checkAliasing(mapping, true);
    mapping.isWritable = true;
  });
});

// The caller unmaps the old range afterwards.
var __ll2js_move_shared = wrapSystemCall(function (address, size, newAddress, newSize) {
  var moved;
  visitOverlaps(sharedMappings, "address", address, size, function (mapping, start, end) {
    if (end - start < size) throwErrno("EINVAL");
    moved = sliceMapping(mapping, start, newSize);
    moved.address = newAddress;
    if (!mapping.file) return duplicateHostMapping(address, newAddress, newSize);
    storeCopy(mapping, start, end);
    addCopy(moved, mapping);
  });
  sharedMappings.push(moved);
});
