// The types that Embind copies field by field: value objects and value arrays.

// The factories of generated converters, by the `layoutKey` of the value type that each one is for.
var converterFactories = EMBIND_CONVERTERS;

// `key` is missing from `value`, or is undefined. Only the first is an error.
function requireField(value, key) {
  if (!(key in value)) throw TypeError('Missing field: "' + key + '"');
}

// Returns a converter that works for any `fields` at any address. `size` is the number of bytes that `write` is known
// to store.
function createGenericConverter(fields, isArray) {
  return {
    size: 0,
    read: function (pointer) {
      for (var value = isArray ? [] : {}, i = 0; i < fields.length; i++) value[fields[i].key] = fields[i].get(pointer);
      return value;
    },
    write: function (pointer, value) {
      for (var i = 0; i < fields.length; i++) {
        var member = value[fields[i].key];
        if (member === undefined && fields[i].isRequired && !isArray) requireField(value, fields[i].key);
        fields[i].set(pointer, member);
      }
    }
  };
}

function __ll2js_embind_value_type(index, name, construct, destructor, isArray, temporarySize, isTrivial) {
  var type = registerType(index, name);
  var fields = (type.fields = []);
  var generic = (type.converter = type.genericConverter = createGenericConverter(fields, isArray));
  var destroy = bindHelper(destructor);
  type.layoutKey = "";
  type.read = generic.read;

  type.fromWire = function (pointer) {
    try {
      return pointer ? (pointer & 7 ? generic : type.converter).read(pointer) : null;
    } finally {
      callHelper(destructor, pointer);
    }
  };

  type.toWire = function (value) {
    if (isArray && value.length !== fields.length) {
      var subject = "Incorrect number of tuple elements for " + type.name;
      throw TypeError(subject + ": expected=" + fields.length + ", actual=" + value.length);
    }
    var converter = type.converter;
    var pointer = temporarySize ? allocateTemporary(temporarySize) : addTemporary(destroy, callHelper(construct));
    if (temporarySize && (!isTrivial || converter.size < temporarySize)) callHelper(construct, pointer);
    (pointer & 7 ? generic : converter).write(pointer, value);
    return pointer;
  };
}

function __ll2js_embind_field(index, name, signatureIndex, first, second) {
  var type = boundTypes[index];
  var signature = boundSignatures[signatureIndex];
  var isSetter = signature[2];
  if (!isSetter)
    type.fields.push({ key: name ? readName(name) : type.fields.length, get: null, set: null, isRequired: true });
  var field = type.fields[type.fields.length - 1];
  field.isRequired = signature[3] > 0;
  type.dependencies = type.dependencies.concat(signature[4]);
  bindInvoker(signature, "access " + type.name + "." + field.key, type.name, first, second, function (invoker) {
    field[isSetter ? "set" : "get"] = invoker;
  });
  // linker/embind_converters.py computes the same key. Without a thunk, `first` is the offset of a data member.
  type.layoutKey += (isSetter ? "" : name + ":") + (signature[1] ? "" : first + "@") + signatureIndex + ",";
  var createConverter = converterFactories[type.layoutKey];
  type.converter = createConverter ? createConverter(type.fields) : type.genericConverter;
}
