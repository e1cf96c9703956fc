"""Opening a page in headless Chromium, as a reader's phone or desktop would."""

import base64
import contextlib
import itertools
import json
import os
import re
import select
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

PHONE, DESKTOP, SCREEN = 360, 1280, 800  # two widths, and a height
KEYS = {"Tab": 9, "Enter": 13}
SMALLEST_TEXT = 8  # pixels, as a plot is shown
PATIENCE = 120  # seconds
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --hide-scrollbars --remote-debugging-pipe"
)
# Chromium reads commands from descriptor 3, and answers on 4.
THROUGH_PIPES = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'

FAULTS = """(() => {
  document.querySelectorAll("details").forEach(it => it.open = true);
  const faults = [], said = it => `<${it.tagName}> ${it.textContent.trim().slice(0, 40)}`;
  if (document.documentElement.scrollWidth > WIDTH) faults.push("the page scrolls sideways");
  for (const it of document.querySelectorAll("body *:not(svg *)"))
    if (it.getBoundingClientRect().right > WIDTH + 1) faults.push(`overflows: ${said(it)}`);
  for (const text of document.querySelectorAll("svg text")) {
    const plot = text.ownerSVGElement, frame = plot.getBoundingClientRect();
    const box = text.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(text).fontSize) * plot.getScreenCTM().a;
    if (Math.max(frame.left - box.left, box.right - frame.right,
                 frame.top - box.top, box.bottom - frame.bottom) > 3)
      faults.push(`cut off in a plot: ${said(text)}`);
    if (size < SMALLEST) faults.push(`too small to read: ${said(text)}`);
  }
  for (const it of document.querySelectorAll("svg, img"))
    if (!it.alt && !it.closest("[aria-label]")?.ariaLabel) faults.push("a picture has no alt text");
  return faults;
})()"""


class Browser:
    """One tab, driven through Chromium's own debugging protocol."""

    def __init__(self, process):
        self._process, self._numbers, self._unread = process, itertools.count(1), b""
        self._session, self._events = {}, []
        tab = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Network", "Runtime", "Log"):
            self._call(f"{domain}.enable")

    def open(self, path, width=PHONE, *, scripts=True):
        self._call("Emulation.setScriptExecutionDisabled", value=not scripts)
        size = {"width": width, "height": SCREEN, "deviceScaleFactor": 1, "mobile": width < 600}
        self._call("Emulation.setDeviceMetricsOverride", **size)
        self._events.clear()
        self._call("Page.navigate", url=Path(path).resolve().as_uri())
        while not self._heard("Page.loadEventFired"):
            self._events.append(self._receive())

    def faults(self, path, width=PHONE):
        """Errors, requests for anything but the page, overflow, and plots that cannot be read."""
        self.open(path, width)
        script = FAULTS.replace("WIDTH", str(width)).replace("SMALLEST", str(SMALLEST_TEXT))
        layout = self.evaluate(script)
        urls = [it["request"]["url"] for it in self._heard("Network.requestWillBeSent")]
        own = (Path(path).resolve().as_uri(), "data:")
        errors = [*self._heard("Runtime.exceptionThrown"), *self._heard("Log.entryAdded")]
        requests = [f"requested {url}" for url in urls if not url.startswith(own)]
        return [*(f"error: {it}" for it in errors), *requests, *layout]

    def evaluate(self, script):
        answer = self._call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def press(self, key):
        event = {"key": key, "code": key, "windowsVirtualKeyCode": KEYS[key]}
        self._call("Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"), **event)
        self._call("Input.dispatchKeyEvent", type="keyUp", **event)

    def type(self, text):
        self._call("Input.insertText", text=text)

    def printed_pages(self):
        """On paper as narrow as A4, and as short as Letter."""
        pdf = self._call("Page.printToPDF", paperWidth=8.27, paperHeight=11)["data"]
        return len(re.findall(rb"/Type /Page\b", base64.b64decode(pdf)))

    def screenshot(self, picture):
        width = self.evaluate("innerWidth")
        height = self.evaluate("document.documentElement.scrollHeight")
        whole = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
        shot = self._call("Page.captureScreenshot", clip=whole, captureBeyondViewport=True)
        Path(picture).write_bytes(base64.b64decode(shot["data"]))

    def _heard(self, method):
        return [it["params"] for it in self._events if it.get("method") == method]

    def _call(self, method, **params):
        number = next(self._numbers)
        request = {"id": number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != number:
            self._events.append(message)
        assert "error" not in message, message
        return message["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "Chromium hangs"
            more = self._process.stdout.read(1 << 20)
            assert more, "Chromium has stopped"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)


@contextlib.contextmanager
def chromium():
    """A Browser. Without Chromium on PATH the test is skipped, or fails if CI is set."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None or os.name != "posix":
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*FLAGS.split(), f"--user-data-dir={profile}"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)  # it will not start as root otherwise
        command = ["sh", "-c", THROUGH_PIPES, "sh", program, *flags]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen(command, start_new_session=True, **pipes) as process:
            try:
                yield Browser(process)
            finally:
                os.killpg(process.pid, signal.SIGKILL)


def check_pages(*paths):
    """Assert that each page is sound at the width of a phone."""
    with chromium() as browser:
        for path in paths:
            assert (faults := browser.faults(path)) == [], f"{path}: {faults[:10]}"
