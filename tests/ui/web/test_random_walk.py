"""Whatever a player and the network do, the board on screen comes to equal the stored one.

`WALKS=50` in the environment takes that many seeds.
"""

import os
import random
import re
from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error

from mastermind.store import reading
from mastermind.store.connect import open_url
from tests.support import eventually, naive_score

SEEDS = range(int(os.environ.get("WALKS", 3)))
LEGS, STEPS = 4, 12
KEYS = [*"1234l", "Backspace", "Enter", "Enter", "Escape", "ArrowUp", "ArrowLeft"]
CONTROLS = [".palette .slot", ".entry .slot", ".dock button", ".dock a", ".tools button", "nav a"]
CONTROLS += [".segments button", ".list a", "li button", "#help"]
SHOWN = """[...document.querySelectorAll(".rows li")].map((row) => [
    row.querySelector(".code").textContent,
    row.querySelectorAll(".mark.exact").length,
    row.querySelectorAll(".mark.near").length,
])"""
POINTS = """(selector) => [...document.querySelectorAll(selector)]
    .map((each) => each.getBoundingClientRect())
    .filter(({ width }) => width)
    .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])"""
RESIGN = """() => {
    const tools = [...document.querySelectorAll(".tools button")];
    tools.find((each) => each.textContent === "Resign")?.click();
    document.querySelector("dialog .primary")?.click();
}"""


class Walk:
    """A player who acts without waiting for the page, on a network that comes and goes."""

    def __init__(self, visitor, seed):
        self.visitor, self.page, self.random = visitor, visitor.page, random.Random(seed)
        self.network, self.delayed = "up", []
        self.steps = [self.row] * 4 + [self.click] * 5 + [self.key] * 2
        self.steps += [self.reload, self.back, self.link]
        if visitor.database:
            self.steps += [self.change_network] * 3
            self.page.route(re.compile(r"/api/v1/|/screens/(?!playing)"), self.carry)

    def carry(self, route):
        with suppress(Error):  # a reload has cancelled the request
            if self.network == "slow":
                self.delayed.append(route)
            elif self.network == "down":
                route.abort()
            elif self.network == "loses answers" and route.request.method == "POST":
                route.fetch()
                route.abort()
            else:
                route.continue_()

    def change_network(self, state=None):
        self.network = state or self.random.choice(["up", "up", "slow", "down", "loses answers"])
        print("network:", self.network)
        delayed, self.delayed = self.delayed, []
        for route in reversed(delayed):
            self.carry(route)

    def row(self):
        self.visitor.enter("".join(self.random.choices("123456", k=self.random.choice([4, 6]))))

    def key(self):
        self.page.keyboard.press(self.random.choice(KEYS))

    def click(self):
        selector, place = self.random.choice(CONTROLS), self.random.random()
        times = self.random.choice([1, 1, 2])
        print("click:", selector, times)
        if points := self.page.evaluate(POINTS, "dialog button") or self.page.evaluate(
            POINTS, selector
        ):
            self.page.mouse.click(*points[int(place * len(points))], click_count=times)

    def link(self):
        path = self.random.choice(["", "new?preset=classic", "new?preset=hard&attempts=3", "daily"])
        self.page.evaluate("(path) => { location.hash = `/${path}` }", path)

    def reload(self):
        self.page.reload(wait_until="domcontentloaded")

    def back(self):
        self.page.evaluate("() => { if (navigation.canGoBack) history.back() }")

    def step(self):
        step = self.random.choice(self.steps)
        print(step.__name__, self.page.url)
        self.unless_reloaded(step)

    def unless_reloaded(self, action):
        """The page reloads itself after an outage, which interrupts whatever is done to it."""
        try:
            return action()
        except Error as error:
            if not re.search("navigation|ERR_ABORTED|Not attached", error.message):
                raise
            return None

    def stored_rows(self):
        """The rows of the game in the address. A game that has no number is not stored."""
        if not (found := re.search(r"#/game/(\d+)", self.page.url)):
            return []
        if not self.visitor.database:
            game = next(each for each in self.visitor.stored if each["id"] == int(found[1]))
            codes = [move["code"] for move in game["moves"] if "code" in move]
            return [[code, *naive_score(game["secret"], code)] for code in codes]
        opened = open_url(self.visitor.database, keep_journal=True)
        with closing(opened), opened.reading() as connection:
            (game,) = reading.load(connection, [int(found[1])])
        return [[row.guess, *row.score] for row in game.match.progress[0].board.turns]

    def has_settled(self):
        """Go to a board, and tell whether it is at rest and equals the stored one."""
        if self.page.locator("dialog").count():
            self.page.keyboard.press("Escape")
        elif self.page.locator("main:not([inert]) h1").count():
            if self.page.locator(".game").count():
                busy = self.page.locator(".ahead .row, #connection:not(:empty)").count()
                return not busy and self.page.evaluate(SHOWN) == self.stored_rows()
            self.page.evaluate("location.hash = '/'")
        return False

    def is_over(self):
        """Resign, which a dead board would not show, and tell whether the game has ended."""
        if self.page.locator(".ending").is_visible():
            return self.has_settled()
        if self.has_settled() and self.visitor.button("Resign").is_visible():
            self.page.evaluate(RESIGN)
        return False


@pytest.mark.pages("served", "file")
@pytest.mark.parametrize("seed", SEEDS)
def test_the_board_on_screen_equals_the_stored_one(visit, seed):
    ann = visit().open()
    ann.tolerated = "ERR_|40[49]|422"
    walk = Walk(ann, seed)
    for _ in range(LEGS):
        for _ in range(STEPS):
            walk.step()
        walk.change_network("up")
        eventually(lambda: walk.unless_reloaded(walk.has_settled), seconds=90)
    eventually(lambda: walk.unless_reloaded(walk.is_over), seconds=90)
