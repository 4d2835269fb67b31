"""Debian's Firefox, driven by WebDriver BiDi: Playwright needs a Firefox of its own making."""

import asyncio
import base64
import json
import subprocess
import threading
import time

import aiohttp

from tests.support.tools import need

PATIENCE_S = 90
# Remote control already turns off updates and telemetry. These are the rest of its own traffic.
_PREFERENCES = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,",
}


class Firefox:
    """It is driven over loopback, so make it and use it in the same network namespace."""

    def __init__(self, profile):
        profile.mkdir()
        lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in _PREFERENCES.items()]
        (profile / "user.js").write_text("\n".join(lines))
        program = need("firefox-esr", "firefox")
        self._process = subprocess.Popen(
            [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._address = profile / "WebDriverBiDiServer.json"
        self._loop = asyncio.new_event_loop()
        self._client = None
        self._asked = 0

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            self._wait(self._connect())
            self._ask("session.new", capabilities={})
            self._tab = self._ask("browsingContext.create", type="tab")["context"]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait(PATIENCE_S)
        if self._client:
            self._wait(self._client.close())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def open(self, url, viewport):
        self._ask("browsingContext.setViewport", context=self._tab, viewport=viewport)
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def new_window(self, url, viewport):
        """The other calls go to this window, until `use` is given another.

        Like another phone, it has six connections of its own to each site.
        """
        own = self._ask("browser.createUserContext")
        self.use(self._ask("browsingContext.create", type="window", **own)["context"])
        self.open(url, viewport)
        return self._tab

    def use(self, window):
        self._tab = window

    def evaluate(self, expression):
        """Its value, through JSON. None if it throws."""
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        reply = self._ask("script.evaluate", target={"context": self._tab}, **script)
        return json.loads(reply["result"]["value"]) if "result" in reply else None

    def until(self, expression):
        deadline = time.monotonic() + PATIENCE_S
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"never true: {expression}"
            time.sleep(0.1)
        return value

    def touch(self, selector):
        """Put a finger on the middle of the first match, once there is one."""
        element = f"document.querySelector({json.dumps(selector)})"
        self.until(f"{element}.scrollIntoView({{ block: 'center' }}) ?? true")
        box = self.evaluate(f"{element}.getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        moves = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self._ask("input.performActions", context=self._tab, actions=[finger | {"actions": moves}])

    def screenshot(self, path):
        picture = self._ask("browsingContext.captureScreenshot", context=self._tab)
        path.write_bytes(base64.b64decode(picture["data"]))

    def _wait(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE_S)

    async def _connect(self):
        while not (self._address.exists() and self._address.read_text().strip().endswith("}")):
            await asyncio.sleep(0.1)
        port = json.loads(self._address.read_text())["ws_port"]
        self._client = aiohttp.ClientSession()
        self._socket = await self._client.ws_connect(f"ws://127.0.0.1:{port}/session")

    def _ask(self, method, **params):
        async def exchange():
            await self._socket.send_json({"id": self._asked, "method": method, "params": params})
            while (reply := await self._socket.receive_json()).get("id") != self._asked:
                pass
            return reply

        self._asked += 1
        reply = self._wait(exchange())
        assert reply["type"] == "success", reply
        return reply["result"]
