"""Serve a directory on the loopback interface, and open it in headless Chromium."""

import functools
import http.server
import json
import os
import queue
import signal
import subprocess
import threading
import urllib.parse

import pytest

from devkit.engines import Engine

CHROMIUM = Engine("chromium", "chromium")
FLAGS = (
    *("--headless", "--disable-gpu", "--no-first-run", "--js-flags=--jitless", "--no-proxy-server", "--disable-quic"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)

requires_chromium = pytest.mark.skipif(CHROMIUM.path is None, reason="Chromium is not installed")


def run_page(directory):
    """Open `directory`'s index.html under a strict Content-Security-Policy, and return the JSON value that the page
    reports by navigating to `/report?VALUE`.
    """
    reports = queue.Queue()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", "default-src 'self'")
            super().end_headers()

        def log_message(self, *_):
            if self.path.startswith("/report?"):
                reports.put(json.loads(urllib.parse.unquote(self.path.partition("?")[2])))

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=directory)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = [*FLAGS, f"--user-data-dir={directory}/profile", *["--no-sandbox"] * (os.geteuid() == 0)]
        command = CHROMIUM.get_command(f"http://127.0.0.1:{server.server_port}/", flags=flags)
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, process_group=0) as browser:
            try:
                return reports.get(timeout=180)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                server.shutdown()
