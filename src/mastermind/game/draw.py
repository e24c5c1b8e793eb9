"""Secrets: drawn by the system, or derived from a seed."""

import hashlib
import secrets

from mastermind.game.rules import Rules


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
    text = f"mastermind:{rules.pegs}:{rules.alphabet}:{int(rules.repeats)}:{seed}"
    digest = hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()
    return code_at(rules, int.from_bytes(digest) % rules.size)
