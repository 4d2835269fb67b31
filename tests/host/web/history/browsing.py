"""What a user does on the history's pages."""

from playwright.sync_api import expect

from sixfour.seats import SEAT_NAMES


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def type_names(page, names):
    """`names` is by seat."""
    for seat, name in names.items():
        page.get_by_role("dialog").get_by_role("combobox", name=SEAT_NAMES[seat]).fill(name)


def save(page, label="Save"):
    button(page.get_by_role("dialog"), label).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def seat(page, names, answer=None):
    """Without an `answer`, the dialog must ask no question."""
    button(page, "Players").click()
    type_names(page, names)
    if answer:
        page.get_by_role("radio", name=answer).check()
    else:
        expect(page.get_by_role("radio")).to_have_count(0)
    save(page)
