"""The bot's longer texts. All that a server or a person wrote is escaped here."""

from collections.abc import Mapping, Sequence

from mastermind.engine.solvers import SOLVERS
from mastermind.game.rules import PRESETS
from mastermind.game.wording import count
from mastermind.session import api_types
from mastermind.session.read_state import rules_in
from mastermind.store.bot.queries import Leader
from mastermind.ui.slack.text import escape, mention

ROWS_SHOWN = 30
CAUSES = {
    "not-found": "no such game.",
    "not-your-turn": "not your turn. The others have not finished this round.",
}


def help_text(bot: str) -> str:
    return "\n".join(
        [
            f"mention me ({mention(bot)}), write to me, or use /mastermind. "
            "The last two keep your guesses from your rivals.",
            "• `create with @ann @bob` starts a game. It also takes "
            f"a board ({', '.join(PRESETS)}), `12 rounds`, `lockstep`, `no hints`, "
            f"and a solver as an opponent ({', '.join(SOLVERS)}).",
            "• `guess #29 abcdefgh`: an exact is in the right place, and a near is elsewhere.",
            "• `hint #29` reveals a peg, counted from 0. A hinted win ranks lower.",
            "• `join`, `board`, `resign`, `review`, `link` (for a browser or a terminal) and "
            "`remove @ann` (or `remove idle`) take a game's number too.",
            "• `games`, `leaderboard`, `daily`",
            "Leave the number out in a game's thread, or when you have one game open.",
        ]
    )


def name_of(seat: api_types.Seat, users: Mapping[int, str]) -> str:
    """By seat, since a player from outside can take any name."""
    user = users.get(seat["seat"])
    return mention(user) if user else f"`{escape(seat['name']).replace('`', chr(39))}`"


def how_to_guess(game: api_types.Game, bot: str | None) -> str:
    rules = game["rules"]
    how = f"{mention(bot) if bot else '/mastermind'} guess #{game['id']}"
    return f"The code has {escape(rules['description'])}. To guess: {how} {rules_in(game).example}"


def created(game: api_types.Game, users: Mapping[int, str], bot: str) -> str:
    names = [name_of(seat, users) for seat in game["seats"]]
    players = f"there {'is' if len(names) == 1 else 'are'} {count(len(names), 'player')}"
    return (
        f"the game #{game['id']} has been created, {players} ({', '.join(names)})\n"
        f"{how_to_guess(game, bot)}\n"
        "To keep a guess from your rivals, send it to me directly, or with /mastermind."
    )


def scored(board: api_types.Board) -> str:
    row = board["rows"][-1]
    line = f"{row['exact']} exacts, {row['near']} nears (total guess: {len(board['rows'])})"
    ending = {
        "won": "\nYou broke the code: you are a winner!",
        "lost": "\nThat was your last attempt.",
    }
    return line + ending.get(board["outcome"] or "", "")


def standings(game: api_types.Game, users: Mapping[int, str]) -> str:
    return "\n".join(
        f"{f'{rank}.' if rank else '•'} {name_of(seat, users)}: {escape(seat['status'])}"
        + ", no hints" * (game["over"] and not seat["hints"])
        for seat in game["seats"]
        for rank in [seat["rank"]]
    )


def final(game: api_types.Game, users: Mapping[int, str]) -> str:
    code = f"The code was `{escape(game['secret'])}`"
    return f"The game #{game['id']} is over. {code}. Final standings:\n{standings(game, users)}"


def rows(board: api_types.Board) -> str:
    lines = [
        f"{number:>2}  {escape(row['guess'])}  {row['exact']} exacts, {row['near']} nears"
        for number, row in enumerate(board["rows"], 1)
    ]
    return "```\n{}\n```".format("\n".join(lines[-ROWS_SHOWN:])) if lines else "No guesses yet."


def review(found: api_types.Review) -> str:
    lines = [turn["sentence"] for turn in found["turns"][-ROWS_SHOWN:]]
    return escape("\n".join([*lines, found["summary"]]))


def leaderboard(leaders: Sequence[Leader]) -> str:
    lines = [
        f"{place}. {mention(user)}: {count(firsts, 'win')}, {solved} of {games} solved"
        + (f", {mean:.1f} guesses on average" if mean else "")
        for place, (user, firsts, solved, games, mean) in enumerate(leaders, 1)
    ]
    return (
        "\n".join(["the leaderboard of this channel:", *lines])
        if lines
        else "no game has ended here yet."
    )
