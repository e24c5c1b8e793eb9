"""A row: perhaps a label and a number, then a code, then a score.

Nothing need set the three apart, so every way to cut the line between its words is tried. It is
read only if one way fits the board, and none suggests that it was written for a shorter code.
"""

import re
import string
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from mastermind.game.board import Turn
from mastermind.game.errors import InvalidCode, InvalidScore
from mastermind.game.notation.codes import count_of_pegs, is_guess, parse_played, pegs_in
from mastermind.game.notation.scores import Mark, Written, is_possible, is_usual_mark, read_score
from mastermind.game.rules import MAX_PEGS, Rules
from mastermind.game.tokens import ARROW, WORD, fold, quoted

LABEL = re.compile(
    r"[*+•◦‣▪]|#?(?:guess|row|try|turn|attempt|move|round|code|no)?#?"
    r"(?:([0-9]{1,3})(?:st|nd|rd|th)?)?"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})([^\s*][^*]*[^\s*])\1(?![\w*])")  # Markdown's
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+")  # as a spreadsheet may write a code
_LONGEST_CODE = 3 * MAX_PEGS  # words, since a name may have several
_LONGEST_LEAD = 4  # words, as in `Row no. 1: Guess`


class Row(NamedTuple):
    """A guess, and its score as it was written."""

    guess: str
    written: Written


class _Cut(NamedTuple):
    """A stretch of a line that could be its code, and the `rest` of the line after it."""

    start: int
    code: str
    words: list[str]
    rest: str

    @property
    def pegs(self) -> int:
        return len("".join(self.words))

    @property
    def is_even(self) -> bool:
        """Whether the pegs are all run together, or all set apart."""
        return len(self.words) in (1, self.pegs) or bool(_THOUSANDS.fullmatch(self.code))

    @property
    def is_set_off(self) -> bool:
        """Whether the code plainly ends here: at an arrow, a bracket, or its widest gap."""
        gap = WORD.split(self.rest)[0]
        widest = max(map(_width, WORD.split(self.code)))
        return bool(ARROW.search(gap)) or (
            self.is_even and (gap.startswith((")", "]", "}")) or _width(gap) > widest)
        )


def _width(gap: str) -> int:
    return len(gap) + any(map(str.isspace, gap)) + 2 * ("\t" in gap)


def parse_row(rules: Rules, text: str, b: Mark | None = None) -> Turn:
    """Read a guess and its score: `1122=1,0`, `1122 1 0`, `3. 1122 - 1 bull`, `| 1122 | 1A |`.

    `b` is what a B with no other mark means, or None if that is not known.
    """
    guess, written = read_row(rules, text)
    return Turn(guess, written.settle(rules, b))


def read_row(rules: Rules, text: str) -> Row:
    """Read a row, and leave its score to be settled."""
    text = fold(text)
    if not any("*" in fold(name) for name in (*rules.symbols, *rules.marks)):
        text = _EMPHASIS.sub(r"\2", text)
    cuts = list(_cuts(rules, text))
    scored = [(cut, written) for cut in cuts if (written := _score_after_code(rules, cut.rest))]
    fitting = [(cut, written) for cut, written in scored if cut.pegs == rules.pegs]
    others = [cut for cut, written in scored if _suits_another_board(rules, cut, written)]
    if not fitting:
        if row := _run_of_emoji(rules, text):
            return row
        raise _other_board(rules, others[0]) if others else _cause(rules, text, cuts)
    cut, written = fitting[0]
    may_be_a_number = WORD.search(text, 0, cut.start) or cut.rest.startswith((". ", ") "))
    if len(fitting) > 1 and (may_be_a_number or not cut.is_set_off):
        raise InvalidCode(
            f"The code could be {quoted(cut.code)} or {quoted(fitting[1][0].code)}. "
            "Put = between the code and its score."
        )
    shorter = [other for other in others if other.pegs < cut.pegs and other.start >= cut.start]
    if shorter and not cut.is_set_off:
        raise _may_be_shorter(rules, cut, written, shorter[-1])
    return Row(parse_played(rules, cut.code), written)


