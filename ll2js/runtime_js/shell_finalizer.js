// Close the host descriptors of an instance that is garbage collected.
// This is outside the factory, since a closure from inside it would keep the instance alive.

var descriptorRegistry = typeof FinalizationRegistry == "function" && new FinalizationRegistry(closeHostDescriptors);

function closeHostDescriptors(fds) {
  fds.forEach(function (fd) {
    try {
      getNodeModule("fs").closeSync(fd);
    } catch (error) {
      // There is no caller to report it to, and throwing would end the process.
    }
  });
}
