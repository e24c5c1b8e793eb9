"""A real Firefox, driven over WebDriver BiDi. Playwright drives only a build of its own."""

import itertools
import json
import re
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support import eventually

ENTER = "\ue007"


def firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count(1)
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(120))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._call("browsingContext.reload", context=self._context, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._context}
        found = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert found["type"] == "success", found
        return found["result"].get("value")

    def sees(self, text):
        shown = "document.querySelector('main:not([inert])')?.textContent ?? ''"
        eventually(lambda: text in self.evaluate(shown), seconds=120)

    def type(self, keys):
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        actions = [{"type": "key", "id": "keys", "actions": presses}]
        self._call("input.performActions", context=self._context, actions=actions)

    def click(self, label):
        controls = "[...document.querySelectorAll('a, button')]"
        self.evaluate(f"{controls}.find(each => each.textContent == {json.dumps(label)}).click()")


@contextmanager
def firefox_tab(folder):
    """A tab of a headless Firefox, whose profile and log are in `folder`."""
    (profile := folder / "profile").mkdir()
    (profile / "user.js").write_text('user_pref("network.proxy.type", 0);\n')
    command = [firefox(), "--headless", "--no-remote", "--profile", profile]
    with (log := folder / "log").open("w") as output:
        process = subprocess.Popen(
            [*command, "--remote-debugging-port=0"], stdout=output, stderr=output
        )
    try:
        address = eventually(lambda: re.search(r"ws://\S+", log.read_text()), seconds=120)[0]
        with connect(f"{address}/session", proxy=None) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait(60)
