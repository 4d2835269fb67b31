"""The virtual table, in a real browser, on the running simulator."""

import json
import re
import signal

import pytest
import serial
from playwright.sync_api import expect

from scorekeeper.pods.pod import DOUBLED_MS
from scorekeeper.wiring import KEYS
from sixfour.seats import SEAT_NAMES
from tests.host.web.browsing import LONG_NAMES, button, illegible, resize
from tests.host.web.running import LAPTOP, PHONE, Simulator, eventually
from tests.support.axe import violations
from tests.support.hub import request

pytestmark = pytest.mark.slow

GAME = (
    "E hearts", "E alone", "W all5", "N clubs", "S won",
    "S spades", "E won", "W diamonds", "W alone", "W all5",
)  # fmt: skip
LOSE_FOCUS = "dispatchEvent(new Event('blur'))"
# A locator finds an element and reads it in two steps, and the page may redraw it between them.
COLOURS = "css => [...document.querySelectorAll(css)].map((it) => getComputedStyle(it).color)"
# After each update, notes what the page's audio is really making, in Hz.
NOTE_EACH_SOUND = """async () => {
  const { Beeper } = await import("/static/table/beeper.js");
  const { sound } = Beeper.prototype;
  window.heard = [];
  Beeper.prototype.sound = function (hertz) {
    sound.call(this, hertz);
    if (this.audio) heard.push(this.loudness.gain.value ? this.oscillator.frequency.value : 0);
  };
}"""


@pytest.fixture
def sim():
    with Simulator() as running:
        yield running


@pytest.fixture
def open_table(sim, visit):
    def opens(window=LAPTOP, **options):
        page = visit(sim.url, window, **options)
        expect(page.get_by_role("switch")).to_be_checked()
        expect(page.locator(".score")).to_have_count(2)
        return page

    return opens


def entries(sim):
    return (sim.ask("history")["page"] or {"entries": []})["entries"]


class Mouse:
    def __init__(self, open_table):
        self.page = open_table()

    def press(self, seat, key):
        self.use(button(self.page, f"{SEAT_NAMES[seat]} {key.replace('5', ' 5')}"))

    def use(self, target):
        target.click()


class Keyboard(Mouse):
    def press(self, seat, key):
        self.page.keyboard.type(f"{seat.lower()}{KEYS.index(key) + 1}")

    def use(self, target):
        target.press("Enter")


class Touch(Mouse):
    """Before each press it scrolls the page, with a swipe that starts on a key."""

    def __init__(self, open_table):
        self.page = open_table({"width": 390, "height": 664}, has_touch=True, is_mobile=True)
        self._screen = self.page.context.new_cdp_session(self.page)

    def use(self, target):
        self.page.evaluate("scrollTo(0, 0)")
        self._rest()
        self.swipe(button(self.page, "East won"), -120)
        self.page.wait_for_function("() => scrollY > 50")
        self._rest()
        target.evaluate("key => key.scrollIntoView({ block: 'center' })")
        self._rest()
        target.tap()

    def swipe(self, target, down):
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, moved in (("Start", 0), ("Move", down / 4), ("Move", down), ("End", None)):
            points = [] if moved is None else [{"x": x, "y": y + moved}]
            event = {"type": f"touch{kind}", "touchPoints": points}
            self._screen.send("Input.dispatchTouchEvent", event)

    def _rest(self):
        self.page.evaluate("""() => new Promise((done) => {
          let timer = setTimeout(done, 250);
          onscroll = () => { clearTimeout(timer); timer = setTimeout(done, 250); };
        })""")


def choose(player, line):
    """Step through South's menu to a line and take it, by the keys that the guide names."""
    page = player.page
    current = page.locator(".choices .current")

    def press_for(job):
        cap = page.locator(".jobs li").filter(has_text=re.compile(job)).locator(".cap")
        before = page.locator(".question").inner_html()
        player.press("S", cap.get_attribute("class").rpartition("-")[2])
        eventually(lambda: page.locator(".question").inner_html() != before)

    while not (current.count() and current.inner_text().startswith(line)):
        press_for("next")
    press_for("choose|change|set")


