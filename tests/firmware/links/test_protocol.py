import json

import pytest

from scorekeeper.links import wire
from scorekeeper.storage import crashlog
from tests.support.games import Dice
from tests.support.keying import key_in, logged, tap
from tests.support.mangle import REQUESTS, mangle
from tests.support.tools import sample


def exchange(table, data):
    """Send bytes, and return the replies."""
    table.serial.to_device += data
    heard, quiet = b"", 0
    while quiet < 3:
        table.run(1)
        sent = table.serial.drain()
        heard += sent
        quiet = 0 if sent or table.serial.to_device else quiet + 1
    return [json.loads(line) for line in heard.decode("ascii").splitlines()]


def test_hello(table):
    hello = table.ask("hello")
    assert (hello["product"], hello["protocol"], hello["format"]) == ("sixfour", 1, 1)
    assert hello["log"] == table.ask("status")["log"]


def test_the_device_speaks_only_when_asked(table):
    tap(table, "N", "hearts won")
    table.wait(60_000)
    assert table.serial.to_host == b""


def test_a_remote_press_meets_the_same_guards(table):
    assert table.ask("press", seat="e", key="WON") == {"refused": None, "last": 1}
    assert "name trump" in table.ask("press", seat="W", key="won")["refused"]
    table.ask("press", seat="W", key="all5", hold=True)
    assert logged(table) == ["E won", "W deals"]


def test_a_repeated_request_is_applied_once(table):
    key_in(table, "N won; N won; N won")
    undo = b'{"id":7,"cmd":"press","seat":"N","key":"undo"}\n'
    first, _, second = exchange(table, undo + b'{"id":8,"cmd":"status"}\r\n' + undo)
    assert first == second
    assert table.ask("status")["scores"]["NS"] == 2


def test_a_slow_reader_gets_every_reply_whole_and_in_order(table):
    table.serial.BUFFER = 64
    requests = b"".join(b'{"id":%d,"cmd":"status"}\n' % number for number in range(20))
    assert [reply["id"] for reply in exchange(table, requests)] == list(range(20))


def test_history_comes_in_pages(table):
    for _ in range(10):
        table.ask("press", seat="N", key="clubs")
        table.ask("press", seat="N", key="undo")
    page = table.ask("history", after=3)["page"]
    assert page == {"at": 0, "snapshot": ";N 0 0 0/0 0/0", "entries": ["N clubs", "undo"] * 8}
    assert table.ask("history", after=16)["page"]["entries"] == ["N clubs", "undo"] * 2
    assert table.ask("history", after=20)["page"] is None


def test_one_wrong_rule_changes_none(table):
    assert "choose from 1 to 50" in table.ask("rules", set="win_by_two=on points_to_win=0")["error"]
    assert table.ask("status")["house_rules"] == ""


def test_the_last_crash_is_kept_until_it_is_cleared(table):
    crashlog.save(table.folder, "x" * 1000 + "é\nMemoryError")
    table.power_cycle()
    assert table.ask("crash", clear=True)["crash"] == "x" * 586 + "??\nMemoryError"
    assert table.ask("crash")["crash"] is None


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (b'{"id":1,"cmd":"dance"}', "cmd must be one of"),
        (b'{"id":1,"cmd":5}', "cmd must be one of"),
        (b'{"id":1,"cmd":"press","seat":0,"key":"won"}', "seat must be one of N, E, S, W"),
        (b'{"id":1,"cmd":"press","seat":"N"}', "key must be one of"),
        (b'{"id":1,"cmd":"press","seat":"N","key":"won","hold":"no"}', "true or false"),
        (b'{"id":1,"cmd":"history","after":"3"}', "a record's number"),
        (b'{"id":1,"cmd":"history","after":-1}', "whole numbers"),
        (b'{"id":1,"cmd":"history","after":1e999}', "whole numbers"),
        (b'{"id":' + b"9" * 400 + b',"cmd":"hello"}', "whole numbers"),
        (b'{"id":1,"cmd":"rules","set":7}', "set must be text"),
        (b'{"id":1,"cmd":"rules","set":{"points_to_win":5}}', "flat"),
        (b'{"id":1 "cmd" "hello"}', "flat"),
        (b'{"a":{"id":1,"cmd":"press","seat":"N","key":"won"}}', "flat"),
        (b'{"id":1,"cmd":' + b"[" * 200 + b"]" * 200 + b"}", "flat"),
        (b'{"id":1,"cmd":"h\xc3\xa9llo"}', "ASCII"),
        (b'{"id":1,"cmd":"hello"' + b" " * 600 + b"}", "at most 512 bytes"),
        (b'{"id":1,"cmd":"hello"' + b" " * 9000 + b"}", "at most 512 bytes"),
    ],
)
def test_a_bad_request_is_told_why(table, line, complaint):
    (reply,) = exchange(table, line + b"\n")
    assert complaint in reply["error"]
    assert table.ask("status")["last"] == 0


def test_a_request_may_fill_the_limit(table):
    line = b'{"id":1,\t"cmd":"hello"'.ljust(wire.LINE_LIMIT - 1) + b"}\n"
    assert exchange(table, b"x" * 700 + line)[0]["product"] == "sixfour"


ABUSE = {
    "a modem's probe and half a line": b'AT+GCAP\r{"id":1,"cmd":"press","seat":"N","key":"wo',
    "invalid UTF-8": b'\xff\xfe\x80{"cmd":"\xc3\x28"}\n\xe2\x82',
    "100 KB with no newline": b"x" * 100_000,
    "deep nesting": b'{"cmd":' * 3000 + b"\n" + b"[" * 20_000,
    "huge numbers": b'{"id":1,"cmd":"history","after":' + b"9" * 5000 + b"}\n",
    "a flood": b'{"id":0,"cmd":"status"}\n' * 500,
    "blank lines": b"\r\n" * 20_000,
}


@pytest.mark.parametrize("name", ABUSE)
def test_keys_work_through_abuse_on_a_port_that_nobody_reads(table, name):
    table.serial.to_device += ABUSE[name]
    tap(table, "E", "hearts all5")
    assert table.shows("E") == " 2*__  0"
    assert len(table.app._usb._inbox) <= 3 * wire.LINE_LIMIT
    table.run(1500)
    assert table.ask("status")["house_rules"] == ""
    assert logged(table) == ["E hearts", "E all5"]


def test_its_own_output_echoed_back_starts_no_conversation(table):
    table.serial.to_device += (
        b"\n".join(REQUESTS[:3]) + b'\n{"cmd":"cmd"}\n{"cmd":"rules","set":"cmd"}\n'
    )
    echoed = b""
    for _ in range(100):
        table.run(1)
        sent = table.serial.drain()
        table.serial.to_device += sent
        echoed += sent
    assert echoed.count(b"\n") == 5
    tap(table, "S", "won")
    assert logged(table) == ["S won"]


def test_mangled_requests_are_read_as_json_would_read_them_or_refused(table):
    dice, accepted, protocol = Dice(4), 0, table.app.open_link()
    for _ in range(sample(3000, 100_000)):
        line = mangle(dice.choice(REQUESTS), dice)
        reply = protocol.answer(line)
        assert reply.isascii() and b'"cmd"' not in reply
        if "error" not in json.loads(reply):
            accepted += 1
            assert json.loads(line)["cmd"].strip().lower().encode() in b"".join(REQUESTS)
    assert accepted > 100
    noise = b"\n".join(mangle(dice.choice(REQUESTS[:3]), dice) for _ in range(300))
    exchange(table, noise)
    assert table.ask("hello")["product"] == "sixfour"
