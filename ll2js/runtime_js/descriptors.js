// The descriptor table, and the system calls that duplicate and close descriptors.

// An open file description. A seekable file that the instance opened keeps its own `position`. That of a stream or
// an inherited file is null, because the kernel keeps it for all the processes that share the file.
function createOpenFile(system, handle, rights, flags, position) {
  return { system: system, handle: handle, rights: rights, flags: flags, position: position, refCount: 0 };
}

var descriptors = inheritDescriptors();
var closeOnExec = [];
var descriptorLimit = 1024;

function inheritDescriptors() {
  var table = [];
  function inherit(fd, rights) {
    var file = (table[fd] = createOpenFile(nodeFs || optionStreams, fd, rights, 0, null));
    file.refCount = 1;
    file.isStandard = fd < 3;
  }
  // The kernel checks the access mode of a host descriptor. A terminal, for one, is open in both directions.
  for (var fd = 0; fd < 3; fd++) inherit(fd, nodeFs ? MAY_READ | MAY_WRITE : fd ? MAY_WRITE : MAY_READ);
  if (nodeFs) findInheritedDescriptors(inherit);
  return table;
}

// Node marks inherited descriptors close-on-exec like its own, so they are told apart by type: Node's own are
// anonymous inodes, and pipes of which it holds both ends.
function findInheritedDescriptors(inherit) {
  var targets = [];
  try {
    nodeFs.readdirSync("/proc/self/fd").forEach(function (name) {
      // The descriptor that listed the directory is closed by now.
      if (nodeFs.existsSync("/proc/self/fd/" + name)) targets[name] = nodeFs.readlinkSync("/proc/self/fd/" + name);
    });
  } catch (error) {
    // Without /proc, only the standard descriptors are inherited.
  }
  targets.forEach(function (target, fd) {
    var first = targets.indexOf(target);
    var isInternalPipe = /^pipe:/.test(target) && first > 2 && first != targets.lastIndexOf(target);
    if (fd > 2 && !isInternalPipe && !/^anon_inode:/.test(target)) inherit(fd, MAY_READ | MAY_WRITE);
  });
}

function __ll2js_descriptor_limit(limit) {
  return limit < 0 ? descriptorLimit : (descriptorLimit = limit);
}

function getOpenFile(fd) {
  return descriptors[fd] || throwErrno("EBADF");
}

// A descriptor opened with O_PATH only identifies a file.
function getAccessibleFile(fd) {
  return getOpenFile(fd).rights ? getOpenFile(fd) : throwErrno("EBADF");
}

function findFreeDescriptor(fd) {
  while (descriptors[fd]) fd++;
  return fd < descriptorLimit ? fd : throwErrno("EMFILE");
}

function addDescriptor(file, fd) {
  descriptors[(fd = findFreeDescriptor(fd))] = file;
  closeOnExec[fd] = 0;
  file.refCount++;
  return fd;
}

// Set by the first lock, so that a program without locks links none of their code.
var releaseLocks;

function closeDescriptor(fd) {
  var file = getOpenFile(fd);
  descriptors[fd] = null;
  if (releaseLocks) releaseLocks(file);
  releaseFile(file);
}

// The host descriptors that this instance has opened and not closed. They are closed if it is garbage collected.
var hostDescriptors = [];

function isHostSystem(system) {
  return !!system.realpathSync;
}

function getHostDescriptor(file) {
  return isHostSystem(file.system) ? file.handle : -1;
}

function releaseFile(file) {
  if (--file.refCount) return;
  var index = hostDescriptors.indexOf(getHostDescriptor(file));
  if (index >= 0) hostDescriptors.splice(index, 1);
  if (!file.isStandard) file.system.closeSync(file.handle);
#if FILES && SETTING_FS_DEBUG
  notifyDelegate("onCloseFile", getOpenFileName(file));
#endif
#if !USER_CODE
  // The other end of a pipe has to see the close, but no later file may take the number. The runtime keeps stderr.
  if (nodeFs && file.isStandard && file.handle < 2 && process.platform != "win32" && !process.permission) {
    nodeFs.closeSync(file.handle);
    nodeFs.openSync("/dev/null", "r+");
  }
#endif
}

// Every descriptor is closed even if the host reports an error for one.
function closeAllDescriptors() {
  descriptors.forEach(function (file, fd) {
    if (file && !file.isStandard) wrapSystemCall(closeDescriptor)(fd);
  });
#if FILES
  if (workingDirectory.refCount) releaseFile(workingDirectory);
#endif
}

// The name by which `file` was opened.
function getOpenFileName(file) {
  if (file.location) return file.location.name;
  return file.isStandard ? (file.handle > 1 ? "/dev/tty1" : "/dev/tty") : "pipe";
}

function getFileStatus(file) {
  return file.system.fstatSync(file.handle);
}

function getFileType(file) {
  return file.type || (file.type = getFileStatus(file).mode & FILE_TYPE);
}

var __wasi_fd_close = wrapSystemCall(closeDescriptor);

function duplicateDescriptor(fd, target, isExactTarget) {
  var file = getOpenFile(fd);
  if (target >>> 0 >= descriptorLimit) throwErrno(isExactTarget ? "EBADF" : "EINVAL");
  if (isExactTarget && target == fd) return fd;
  // As on Linux, an error from closing `target` is not reported.
  if (isExactTarget && descriptors[target]) wrapSystemCall(closeDescriptor)(target);
  return addDescriptor(file, target);
}

var __ll2js_fd_dup = wrapSystemCall(function (fd, target, isExactTarget, result) {
  var copy = duplicateDescriptor(fd, target, isExactTarget);
  {{{ makeSetValue('result', 0, 'copy', 'i32') }}};
});

var __wasi_fd_renumber = wrapSystemCall(function (fd, target) {
  if (duplicateDescriptor(fd, target, true) != fd) closeDescriptor(fd);
});