@pytest.mark.parametrize("means", [Mouse, Keyboard, Touch])
def test_a_game_to_ten_and_two_house_rules_from_what_the_page_says(sim, open_table, means):
    player = means(open_table)
    page = player.page
    for press in GAME:
        player.press(*press.split())
    expect(page.locator(".score")).to_have_text(["1", "10"])
    expect(page.locator(".latest")).to_contain_text("East and West won the game.")
    assert entries(sim) == list(GAME)
    with serial.serial_for_url(sim.port, timeout=30) as port:
        port.write(b'{"id":1,"cmd":"status"}\n')
        assert json.loads(port.readline())["scores"] == {"NS": 1, "EW": 10}

    expect(page.locator(".next")).to_contain_text("for house rules or to restart, press the word")
    player.use(button(page, "South menu"))
    expect(page.locator(".choices")).to_contain_text("House rules")
    for line in ("House rules", "Goal", "11", "Stick the dealer", "on"):
        choose(player, line)
    expect(page.locator(".rules")).to_contain_text("Game to 11 · Stick the dealer")
    assert violations(page) == []


def test_a_press_that_is_dragged_away_or_abandoned_does_nothing(sim, open_table):
    page, other = open_table(), open_table()
    down = page.locator(".key.down")

    def put_down(on, name):
        button(on, name).hover()
        on.mouse.down()
        expect(down).to_have_count(1)

    put_down(page, "North won")
    button(page, "North all 5").hover()
    expect(down).to_have_count(0)
    button(page, "North won").hover()
    page.mouse.up()
    page.keyboard.press("e")
    for abandon in (lambda: page.keyboard.press("Escape"), lambda: page.evaluate(LOSE_FOCUS)):
        page.keyboard.down("7")
        expect(down).to_have_count(1)
        abandon()
        page.keyboard.up("7")
        expect(down).to_have_count(0)
    put_down(other, "West alone")
    expect(page.get_by_label("West shows ALL PASS")).to_be_visible()
    other.close()
    expect(down).to_have_count(0)
    button(page, "South clubs").click()
    assert eventually(lambda: entries(sim)) == ["S clubs"]


def test_a_key_works_as_soon_as_it_is_drawn(sim, browser):
    with browser.new_context() as context:
        context.route("**/api/table", lambda route: None)  # the first view never arrives
        page = context.new_page()
        page.goto(sim.url)
        button(page, "East clubs").click()
        expect(page.locator(".call")).to_contain_text("East called it")


def test_the_words_under_a_key_do_what_they_say_and_so_does_a_hold(sim, open_table):
    page = open_table()
    sim.ask("rules", set="no_trump=on")
    page.keyboard.press("w")
    page.keyboard.down("7")
    expect(page.get_by_label("West shows YOU dEAL")).to_be_visible()
    lit = "digit => [...digit.children].map(s => +s.classList.contains('on')).join('')"
    assert page.locator(".seat-W .digits g").nth(5).evaluate(lit) == "10011110"  # the E
    page.keyboard.up("7")
    for name in ("South my deal", "North all passed", "East no trump", "East all passed"):
        button(page, name).click()
    expect(page.locator(".latest")).to_contain_text("does not work while a call stands")
    button(page, "East alone").dispatch_event("click")  # as a screen reader does
    expect(page.locator(".call")).to_contain_text("East goes alone")
    assert entries(sim)[1:] == ["W deals", "S deals", "pass", "E no trump", "E alone"]


def test_digits_go_to_the_pod_with_the_focus_however_they_overlap(sim, open_table):
    page = open_table()
    page.keyboard.press("2")
    expect(page.locator(".latest")).to_contain_text("Choose a pod first")
    page.keyboard.press("n")
    button(page, "West undo").focus()
    for move in ("down 2", "down 5", "up 2", "down 7", "up 5", "down s", "up 7", "up s", "press 4"):
        action, key = move.split()
        getattr(page.keyboard, action)(key)
    eventually(lambda: len(entries(sim)) == 4)
    assert entries(sim) == ["W hearts", "W alone", "W all5", "S clubs"]


