"""A page whose files are late, or lost on the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.host.party.hall import Hall
from tests.host.web.browsing import button
from tests.support.hub import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def loads_of(page):
    loads = []
    page.on("request", lambda it: it.is_navigation_request() and loads.append(it.url))
    return loads


@pytest.mark.parametrize("lost", ["live.js", "base.css"])
@pytest.mark.parametrize("path", ["phone", "scoreboard"])
def test_a_page_that_lost_a_file_is_loaded_again(running, phone, page, path, lost):
    loads = loads_of(page)
    page.route(f"**/{lost}", lambda route: route.abort() if len(loads) < 2 else route.continue_())
    with page.expect_response(f"**/{lost}"):
        page.goto(phone.link if path == "phone" else running.url + path)
    expect(page.locator(".score")).to_have_text(["0", "0"])
    assert len(loads) == 2


def test_it_waits_until_the_hub_can_be_reached(phone, page):
    loads, probes = loads_of(page), []

    def refuse_until_the_third_probe(route):
        if route.request.resource_type == "fetch":
            probes.append(len(loads))
        route.abort() if len(probes) < 3 else route.continue_()

    page.route(re.compile("/static/"), refuse_until_the_third_probe)
    with page.expect_response("**/main.js"):
        page.goto(phone.link)
    assert probes == [1, 1, 1]
    expect(page.locator(".score")).to_have_text(["0", "0"])


def test_a_form_that_is_sent_early_waits_for_the_pages_script(running, page):
    Hall(running, players=8)
    late = []
    page.route("**/organiser.js", lambda route: late.append(route))
    page.goto(running.url + "party/run", wait_until="commit")
    button(page, "Start round 1").click()
    eventually(lambda: page.title() and late)[0].continue_()
    expect(page.locator("#said")).to_have_text("Round 1 has started.")


def test_the_answer_to_a_form_is_never_reloaded(phone):
    phone.play("E all5")
    (_, form), (status, answer) = phone.send("rules"), phone.submit("rules", set="seats=NS")
    assert (status, "location.reload" in form, "location.reload" in answer) == (200, True, False)
