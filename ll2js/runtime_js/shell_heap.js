// Unmaps the host memory of a heap when its instance is collected. The registry must outlive every instance.

var heapRegistry;

function unmapOnCollection(owner, munmap, address, size) {
  heapRegistry =
    heapRegistry ||
    new FinalizationRegistry(function (region) {
      region.munmap(region.address, region.size);
    });
  heapRegistry.register(owner, { munmap: munmap, address: address, size: size });
}
