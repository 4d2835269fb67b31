"""A main hub and its two listeners, both on loopback, in a thread of the test's own process."""

import asyncio
import http.client
import inspect
import json
import os
import selectors
import stat
import threading
import time
from asyncio.selector_events import BaseSelectorEventLoop
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

from sixfour.errors import DeviceError
from sixfour.hub.hub import Hub
from sixfour.hub.links.link import InProcess
from sixfour.hub.links.polling import follow
from sixfour.hub.running import new_event_loop, together
from sixfour.listening import LOOPBACK
from sixfour.sim.direct import answer
from sixfour.sim.table import Table
from sixfour.tables import Kind
from sixfour.web.serve import running_site

PATIENCE_S = 30  # only a failing test waits this long
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2l4Zm91ciBzaXhmb3VyIQ==",
}


class _WindowsSelector(selectors.SelectSelector):
    """Windows's `select` takes 512 sockets at most, and nothing that is not a socket."""

    def register(self, fileobj, events, data=None):
        key = super().register(fileobj, events, data)
        assert stat.S_ISSOCK(os.fstat(key.fd).st_mode), "only sockets"
        assert len(self.get_map()) <= 512, "too many file descriptors in select()"
        return key


def windows_event_loop():
    """The hub's own loop as Windows makes it: on `select`, and with no signal handlers."""
    with mock.patch.object(
        asyncio, "SelectorEventLoop", lambda: BaseSelectorEventLoop(_WindowsSelector())
    ):
        return new_event_loop()


class HubThread:
    """`view` is `--lan`. With `devices` it follows `port`, or else every Pico."""

    def __init__(
        self, folder, view=False, extra=(), devices=False, port=None, lan_address=LOOPBACK
    ):
        self._folder, self._lan = Path(folder), (lan_address, view)
        self._options = {"extra": extra, "devices": devices, "port": port}
        self._started, self._ended = Future(), Future()
        self._devices = 0

    def __enter__(self):
        threading.Thread(target=self._run, daemon=True).start()
        self._started.result(PATIENCE_S)
        return self

    def __exit__(self, *_):
        with suppress(RuntimeError):  # it has failed, as the next line tells
            self._loop.call_soon_threadsafe(self._stop.set)
        self._ended.result(PATIENCE_S)

    def call(self, job):
        """Run a function or a coroutine on the hub's loop, and return its result."""

        async def run():
            result = job() if callable(job) else job
            return await result if inspect.iscoroutine(result) else result

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(PATIENCE_S)

    def add_device(self, kind=Kind.USB, sim=None):
        """Plug in a simulated scorekeeper. The nth has the same flash in each run of a folder."""
        self._devices += 1
        if not sim:
            flash = self._folder / "devices" / str(self._devices)
            flash.mkdir(parents=True, exist_ok=True)
            sim = Table(str(flash))
        device = Device(self, sim, kind, f"cable {self._devices}")
        device.plug()
        return device

    def _run(self):
        try:
            on_windows = os.environ.get("SIXFOUR_TEST_LOOP") == "windows"
            loop = windows_event_loop if on_windows else new_event_loop
            with asyncio.Runner(loop_factory=loop) as runner:
                runner.run(self._serve())
        except BaseException as error:
            (self._ended if self._started.done() else self._started).set_exception(error)
        else:
            self._ended.set_result(None)

    async def _serve(self):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        self.hub = Hub(self._folder, main=not self._options["port"])
        async with running_site(self.hub, 0, **self._options) as self.site:
            await self.site.open_lan(*self._lan)
            self.url, self.lan_url = self.site.url, self.site.lan_url
            self._started.set_result(None)
            await together(self.hub.wait(), self._stop.wait())


class Device:
    """The firmware on a virtual clock. `table` is the hub's, and `asked` lists its requests."""

    def __init__(self, running, sim, kind, port):
        self.sim, self.table, self.asked = sim, None, []
        self._running, self._kind, self._port = running, kind, port
        self._plugged = False

    def press(self, *presses):
        """Each is a seat and a key, "E hearts", and counts at once: the hub has yet to notice."""
        for press in presses:
            seat, key = press.split()
            assert self.ask("press", seat=seat, key=key)["refused"] is None, press

    def ask(self, cmd, **fields):
        """Behind the hub's back."""
        return self._running.call(lambda: self.sim.ask(cmd, **fields))

    def plug(self):
        attached = Future()

        async def keep_following():
            transport = InProcess(self._answer)
            transport.port = self._port
            with suppress(DeviceError):
                await follow(
                    self._running.hub, transport, self._kind, on_attach=attached.set_result
                )

        self._plugged = True
        self._following = self._running.call(lambda: self._running.hub.spawn(keep_following()))
        eventually(lambda: attached.done() or self._following.done())
        self.table = attached.result(0)

    def unplug(self):
        self._plugged = False
        eventually(self._following.done)

    def _answer(self, line):
        if not self._plugged:
            raise DeviceError("unplugged")
        self.asked.append(json.loads(line)["cmd"])
        return answer(self.sim, line)


def request(site, path, fields=None, headers=()):
    """A GET, or a POST of `fields` as JSON or as they are. Returns the status and the text."""
    connection = http.client.HTTPConnection(urlsplit(site).netloc, timeout=PATIENCE_S)
    body = fields if fields is None or isinstance(fields, bytes) else json.dumps(fields)
    try:
        connection.request("GET" if fields is None else "POST", path, body, dict(headers))
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def eventually(check):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := check()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return result
