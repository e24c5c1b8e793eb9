"""A wrong score is found and corrected, by a code maker and in Solve."""

import pytest
from playwright.sync_api import expect

from mastermind import score

CODE = "1672"


def maker(visit, board="numerical"):
    ann = visit().open(f"maker?preset={board}")
    ann.tolerated = "409"
    ann.click("Start without entering a code")
    return ann


def pending(visitor, turn):
    expect(visitor.page.locator(".current:visible .number")).to_have_text(str(turn))
    return visitor.page.locator(".current .code").text_content()


def chosen(visitor):
    return [radio.get_attribute("value") for radio in visitor.page.locator(":checked").all()]


def test_swapped_black_and_white_is_offered_first_and_no_double_click_takes_it(visit):
    ann = maker(visit)
    first = ann.page.locator(".offers button").first
    assert pending(ann, 1) == "0123"
    ann.enter("20")
    for turn in range(2, 10):
        ann.page.keyboard.type("{}{}".format(*score(CODE, pending(ann, turn))))
        ann.button("Submit score").dblclick()
        ann.has_rows(turn)
        expect(first.or_(ann.button("Submit score"))).to_be_visible()
        if first.is_visible():
            break
    expect(first).to_contain_text("swapped black and white: row 1 is 0 exact, 2 near")
    ann.page.keyboard.press("Enter")
    first.hover()
    ann.page.mouse.down(click_count=2)  # the second half of a slow double click
    ann.page.mouse.up(click_count=2)
    ann.click("Correct row 2")
    ann.click("Cancel")
    ann.sees("Guess 1: 0 1 2 3. 2 exact, 0 near.")
    ann.sees("Pick a correction")
    first.click()
    following = turn + 1
    for turn in range(following, 11):
        guess = pending(ann, turn)
        ann.enter("{}{}".format(*score(CODE, guess)))
        if guess == CODE:
            break
    ann.sees(f"in {turn} guesses")
    expect(ann.button("Correct row 1")).to_be_disabled()


def test_solve_offers_swapped_black_and_white_first(visit):
    ann = visit().open("solve?preset=numerical&row=0123-2-0&row=0245-0-1&row=6728-0-3")
    ann.page.locator(".offers button").first.click()
    ann.sees("Row 1: 0 1 2 3. 0 exact, 2 near.")
    ann.sees("32 codes left")


@pytest.mark.pages("served")
def test_a_row_stays_open_while_the_solver_guesses(visit):
    ann = maker(visit)
    pending(ann, 1)
    release = ann.hold("advance")
    ann.enter("20")
    ann.sees("Choose its row to correct it.")
    ann.page.locator(".rows li .code").click()
    ann.page.keyboard.type("02")
    release()
    pending(ann, 2)
    assert chosen(ann) == ["0", "2"]
    ann.click("Save row 1")
    ann.sees("Guess 1: 0 1 2 3. 0 exact, 2 near.")
    expect(ann.button("Submit score")).to_be_visible()
    assert chosen(ann) == []


def test_a_refused_correction_stays_open_and_cancel_returns_to_the_score_begun(visit):
    ann = maker(visit)
    ann.tolerated = "400|422"
    pending(ann, 1)
    ann.enter("20")
    pending(ann, 2)
    ann.page.keyboard.type("1")
    ann.click("Correct row 1")
    ann.enter("33")
    ann.sees("3,3 is impossible")
    expect(ann.page.locator(".editing")).to_have_count(1)
    ann.page.keyboard.press("Escape")
    expect(ann.page.locator(".editing")).to_have_count(0)
    assert chosen(ann) == ["1"]
