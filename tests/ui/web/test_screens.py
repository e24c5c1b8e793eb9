"""Every screen, in both themes and at each width. `PICTURES` names a folder for their pictures."""

import os

import pytest
from playwright.sync_api import expect

SIZES = {320: 568, 768: 1024, 1440: 900}
OVERFLOWING = """() => [...document.querySelectorAll('html, main, .rows, .panel, dialog, .top')]
    .filter(each => each.scrollWidth > each.clientWidth + 1)
    .map(each => each.tagName + each.className)"""


def picture(visitor, name):
    if folder := os.environ.get("PICTURES"):
        visitor.page.screenshot(path=f"{folder}/{visitor.page.viewport_size['width']}-{name}.png")


def tour(ann, friend):
    """Go through the screens, and yield the name of each."""
    ann.open()
    yield "first"
    ann.click("How to play")
    yield "rules"
    ann.page.keyboard.press("Escape")
    ann.click("More…")
    yield "boards"
    ann.start("classic").click("Assist")
    ann.guess(ann.secret[:3] + ("1" if ann.secret[3] != "1" else "2"))
    expect(ann.page.locator(".left")).to_contain_text("left")
    ann.click("Assist")
    if ann.button("Notes").is_visible():
        ann.click("Notes")
    ann.click("Strike out 2, green everywhere")
    yield "notes"
    ann.guess(ann.secret)
    yield "won"
    ann.click("Review")
    ann.sees("Over 2 guesses")
    yield "review"
    ann.open("daily", "Daily").click("Resign")
    yield "question"
    ann.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    ann.sees("Game Over!")
    yield "daily"
    for path, heading in {
        "scores": "Scores",
        "modes": "Modes",
        "duel": "Duel",
        "nowhere": "not work",
    }.items():
        ann.open(path, heading)
        yield path
    ann.open("challenge?preset=impossible", "Challenge")
    yield "challenge"
    ann.open("maker?preset=classic", "Code maker")
    yield "maker"
    ann.enter("6543")
    expect(ann.page.locator(".current")).to_be_visible()
    yield "grading"
    ann.open("race?preset=classic", "Solver race")
    yield "race"
    ann.click("Start the race")
    expect(ann.page.locator(".rows li").first).to_be_visible()
    ann.page.locator(".dock button", has_text="Pause").dispatch_event("click")
    yield "racing"
    ann.open("solve?preset=impossible&row=00112233-1-1", "Solve a real board")
    expect(ann.button("Add this row")).to_be_in_viewport(ratio=0.99)
    yield "solve"
    ann.open("solve?preset=classic&row=1122-0-0&row=3344-0-0&row=5566-1-0").sees("No code fits")
    yield "contradiction"
    ann.open("friends", "friends").page.get_by_label("Your name").fill("Ann")
    yield "friends"
    ann.click("Create the room")
    ann.sees("Waiting for players")
    yield "waiting"
    friend.join(ann.invitation, "Wolfeschlegelsteinhausenbergerdorff " * 3).guess("1122")
    ann.sees("1 guess")
    yield "room"
    friend.open("challenge?preset=classic", "Challenge").page.keyboard.type("1234")
    friend.click("Make the link")
    ann.open(friend.invitation, "challenges you")
    yield "join"


@pytest.mark.parametrize("width", SIZES)
def test_every_screen_is_accessible_and_fits(visit, width):
    ann, faults = visit(width=width, height=SIZES[width]), []
    for name in tour(ann, visit()):
        for theme in ("light", "dark"):
            ann.page.emulate_media(color_scheme=theme)
            expect(ann.page.locator("html")).to_have_attribute("data-theme", theme)
            picture(ann, f"{theme}-{name}")
            faults += [(name, theme, each) for each in ann.violations()]
        faults += [(name, "scrolls sideways", each) for each in ann.page.evaluate(OVERFLOWING)]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize(("width", "height"), [*SIZES.items(), (667, 375)])
def test_the_controls_stay_in_view_on_the_largest_board(visit, width, height):
    ann = visit(width=width, height=height).start("impossible")
    for row in range(15):
        for part in (
            ann.page.locator(".entry"),
            ann.page.locator(".palette"),
            ann.button("Submit guess"),
        ):
            expect(part).to_be_in_viewport(ratio=0.99)
        if row < 14:
            ann.guess(f"{12345678 + row * 5791357:08}")
    expect(ann.page.locator(".rows li").last).to_be_in_viewport(ratio=0.99)
    picture(ann, "impossible")
    assert (ann.page.evaluate(OVERFLOWING), ann.violations()) == ([], [])