def score_or_none(rules: Rules, text: str) -> Written | None:
    with suppress(InvalidScore):
        return read_score(rules, text)
    return None


def _score_after_code(rules: Rules, rest: str) -> Written | None:
    """The score that the rest of a line is, unless it starts with one more peg.

    To a player who has named other marks, a symbol such as white is a peg, up to an arrow.
    """
    if rules.marks and rules.symbols and (word := WORD.search(rest)):
        is_peg = is_usual_mark(rules, word[0]) and pegs_in(rules, word[0])
        if is_peg and not ARROW.search(rest, 0, word.start()):
            return None
    return score_or_none(rules, rest)


def _run_of_emoji(rules: Rules, text: str) -> Row | None:
    """A code with its marks straight after it, if none of these could be a peg or have a count."""
    start = _last_start(rules, text)
    for end in range(start + 1, min(len(text), start + _LONGEST_CODE)):
        code, rest = text[start:end], text[end:]
        if not WORD.fullmatch(text, start, end + 1) or any(map(str.isalnum, code[-1] + rest)):
            continue
        has_a_peg = any(set(pegs_in(rules, sign)) & set(rules.alphabet) for sign in rest)
        if not has_a_peg and is_guess(rules, code) and (written := score_or_none(rules, rest)):
            return Row(parse_played(rules, code), written)
    return None


def starts(text: str) -> Iterator[tuple[int, str]]:
    """Each place where the code could start: at the first word, and after each label or number.

    With it comes the number just before it, with its gap, if that could be a peg, as `1.` cannot.
    """
    numbered, number = False, ""
    words = list(WORD.finditer(text))
    for word, following in zip(words[: _LONGEST_LEAD + 1], [*words[1:], None], strict=False):
        yield word.start(), number
        if not following or not (label := LABEL.fullmatch(word[0])) or (numbered and label[1]):
            return
        numbered, number = numbered or bool(label[1]), text[word.start() : following.start()]
        if not re.fullmatch(r"[0-9]+[^0-9.:)]+", number):
            number = ""


def _starts_on(rules: Rules, text: str) -> Iterator[tuple[int, str]]:
    """The `starts` on this board, where the player's own symbol or mark, such as *, is no label."""
    own = {name for name in map(fold, (*rules.symbols, *rules.marks)) if not name.isdecimal()}
    for start, number in starts(text):
        if own.isdisjoint(WORD.findall(text, 0, start)):
            yield start, number


def _last_start(rules: Rules, text: str) -> int:
    """Where the line goes on after all that is plainly a label."""
    return max((start for start, number in _starts_on(rules, text) if not number), default=0)


def _cuts(rules: Rules, text: str) -> Iterator[_Cut]:
    """Every stretch of whole words that is made of pegs, and has only a label before it."""
    for start, number in _starts_on(rules, text):
        for cut in _cuts_from(rules, text, start):
            if not number or _counts_the_row(number, cut):
                yield cut


def _cuts_from(rules: Rules, text: str, start: int) -> Iterator[_Cut]:
    for last in islice(WORD.finditer(text, start), _LONGEST_CODE):
        code, rest = text[start : last.end()], text[last.end() :]
        if "-" not in rules.marks:
            rest = re.sub("^-(?=[0-9])", ",", rest)  # in `1122-1-1` it is no minus
        cut = _Cut(start, code, pegs_in(rules, code), rest)
        if cut.pegs > MAX_PEGS or not (cut.pegs or rules.symbols):  # a name may go on
            break
        if cut.pegs:
            yield cut


def _counts_the_row(number: str, cut: _Cut) -> bool:
    """Whether a number can be told from the pegs: it is shorter than they, and has another gap."""
    gap = number.lstrip(string.digits)
    return cut.pegs > len(number) - len(gap) and cut.is_even and gap not in WORD.split(cut.code)


