// The functions of `Math` that the translated module uses and an ES5 engine lacks.

function installMathPolyfills() {
#if IMUL
  if (!Math.imul)
    Math.imul = function (a, b) {
      return ((a & 65535) * (b | 0) + (((a >>> 16) * (b | 0)) << 16)) | 0;
    };
#endif
#if FROUND
  var single = new Float32Array(1);
  if (!Math.fround)
    Math.fround = function (value) {
      single[0] = value;
      return single[0];
    };
#endif
#if CLZ32
  if (!Math.clz32)
    Math.clz32 = function (value) {
      for (var zeros = 32; value; value >>>= 1) zeros--;
      return zeros;
    };
#endif
}
