// <emscripten/em_math.h>.

var emscripten_math_acos = Math.acos;
var emscripten_math_acosh = Math.acosh;
var emscripten_math_asin = Math.asin;
var emscripten_math_asinh = Math.asinh;
var emscripten_math_atan = Math.atan;
var emscripten_math_atan2 = Math.atan2;
var emscripten_math_atanh = Math.atanh;
var emscripten_math_cbrt = Math.cbrt;
var emscripten_math_cos = Math.cos;
var emscripten_math_cosh = Math.cosh;
var emscripten_math_exp = Math.exp;
var emscripten_math_expm1 = Math.expm1;
var emscripten_math_log = Math.log;
var emscripten_math_log10 = Math.log10;
var emscripten_math_log1p = Math.log1p;
var emscripten_math_log2 = Math.log2;
var emscripten_math_pow = Math.pow;
var emscripten_math_random = Math.random;
var emscripten_math_round = Math.round;
var emscripten_math_sign = Math.sign;
var emscripten_math_sin = Math.sin;
var emscripten_math_sinh = Math.sinh;
var emscripten_math_sqrt = Math.sqrt;
var emscripten_math_tan = Math.tan;
var emscripten_math_tanh = Math.tanh;
