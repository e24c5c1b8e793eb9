"""A person at the page, in a real Chromium."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.support import need, secret_of

AXE = Path(__file__).parent.parent / "node_modules/axe-core/axe.min.js"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
]

expect.set_options(timeout=60_000)


def chromium():
    return next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )


class Visitor:
    """`errors` holds what the console reported, but for the lines that match `tolerated`."""

    def __init__(self, browser, server, database, taught=True, width=1280, height=800, **options):
        self.server, self.database, self.errors, self.tolerated = server, database, [], "^$"
        size = {"width": width, "height": height}
        self.context = browser.new_context(viewport=size, **{"reduced_motion": "reduce", **options})
        if taught:
            self.context.add_init_script(
                "try { localStorage['mastermind.taught'] = true } catch {}"
            )
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("dialog", lambda dialog: self.errors.append(dialog.message))
        self.page.on("console", self._heard)

    def _heard(self, message):
        if message.type == "error" and not re.search(self.tolerated, message.text):
            self.errors.append(message.text)

    def open(self, path="", heading=None):
        self.page.goto(path if "://" in path else f"{self.server.url}/#/{path}")
        expect(self.page.get_by_role("heading", level=1, name=heading)).to_be_visible()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).or_(self.page.get_by_role("link", name=name, exact=True)).click()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def has_rows(self, number):
        expect(self.page.locator(".rows li")).to_have_count(number)

    def enter(self, keys):
        self.page.keyboard.type(keys)
        self.page.keyboard.press("Enter")

    def guess(self, code):
        expect(self.button("Submit guess")).to_be_enabled()
        before = self.page.locator(".rows li").count()
        self.enter(code)
        self.has_rows(before + 1)

    def start(self, preset="easy"):
        """A stored game with no rows. A hint stores it without using an attempt."""
        self.open(f"new?preset={preset}")
        self.sees(f"{preset.capitalize()}:")
        self.click("Hint")
        self.sees("Hint 1 of 3")
        return self

    @property
    def draft(self):
        return "".join(text or "_" for text in self.page.locator(".entry .peg").all_text_contents())

    @property
    def secret(self):
        expect(self.page).to_have_url(re.compile(r"#/game/\d+"))
        return secret_of(self.database, int(self.page.url.rpartition("/")[2]))

    @property
    def invitation(self):
        return self.page.get_by_label("Invitation link").first.input_value()

    def join(self, link, name):
        self.open(link)
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".table")).to_be_visible()
        return self

    def violations(self):
        need(AXE.exists(), "axe-core (npm ci)")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        run = "tags => axe.run({runOnly: tags, preload: false, resultTypes: ['violations']})"
        found = self.page.evaluate(run, WCAG)["violations"]
        return [(each["id"], node["html"][:120]) for each in found for node in each["nodes"][:2]]
