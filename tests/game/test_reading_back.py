"""Any board, written in any supported form, reads back the same or is refused."""

import random
import unicodedata
from collections import Counter

from mastermind import MastermindError, Turn, score
from mastermind.game.colors import palette
from mastermind.game.notation.transcript import read_transcript
from mastermind.game.rules import choose_rules

SYMBOLS = [
    None,
    None,
    "pink,green,yellow,red,black,white",
    "R,G,B,Y,W,C",
    "blue,light blue,sky-blue,azul,azul claro",
    "0,1,2,3,4,5",
    "a,b,c,d,e,f",
    "1,2,3,4,5,6,7,8,9,10",
    "9,7,5,3,1,0",
    "weiß,grün,rosé,красный,红色,أحمر",
    "⚫,⚪,❤\ufe0f,👍,👍🏽,👨\u200d👩\u200d👧,🇩🇪",
]
MARKS = [None, None, None, "Fermi,Pico,Bagels", "+,-", "X,O,.", "✅,🔁", "*,•", "near,exact"]
MARKS += ["red,white", "R,W"]  # which are also symbols of some sets
CODES = [
    ("", "{}"),
    ("", "{}"),
    (" ", "{}"),
    (",", "{}"),
    ("-", "{}"),
    (", ", "[{}]"),
    (" ", "({})"),
]
ROWS = [
    "{code}={score}",
    "{code} {score}",
    "{code}\t{score}",
    "{code},{score},",
    "{code}: {score}",
    "{code} -> {score}",
    '"{code}";"{score}"',
    "| {code} | {score} |",
    "| {number} | {code} | {score} |",
    "{number}. {code} {score}",
    "{number}) {code} = {score}",
    "{number}\t{code}\t{score}",
    "#{number} {code} {score}",
    "* {code} {score}",
    "• {number}th guess: **{code}** has {score}",
    "Guess {number}: {code} => {score}",
    "Guess: {code} | Reply: {score}",
]
COUNTS = ["no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
ABOVE = [[], [], ["Guess,Exact,Near"], ["My game of 2024-03-01", ""], ["|---|---|"]]


def scores(rules, exact, near):
    """Every way to write this score."""
    numbers = [f"{exact},{near}", f"{exact} {near}" if exact or near else "0"]
    if rules.marks:
        hit, close, *nothing = rules.marks
        marks, none = [hit] * exact + [close] * near, nothing[0] if nothing else "0"
        counted = [f"{exact} {hit}, {near} {close}", f"{close}{near} {hit}{exact}"]
        return [*numbers, *counted, " ".join(marks) or none, "".join(marks[::-1]) or none]
    return [
        *numbers,
        f"{exact}A{near}B",
        f"{exact}A" * bool(exact) + f"{near}B" * bool(near) or "0A",
        f"{exact}b" * bool(exact) + f"{near}w" * bool(near) or "none",
        f"{near} Cows and {exact} Bulls.",
        f"{COUNTS[exact]} bull(s), {COUNTS[near]} cow(s)",
        "B" * exact + "C" * near or "0",
        f"position:{exact} exist:{near}",
        " ".join(["black"] * exact + ["white"] * near) or "nothing",
        "⚪" * near + "⚫" * exact or "0",
        "b" * exact + "w" * near or "0",
    ]


def some_rules(chance):
    """Not of one peg, where a row's number cannot be told from its code: `1 0 0`."""
    symbols, marks = (chance.choice(sets) for sets in (SYMBOLS, MARKS))
    return choose_rules(
        chance.choice(["classic", "easy", "super"]),
        pegs=chance.choice([2, 3, 3, 4, 4, 4, 4, 5, 6, 10]),
        blanks=chance.random() < 0.2,
        symbols=symbols and symbols.split(","),
        marks=marks and marks.split(","),
    )


def some_transcript(chance, rules):
    """The rows of a game, and the lines that one player, with one way of writing, makes of them."""
    names = dict(zip(rules.alphabet, rules.names, strict=True))
    gap, around = chance.choice(CODES)
    if not rules.symbols and chance.random() < 0.3:
        names, gap = {paint.symbol: paint.color for paint in palette(rules)}, gap or " "
    row, way = chance.choice(ROWS), chance.randrange(len(scores(rules, 0, 0)))
    case, form = chance.choice([str, str.upper, str.lower]), chance.choice(["NFC", "NFD"])
    secret = "".join(chance.choices(rules.alphabet, k=rules.pegs))
    turns, lines = [], list(chance.choice(ABOVE))
    for number in range(1, chance.randint(2, 4)):
        guess = "".join(chance.choices(rules.alphabet + "_" * rules.blanks, k=rules.pegs))
        turns.append(Turn(guess, score(secret, guess)))
        code = around.format(gap.join(names.get(symbol, symbol) for symbol in guess))
        line = row.format(number=number, code=code, score=scores(rules, *turns[-1].score)[way])
        lines.append(unicodedata.normalize(form, case(line)))
    if rules.marks[:1] == ("near",):  # whose header would name the columns the other way round
        lines = [line for line in lines if line != "Guess,Exact,Near"]
    return tuple(turns), lines


def test_a_board_reads_back_the_same_or_is_refused():
    results = Counter()
    for seed in range(3000):
        chance = random.Random(seed)
        rules = some_rules(chance)
        turns, lines = some_transcript(chance, rules)
        try:
            assert read_transcript(rules, lines).turns() == turns, (seed, rules, lines)
            results["read"] += 1
        except MastermindError:
            results["refused"] += 1
    assert results["refused"] < 0.05 * results.total(), results


def test_a_row_as_we_write_it_is_never_refused():
    for seed in range(500):
        chance = random.Random(seed)
        rules = some_rules(chance)
        turns, _ = some_transcript(chance, rules)
        lines = [f"{rules.spell(guess)}={score}" for guess, score in turns]
        assert read_transcript(rules, lines).turns() == turns, (seed, rules, lines)
