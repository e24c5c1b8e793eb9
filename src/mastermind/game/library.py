"""Short ways into a game for programs. Nothing here is saved."""

from mastermind.game.board import Board, Solver
from mastermind.game.draw import draw_code
from mastermind.game.errors import InvalidCode
from mastermind.game.match import Match
from mastermind.game.notation import parse_secret
from mastermind.game.rules import Rules, choose_rules
from mastermind.game.setup import Setup


def new_game(
    rules: Rules | str = "numerical", *, secret: str | None = None, seed: str | None = None
) -> Match:
    """A game for one codebreaker, on a preset or any `Rules`, with a drawn or given secret."""
    if secret is not None and seed is not None:
        raise InvalidCode("Give a secret or a seed, not both.")
    rules = choose_rules(rules) if isinstance(rules, str) else rules
    secret = draw_code(rules, seed) if secret is None else parse_secret(rules, secret)
    return Match.start(Setup(rules, secret))


def play_out(game: Match, solver: Solver) -> Board:
    """Let a solver finish a game. The board that it ends on is `solved` if it won."""
    while not game.over:
        game = game.guess(game.setup.rules.spell(solver(game.view().board)))
    return game.view().board
