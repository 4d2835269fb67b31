"""The live link's two ways in, the frame of the pages, and the feed for programs."""

import json
import re
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from sixfour import web
from sixfour.qr import WIFI_ADVICE, terminal_qr
from sixfour.web import streams
from tests.host.web.phone.client import new_table
from tests.support.hub import PATIENCE_S, request

HTML = {"Accept": "text/html"}
TEMPLATES = sorted((Path(web.__file__).parent / "templates").rglob("*.html"))


def poll(url, seen=None):
    asking = urllib.request.Request(url, headers={"Sixfour-Seen": seen} if seen else {})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(asking, timeout=PATIENCE_S) as reply:
        return reply.headers["Sixfour-Version"], json.load(reply)


def test_a_poll_waits_for_news(phone, monkeypatch):
    monkeypatch.setattr(streams, "_SIGN_OF_LIFE_S", PATIENCE_S)
    seen, _ = poll(phone.link + "live")
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(poll, phone.link + "live", seen)
        assert phone.view()["last"] == 0 and not waiting.done()
        phone.play("E hearts")
        version, view = waiting.result()
    assert version != seen and view["last"] == 1


def test_a_poll_with_no_news_is_answered_all_the_same(phone, monkeypatch):
    monkeypatch.setattr(streams, "_SIGN_OF_LIFE_S", 0.05)
    first = poll(phone.link + "live")
    assert poll(phone.link + "live", first[0]) == first


def test_a_waiting_poll_gets_no_news_once_its_link_is_replaced(running, table, phone):
    seen, _ = poll(phone.link + "live")
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(poll, phone.link + "live", seen)
        phone.view()
        running.call(lambda: running.hub.replace_secret(table))
        running.call(table.ask("enter", entry="E hearts"))
        with pytest.raises(HTTPError, match="404"):
            waiting.result()


def home_of(site, path):
    return re.search(r'class="home[^"]*" href="(.*?)"', request(site, path, headers=HTML)[1])[1]


def test_every_page_leads_home(running, phone):
    link = urlsplit(phone.link).path
    tables_pages = [link + page for page in ("rules", "names", "share", "help", "draft")]
    others = [
        "/",
        "/stats",
        "/party/season",
        "/tables",
        "/tables/organiser",
        "/scoreboard?table=none",
        "/nowhere",
    ]
    assert {home_of(running.url, path) for path in tables_pages + others} == {"/"}
    assert {home_of(running.lan_url, path) for path in tables_pages} == {link}
    assert 'data-home="/"' in request(running.url, link)[1]


def test_every_page_is_in_the_one_frame():
    heads = [file.name for file in TEMPLATES if "<!doctype" in file.read_text("utf-8").lower()]
    assert heads == ["base.html"]


def test_every_qr_code_has_the_cure_for_android_beside_it():
    texts = {file: file.read_text("utf-8") for file in TEMPLATES}
    with_codes = [file for file, text in texts.items() if re.search(r"\bqr\(", text)]
    assert len(with_codes) >= 5
    assert [file.name for file in with_codes if "wifi_advice" not in texts[file]] == []
    assert WIFI_ADVICE in terminal_qr("http://127.0.0.1/", False).plain


def status(running, query=""):
    code, text = request(running.url, "/status.json" + query)
    return code, json.loads(text)


def test_the_status_has_the_fields_that_the_manual_promises(running, table, phone):
    phone.name(N="Ann", E="Zoë")
    phone.play("N clubs", "N won", "E hearts", "E alone")
    assert status(running)[1] == {
        "connected": True,
        "problem": None,
        "table": {"id": table.id, "name": "Table 1", "kind": "phone"},
        "names": {"N": "Ann", "E": "Zoë"},
        "scores": {"NS": 1, "EW": 0},
        "games_won": {"NS": 0, "EW": 0},
        "hands_played": 1,
        "dealer": "E",
        "trump": "hearts",
        "second_trump": None,
        "maker": "E",
        "alone": True,
        "lone_defender": None,
        "sitting_out": ["W"],
        "winner": None,
        "headline": "Hearts are trump",
        "detail": "Zoë goes alone",
    }


def test_the_status_with_no_table_with_one_that_has_gone_and_with_several(running):
    code, empty = status(running)
    assert (code, empty["connected"], empty["table"], empty["scores"]) == (200, False, None, None)
    running.add_device().unplug()
    gone = status(running)[1]
    assert (gone["connected"], gone["problem"], list(gone)) == (False, "unplugged", list(empty))
    new_table(running, "Porch")
    code, refusal = status(running)
    assert code == 400 and "'Table 1', 'Porch'; add ?table=NAME" in refusal["error"]
    assert status(running, "?table=porch")[1]["connected"]
    assert request(running.lan_url, "/status.json?table=porch")[0] == 404
