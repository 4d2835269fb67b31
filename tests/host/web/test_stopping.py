"""What the web server prints as it stops."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiohttp import web

from sixfour.web.access import Access
from tests.support.hub import PATIENCE_S, HubThread, request


@pytest.mark.parametrize("is_faulty", [False, True])
def test_a_reply_that_ends_just_as_the_wait_for_it_does_is_no_fault(data_folder, caplog, is_faulty):
    asked = threading.Event()

    async def late(request):
        asked.set()
        while not request.protocol._handler_waiter:  # aiohttp has begun to wait for this reply
            await asyncio.sleep(0.001)
        asyncio.get_running_loop().call_soon(time.sleep, 0.2)  # so both timers fall due at once
        await asyncio.sleep(0.001)
        if is_faulty:
            raise asyncio.InvalidStateError
        return web.Response()

    features = [lambda site: site.get("/late", late, Access.ORGANISER)]
    with ThreadPoolExecutor() as browser, HubThread(data_folder, extra=features) as running:
        browser.submit(request, running.url, "/late")
        assert asked.wait(PATIENCE_S)
    assert ("Traceback" in caplog.text) == is_faulty
