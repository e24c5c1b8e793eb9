"""One message, and the replies to it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from mastermind.client.errors import may_pass
from mastermind.client.http import is_loopback
from mastermind.game.errors import InvalidCode, MastermindError, SeatFinished
from mastermind.game.moves import Step
from mastermind.game.notation import parse_code, tidy
from mastermind.game.setup import MAX_PLAYERS
from mastermind.session import api_types
from mastermind.session.errors import NotFound, code_of
from mastermind.session.read_state import rules_in, seat_in
from mastermind.store.bot.queries import GameEntry
from mastermind.ui.slack import text, wording
from mastermind.ui.slack.games import Games
from mastermind.ui.slack.messages import Message, Reply
from mastermind.ui.slack.text import NotUnderstood, escape, game_number, mention

T = TypeVar("T")

GAMES_LISTED = 10
SERVER_DOWN = "the game server is down or not answering. Please try again in a moment."


class Conversation:
    """`seen` is the state of the game that the message changed, if it changed one."""

    def __init__(self, games: Games, bot: str, message: Message) -> None:
        self._games, self._store, self._bot = games, games.store, bot
        self._message, self._request = message, text.read(message.text, bot)
        self.seen: tuple[GameEntry, api_types.Game] | None = None

    def replies(self) -> list[Reply]:
        verbs: dict[str, Callable[[], list[Reply]]] = {
            "create": self._create,
            "guess": self._guess,
            "hint": self._hint,
            "join": self._join,
            "board": self._board,
            "games": self._list,
            "resign": self._resign,
            "remove": self._remove,
            "review": self._review,
            "daily": self._daily,
            "link": self._link,
            "leaderboard": self._leaderboard,
            "help": lambda: [self._message.reply(wording.help_text(self._bot))],
        }
        verb = self._request.verb
        try:
            return verbs.get(verb, self._puzzled)()
        except MastermindError as error:
            if may_pass(error):
                return [self._message.reply(SERVER_DOWN)]
            cause = wording.CAUSES.get(code_of(type(error))) or escape(error)
            private = verb in ("daily", "review", "link") or None
            return [self._message.reply("bad guess: " * (verb == "guess") + cause, private=private)]

    def _puzzled(self) -> list[Reply]:
        return [self._message.reply(f"I did not understand that. Try: {mention(self._bot)} help")]

    def _create(self) -> list[Reply]:
        message, options = self._message, text.room_options(self._request.words)
        guests = [user for user in self._request.mentions if user != message.user]
        if guests and message.direct:
            raise NotUnderstood("create it in a channel, so that the others can see it.")
        if len(guests) + len(options["solvers"]) >= MAX_PLAYERS:
            raise NotUnderstood(f"a game has at most {MAX_PLAYERS} players.")
        game = self._post(
            api_types.Game, "/rooms", {**options, "seats": MAX_PLAYERS, "late_joins": True}
        )
        assert game["room"] is not None
        entry = self._save_game(game, message.channel, game["room"]["invite"])
        for user in guests:
            game = self._games.seat(entry, user, message.key)
        if not game["started"]:
            game = self._post(api_types.Game, f"/games/{entry.number}/start", {}, step=":start")
        if options["solvers"]:
            self._store.watch_game(entry.number)
        self._store.save_thread(
            message.team, message.channel, message.thread or message.ts, entry.number
        )
        created = wording.created(game, self._store.users_by_seat(entry.number), self._bot)
        return [message.reply(created, entry.number, private=False)]

    def _guess(self) -> list[Reply]:
        entry, code = self._game_and_code()
        try:
            game = self._move(entry, "guesses", code=code)
        except SeatFinished as refusal:
            if self._state(entry)["board"]["outcome"] == "won":
                raise NotUnderstood("you have already solved this game.") from refusal
            raise
        answer = wording.scored(game["board"])
        if game["share"]:
            answer += (
                f"\nThe code was `{escape(game['secret'])}`. To share:\n{escape(game['share'])}"
            )
        return [self._answer(entry, answer), *self._progress(entry, game)]

    def _game_and_code(self) -> tuple[GameEntry, str]:
        """A leading number names the game, unless it is part of a code for the game at hand."""
        number, words = self._request.number, self._request.words
        if number is None and len(words) > 1 and (bare := game_number(words[0])) is not None:
            with suppress(NotUnderstood, InvalidCode):
                entry = self._own_game(None)
                return entry, parse_code(rules_in(self._state(entry)), " ".join(words))
            if len(words) == 2 or self._store.game(self._message.team, bare):
                number, words = bare, words[1:]
        return self._own_game(number), " ".join(words)

    def _hint(self) -> list[Reply]:
        entry = self._own_game(self._number)
        peg = self._post(api_types.Hint, f"/games/{entry.number}/hints", {"step": Step.PEG})["peg"]
        assert peg is not None
        return [self._answer(entry, f"'{escape(peg['symbol'])}' at position {peg['position']}")]

    def _join(self) -> list[Reply]:
        message, entry = self._message, self._visible_game()
        game = self._games.seat(entry, message.user, message.key)
        if game["board"]["outcome"]:
            raise NotUnderstood(f"you have had your seat in the game #{entry.number}.")
        joined = f"you are in the game #{entry.number}. {wording.how_to_guess(game, self._bot)}"
        return [message.reply(joined, entry.number)]

    def _board(self) -> list[Reply]:
        """A player's rows may have been private, so they stay so."""
        entry, seated = (found := self._visible_game()), self._is_seated(found)
        game = self._state(entry) if seated else self._games.state(entry)
        standings = wording.standings(game, self._store.users_by_seat(entry.number))
        replies = [self._answer(entry, f"the game #{entry.number}:\n{standings}")]
        own = self._message.reply(f"your rows:\n{wording.rows(game['board'])}", private=True)
        return replies + [own] * seated

    def _list(self) -> list[Reply]:
        message = self._message
        entries = set(self._store.open_games_in_channel(message.team, message.channel))
        if message.private:
            entries.update(self._store.unfinished_games(message.team, message.user))
        lines = []
        for entry in sorted(entries, key=lambda each: -each.number)[:GAMES_LISTED]:
            with suppress(NotFound):  # it has expired
                game = self._games.state(entry)
                about = f"{escape(game['rules']['name'])}, {len(game['seats'])} playing"
                lines.append(
                    f"• #{entry.number}: {about if entry.channel else 'your daily puzzle'}"
                )
        none = "no game is open here. Start one with: create"
        return [message.reply("\n".join(["open games:", *lines]) if lines else none)]

    def _resign(self) -> list[Reply]:
        game = self._move(entry := self._own_game(self._number), "resignation")
        code = f" The code was `{escape(game['secret'])}`." * (entry.channel is None)
        answer = self._answer(entry, f"you have resigned from the game #{entry.number}.{code}")
        return [answer, *self._progress(entry, game)]

    def _remove(self) -> list[Reply]:
        entry = self._visible_game()
        if not self._is_seated(entry):
            raise NotUnderstood("you are not in this game.")
        users, request = self._store.users_by_seat(entry.number), self._request
        name = " ".join(word for word in request.words if game_number(word) != entry.number)
        seats = [
            seat["seat"]
            for seat in self._state(entry)["seats"]
            if users.get(seat["seat"]) in request.mentions
            or tidy(seat["name"]) == name
            or (name == "idle" and seat["removable_in"] == 0)
        ]
        if not seats:
            raise NotUnderstood("mention or name a player of that game, or say: remove idle")
        self._move(entry, "removals", seat=seats[0])
        return [self._answer(entry, f"they are out of the game #{entry.number}.")]

    def _review(self) -> list[Reply]:
        message = self._message
        entry = self._own_game(
            self._number, self._store.last_finished_game(message.team, message.user)
        )
        path = f"/games/{entry.number}/review"
        found = self._games.act(
            message.team, message.user, lambda api: api.get(api_types.Review, path)
        )
        return [message.reply(f"your game #{entry.number}:\n{wording.review(found)}", private=True)]

    def _daily(self) -> list[Reply]:
        rules = {"preset": " ".join(self._request.words) or "letters"}
        game = self._post(api_types.Game, "/games", {"mode": "daily", "rules": rules})
        self.seen = (entry := self._save_game(game, None, None)), game
        state = (
            escape(game["share"] or "")
            or f"{wording.how_to_guess(game, None)}\n{wording.rows(game['board'])}"
        )
        return [
            self._answer(
                entry, f"your daily puzzle of {escape(game['day'])} is #{entry.number}.\n{state}"
            )
        ]

    def _link(self) -> list[Reply]:
        room = self._games.state(entry := self._visible_game())["room"]
        if not (room and room["link"] and room["joinable"]):
            raise NotUnderstood("that game takes no more players.")
        self._store.watch_game(entry.number)
        local = " It works only on the computer that runs this bot." * is_loopback(room["link"])
        how = f"this link gives a browser, or `mastermind join`, a seat in #{entry.number}."
        return [self._message.reply(f"{how}{local}\n{escape(room['link'])}", private=True)]

    def _leaderboard(self) -> list[Reply]:
        message = self._message
        return [
            message.reply(wording.leaderboard(self._store.leaders(message.team, message.channel)))
        ]

    @property
    def _number(self) -> int | None:
        numbers = (self._request.number, *map(game_number, self._request.words))
        return next((number for number in numbers if number is not None), None)

    def _game(self, number: int | None, otherwise: Sequence[GameEntry]) -> GameEntry:
        if number is not None:
            if (entry := self._store.game(self._message.team, number)) is None:
                raise NotUnderstood("no such game.")
            return entry
        message = self._message
        in_thread = self._store.game_of_thread(message.team, message.channel, message.thread)
        if len(entries := in_thread or otherwise) != 1:
            numbers = ", ".join(f"#{entry.number}" for entry in entries[:GAMES_LISTED])
            raise NotUnderstood(
                f"which game? Give its number: {numbers}."
                if entries
                else "no such game is open to you. Give a number, or say create."
            )
        return entries[0]

    def _own_game(self, number: int | None, otherwise: Sequence[GameEntry] = ()) -> GameEntry:
        sender = self._message.team, self._message.user
        playing = self._store.unfinished_games(*sender) or self._store.last_finished_game(*sender)
        if not self._is_seated(entry := self._game(number, otherwise or playing)):
            raise NotUnderstood(f"you are not in this game. To play, say: join #{entry.number}")
        return entry

    def _visible_game(self) -> GameEntry:
        """A game is open to its players, and to its channel, which may be a private one."""
        message, store = self._message, self._store
        here = store.open_games_in_channel(message.team, message.channel)
        joining, sender = self._request.verb == "join", (message.team, message.user)
        own = (
            [] if joining else store.unfinished_games(*sender) or store.last_finished_game(*sender)
        )
        entry = self._game(self._number, [each for each in here if each in own] or here or own)
        if entry.channel != message.channel and not self._is_seated(entry):
            raise NotUnderstood("no such game in this channel.")
        return entry

    def _is_seated(self, entry: GameEntry) -> bool:
        return self._message.user in self._store.users_by_seat(entry.number).values()

    def _save_game(
        self, game: api_types.Game, channel: str | None, invite: str | None
    ) -> GameEntry:
        message = self._message
        entry = GameEntry(
            message.team, game["id"], channel, channel and message.thread, message.user, invite
        )
        with self._store.transaction():
            self._store.save_game(entry)
            self._store.save_seat(entry.number, message.user, game["you"] or 0)
        return entry

    def _state(self, entry: GameEntry) -> api_types.Game:
        return self._games.state(entry, self._message.user)

    def _post(self, shape: type[T], path: str, body: Mapping[str, object], step: str = "") -> T:
        message = self._message
        return self._games.act(
            message.team, message.user, lambda api: api.post(shape, path, body, message.key + step)
        )

    def _move(self, entry: GameEntry, action: str, **body: object) -> api_types.Game:
        game = self._post(api_types.Game, f"/games/{entry.number}/{action}", body)
        self.seen = entry, game
        return game

    def _answer(self, entry: GameEntry, answer: str) -> Reply:
        """Another channel's game, or a daily puzzle, is not this channel's business."""
        elsewhere = entry.channel != self._message.channel
        return self._message.reply(answer, entry.number, private=elsewhere or None)

    def _progress(self, entry: GameEntry, game: api_types.Game) -> list[Reply]:
        """What the game's channel is told of a move that it did not see."""
        message, seat = self._message, seat_in(game)
        if not (entry.channel and seat) or (
            entry.channel == message.channel and not message.command
        ):
            return []
        news = f"{mention(message.user)} in the game #{entry.number}: {escape(seat['status'])}"
        return [
            Reply(entry.team, entry.channel, message.user, news, entry.thread, game=entry.number)
        ]
