"""Real servers and a real browser on this machine, for the tests and the benchmarks."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request

from playwright.sync_api import sync_playwright

APP = ["-c", "from explorer.cli import main; raise SystemExit(main())", "--port"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def plain_streamlit(script):
    """Streamlit's default settings, but for those that would reach past this machine."""
    private = ["--server.address=localhost", "--browser.gatherUsageStats=false"]
    return ["-m", "streamlit", "run", str(script), *private, "--server.port"]


@contextlib.contextmanager
def serving(arguments=APP):
    """The address and process of a server, started from an empty folder."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"http://localhost:{port}"
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.Popen(
            [sys.executable, *arguments, str(port)],
            cwd=folder,
            env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"},
            stdout=subprocess.DEVNULL,
        )
        try:
            deadline = time.monotonic() + 90
            while not _answers(address):
                assert process.poll() is None and time.monotonic() < deadline, "no server"
                time.sleep(0.02)
            yield address, process
        finally:
            process.kill()
            process.wait()


@contextlib.contextmanager
def chromium():
    """The one on PATH, or else Playwright's own."""
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(found, None), args=QUIET)


def _answers(address):
    try:
        urllib.request.urlopen(f"{address}/_stcore/health").close()
    except OSError:
        return False
    return True
