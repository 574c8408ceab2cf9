// Demangle a `type_info` name of the Itanium ABI. libc++abi's demangler is larger than most libraries.
//
// It reads classes in namespaces and functions, lambdas, templates, scalars, pointers and function types. Any other
// name stays mangled.

var BUILTIN_TYPES = (
  "signed char,bool,char,double,long double,float,__float128,unsigned char,int,unsigned int,,long,unsigned long," +
  "__int128,unsigned __int128,,,,short,unsigned short,,void,wchar_t,long long,unsigned long long,..."
).split(",");

function demangleType(mangled) {
  var rest = mangled;
  var substitutions = [];
  var match;

  function accept(pattern) {
    match = pattern.exec(rest);
    if (match) rest = rest.slice(match[0].length);
    return match;
  }

  function expect(value) {
    if (!value) throw SyntaxError(rest);
    return value;
  }

  function addSubstitution(name) {
    substitutions.push(name);
    return name;
  }

  function parseList() {
    for (var items = []; !accept(/^E/); ) items.push(parseArgument());
    return items.filter(Boolean).join(", ");
  }

  function parseArgument() {
    if (accept(/^J/)) return parseList();
    if (accept(/^Lb(\d)E/)) return "" + (match[1] > 0);
    if (!accept(/^L/)) return parseType();
    var code = rest[0];
    var type = parseType();
    var value = expect(accept(/^(n?\d+)E/))[1].replace("n", "-");
    var suffix = { i: "", j: "u", l: "l", m: "ul", x: "ll", y: "ull" }[code];
    return suffix === undefined ? "(" + type + ")" + value : value + suffix;
  }

  function parseParameters() {
    return "(" + (accept(/^vE/) ? "" : parseList()) + ")";
  }

  function parseUnqualifiedName() {
    var parameters = accept(/^Ul/) && parseParameters();
    var name = parameters ? "'lambda" + expect(accept(/^(\d*)_/))[1] + "'" + parameters : parseIdentifier();
    while (accept(/^B/)) name += "[abi:" + parseIdentifier() + "]";
    return name;
  }

  function parseIdentifier() {
    var length = +expect(accept(/^L?(\d+)/))[1];
    var identifier = rest.slice(0, length);
    rest = rest.slice(length);
    return /^_GLOBAL__N/.test(identifier) ? "(anonymous namespace)" : identifier;
  }

  // Each prefix of a name can be substituted, and so can the whole name unless it is a function's.
  function parseName(scope, isFunction) {
    var isNested = accept(/^N/);
    var name = "";
    do {
      if (accept(/^S([\dA-Z]*)_/)) name = expect(substitutions[match[1] ? parseInt(match[1], 36) + 1 : 0]);
      else {
        if (accept(/^I/)) name += "<" + parseList() + ">";
        else name = (accept(/^St/) ? "std::" : name && name + "::") + parseUnqualifiedName();
        if (!isFunction || (isNested && rest[0] != "E")) addSubstitution(scope + name);
      }
    } while (isNested ? !accept(/^E/) : rest[0] == "I");
    return scope + name;
  }

  function parseType() {
    if (accept(/^[a-z]/)) return expect(BUILTIN_TYPES[parseInt(match[0], 36) - 10]);
    if (accept(/^D([nisu])/)) return { n: "std::nullptr_t", i: "char32_t", s: "char16_t", u: "char8_t" }[match[1]];
    if (accept(/^(P?)F/)) {
      var isPointer = match[1];
      var result = parseType();
      var parameters = parseParameters();
      var type = addSubstitution(result + " " + parameters);
      return isPointer ? addSubstitution(result + " (*)" + parameters) : type;
    }
    if (accept(/^[PKRO]/)) {
      var suffix = { P: "*", K: " const", R: "&", O: "&&" }[match[0]];
      var target = parseType();
      // The suffix of a function type would belong inside it.
      expect(!/\)$/.test(target) || /'\([^()]*\)$/.test(target));
      return addSubstitution(target + suffix);
    }
    if (!accept(/^Z/)) return parseName("");
    var scope = parseName("", true);
    // A function template's result type precedes its parameters.
    expect(!/>$/.test(scope));
    scope += accept(/^E/) ? "" : parseParameters();
    var name = parseName(scope + "::");
    accept(/^_\d/);
    return name;
  }

  try {
    var demangled = parseType();
  } catch (error) {
    // The name uses unsupported syntax, and stays mangled.
  }
  return (!rest && demangled) || mangled;
}

function __ll2js_demangle_type(mangled, buffer, size) {
  var name = demangleType(UTF8ToString(mangled));
  stringToUTF8(name, buffer, size);
  return lengthBytesUTF8(name) + 1;
}

// In the stack trace of `error`, replaces the JavaScript name of each C++ or Rust function by its demangled name.
function demangleStack(error) {
  var names = DEMANGLED_NAMES;
  if (error.stack)
    error.stack = error.stack.replace(/\b__+[ZR]\w+(\$\d+_)?/g, function (name) {
      return names[name] || name;
    });
}
