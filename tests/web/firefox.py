"""Drives a stock Firefox over WebDriver BiDi. Playwright needs a patched or a newer one."""

import contextlib
import itertools
import json
import re
import subprocess
import time

from websockets.sync.client import connect

PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    # It has no reason to call anyone.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
PATIENCE = 60


@contextlib.contextmanager
def firefox(program, profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    log = profile / "log.txt"
    with (
        log.open("w") as output,
        subprocess.Popen([*command, "about:blank"], stdout=output, stderr=output) as process,
    ):
        try:
            address = until(lambda: re.search(r"ws://127\S+", log.read_text()))[0]
            with connect(f"{address}/session", proxy=None, max_size=None, open_timeout=PATIENCE) as socket:
                yield Page(socket)
        finally:
            process.terminate()


def until(attempt):
    deadline = time.monotonic() + PATIENCE
    while not (found := attempt()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found


class Page:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, itertools.count(), []
        self._send("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]
        self._send(
            "browsingContext.setViewport", context=self._context, viewport={"width": 1280, "height": 800}
        )

    def open(self, address):
        self._send("browsingContext.navigate", context=self._context, url=address, wait="complete")

    def value(self, expression):
        """None while the page is being replaced, or if the expression throws."""
        script, target = f"JSON.stringify({expression})", {"context": self._context}
        with contextlib.suppress(RuntimeError):
            answer = self._send("script.evaluate", expression=script, target=target, awaitPromise=False)
            return json.loads(answer.get("result", {}).get("value", "null"))

    def wait(self, selector, text=""):
        """Until the page is idle and has such an element with this text. Returns its middle."""
        middle = f"""(() => {{
          const found = document.querySelector({json.dumps(selector)});
          if (document.body.ariaBusy === "true") return null;
          if (!found?.textContent.includes({json.dumps(text)})) return null;
          found.scrollIntoView({{block: "nearest"}});
          const box = found.getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        }})()"""
        found = until(lambda: self.value(middle))
        assert found, (
            f"no {selector} with {text!r} in {self.value('document.body.innerText')!r}: {self.errors}"
        )
        return found

    def click(self, selector, text=""):
        x, y = map(round, self.wait(selector, text))
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def press(self, key):
        self.wait("body")
        self._act("key", [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")])

    def _act(self, kind, actions):
        sources = [{"type": kind, "id": kind, "actions": actions}]
        self._send("input.performActions", context=self._context, actions=sources)

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message.get("params", {}).get("level") == "error":
                self.errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]
