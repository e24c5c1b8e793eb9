"""What can be refused. Every message is a whole sentence that a player can act on."""


class MastermindError(Exception):
    """The base of every error that this package raises on purpose."""


class InvalidRules(MastermindError):
    """The rules are out of range, or allow no code."""


class InvalidCode(MastermindError):
    """The text is not a code on this board."""


class InvalidScore(MastermindError):
    """The text is not a score on this board."""


class ImpossibleScore(InvalidScore):
    """The score is readable, but cannot occur."""


class AmbiguousScore(InvalidScore):
    """The score can be read in two ways, as 2B can."""


class InvalidDate(MastermindError):
    """There is no daily puzzle for this date."""


class InvalidName(MastermindError):
    """The text cannot be a player's name."""


class IllegalMove(MastermindError):
    """The move is not the one that is due."""


class StaleMove(IllegalMove):
    """The move was made for another turn: it is late, or was sent twice."""


class NotStarted(IllegalMove):
    """The game is still waiting for players."""


class NotYourTurn(IllegalMove):
    """In lock-step, the seat has played this round."""


class SeatFinished(IllegalMove):
    """The seat has won, lost or left."""


class GameFull(IllegalMove):
    """The game takes no more players."""


class NameTaken(IllegalMove):
    """Another seat has this name."""


class HintsOff(IllegalMove):
    """The game is played without the coach."""

    def __init__(self, message: str = "Hints are off in this game.") -> None:
        super().__init__(message)


class WrongGrade(IllegalMove):
    """The grade is not what the entered code gives the guess."""


class NoCodeFits(MastermindError):
    """The rows contradict each other."""

    def __init__(self, message: str = "No code fits all of these scores.") -> None:
        super().__init__(message)
