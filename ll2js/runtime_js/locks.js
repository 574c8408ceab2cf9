// Advisory file locks. A request is a `struct host_lock`, whose types are Linux's F_RDLCK, F_WRLCK and F_UNLCK.
//
// The kernel keeps the locks on real files. A program that Node started is a process, and takes the process's record
// locks. Other instances share a process, so each takes its record locks on an open file description of its own.
// The locks on in-memory files and pipes are stored here.

// By file identity: the open file through which this instance holds record locks on a real file.
var recordLockOwners = {};
// By file identity: the locks on an in-memory file.
var memoryLocks = {};

function getFileIdentity(file) {
  if (!file.identity) {
    var status = getPreciseStatus(file);
    file.identity = [isHostSystem(file.system), status.dev, status.ino].join();
  }
  return file.identity;
}

// Closing any descriptor of a file releases the instance's record locks on it.
function releaseLocksOnClose(file) {
  if (!file.rights) return;
  var identity = getFileIdentity(file);
  var owner = recordLockOwners[identity];
  if (owner) {
    delete recordLockOwners[identity];
    if (owner.refCount > 1) lockHostRange(owner, !nodeFs, LOCK_SET, new Int32Array([0, 0, 0, 0, F_UNLCK, 0]));
    releaseFile(owner);
  }
  if (memoryLocks[identity])
    memoryLocks[identity] = memoryLocks[identity].filter(function (lock) {
      return lock.owner && (lock.owner != file || file.refCount > 1);
    });
}

// The owner needs both access modes, since locks of both types may come through different descriptors.
function getRecordLockOwner(file) {
  var identity = getFileIdentity(file);
  if (!recordLockOwners[identity]) {
    var owner = file;
    if (!nodeFs && getFileType(file) == REGULAR_FILE)
      try {
        var handle = file.system.openSync("/proc/self/fd/" + file.handle, "r+");
        hostDescriptors.push(handle);
        owner = createOpenFile(file.system, handle, MAY_READ | MAY_WRITE, 0, 0);
      } catch (error) {
        // The file cannot be reopened, so `file` itself owns the locks.
      }
    owner.refCount++;
    recordLockOwners[identity] = owner;
  }
  return nodeFs ? file : recordLockOwners[identity];
}

// `request` has the words of a `struct host_lock`, and receives the result of LOCK_GET.
function lockHostRange(file, isPerDescription, action, request) {
  var record = new Int32Array(8);
  if (hasLinuxLibc()) {
    // struct flock { short type, whence; off_t start, length; pid_t pid; }
    record[0] = request[4];
    record.set(request.subarray(0, 4), 2);
    callHost("fcntl", "iiip", [file.handle, (isPerDescription ? 36 : 5) + action, record]);
    request.set([record[2], record[3], record[4], record[5], record[0] & 0xffff, record[6]]);
  } else {
    // On macOS: struct flock { off_t start, length; pid_t pid; short type, whence; }
    var types = [1, 3, 2];
    var command = (isPerDescription ? [92, 90, 91] : [7, 8, 9])[action];
    record.set([request[0], request[1], request[2], request[3], 0, types[request[4]]]);
    // On arm64 a variadic argument goes on the stack, as a ninth argument does.
    callHost("fcntl", "iiipiiiiip", [file.handle, command, record, 0, 0, 0, 0, 0, record]);
    request.set([record[0], record[1], record[2], record[3], types.indexOf(record[5] & 0xffff), record[4]]);
  }
}

function lockHostFile(file, kind, action, request) {
  if (!loadHostLibc()) throwErrno("ENOLCK");
  if (kind == LOCK_WHOLE_FILE)
    // LOCK_SH, LOCK_EX or LOCK_UN, and LOCK_NB.
    return callHost("flock", "iii", [file.handle, [1, 2, 8][request[4]] | (action == LOCK_SET && 4)]);
  if (!hasLinuxLibc() && process.platform != "darwin") throwErrno("ENOLCK");
  var owner = kind == LOCK_PER_PROCESS ? getRecordLockOwner(file) : file;
  if (action != LOCK_GET && !hasLockRights(owner, request[4])) throwErrno("ENOLCK");
  lockHostRange(owner, kind == LOCK_PER_DESCRIPTION || !nodeFs, action, request);
}

function hasLockRights(file, type) {
  return type == F_UNLCK || file.rights & (type == F_WRLCK ? MAY_WRITE : MAY_READ);
}

// A lock covers the bytes from `first` to `last`. Its `owner` is an open file, or null for the instance.
function lockMemoryFile(file, kind, action, request) {
  var identity = getFileIdentity(file);
  var owner = kind == LOCK_PER_PROCESS ? null : file;
  var isWholeFile = kind == LOCK_WHOLE_FILE;
  var type = request[4];
  var first = wordsToNumber(request[0], request[1]);
  var last = first + (wordsToNumber(request[2], request[3]) || Infinity) - 1;
  var retained = [];
  var conflict;
  (memoryLocks[identity] || []).forEach(function (lock) {
    var overlaps = lock.isWholeFile == isWholeFile && lock.first <= last && first <= lock.last;
    if (overlaps && lock.owner == owner) {
      if (lock.first < first) retained.push(createLock(lock.type, lock.first, first - 1));
      if (lock.last > last) retained.push(createLock(lock.type, last + 1, lock.last));
    } else {
      if (overlaps && type != F_UNLCK && (type == F_WRLCK || lock.type == F_WRLCK)) conflict = conflict || lock;
      retained.push(lock);
    }
  });
  function createLock(type, first, last) {
    return { owner: owner, isWholeFile: isWholeFile, type: type, first: first, last: last };
  }
  if (action != LOCK_GET) {
    // Only this instance could release the conflicting lock, so a wait would never end.
    if (conflict) throwErrno(action == LOCK_WAIT ? "EDEADLK" : "EAGAIN");
    memoryLocks[identity] = type == F_UNLCK ? retained : retained.concat(createLock(type, first, last));
  } else if (conflict) {
    var length = conflict.last == Infinity ? 0 : conflict.last - conflict.first + 1;
    var pid = conflict.owner ? -1 : __ll2js_identity(0);
    request.set([conflict.first, getHighWord(conflict.first), length, getHighWord(length), conflict.type, pid]);
  } else request[4] = F_UNLCK;
}

var __ll2js_fd_lock = wrapSystemCall(function (fd, kind, action, pointer) {
  var file = getAccessibleFile(fd);
  var bytes = new Uint8Array(HEAPU8.subarray(pointer, pointer + 24));
  var request = new Int32Array(bytes.buffer);
  if (kind != LOCK_WHOLE_FILE && action != LOCK_GET && !hasLockRights(file, request[4])) throwErrno("EBADF");
  releaseLocks = releaseLocksOnClose;
  (isHostSystem(file.system) ? lockHostFile : lockMemoryFile)(file, kind, action, request);
  HEAPU8.set(bytes, pointer);
});
