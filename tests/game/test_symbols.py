"""The player's own symbols and marks: which sets are taken, and how they are typed."""

import pytest

from mastermind.game.errors import InvalidCode, InvalidRules
from mastermind.game.notation import parse_code
from mastermind.game.rules import choose_rules
from mastermind.game.symbols import is_one_character, split_names

FAMILY, RAINBOW_FLAG = "👨\u200d👩\u200d👧", "🏳\ufe0f\u200d🌈"


def board(symbols, marks=None):
    return choose_rules(symbols=split_names(symbols), marks=marks and split_names(marks))


@pytest.mark.parametrize(
    ("symbols", "typed", "code"),
    [
        ("blue,light blue,sky-blue", "light blue blue, Sky Blue lightblue", "2132"),
        ("azul,azul claro", "azul azul claro azul azul claro", "1212"),
        ("R,G,B,Y", "rgby", "1234"),
        ("0,1,2,3,4,5", "0 5 0 1", "0501"),
        ("2,4,6,8", "8642", "4321"),
        ("1,2,3,4,5,6,7,8,9,10", "10 1 10 2", "9091"),
        ("weiß,grün,rosé", "WEISS gru\u0308n, ROSÉ-Grün", "1232"),
        ("gru\u0308n,rot", "grün rot rot grün", "1221"),
        ("kırmızı,yeşil", "KIRMIZI YEŞİL yeşil kırmızı", "1221"),
        ("红色，绿色，蓝色", "红色绿色 蓝色、红色", "1231"),
        ("लाल,हरा", "लाल हरा हरा लाल", "1221"),
        (f"❤\ufe0f,👍,👍🏽,{FAMILY}", f"👍🏽❤👍{FAMILY}", "3124"),
        ("🇩🇪,🇪🇸,🇸🇪", "🇩🇪🇸🇪🇪🇸🇸🇪", "1323"),
        ("red,green", "['red', 'green', 'green', 'red']", "1221"),
    ],
)
def test_a_code_is_typed_in_any_names(symbols, typed, code):
    rules = board(symbols)
    assert parse_code(rules, typed) == parse_code(rules, rules.spell(code)) == code


@pytest.mark.parametrize(
    "name", ["a", "e\u0301", "❤\ufe0f", "👍🏽", FAMILY, RAINBOW_FLAG, "🇩🇪", "1\ufe0f\u20e3"]
)
def test_one_character_is_what_a_reader_sees(name):
    assert is_one_character(name)
    assert not is_one_character(name * 2)


@pytest.mark.parametrize(
    ("symbols", "marks", "cause"),
    [
        ("red,green,red", None, "given twice"),
        ("b,B", None, "typed alike"),
        ("é,e\u0301", None, "typed alike"),
        ("red,,green", None, "empty"),
        ("red,\ufe0f", None, "empty"),
        (f"red,{'a' * 25}", None, "more than 24"),
        ("red,a\x1b[2J", None, "control"),
        ("red,\u202egreen", None, "control"),
        ("red,\udc80", None, "control"),
        ("red,blue/green", None, 'Write it as "bluegreen"'),
        ("blue,green,blue green", None, "could be read as"),
        ("red,blue", "well placed,misplaced", 'Write it as "wellplaced"'),
        ("red,_", None, "blank"),
        ("red,a=b", None, "sets words apart"),
        ("1,2,12", None, "could be read as"),
        (f"👨,👩,👧,{FAMILY}", None, "could be read as"),
        ("ab,c,a,bc", None, "could be read as"),
        ("RGBY", None, "commas"),
        ("a,b,c,d,e,f,g,h,i,j,k", None, "from 1 to 10"),
        ("X,Y", "1,2", "count"),
        ("X,Y", "hit,HIT", "typed alike"),
        ("X,Y", "+,++", "could be read as"),
        ("X,Y", "+", "two marks"),
        ("X,Y", "+,|", "sets words apart"),
    ],
)
def test_names_that_cannot_be_typed_or_told_apart_are_refused(symbols, marks, cause):
    with pytest.raises(InvalidRules) as refusal:
        board(symbols, marks)
    assert cause in str(refusal.value)
    assert str(refusal.value).replace("\u200d", "").isprintable()


def test_a_refusal_names_the_strange_word_and_not_half_of_a_name():
    with pytest.raises(InvalidCode, match='"teal" is not a colour'):
        parse_code(board("red,light blue"), "light blue red teal red")


def test_refusals_speak_of_pegs_and_colours():
    rules = choose_rules("numerical", symbols=["pink", "green", "red", "blue"])
    with pytest.raises(InvalidCode, match="Guess must be 4 pegs, not 3"):
        parse_code(rules, "pink green red")
    with pytest.raises(InvalidCode, match="Colours must not repeat"):
        parse_code(rules, "pink green red red")
