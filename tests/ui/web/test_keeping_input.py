"""Forms and Solve keep what was entered, and a link keeps its board."""

import pytest
from playwright.sync_api import expect

TWO_ROWS = "solve?preset=easy&row=1122-0-0&row=3344-1-0"


def leave(visitor):
    visitor.page.locator("nav").get_by_role("link", name="Modes").click()
    expect(visitor.page.locator("main:not([inert]) h1")).to_have_text("Modes")


def shows(visitor, *guesses):
    expect(visitor.page.locator("main .rows li .code")).to_have_text(list(guesses))
    expect(visitor.page.locator("main:not([inert]) .solving")).to_be_visible()


def black(visitor, number):
    return visitor.page.get_by_role("radiogroup", name="Black").get_by_label(str(number))


@pytest.mark.pages("served")
def test_a_rooms_form_survives_another_board_and_leaving(visit):
    ann = visit().open("friends")
    values = {"Your name": "Ann", "People": "3", "Round limit": "7"}
    for label, value in values.items():
        ann.page.get_by_label(label).fill(value)
    ann.page.get_by_label("Solver").select_option("knuth")
    boxes = ann.page.get_by_role("checkbox").all()
    assert boxes
    for box in boxes:
        box.check()

    def is_whole():
        ann.sees("6 digits")
        for label, value in {**values, "Solver": "knuth"}.items():
            expect(ann.page.get_by_label(label)).to_have_value(value)
        assert all(box.is_checked() for box in boxes)

    ann.click("Hard")
    is_whole()
    leave(ann)
    ann.page.go_back()
    is_whole()
    leave(ann)
    ann.click("Friends")
    is_whole()


def test_a_code_is_kept_hidden_until_its_game_starts_and_no_longer(visit):
    ann = visit().open("duel?preset=hard")
    ann.page.keyboard.type("123456")
    ann.page.get_by_label("Show the code").check()
    for board, code in (("Hard", "123456"), ("Easy", "1234"), ("Hard", "123456")):
        ann.click(board)
        assert ann.draft == code
    leave(ann)
    ann.page.go_back()
    ann.sees("6 digits")
    assert ann.draft == "??????"
    ann.click("Start")
    ann.guess("123456")
    ann.page.go_back()
    expect(ann.button("Start")).to_be_visible()
    assert ann.draft == "______"


def test_solve_keeps_its_rows_and_the_one_begun(visit):
    ann = visit().open("modes").open(TWO_ROWS, "Solve")
    ann.page.keyboard.type("567")
    black(ann, 2).check()

    def is_whole():
        shows(ann, "1122", "3344")
        assert ann.draft == "567_"
        expect(black(ann, 2)).to_be_checked()

    ann.click("Easy")
    is_whole()
    ann.page.reload()
    is_whole()
    for way_back in ("Easy", "Back to your 2 rows on Easy"):
        ann.click("Hard")
        shows(ann)
        ann.click(way_back)
        is_whole()
    ann.page.go_back()
    ann.page.get_by_role("link", name="Solve a real board").click()
    is_whole()
    assert ann.page.url.endswith(TWO_ROWS)


def test_solve_undoes_each_change_even_after_a_reload(visit):
    ann = visit().open(TWO_ROWS)
    ann.click("Edit row 1")
    ann.click("Delete this row")
    shows(ann, "3344")
    ann.click("Start over")
    shows(ann)
    ann.open("solve?preset=easy&row=9999-0-0")
    shows(ann, "9999")
    ann.page.reload()
    for rows in ([], ["3344"], ["1122", "3344"], []):
        ann.click("Undo")
        shows(ann, *rows)
    expect(ann.button("Undo")).to_be_disabled()


@pytest.mark.pages("served")
def test_a_screen_that_is_just_loading_does_not_replace_the_next_address(visit):
    ann = visit().open(TWO_ROWS)
    ann.page.evaluate(
        """() => {
          const store = Storage.prototype.setItem;
          Storage.prototype.setItem = function (...item) {  // Solve stores, and then renames
            Storage.prototype.setItem = store;
            location.hash = "/solve?preset=easy&row=9999-0-0";
            store.apply(this, item);
          };
          location.hash = "/solve?preset=easy";
        }"""
    )
    shows(ann, "9999")


def test_cancelling_an_edit_in_solve_returns_to_the_row_begun(visit):
    ann = visit().open(TWO_ROWS)
    ann.page.keyboard.type("56")
    for cancel in (lambda: ann.click("Cancel"), lambda: ann.page.keyboard.press("Escape")):
        ann.page.locator(".rows li .code").first.click()
        expect(ann.page.locator(".editing .code")).to_have_text("1122")
        ann.click("Remove")
        black(ann, 3).check()
        cancel()
        assert ann.draft == "56__"
        expect(ann.page.locator(".grader :checked, .editing")).to_have_count(0)
        expect(ann.button("Cancel")).to_be_hidden()
    ann.click("Edit row 1")
    black(ann, 1).check()
    ann.click("Save row 1")
    ann.sees("Row 1: 1 1 2 2. 1 exact")
    assert ann.draft == "56__"


def test_a_bad_link_to_solve_is_explained_and_costs_no_rows(visit):
    ann = visit().open(TWO_ROWS)
    ann.tolerated = "400|422"
    ann.open("solve?preset=easy&row=11", "That did not work").sees("as in 1122-1-0")
    ann.open("solve?preset=easy&row=1122-9-9").sees("Row 1: 9,9 is impossible")
    ann.open("solve", "Solve")
    shows(ann, "1122", "3344")


def test_every_link_takes_every_board_parameter(visit):
    ann = visit()
    boards = {
        "preset=hard&attempts=3": "6 digits from 0-9, repeats allowed, 3 attempts",
        "preset=hard&pegs=3&colors=7&repeats=false": "3 digits from 1-7, no repeats, 12 attempts",
    }
    for screen in ("new", "daily", "maker"):
        for query, description in boards.items():
            ann.open(f"{screen}?{query}").sees(description)
    ann.open("solve?pegs=2&alphabet=abc&repeats=false&attempts=3", "Solve").sees("6 codes left")
    assert ann.page.url.endswith("pegs=2&alphabet=abc&repeats=false&attempts=3")
