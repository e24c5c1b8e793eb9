"""Breaking a code in the browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from mastermind import PRESETS, score
from mastermind.game import daily


def misses(secret, number):
    return [code for code in (f"{n:04}" for n in range(number + 1)) if code != secret][:number]


def test_the_first_screen_is_a_light_game_and_escape_gives_the_keys_to_it(visit):
    ann, sent = visit(taught=False), []
    ann.page.on("requestfinished", lambda request: sent.append(request))
    ann.open(heading="Break the code")
    expect(ann.page.get_by_role("dialog", name="How to play")).to_be_visible()
    ann.page.keyboard.press("Escape")
    ann.page.keyboard.type("012")
    ann.page.keyboard.press("Backspace")
    assert ann.draft == "01__"
    ann.sees("Easy: 4 digits from 0-9, repeats allowed, 10 attempts")
    sizes = [request.sizes() for request in sent]
    assert 10_000 < sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes) < 150_000
    assert all(request.url.startswith(ann.server.url) for request in sent)
    ann.page.reload()
    ann.click("Hard")
    ann.sees("12 attempts left")


@pytest.mark.parametrize("touch", [False, True])
def test_a_game_is_won_and_another_lost(visit, touch):
    ann = visit(has_touch=touch, is_mobile=touch, width=360, height=700).open()

    def press(name):
        control = ann.page.get_by_role("link", name=name)
        control.tap() if touch else control.press("Enter")

    def play(code, row):
        if touch:
            for symbol in code:
                ann.page.get_by_role("button", name=re.compile(f"^{symbol}, ")).tap()
            ann.has_rows(row - 1)  # the last peg does not submit
            ann.button("Submit guess").tap()
        else:
            ann.enter(code)
        ann.has_rows(row)

    def open_with_a_miss():
        play("9876", 1)
        if ann.secret == "9876":
            pytest.skip("The first guess won, as it does once in 10,000 games")

    open_with_a_miss()
    exact, near = score(ann.secret, "9876")
    expect(ann.page.get_by_role("log")).to_have_text(
        f"Guess 1: 9 8 7 6. {exact} exact, {near} near."
    )
    assert [ann.page.locator(f"li .mark.{kind}").count() for kind in ("exact", "near")] == [
        exact,
        near,
    ]
    play(ann.secret, 2)
    expect(ann.page.get_by_role("heading", name="Broken in 2 guesses")).to_be_focused()
    press("New game")
    ann.has_rows(0)
    open_with_a_miss()
    for row, code in enumerate(misses(ann.secret, 9), 2):
        play(code, row)
    ann.sees(f"The key was: {ann.secret}")
    press("Scores")
    expect(ann.page.locator(".results li")).to_have_text(["lost", "2 guesses"])
    expect(ann.page.locator(".tiles dd")).to_have_text(["2", "2", "50%", "0", "0"])


def test_pegs_are_changed_dragged_held_and_copied_and_a_reload_keeps_all(visit):
    ann = visit().start("hard")
    slots = ann.page.locator(".entry .slot")
    ann.page.keyboard.type("123456")
    slots.nth(1).click()
    ann.click("9, purple")
    ann.button("0, teal").drag_to(slots.nth(5))
    slots.nth(0).drag_to(slots.nth(2))
    assert ann.draft == "391450"
    ann.click("Hold position 2 for the next row")
    ann.guess("")
    assert ann.draft == "_9____"
    ann.click("Strike out 7, white everywhere")
    ann.page.keyboard.type("88")
    ann.page.reload()
    ann.has_rows(1)
    assert ann.draft == "898___"
    expect(ann.button("Strike out 7 at position 3")).to_have_attribute("aria-pressed", "true")
    ann.click("Copy row 1")
    assert ann.draft == "391450"


def test_a_double_enter_is_one_turn_and_a_repeat_is_asked_about(visit):
    ann = visit().start("hard")
    ann.enter("123456\n")
    ann.has_rows(1)
    ann.enter("123456\n")
    expect(ann.page.get_by_role("dialog")).to_contain_text("You played 123456 in row 1.")
    ann.click("Play it again")
    ann.has_rows(2)
    ann.sees("10 attempts left")


def test_hints_assist_and_the_review(visit):
    ann = visit().start("numerical")
    ann.tolerated = "422"
    ann.enter("1123")
    ann.sees("Digits must not repeat.")
    ann.page.reload()
    ann.click("Hint")
    ann.sees("Hint 2 of 3: Try")
    ann.click("Hint")
    ann.sees(f"Position 1 is {ann.secret[0]}")
    for _ in range(4):
        ann.page.keyboard.press("Backspace")
    ann.click("Assist")
    ann.guess(ann.secret[::-1])
    ann.sees("9 codes left")
    ann.enter("".join(sorted(set("0123456789") - set(ann.secret)))[:4])
    expect(ann.page.get_by_role("dialog")).to_contain_text("contradicts row 1")
    ann.click("Play it anyway")
    ann.has_rows(2)
    ann.guess(ann.secret)
    ann.click("Review")
    ann.sees("Over 3 guesses")
    expect(
        ann.page.get_by_role("img", name="Codes left: 5040, then 9, then 9, then 1")
    ).to_be_visible()
    ann.page.go_back()
    ann.sees("Broken in 3 guesses")
    ann.page.go_forward()
    ann.sees("The costliest move was guess 2")


def test_the_daily_is_shared_and_the_history_moves_to_another_browser(visit, tmp_path):
    ann = visit(permissions=["clipboard-read", "clipboard-write"]).open("daily")
    ann.guess(daily.daily_code(PRESETS["easy"], daily.today()))
    ann.click("Share")
    expect(ann.button("Copied")).to_be_visible()
    assert "easy: broken in 1 guess" in ann.page.evaluate("navigator.clipboard.readText()")
    ann.click("Scores")
    with ann.page.expect_download() as download:
        ann.click("Export")
    download.value.save_as(tmp_path / "games.json")
    bob = visit().open("scores")
    bob.page.locator("[type=file]").set_input_files(tmp_path / "games.json")
    bob.sees("Imported 1 game")
    expect(bob.page.locator(".tiles dd")).to_have_text(["1", "1", "100%", "1", "1"])


def test_the_theme_follows_the_system_and_choices_are_remembered(visit):
    ann = visit(color_scheme="dark").open()
    root = ann.page.locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    ann.click("Dark theme")
    ann.click("Labels on the pegs")
    ann.click("More…")
    ann.page.get_by_label("Pegs", exact=True).last.fill("3")
    ann.click("Use this board")
    ann.sees("Custom 3x10")
    ann.page.goto("about:blank")
    ann.open().sees("Custom 3x10")
    expect(root).to_have_attribute("data-theme", "light")
    expect(ann.page.locator(".palette .peg").first).to_have_css("font-size", "0px")


def test_an_answer_that_is_lost_neither_loses_nor_doubles_the_move(visit):
    ann = visit().start("hard")
    ann.tolerated = "ERR_FAILED"
    ann.page.route("**/guesses", lambda route: (route.fetch(), route.abort()), times=2)
    with ann.page.expect_response("**/guesses") as third_try:
        ann.enter("123456")
    assert third_try.value.ok
    expect(ann.page.locator("#connection")).to_be_empty()
    ann.page.reload()
    ann.sees("11 attempts left")


def test_mastermind_web_shares_the_terminals_history_with_its_browser_alone(
    visit, start_server, run, home
):
    run("--seed", "a", lines=["1234"])
    server = start_server("--no-browser", command="web").ready()
    link, history = re.search(r"http\S+", server.log)[0], str(home / "history.sqlite3")
    ann = visit(server, history).open(link)
    ann.has_rows(1)
    eve = visit(server, history)
    eve.tolerated = "401"
    eve.open(link).sees("That link has been used")
    for header in ({"Host": "evil.example"}, {"Origin": "http://evil.example"}):
        assert server.http.post("/api/v1/players", headers=header).status_code == 403

    ann.tolerated = "ERR_"
    server.kill()
    expect(ann.page.locator("#connection")).to_contain_text("Connection lost")
    ann.enter("3271")
    start_server("--no-browser", command="web", port=server.port).ready()
    ann.sees("Broken in 2 guesses")
    expect(ann.page.locator("#connection")).to_be_empty()
    assert json.loads(run("stats", "--json").stdout)["recent"] == [2]


def test_pegs_typed_while_a_row_is_scored_go_into_the_next(visit):
    ann, held = visit().start("hard"), []
    ann.page.route("**/guesses", lambda route: held.append(route))
    with ann.page.expect_request("**/guesses"):
        ann.enter("123456")
    ann.page.keyboard.type("78")
    held[0].continue_()
    ann.has_rows(1)
    assert ann.draft == "78____"


def test_a_first_row_outlives_a_reload_and_enter_after_a_hint_submits(visit):
    ann = visit().open("new?preset=hard")
    ann.page.keyboard.type("123456")
    ann.page.reload()
    ann.click("Hint")
    ann.sees("Hint 1 of 3")
    ann.guess("")
    ann.click("Hard")
    ann.has_rows(0)
    assert ann.draft == "______"


def test_a_row_entered_before_the_last_answer_has_come_is_played(visit):
    ann, held = visit().start(), []
    ann.page.route("**/guesses", lambda route: held.append((route, route.fetch())), times=1)
    first, second = misses(ann.secret, 2)
    ann.guess(first)  # the event stream shows it
    ann.enter(second)
    ann.page.keyboard.press("Enter")
    while not held:
        ann.page.wait_for_timeout(10)
    held[0][0].fulfill(response=held[0][1])
    ann.has_rows(2)
    assert ann.draft == "____"
