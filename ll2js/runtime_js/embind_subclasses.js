// JavaScript subclasses of Embind's classes. An instance owns a C++ `wrapper`, which calls its methods.

function getInheritedInstanceCount() {
  return inheritedInstanceCount;
}

function getLiveInheritedInstances() {
  return Object.keys(inheritedInstances).map(function (address) {
    return inheritedInstances[address];
  });
}

function __ll2js_embind_pure_virtual(index, name) {
  var type = boundTypes[index];
  type.pureVirtuals = (type.pureVirtuals || []).concat(readFunctionName(name));
}

// Defines `extend` on the base of the wrapper class `index`.
function __ll2js_embind_subclass(index) {
  var wrapper = boundTypes[index];
  var base = wrapper.base;
  function checkReceiver(receiver, method) {
    if (receiver === wrapper.prototype) throw new BindingError("Pass correct 'this' to " + method);
  }

  wrapper.prototype.__construct = function () {
    checkReceiver(this, "__construct");
    var handle = base.statics.target.implement.apply(undefined, [this].concat([].slice.call(arguments)));
    var record = handle.$$;
    handle.notifyOnDestruction();
    if (record.smartPtr && handleFinalizer) handleFinalizer.unregister(record);
    record.isInherited = true;
    getSharedCount(record);
    inheritedInstances[record.ptr] = Object.defineProperty(this, "$$", { value: record, writable: true });
    inheritedInstanceCount++;
  };

  wrapper.prototype.__destruct = function () {
    checkReceiver(this, "__destruct");
    if (!this.$$ || inheritedInstances[this.$$.ptr] !== this) return;
    delete inheritedInstances[this.$$.ptr];
    inheritedInstanceCount--;
    this.$$.ptr = undefined;
  };

  base.statics.target.extend = function (name, properties) {
    function Subclass() {
      (base.pureVirtuals || []).forEach(function (method) {
        if (this[method] === base.prototype[method])
          throw new PureVirtualError("Pure virtual function " + method + " must be implemented in JavaScript");
      }, this);
      Object.defineProperty(this, "__parent", { value: wrapper.prototype });
      this.__construct.apply(this, arguments);
    }
    Subclass.prototype = Object.create(wrapper.prototype);
    for (var key in properties) Subclass.prototype[key] = properties[key];
    return setFunctionName(Subclass, name);
  };

  instance.PureVirtualError = PureVirtualError;
  instance.getInheritedInstanceCount = getInheritedInstanceCount;
  instance.getLiveInheritedInstances = getLiveInheritedInstances;
}
