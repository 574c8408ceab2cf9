const canvas = document.getElementById("canvas");
const preset = document.getElementById("preset");
const m = coral();

function drawFrame() {
  const [feed, decay] = preset.value.split(" ").map(Number);
  m._run_steps(12, feed, decay);
  const pixels = new Uint8ClampedArray(m.HEAPU8.buffer, m._render_pixels(), 4 * canvas.width * canvas.height);
  canvas.getContext("2d").putImageData(new ImageData(pixels, canvas.width), 0, 0);
  requestAnimationFrame(drawFrame);
}

canvas.onpointerdown = canvas.onpointermove = (event) => {
  const scale = canvas.width / canvas.clientWidth;
  if (event.buttons) m._add_seed(event.offsetX * scale, event.offsetY * scale);
};
document.getElementById("clear").onclick = () => m._clear_grid();

m._clear_grid();
for (let i = 0; i < 12; i++) m._add_seed(Math.random() * canvas.width, Math.random() * canvas.height);
drawFrame();
