"""Hints and assist on the page: what they cost is asked first, and what they said is kept."""

from playwright.sync_api import expect

from tests.players import other_than
from tests.ui.web.test_screens import pictures

WARNING = "sets no best score"


def tools(visitor):
    return visitor.page.locator(".tools button:visible").all_text_contents()


def assist_is(visitor, on):
    expect(visitor.button("Assist")).to_have_attribute("aria-pressed", str(on).lower())


def test_hints_outlive_the_next_one_and_a_reload_and_only_the_first_that_costs_asks(visit):
    ann = visit().start("classic")
    hints, before = ann.page.locator("ol.hints li"), tools(ann)
    ann.click("Hint")
    expect(ann.page.get_by_role("dialog")).to_contain_text(WARNING)
    ann.confirm("Cancel")
    expect(hints).to_have_count(1)
    ann.click("Hint")
    ann.confirm("Hint")
    ann.sees("Hint 2 of 3")
    ann.click("Hint")
    ann.sees("Hint 3 of 3")
    assert tools(ann) == before
    assert ann.page.locator("main").inner_text().count("Hint 3 of 3") == 1
    ann.click("Hint")
    ann.sees("no further hint")
    told = hints.all_text_contents()
    assert [text[:19] for text in told] == [f"Turn 1. Hint {step} of 3" for step in (3, 2, 1)]
    ann.page.reload()
    expect(hints).to_have_text(told)
    expect(hints.first).to_be_in_viewport()
    pictures(ann, "hints")


def test_assist_is_asked_for_in_each_game_and_marks_the_win(visit):
    ann = visit().open("new?preset=classic")
    ann.click("Assist")
    expect(ann.page.get_by_role("dialog")).to_contain_text(WARNING)
    ann.confirm("Cancel")
    assist_is(ann, False)
    ann.click("Assist")
    ann.confirm("Assist")
    secret = ann.secret
    ann.page.reload()
    assist_is(ann, True)
    ann.guess(other_than(secret))
    expect(ann.page.locator(".left")).to_contain_text("left")
    ann.sees("with help")
    ann.guess(secret)
    ann.sees("assist")

    ann.open("new?preset=classic").sees("attempts left")
    assist_is(ann, False)
    ann.guess("1122")
    ann.page.reload()
    ann.has_rows(1)
    ann.open("scores", "Scores")
    expect(ann.page.locator(".tiles div", has_text="Wins with help")).to_contain_text("1")
    lines = ann.page.locator(".list li")
    expect(lines.last).to_contain_text("solved in 2 guesses, assist")
    expect(lines.first).not_to_contain_text("assist")


def test_a_suggested_row_gives_way_after_a_reload_and_to_a_revealed_peg(visit):
    ann = visit().start("classic")
    ann.take_help("Hint")
    ann.sees("Hint 2 of 3")
    ann.page.reload()
    ann.sees("Hint 2 of 3")
    ann.page.keyboard.type("65")
    assert ann.draft == "65__"
    ann.click("Hint")
    ann.sees("Hint 3 of 3")
    expect(ann.page.locator(".note.impossible")).to_have_count(5)
