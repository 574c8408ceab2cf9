// node draco_driver.js DECODER.js INPUT.drc OUTPUT: writes the geometry in the layout of a binary PLY file's body.
const assert = require("assert");
const fs = require("fs");
const [decoderPath, inputPath, outputPath] = process.argv.slice(2);

require(decoderPath)().then((draco) => {
  const bytes = new Int8Array(fs.readFileSync(inputPath));
  const decoder = new draco.Decoder();
  const isMesh = decoder.GetEncodedGeometryType(bytes) == draco.TRIANGULAR_MESH;
  const geometry = isMesh ? new draco.Mesh() : new draco.PointCloud();
  const buffer = new draco.DecoderBuffer();
  buffer.Init(bytes, bytes.length);
  const status = isMesh ? decoder.DecodeBufferToMesh(buffer, geometry) : decoder.DecodeBufferToPointCloud(buffer, geometry);
  assert(status.ok(), status.error_msg());

  // Returns a function from a point's index to its bytes, or undefined if the geometry has no such attribute.
  function readAttribute(type) {
    const id = decoder.GetAttributeId(geometry, type);
    if (id < 0) return;
    const attribute = decoder.GetAttribute(geometry, id);
    const stride = attribute.byte_stride(), size = stride * geometry.num_points(), pointer = draco._malloc(size);
    assert(decoder.GetAttributeDataArrayForAllPoints(geometry, attribute, attribute.data_type(), size, pointer));
    const values = draco.HEAPU8.slice(pointer, pointer + size);
    draco._free(pointer);
    return (index) => values.subarray(index * stride, (index + 1) * stride);
  }

  const chunks = [];
  const vertexAttributes = [draco.POSITION, draco.NORMAL, draco.COLOR].map(readAttribute).filter(Boolean);
  for (let i = 0; i < geometry.num_points(); i++) chunks.push(...vertexAttributes.map((getBytes) => getBytes(i)));
  const getTextureCoordinates = readAttribute(draco.TEX_COORD), face = new draco.DracoInt32Array();
  for (let i = 0; isMesh && i < geometry.num_faces(); i++) {
    assert(decoder.GetFaceFromMesh(geometry, i, face));
    const corners = [0, 1, 2].map((corner) => face.GetValue(corner));
    chunks.push(Uint8Array.of(3), new Uint8Array(Int32Array.from(corners).buffer));
    if (getTextureCoordinates) chunks.push(Uint8Array.of(6), ...corners.map(getTextureCoordinates));
  }
  fs.writeFileSync(outputPath, Buffer.concat(chunks));
  [face, buffer, geometry, decoder].forEach(draco.destroy);
});
