"""Chromium as any number of phones, and the Wi-Fi between them and the table. All of it is on loopback."""

import base64
import json
import os
import select
import signal
import socket
import socketserver
import subprocess
import threading
import time
from contextlib import suppress

_FLAGS = """
    --headless --disable-gpu --no-first-run --remote-debugging-pipe --ignore-certificate-errors
    --disable-background-networking --disable-component-update --disable-sync --disable-quic --no-proxy-server
    --disable-background-timer-throttling --disable-renderer-backgrounding --renderer-process-limit=2
    --use-fake-ui-for-media-stream --use-fake-device-for-media-stream
""".split()  # noqa: SIM905

# Gives the middle of the last control with this name, once nothing covers it.
_FIND = """(name) => {
  const named = (each) => each.getAttribute("aria-label") ?? each.innerText.split("\\n")[0];
  const found = [...document.querySelectorAll("button, a, summary, input")]
    .findLast((each) => named(each) === name && !each.matches(":disabled, [aria-disabled]"));
  if (!found) return null;
  found.scrollIntoView({ block: "center" });
  const box = found.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
  return found.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}"""


class Browser:
    """It is driven through the DevTools protocol, on a pair of pipes. A film is its camera."""

    def __init__(self, folder, film=None):
        (theirs, self._to), (self._from, ours) = os.pipe(), os.pipe()
        flags = [*_FLAGS, f"--user-data-dir={folder}"]
        flags += [f"--use-file-for-fake-video-capture={film}"] * bool(film)
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags, "about:blank"],
            stdin=theirs,
            stdout=ours,
            start_new_session=True,
        )
        os.close(theirs)
        os.close(ours)
        self._heard, self._asked = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        os.close(self._to)
        os.close(self._from)

    def ask(self, method, session=None, **params):
        self._asked += 1
        message = {"id": self._asked, "method": method, "params": params, **(session or {})}
        os.write(self._to, json.dumps(message).encode() + b"\0")
        while True:
            while b"\0" not in self._heard:
                assert select.select([self._from], [], [], 120)[0], "Chromium does not answer"
                self._heard += (more := os.read(self._from, 1 << 16))
                assert more, "Chromium has gone"
            line, _, self._heard = self._heard.partition(b"\0")
            if (answer := json.loads(line)).get("id") == self._asked:
                assert "result" in answer, answer
                return answer["result"]


class Phone:
    """One tab, with storage and connections of its own. While it waits, it keeps calling `meanwhile`."""

    def __init__(self, browser, meanwhile=lambda: None):
        self._browser, self._meanwhile = browser, meanwhile
        self._context = browser.ask("Target.createBrowserContext")
        tab = browser.ask("Target.createTarget", url="about:blank", **self._context)
        self._session, self._first = browser.ask("Target.attachToTarget", **tab, flatten=True), None
        self.resize(390, 760)
        self.ask("Page.enable")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._browser.ask("Target.disposeBrowserContext", **self._context)

    def ask(self, method, **params):
        return self._browser.ask(method, self._session, **params)

    def open(self, url, first=""):
        """`first` is a script to run before the page's own."""
        if self._first:
            self.ask("Page.removeScriptToEvaluateOnNewDocument", **self._first)
        noting = "window.errors = []; addEventListener('error', (error) => errors.push(error.message));"
        self._first = self.ask("Page.addScriptToEvaluateOnNewDocument", source=noting + first)
        self.ask("Page.navigate", url=url)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.ask("Emulation.setDeviceMetricsOverride", **size)

    def run(self, script):
        answer = self.ask("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    @property
    def text(self):
        return " ".join(self.run("document.body?.innerText ?? ''").split())

    def until(self, true):
        deadline = time.monotonic() + 40
        while not (found := true()):
            assert time.monotonic() < deadline, self.text
            assert not self.run("window.errors")
            self._meanwhile()
            time.sleep(0.05)
        return found

    def wait_for(self, *words):
        self.until(lambda: all(each in self.text for each in words))

    def tap(self, *names):
        for name in names:
            spot = self.until(lambda name=name: self.run(f"({_FIND})({json.dumps(name)})"))
            for kind in ("mousePressed", "mouseReleased"):
                self.ask("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **spot)

    def type(self, name, text):
        self.tap(name)
        self.ask("Input.insertText", text=str(text))

    def picture(self):
        """As a PNG."""
        return base64.b64decode(self.ask("Page.captureScreenshot")["data"])


class WiFi(socketserver.ThreadingTCPServer):
    """Carries connections to a port. What it loses vanishes, and neither end is told.

    While it is `down` it loses everything, and while it is `one_way` it loses the answers.
    """

    daemon_threads, down, one_way = True, False, False

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self._far_port, self._ends = self.server_address[1], port, set()
        self.posted = []
        """The requests that got through with a POST."""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def come_back(self, *, one_way=False):
        """A phone that joins a network again drops its old connections."""
        self.down, self.one_way = False, one_way
        for end in list(self._ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def finish_request(self, near, _):
        def carry(source, sink):
            lost = False
            with suppress(OSError):
                while data := source.recv(1 << 16):
                    if not (lost := lost or self.down or (self.one_way and sink is near)):
                        sink.sendall(data)
                        self.posted += [data] * data.startswith(b"POST")
                sink.shutdown(socket.SHUT_RDWR)

        self._ends.add(near)
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._far_port)) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=carry, args=(far, near), daemon=True).start()
            carry(near, far)
        self._ends.remove(near)
