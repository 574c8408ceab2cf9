"""The web sample in headless Chromium, under a strict Content-Security-Policy and without WebAssembly."""

import shutil

from tests.harness import ROOT
from tests.runtime.browser import requires_chromium, run_page

WORKER = """
importScripts("coral.js");
const m = coral();
m._clear_grid(); m._add_seed(9, 9);
const getRed = (x, y) => m.HEAPU8[m._render_pixels() + 4 * (256 * y + x)];
postMessage([getRed(9, 9), getRed(99, 99)]);
"""
REPORT = """
const throwsError = (action) => { try { action(); return false; } catch (error) { return true; } };
const worker = new Worker("worker.js");
worker.onerror = worker.onmessage = (event) => {
  location = "/report?" + encodeURIComponent(JSON.stringify({
    worker: event.data || event.message,
    painted: new Set(canvas.getContext("2d").getImageData(0, 0, 256, 256).data).size > 50,
    locked: throwsError(() => eval("1")) &&
      throwsError(() => new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]))),
  }));
};
"""


@requires_chromium
def test_a_library_runs_in_a_locked_down_page_and_worker(workspace):
    shutil.copytree(ROOT / "samples/web", workspace.directory, dirs_exist_ok=True)
    assert workspace.run_command("ll2js-cc", "-O2", "coral.c", "--memory", "16M", "-o", "coral.js").status == 0
    workspace.write_file("worker.js", WORKER)
    workspace.write_file("page.js", (workspace.directory / "page.js").read_text() + REPORT)
    assert run_page(workspace.directory) == {"worker": [255, 5], "painted": True, "locked": True}