def _suits_another_board(rules: Rules, cut: _Cut, written: Written) -> bool:
    mixes_forms = not rules.symbols and len(set(map(str.isdecimal, WORD.findall(cut.code)))) > 1
    if cut.pegs > rules.pegs and mixes_forms and "_" not in cut.code:
        return False  # `red red blue blue 1 red` has run on into its score
    other = Rules(cut.pegs, rules.alphabet, blanks=True)
    return cut.pegs != rules.pegs and cut.is_even and is_possible(other, written.score)


def _other_board(rules: Rules, cut: _Cut) -> InvalidCode:
    code, pegs = rules.spell("".join(cut.words)), count_of_pegs(cut.pegs)
    cause = (
        f"The code {code} has {pegs}, and this board has {rules.pegs}. "
        f"To play that board, choose {pegs} (--pegs {cut.pegs})."
    )
    if ARROW.search(cut.rest) and not rules.symbols and cut.code == code:
        return InvalidCode(f"{rules.wrong_length('Guess')} {cause}")
    extra = WORD.findall(cut.code)[rules.pegs :]
    if extra and extra[0].isalpha() and len(extra[0]) > 1 and not (rules.marks or cut.is_set_off):
        cause += (
            f" If {quoted(extra[0])} is a mark, name your own marks, exact then near (--marks)."
        )
    return InvalidCode(cause)


def _may_be_shorter(rules: Rules, cut: _Cut, written: Written, shorter: _Cut) -> InvalidCode:
    """Refuse a row whose last peg could start its score. Only a row of this board is suggested."""
    other = _other_board(rules, shorter)
    if not (is_guess(rules, cut.code) and is_possible(rules, written.score)):
        return other
    code, disputed = rules.spell("".join(cut.words)), WORD.findall(cut.code)[-1]
    if disputed.isdecimal():
        return InvalidCode(f"{other} If you mean {code}={written.score}, write that.")
    typed = code if rules.symbols else " ".join(WORD.findall(cut.code))
    return InvalidCode(
        f"{quoted(disputed)} could be the last peg or part of the score. If it is a peg, put = "
        f"after it, as in {typed}={written.score}. If not, the code is short. {other}"
    )


def _cause(rules: Rules, text: str, cuts: list[_Cut]) -> InvalidCode | InvalidScore:
    """Why a line is no row: a fault of its score, a stray word before its code, or of the code."""
    start = _last_start(rules, text)
    whole = [cut for cut in cuts if cut.pegs == rules.pegs and cut.rest.strip(" \t,;|\"')]")]
    if not whole and (stray := _stray_words(rules, text, start)):
        return stray
    try:
        if whole:
            read_score(rules, whole[-1].rest)
        for word in islice(WORD.finditer(text, start), _LONGEST_CODE):
            rest = text[word.end() :]
            if _score_after_code(rules, rest) or ARROW.search(WORD.split(rest)[0]):
                parse_played(rules, text[start : word.end()])
                read_score(rules, rest)
    except (InvalidCode, InvalidScore) as refusal:
        return refusal
    return not_a_row(rules)


def _stray_words(rules: Rules, text: str, start: int) -> InvalidCode | None:
    """Name what stands between the labels and a whole code that comes later, if one does."""
    for before, word in islice(pairwise(WORD.finditer(text, start)), _LONGEST_CODE):
        gap = text[before.end() : word.start()]
        if ARROW.search(gap):
            break
        for cut in _cuts_from(rules, text, word.start()):
            stands_apart = cut.is_even and gap not in WORD.split(cut.code)
            if stands_apart and WORD.search(cut.rest) and cut.pegs == rules.pegs:
                stray = text[text.rfind(" ", 0, start) + 1 : word.start()].strip(" \t:,;|-")
                return InvalidCode(
                    f"{quoted(stray)} stands before the code {rules.spell(''.join(cut.words))}, "
                    "and is not a label or the number of the row. Leave it out."
                )
    return None


def not_a_row(rules: Rules) -> InvalidScore:
    example = rules.spell(rules.example)
    return InvalidScore(f"Give a row as a guess and its score, such as {example}=1,0.")
