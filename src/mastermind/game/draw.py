"""Secrets: drawn by the system, or derived from a seed."""

import hashlib
import secrets

from mastermind.game.rules import Rules


def drawn_from(rules: Rules) -> Rules:
    """The part of the rules that settles a seed's code. Boards that agree in it share a daily."""
    return Rules(rules.pegs, rules.alphabet, rules.repeats, leading_zero=rules.leading_zero)


def code_at(rules: Rules, index: int) -> str:
    """The code at this place, from 0, in alphabetical order."""
    symbols = list(rules.alphabet)
    block = rules.size
    if not rules.leading_zero:  # count on from the codes that start with 0
        zeros = rules.size // (rules.colors - 1)
        block, index = block + zeros, index + zeros
    code = ""
    for _ in range(rules.pegs):
        block //= len(symbols)
        place, index = divmod(index, block)
        code += symbols[place] if rules.repeats else symbols.pop(place)
    return code


def draw_code(rules: Rules, seed: str | None = None) -> str:
    """A uniformly drawn code. The code of a seed is a promise: never change this derivation."""
    if seed is None:
        return code_at(rules, secrets.randbelow(rules.size))
    # With the same digest, a seed's code on one of the two boards would give away the other's.
    kind = f"{int(rules.repeats)}{'' if rules.leading_zero else '-no-leading-zero'}"
    text = f"mastermind:{rules.pegs}:{rules.alphabet}:{kind}:{seed}"
    digest = hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()
    return code_at(rules, int.from_bytes(digest) % rules.size)
