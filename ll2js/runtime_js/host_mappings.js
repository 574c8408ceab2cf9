// Shared mappings of real files. The heap is a region of the host's address space, so the host's `mmap` can put a
// file's own pages into it. Stores are then in the file at once, and every process sees them.
//
// The flags are Linux's: 1 is PROT_READ and 3 adds PROT_WRITE; 0x11 is MAP_SHARED | MAP_FIXED; 0x4022 is
// MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, and 0x4032 adds MAP_FIXED.

// `{address, size}`, or unset where the heap is an ordinary ArrayBuffer.
var hostHeap;

// Returns the first `size` bytes of the region, or undefined if the host cannot allocate one.
function createHostBuffer(size) {
  if (!(nodeFs || options.folders) || !hasLinuxLibc()) return;
  try {
    if (callHost("getpagesize", "i", []) != 4096) return;
    var region = hostHeap;
    if (!region) {
      region = { size: BigInt(roundUpHeapSize(memoryLimit)) };
      region.address = callHost("mmap", "llliiil", [BigInt(0), region.size, 3, 0x4022, -1, BigInt(0)]);
      unmapOnCollection(region, getHostFunction("munmap", "ill"), region.address, region.size);
    }
    var result = loadFfiSilently().toArrayBuffer(region.address, size, false);
    // A view that JavaScript still holds keeps the region mapped.
    hostHeap = result.region = region;
    return result;
  } catch (error) {
    // The caller handles the missing buffer.
  }
}

function getHostAddress(address) {
  return hostHeap.address + BigInt(address);
}

function mapHostPages(address, size, protection, flags, fd, offset) {
  callHost("mmap", "llliiil", [getHostAddress(address), BigInt(size), protection, flags, fd, BigInt(offset)]);
}

// Unmapping would leave a hole in the heap, so the pages are replaced by anonymous ones.
function resetHostPages(address, size) {
  mapHostPages(address, size, 3, 0x4032, -1, 0);
}

function mapHostFile(address, size, fd, offset, mayWrite) {
  try {
    mapHostPages(address, size, mayWrite ? 3 : 1, 0x11, fd, offset);
  } catch (error) {
    // A failed call may have unmapped the range.
    resetHostPages(address, size);
    throw error;
  }
}

// With an old size of 0, `mremap` maps the same file again and leaves the old pages.
function duplicateHostMapping(address, newAddress, newSize) {
  var mayMoveToFixed = 3;
  try {
    callHost("mremap", "llllil", [
      getHostAddress(address),
      BigInt(0),
      BigInt(newSize),
      mayMoveToFixed,
      getHostAddress(newAddress)
    ]);
  } catch (error) {
    resetHostPages(newAddress, newSize);
    throw error;
  }
}

function syncHostPages(address, size, isSynchronous) {
  callHost("msync", "illi", [getHostAddress(address), BigInt(size), isSynchronous ? 4 : 1]);
}

var __ll2js_lock_memory = wrapSystemCall(function (address, size, isLocked) {
  if (!hostHeap) throwErrno("ENOSYS");
  if ((address >>> 0) + (size >>> 0) > heapEnd) throwErrno("ENOMEM");
  callHost(isLocked ? "mlock" : "munlock", "ill", [getHostAddress(address), BigInt(size)]);
});