def test_every_label_is_legible_and_every_key_in_sight(sim, open_table):
    page = open_table()
    sim.ask("rules", set="seats=NES")
    expect(page.locator(".score")).to_have_count(3)
    request(sim.url, "/api/names", {"names": LONG_NAMES, "applies": "next"})
    expect(page.locator(".seat-S h2")).to_contain_text(LONG_NAMES["S"])
    sim.press("S hearts")
    expect(page.locator(".latest")).to_have_text(f"{LONG_NAMES['S']} called hearts.")
    expect(page.locator(".players")).to_contain_text([LONG_NAMES[seat] for seat in "NES"])
    on_pods = [page.evaluate(COLOURS, f".seat-{seat} bdi")[0] for seat in "NES"]
    on_board = page.evaluate(COLOURS, ".players bdi")
    assert on_pods == on_board and len(set(on_board)) == 3
    for window in ((1024, 768), (1366, 650), (1000, 700), (1240, 640), (900, 620), (1920, 1080)):
        resize(page, *window)
        assert illegible(page, ".case, .how, .hint, #power", 11) == [], window
        assert illegible(page, ".pod h2, .latest", 10) == [], window
    for width in (320, 390, 800):
        resize(page, width, 1100)
        assert illegible(page, ".case", 11) == [], width
        assert button(page, "West all 5").bounding_box()["width"] >= 42


def test_the_power_switch_and_a_silent_server_are_explained(sim, open_table, visit):
    page, board = open_table(PHONE), visit(sim.url + "scoreboard", PHONE, clock=True)
    sim.press("W spades", "N won")
    with sim.connect() as client:
        page.get_by_role("switch").click()
        expect(page.get_by_label("North shows nothing")).to_be_visible()
        with pytest.raises(OSError):
            eventually(lambda: client.sendall(b"\n"))
    expect(page.locator(".next")).to_contain_text("The power is off")
    for each in (page, board):
        expect(each.get_by_role("alert")).to_contain_text("The virtual table is switched off")
        assert "127.0.0.1" not in each.inner_text("body")
        assert violations(each) == []
    page.get_by_role("switch").click()
    expect(board.get_by_role("alert")).to_be_hidden()
    expect(board.locator(".score")).to_have_text(["2", "0"])

    sim.process.send_signal(signal.SIGSTOP)
    try:
        board.clock.fast_forward(9000)
        expect(board.get_by_role("alert")).to_contain_text("does not answer")
    finally:
        sim.process.send_signal(signal.SIGCONT)
    expect(board.get_by_role("alert")).to_be_hidden()


def test_a_double_click_on_the_word_menu_leaves_the_menu_open(sim, open_table):
    page = open_table()
    button(page, "South menu").dblclick()
    expect(page.locator(".latest")).to_contain_text("already open")
    expect(page.locator(".choices")).to_contain_text("House rules")


def test_the_beeper_is_played_once_sound_is_ticked(sim, open_table):
    page = open_table()
    page.evaluate(NOTE_EACH_SOUND)
    sim.ask("rules", set="points_to_win=2")
    page.get_by_label("Sound").check()
    button(page, "East all 5").click()
    page.wait_for_function("() => heard.includes(3136) && heard.at(-1) === 0")
    assert page.evaluate("heard.filter(Boolean)")[-1] == 3136


def test_two_pods_are_drawn_and_named_for_their_sides(visit):
    with Simulator("--no-browser", "--layout", "two-pods") as sim:
        page = visit(sim.url, LAPTOP)
        expect(page.locator(".pod h2 b")).to_have_text(["North and South", "East and West"])
        button(page, "East clubs").click()
        expect(page.locator(".call")).to_contain_text("East called it")
        page.wait_for_timeout(DOUBLED_MS)
        button(page, "East clubs").click()
        expect(page.locator(".call")).to_contain_text("West called it")
        assert violations(page) == []
