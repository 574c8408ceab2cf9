// Embind's enumerations.

var ENUM_AS_NUMBER = 1;
var ENUM_AS_STRING = 2;

function __ll2js_embind_enum(index, name, representation) {
  var type = registerType(index, name);
  var enumerators = (type.enumerators = {});
  var wires = (type.wires = Object.create(null));
  function Enumeration() {}
  Enumeration.values = {};
  // Users' code finds the name of an enumerator in that of its constructor.
  Object.defineProperty(Enumeration.prototype, "constructor", {
    get: function () {
      for (var key in wires)
        if (Enumeration[key] === this) return setFunctionName(function () {}, type.name + "_" + key);
      return Enumeration;
    }
  });
  reservePublicName(type.name);
  type.representation = representation;
  type.target = instance[type.name] = representation ? {} : setFunctionName(Enumeration, type.name);

  type.fromWire = function (wire) {
    return enumerators[wire];
  };
  type.toWire = function (value) {
    var wire = representation == ENUM_AS_NUMBER ? value : representation == ENUM_AS_STRING ? wires[value] : value.value;
#if EMBIND_CHECKS
    if (typeof wire != "number") throw TypeError('Cannot convert "' + String(value) + '" to ' + type.name);
#endif
    return wire;
  };
}

// `wire` differs from `number` if that is an unsigned integer above 2^31.
function __ll2js_embind_enum_value(index, nameReference, number, wire) {
  var type = boundTypes[index];
  var name = readName(nameReference);
  var target = type.target;
  var enumerator = type.representation == ENUM_AS_NUMBER ? number : name;
  if (!type.representation)
    enumerator = target.values[number] = Object.create(target.prototype, { value: { value: number } });
  type.enumerators[wire] = target[name] = enumerator;
  type.wires[name] = wire;
}
