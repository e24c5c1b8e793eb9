"""The other modes, and rooms, in the browser."""

from playwright.sync_api import expect

from mastermind import score
from tests.players import other_than

HOSTILE = "<img src=x onerror=alert(1)>"


def pending(visitor, turn):
    expect(visitor.page.locator(".current:visible .number")).to_have_text(str(turn))
    return visitor.page.locator(".current .code").text_content()


def test_a_maker_grades_and_a_wrong_grade_is_caught(visit):
    ann = visit().open("maker?preset=classic")
    ann.tolerated = "409"
    ann.page.get_by_label("Solver").select_option("knuth")
    ann.page.get_by_role("heading", level=1).click()
    ann.enter("3632")
    assert pending(ann, 1) == "1122"
    ann.enter("04")
    ann.sees("Your code does not score 0,4 against 1122.")
    for turn in range(1, 6):
        ann.enter("{}{}\n".format(*score("3632", pending(ann, turn))))
    ann.sees("knuth broke the code in 5 guesses.")


def test_a_code_kept_in_the_head_is_mended(visit):
    ann = visit().open("maker?pegs=2&colors=2")
    ann.tolerated = "409"
    ann.page.get_by_label("Solver").select_option("consistent")
    ann.click("Keep the code in my head")
    for turn in (1, 2):
        pending(ann, turn)
        ann.enter("00")
    ann.sees("The mistake may be in row 1 or 2")
    ann.page.get_by_role("button", name="Row 2 is 2 exact").click()
    ann.sees("All your scores fit that code.")


def test_a_race_pauses_steps_and_speeds_up(visit):
    ann = visit().open("race?preset=classic")
    ann.page.evaluate("localStorage['mastermind.delay'] = 10")
    ann.click("Start the race")
    ann.click("Pause")
    ann.click("Step")
    ann.has_rows(2)
    ann.page.get_by_label("Seconds a round").fill("0")
    if not ann.page.locator(".ending").is_visible():
        ann.page.locator(".dock").get_by_role("button", name="Play").click()
    ann.sees(f"The key was: {ann.secret}")


def test_a_duel_hides_the_code_and_keeps_the_score(visit):
    ann = visit().open("duel?preset=classic")
    ann.page.keyboard.type("1234")
    assert ann.draft == "????"
    ann.click("Hand over")
    ann.sees("Player 2, break Player 1’s code")
    ann.guess("1111")
    ann.guess("1234")
    ann.sees("Score: Player 1 2, Player 2 0")
    ann.click("Swap roles")
    ann.sees("Player 2, set a code for Player 1")
    ann.enter("6543")
    ann.sees("Player 1, break Player 2’s code")


def test_a_real_board_is_solved_and_corrected(visit):
    ann = visit().open("solve?preset=classic&row=1122-0-0&row=3344-0-0")
    ann.sees("16 codes left")
    ann.page.keyboard.type("5566")
    ann.page.get_by_role("radiogroup", name="Black").get_by_label("1").check()
    ann.page.get_by_role("radiogroup", name="White").get_by_label("0").check()
    ann.click("Add this row")
    ann.sees("The mistake may be in row 1, 2 or 3.")
    ann.page.locator(".offers button").first.click()
    expect(ann.page.locator(".suspect")).to_have_count(0)
    ann.page.go_back()
    expect(ann.page.locator(".suspect")).to_have_count(3)
    ann.click("Edit row 3")
    ann.page.get_by_role("radiogroup", name="Black").get_by_label("4").check()
    ann.click("Save row 3")
    ann.sees("Broken: the code is 5566.")


def test_two_browsers_and_a_solver_race_and_a_name_stays_text(visit):
    ann = visit().open("friends?preset=classic")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_label("Solver").select_option("knuth")
    ann.page.get_by_label("List it in the lobby").check()
    ann.click("Create the room")
    ann.sees("This link works only on this computer.")
    visit().open("friends").sees("knuth, Ann (2 of 3)")
    bob = visit().join(ann.invitation, HOSTILE)
    bob.guess(other_than(bob.secret))
    rival = ann.page.locator(".standings li", has_text=HOSTILE)
    expect(rival).to_contain_text("1 guess")
    ann.guess(ann.secret)
    ann.sees("when everyone has finished")
    bob.sees("solved in 1 guess")
    expect(bob.page.locator(".secret")).to_contain_text("????")
    bob.click("Resign")
    bob.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    ann.click("Rematch")
    bob.click("Join the rematch")
    expect(ann.button("Submit guess")).to_be_enabled()
    expect(rival).to_contain_text("0 guesses")
    assert ann.page.locator("main img").count() == 0


def test_a_challenge_is_set_played_and_watched(visit):
    ann = visit().open("challenge?preset=classic")
    ann.page.keyboard.type("6543")
    ann.page.get_by_label("Your name").fill(HOSTILE)
    ann.click("Make the link")
    bob = visit().join(link := ann.invitation, "Bob")
    bob.sees(f"{HOSTILE}’s challenge")
    visit().open(link, "This game is closed")
    bob.guess("6543")
    ann.has_rows(1)
    ann.sees("Bob broke the code in 1 guess.")


def test_a_race_can_be_ended_while_a_solver_thinks(visit):
    ann, held = visit().open("race?preset=hard"), []
    ann.page.route("**/advance", lambda route: held.append(route))
    with ann.page.expect_request("**/advance"):
        ann.click("Start the race")
    ann.click("End the race")
    ann.click("Resign")
    held[0].continue_()
    ann.sees("given up after 1 guess")
