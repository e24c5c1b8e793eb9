"""A shared game at the terminal. A thread follows the server, and redraws as the player types."""

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from mastermind.client.api import Api
from mastermind.client.errors import Refused, RemoteError
from mastermind.client.states import view_of
from mastermind.game import wording
from mastermind.game.errors import MastermindError
from mastermind.game.notation import parse_code, tidy
from mastermind.game.views import Due
from mastermind.service.history import History
from mastermind.session import api_types
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.help import help_notes
from mastermind.ui.terminal.keyboard import command_word
from mastermind.ui.terminal.plain import row
from mastermind.ui.terminal.scene import Note, Scene, Tone
from mastermind.ui.terminal.standings import situation, standings

PROMPT = "> "  # it stays the same, since the game may move on while it stands
STANDINGS_SHOWN = 5
PATIENCE_SECONDS = 30  # how long a script waits for a lost server
LINGER_SECONDS = 1  # for the others to fetch the finished game from our server
PURPOSES = {
    "start": "begin before the room is full",
    "hint": "a deduction; then the engine's guess; then a peg",
    "history": "show every row so far",
    "players": "show all the standings",
    "remove": "take out an idle player: remove NAME",
    "resign": "give up",
    "rematch": "play again, with a new code",
    "review": "rate your guesses",
    "help": "show this",
    "quit": "leave; joining again with the same name goes on",
}


