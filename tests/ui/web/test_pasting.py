"""Solve takes a pasted transcript."""

import pytest
from playwright.sync_api import expect

from tests.ui.web.test_own_set import query
from tests.ui.web.test_screens import pictures

COPY = """text => {
    document.addEventListener("copy", event => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
    }, {once: true});
}"""


def paste(visitor, text):
    visitor.page.evaluate(COPY, text)
    visitor.page.keyboard.press("Control+C")
    visitor.page.keyboard.press("Control+V")


def shows(visitor, *rows):
    sentences = [f"Row {number}: {row}." for number, row in enumerate(rows, 1)]
    expect(visitor.page.locator("main:not([inert]) .rows li > .unseen")).to_have_text(sentences)


@pytest.mark.pages("served", "file")
def test_a_pasted_table_becomes_rows_with_its_headings_named_and_undo_takes_it_back(visit):
    ann = visit().open("solve?preset=classic", "Solve")
    paste(ann, "My <b>game\n| Guess | Score |\n|---|---|\n| 1122 | 1A1B |\n| 3456 | 0A2B |\n")
    shows(ann, "1 1 2 2. 1 exact, 1 near", "3 4 5 6. 0 exact, 2 near")
    ann.sees("Read 2 rows. Taken as headings: “My <b>game”, “| Guess | Score |”.")
    pictures(ann, "pasted")
    assert ann.violations() == []
    ann.click("Undo")
    ann.sees("1,296 codes")
    ann.has_rows(0)
    expect(ann.page.locator(".pasted")).to_have_count(0)


def test_an_ambiguous_b_is_asked_about_once(visit):
    ann = visit().open("solve?preset=numerical", "Solve")
    paste(ann, "1234 2B\n5678 1B")
    choices = ann.page.locator("dialog .choice")
    expect(choices).to_have_count(2)
    pictures(ann, "paste-question")
    assert ann.violations() == []
    choices.filter(has_text="1234: 0 exact, 2 near").click()
    shows(ann, "1 2 3 4. 0 exact, 2 near", "5 6 7 8. 0 exact, 1 near")


def test_a_refused_text_is_kept_for_the_board_that_it_fits(visit):
    text = "123 Pico\n456 0\n178 Pico Pico\n791 Fermi Fermi"
    ann = visit(width=360, height=640).open("solve?preset=classic", "Solve")
    ann.tolerated = "status of 4"
    ann.click("Paste rows")
    area = ann.page.get_by_label("A guess and its score on each line")
    area.fill(text)
    ann.click("Read the rows")
    expect(ann.page.locator("dialog .notice[data-tone=bad]")).to_contain_text(" 1: ")
    expect(ann.page.get_by_text("change the board at the top")).to_be_visible()
    expect(area).to_have_value(text)
    pictures(ann, "paste-refused")
    ann.click("Cancel")
    ann.open(f"solve?{query(marks=['Fermi', 'Pico'], preset='numerical', pegs=3)}", "Solve")
    expect(ann.page.get_by_role("radiogroup", name="Fermi, exact")).to_be_visible()
    ann.click("Paste rows")
    expect(area).to_have_value(text)
    ann.click("Read the rows")
    ann.sees("Codes left: 701, 891.")
    pictures(ann, "paste-marks")


def test_a_paste_goes_on_from_the_rows_there_or_asks_where_it_belongs(visit):
    ann = visit().open(f"solve?{query(list('RGBYOW'))}&row=1122-1-0", "Solve")
    first, second = "R R G G. 1 exact, 0 near", "R B Y Y. 0 exact, 1 near"
    paste(ann, "RRGG 1 0\nRBYY 0 1")
    shows(ann, first, second)
    paste(ann, "OOWW 1 1")
    ann.confirm("Add below the 2 rows")
    shows(ann, first, second, "O O W W. 1 exact, 1 near")
    paste(ann, "WWWW 0 0")
    ann.confirm("Replace the 3 rows")
    shows(ann, "W W W W. 0 exact, 0 near")
