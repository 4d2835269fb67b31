"""A phone at a table, as a page in a browser with a touch screen."""

from playwright.sync_api import expect

from tests.support.hub import eventually

SMALLEST = {"width": 320, "height": 454}  # what a browser's bars leave of a 320 by 568 screen
USUAL = {"width": 390, "height": 664}


class Handset:
    """The page, worked by what its keys are called. It must throw no error."""

    def __init__(self, browser, link, screen=USUAL):
        self.context = browser.new_context(viewport=screen, has_touch=True, is_mobile=True)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(link)
        self.status = self.page.locator("#status")
        self.wait_until_ready()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert self.errors == []

    def key(self, name):
        found = {"name": name, "exact": isinstance(name, str)}
        return self.page.get_by_role("button", **found).or_(self.page.get_by_role("link", **found))

    def wait_until_ready(self):
        self.page.wait_for_selector("#phone:not(.settling):not(.stale) #bar button")

    def tap(self, *names):
        for name in names:
            self.tap_after(lambda: None, name)

    def tap_after(self, mishap, name):
        """`mishap` happens as the finger comes down, whether or not the page has noticed."""
        expect(self.key(name)).to_be_enabled()
        self.wait_until_ready()
        x, y = self.middle_of(name)
        mishap()
        self.page.touchscreen.tap(x, y)

    def middle_of(self, name):
        box = eventually(self.key(name).bounding_box)  # a key has none while it is being redrawn
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def now(self):
        return self.page.evaluate("Date.now()")

    def shows(self, **scores):
        for side, points in scores.items():
            expect(self.page.locator(f"[data-side={side}] .score")).to_have_text(str(points))

    def says(self, words):
        expect(self.status).to_contain_text(words)
