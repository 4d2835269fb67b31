"""Bad and greedy requests, sent to a hub of the test's own on loopback."""

import asyncio
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import aiohttp
import pytest

from sixfour.web import limits
from sixfour.web.access import Access, table_of
from sixfour.web.pages import json_reply, read_body
from sixfour.web.streams import stream
from tests.support.hub import PATIENCE_S, HubThread, eventually, request


def probes(site):
    async def echo(request):
        return json_reply(await read_body(request, dict))

    async def live(request):
        async def answer(text):
            return text

        return await stream(request, table_of(request).view, answer)

    site.post("/probe/echo", echo, Access.TABLE)
    site.post("/probe/roster", echo, Access.ORGANISER, largest=20_000)
    site.get("/probe/live", live, Access.TABLE)


@pytest.fixture
def hall(data_folder, caplog):
    with HubThread(data_folder, extra=[probes]) as hall:
        hall.links = [f"/t/{hall.add_device().table.secret}/probe/" for _ in range(2)]
        yield hall
    assert not caplog.get_records("call"), "nothing that a client does is worth a traceback"


def connect(hall, source="127.0.0.1"):
    address = urlsplit(hall.lan_url)
    return socket.create_connection((address.hostname, address.port), PATIENCE_S, (source, 0))


def is_served(connection):
    with suppress(ConnectionError):
        connection.sendall(b"HEAD /static/icon.svg HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        return connection.recv(4096).startswith(b"HTTP/1.1 200")
    return False


@pytest.mark.parametrize("name", ["a" * 5000, "a/" * 2500, "%00", "..%2Fsite.py", "%ff", "."])
def test_a_name_that_is_no_static_file_is_not_found(hall, name):
    assert request(hall.lan_url, "/static/" + name)[0] == 404


@pytest.mark.parametrize("encoding", ["gzip", "deflate", "br", "zstd"])
def test_a_body_that_claims_to_be_compressed_is_refused(hall, encoding):
    status, text = request(hall.url, "/api/names", b"{}", {"Content-Encoding": encoding})
    assert (status, "Content-Encoding" in text) == (400, True)


def test_only_a_route_that_says_so_takes_a_large_body(hall):
    large = {"names": "x" * 10_000}
    assert request(hall.lan_url, hall.links[0] + "echo", large)[0] == 413
    assert request(hall.url, "/probe/roster", large)[0] == 200
    assert request(hall.url, "/probe/roster", {"names": "x" * 20_000})[0] == 413


def test_a_phone_that_asks_too_often_is_refused_alone(hall, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 5)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    greedy, other = (link + "echo" for link in hall.links)
    assert [request(hall.lan_url, greedy, {})[0] for _ in range(7)] == [200] * 5 + [429] * 2
    assert request(hall.lan_url, other, {})[0] == request(hall.url, greedy, {})[0] == 200
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 1000)
    eventually(lambda: request(hall.lan_url, greedy, {})[0] == 200)


@pytest.mark.parametrize(
    ("send", "code"),
    [
        (lambda socket: socket.send_str("again"), aiohttp.WSCloseCode.POLICY_VIOLATION),
        (lambda socket: socket.ping(), aiohttp.WSCloseCode.POLICY_VIOLATION),
        (lambda socket: socket.send_str("x" * 5000), aiohttp.WSCloseCode.MESSAGE_TOO_BIG),
    ],
    ids=["messages", "pings", "too long"],
)
def test_a_socket_that_sends_too_much_is_closed(hall, monkeypatch, send, code):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 5)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)

    async def flood():
        async with aiohttp.ClientSession(hall.lan_url) as phone, asyncio.timeout(PATIENCE_S):
            socket = await phone.ws_connect(hall.links[0] + "live", autoping=False, autoclose=False)
            for _ in range(5 if code == aiohttp.WSCloseCode.POLICY_VIOLATION else 1):
                await send(socket)
            while (message := await socket.receive()).type != aiohttp.WSMsgType.CLOSE:
                assert message.type != aiohttp.WSMsgType.CLOSED
            return message.data

    assert asyncio.run(flood()) == code


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_one_address_cannot_take_every_connection(hall, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_AN_ADDRESS", 3)
    with ExitStack() as stack:
        greedy = [stack.enter_context(connect(hall, "127.0.0.2")) for _ in range(4)]
        assert [is_served(connection) for connection in greedy] == [True] * 3 + [False]
        assert is_served(stack.enter_context(connect(hall, "127.0.0.3")))
        greedy[0].close()
        eventually(lambda: is_served(stack.enter_context(connect(hall, "127.0.0.2"))))


def test_a_full_network_does_not_shut_this_computer_out(data_folder, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 2)
    with HubThread(data_folder) as hall, ExitStack() as stack:
        *held, third = (stack.enter_context(connect(hall)) for _ in range(3))
        assert not is_served(third) and request(hall.url, "/")[0] == 200
        assert is_served(held[0])


def test_idle_connections_never_take_more_than_half_of_the_room(data_folder, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 4)
    with HubThread(data_folder) as hall, ExitStack() as stack:
        phones = []
        for _ in range(10):
            phones.append(stack.enter_context(connect(hall)))
            assert is_served(phones[-1])
        assert [is_served(phone) for phone in phones] == [True] * 2 + [False] * 8


def test_a_request_that_never_finishes_is_dropped(hall, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_WAIT_S", 0.3)
    with connect(hall) as headless:
        headless.sendall(b"GET / HTT")
        with suppress(ConnectionError):
            assert headless.recv(1) == b""
    monkeypatch.setattr(limits, "REQUEST_WAIT_S", PATIENCE_S)
    with connect(hall) as bodiless:
        assert is_served(bodiless)
        monkeypatch.setattr(limits, "REQUEST_WAIT_S", 0.1)
        head = f"POST {hall.links[0]}echo HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n"
        bodiless.sendall(head.encode())
        assert bodiless.recv(4096).startswith(b"HTTP/1.1 408")


def test_viewers_take_turns_and_hold_up_no_table(data_folder):
    begun, finish = [], threading.Event()

    def slow_page(site):
        async def slow(request):
            begun.append(request)
            return json_reply(await asyncio.to_thread(finish.wait, PATIENCE_S))

        site.get("/probe/slow", slow, Access.VIEW)

    with HubThread(data_folder, True, [probes, slow_page]) as hall, ExitStack() as stack:
        link = f"/t/{hall.add_device().table.secret}/probe/echo"
        viewers = [stack.enter_context(connect(hall)) for _ in range(3)]
        for viewer in viewers:
            viewer.sendall(b"GET /probe/slow HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        eventually(lambda: begun)
        assert (request(hall.lan_url, link, {})[0], request(hall.url, "/")[0]) == (200, 200)
        assert len(begun) == 1
        finish.set()
        assert all(viewer.recv(4096).startswith(b"HTTP/1.1 200") for viewer in viewers)