class Room:
    """Leaving raises EOFError or KeyboardInterrupt. If we are `serving`, it ends the room."""

    def __init__(
        self, terminal: Terminal, api: Api, history: History, state: api_types.Game, serving: bool
    ) -> None:
        self.serving = serving
        self.terminal = terminal
        self.api = api
        self.history = history
        self.state = state
        self._notes: list[Note] = []
        self._said: list[Note] = []
        self._changed = threading.Condition()
        self._at_prompt = False
        self._lost: RemoteError | None = None
        self._stop = threading.Event()
        self._kept: set[int] = set()

    def run(self) -> None:
        self._enter(self.state)
        try:
            while self.terminal.interactive or self._await_turn():
                self._obey(self._ask())
        finally:
            self._stop.set()
            if self.serving and self.state["over"]:
                time.sleep(LINGER_SECONDS)

    def _enter(self, state: api_types.Game) -> None:
        with self._changed:
            self._stop.set()
            self.state, self._stop, self._lost = state, threading.Event(), None
        threading.Thread(target=self._follow, args=(state["id"], self._stop), daemon=True).start()

    def _follow(self, game: int, stop: threading.Event) -> None:
        for news in self.api.follow(game, stop):
            with self._changed:
                if stop.is_set():
                    return
                before = self.state["version"], bool(self._lost)
                self._lost = news if isinstance(news, RemoteError) else None
                if not isinstance(news, RemoteError):
                    self._update(news)
                self._changed.notify_all()
                if self._at_prompt and before != (self.state["version"], bool(self._lost)):
                    with suppress(RemoteError):  # the next prompt will name it
                        self._show(interrupting=True)

    def _update(self, state: api_types.Game) -> None:
        with self._changed:
            if state["version"] > self.state["version"]:
                self.state = state
            self._keep()

    def _await_turn(self) -> bool:
        """A script's next line is read only when a guess is due. Returns whether one is."""
        with self._changed:
            while True:
                self._show()
                if self.state["over"] or self.state["board"]["outcome"] == "left":
                    return False
                if self.state["due"] == Due.GUESS:
                    return True
                if not self._lost:
                    self._changed.wait()
                elif not self._changed.wait_for(lambda: not self._lost, PATIENCE_SECONDS):
                    raise self._lost

    def _ask(self) -> str:
        with self._changed:
            self._show()
            self._at_prompt = self.terminal.interactive
        try:
            turn = f"Guess {self.state['board']['turn']}: "
            return self.terminal.keyboard.ask(PROMPT if self.terminal.interactive else turn)
        finally:
            with self._changed:
                self._at_prompt, self._notes = False, []

    def _show(self, interrupting: bool = False) -> None:
        state, screen, view = self.state, self.terminal.screen, view_of(self.state)
        trying = "" if isinstance(self._lost, Refused) else " Trying again."
        lost = [Note(f"{self._lost}{trying}", Tone.TROUBLE)] * bool(self._lost)
        notes = [*situation(state), *lost, *self._notes]
        if self.terminal.drawn:
            assert state["room"] is not None
            pace = "lock-step" if state["room"]["lockstep"] else "free pace"
            scene = Scene([view], f"Room {state['id']}, {pace}", self._commands())
            screen.show(scene, [*standings(state, STANDINGS_SHOWN), *notes])
        else:
            rows = [Note(f"  {row(turn)}") for turn in view.turns]
            notes = [*rows, *standings(state), *notes]
            news, self._said = [note for note in notes if note not in self._said], notes
            screen.say(*[Note("")] * interrupting, *news)
        if interrupting:
            self.terminal.keyboard.repeat_prompt(PROMPT)

    def _commands(self) -> list[str]:
        state, room = self.state, self.state["room"]
        assert room is not None
        playing = state["you"] is not None and not state["board"]["outcome"]
        offered = {
            "start": not state["started"] and room["host"] == state["you"] is not None,
            "hint": playing and state["started"] and state["hints"],
            "history": bool(state["board"]["rows"]),
            "players": len(state["seats"]) > STANDINGS_SHOWN,
            "remove": any(seat["removable_in"] is not None for seat in state["seats"]),
            "resign": playing,
            "rematch": state["over"] and not state["codemaker"]["name"],
            "review": state["over"],
        }
        return [word for word in PURPOSES if offered.get(word, True)]

    def _obey(self, text: str) -> None:
        word, _, rest = text.strip().partition(" ")
        actions: dict[str, Callable[[], None]] = {
            "start": lambda: self._move("start"),
            "hint": self._hint,
            "history": lambda: self._page(self._history),
            "players": lambda: self._page(lambda: self.terminal.screen.say(*standings(self.state))),
            "remove": lambda: self._remove(rest.strip()),
            "resign": lambda: self._move("resignation"),
            "rematch": self._rematch,
            "review": lambda: self._page(self._review),
            "help": lambda: self._page(self._help),
            "quit": self._quit,
            "": lambda: None,
        }
        self._said = [note for note in self._said if note.tone is not Tone.BAD]
        try:
            actions.get(command_word(word), lambda: self._guess(text))()
        except MastermindError as refusal:
            self._notes.append(Note(str(refusal), Tone.BAD))

    def _quit(self) -> None:
        others = (seat for seat in self.state["seats"] if seat["seat"] != self.state["you"])
        stranded = self.serving and any(not (seat["solver"] or seat["outcome"]) for seat in others)
        if not stranded or self.terminal.agrees("Others are still playing. End the room for all?"):
            raise EOFError

    def _move(self, action: str, **body: Any) -> None:
        self._update(self.api.move(self.state["id"], action, **body))

    def _guess(self, text: str) -> None:
        view = view_of(self.state)
        code = parse_code(view.rules, text)
        question = view.due is Due.GUESS and wording.repeat_question(view.board, code)
        if not question or self.terminal.agrees(question):
            self._move("guesses", code=code, turn=view.turn)

    def _hint(self) -> None:
        told = self.api.post(api_types.Hint, f"/games/{self.state['id']}/hints", {})
        self._update(told["game"])
        self._notes.append(Note(wording.hint_headline(told["step"], told["sentence"]), Tone.GOOD))

    def _remove(self, name: str) -> None:
        seats = [seat for seat in self.state["seats"] if tidy(seat["name"]) == tidy(name)]
        if not seats:
            raise MastermindError("Name a player of this room: remove NAME")
        self._move("removals", seat=min(seats, key=lambda seat: seat["name"] != name)["seat"])

    def _rematch(self) -> None:
        self._enter(self.api.move(self.state["id"], "rematch"))

    def _page(self, show: Callable[[], None]) -> None:
        self.terminal.screen.clear()
        show()
        self.terminal.pause()

    def _history(self) -> None:
        self.terminal.screen.history(view_of(self.state).board)

    def _help(self) -> None:
        purposes = {word: PURPOSES[word] for word in self._commands()}
        if self.serving:
            purposes["quit"] = "stop the server, and so end the room for everyone"
        self.terminal.screen.say(*help_notes(view_of(self.state).rules, Due.GUESS, purposes))

    def _review(self) -> None:
        from mastermind.ui.terminal.review import show_review

        if not self.state["over"]:
            raise MastermindError("The review is released when every seat has finished.")
        view = view_of(self.state)
        show_review(self.terminal.screen, view.board, view.secret)

    def _keep(self) -> None:
        """A finished game goes into the local history too."""
        if self.state["over"] and (game := self.state["id"]) not in self._kept:
            self._kept.add(game)
            try:
                export = self.api.get(dict[str, Any], "/export", game=game)
                self.history.import_games(json.dumps(export).encode())
            except MastermindError as error:
                self._notes.append(Note(f"This game is not in your history. {error}", Tone.TROUBLE))
