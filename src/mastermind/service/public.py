"""Games with no tokens, in which a player is just a name: the games API and Superhirn."""

from mastermind.game.draw import draw_code
from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.moves import Guess, Join, Step
from mastermind.game.progress import Outcome, Peg
from mastermind.game.rules import Rules, choose_rules
from mastermind.game.scoring import Score, score
from mastermind.game.setup import Seat, Setup
from mastermind.service.hints import take_hint
from mastermind.session.errors import NotAPlayer, NotFound
from mastermind.session.game import Game, Listing
from mastermind.store.batch_writer import Transaction

PRESET = "letters"


def fetch(transaction: Transaction, game_id: int, mode: Mode = Mode.GAMES_API) -> Game:
    """A protocol sees only its own games, and so never a private room."""
    game = transaction.game(game_id)
    if game is None or game.mode is not mode or game.imported:
        raise NotFound
    return game


def create(transaction: Transaction, players: int, rounds: int | None) -> Game:
    rules = choose_rules(PRESET, attempts=rounds)
    setup = Setup(rules, draw_code(rules), (), lockstep=True, capacity=players)
    return transaction.put(Game(Mode.GAMES_API, Match.start(setup), None, (), listed=True))


def join(transaction: Transaction, game: Game, name: str) -> None:
    transaction.put(game.play(Join(len(game.players), 1, name)))


def seat_named(game: Game, name: object) -> int:
    for seat in game.match.present:
        if game.match.seats[seat].name == name:
            if game.players[seat] is not None:
                raise NotAPlayer("That player holds a token, and only the token moves for them.")
            return seat
    raise NotAPlayer("No player of that name has joined this game.")


def guess(transaction: Transaction, game: Game, seat: int, code: str) -> Game:
    return transaction.put(game.play(Guess(seat, game.match.progress[seat].turn, code)))


def reveal(transaction: Transaction, game: Game, seat: int) -> Peg:
    hinted, _ = take_hint(game, seat, Step.PEG)
    return transaction.put(hinted).match.progress[seat].revealed[-1]


def listing(game: Game) -> Listing:
    match = game.match
    return Listing(
        game.number,
        game.created_at,
        match.capacity,
        match.names,
        match.round,
        any(progress.outcome is Outcome.WON for progress in match.progress),
    )


def start_evaluation(transaction: Transaction, rules: Rules, name: str) -> Game:
    setup = Setup(rules, draw_code(rules), (Seat(name),))
    return transaction.put(Game(Mode.SUPERHIRN, Match.start(setup), None, (None,)))


def evaluate(transaction: Transaction, game: Game, code: str) -> Score:
    """The client decides when a game ends, so a guess after the win is scored too."""
    setup = game.match.setup
    if not game.match.over:
        guess(transaction, game, 0, code)
    return score(setup.secret or "", setup.rules.check(code))
