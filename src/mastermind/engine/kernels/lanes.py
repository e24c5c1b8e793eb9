"""This module teaches Numba a value of 512 bits: one bit, or *lane*, for each of 512 guesses.

It is an LLVM vector, so it becomes one AVX-512 register, two of AVX2 or four of NEON. In memory it
is a *slot*: 8 words of a `Words` array.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model
from numpy.typing import NDArray

WORDS = 8
LANES = 64 * WORDS

Words: TypeAlias = NDArray[np.int64]


class Lanes(Protocol):
    def __and__(self, other: "Lanes") -> "Lanes": ...
    def __or__(self, other: "Lanes") -> "Lanes": ...
    def __xor__(self, other: "Lanes") -> "Lanes": ...
    def __invert__(self) -> "Lanes": ...


def slots(count: int) -> Words:
    """Allocate uninitialised slots that do not straddle cache lines."""
    words = np.empty((count + 1) * WORDS, np.int64)
    return words[-words.ctypes.data % 64 // 8 :][: count * WORDS]


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, WORDS)


@register_model(_LanesType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _define(function: Callable[..., Any], instruction: str, arity: int) -> None:
    class Typing(AbstractTemplate):
        def generic(self, args: Any, kws: Any) -> Any:
            return _LANES(*args) if args == (_LANES,) * arity else None

    infer_global(function)(Typing)
    lower_builtin(function, *[_LANES] * arity)(
        lambda context, builder, signature, args: getattr(builder, instruction)(*args)
    )


_define(operator.and_, "and_", 2)
_define(operator.or_, "or_", 2)
_define(operator.xor, "xor", 2)
_define(operator.invert, "not_", 1)


def _pointer(context: Any, builder: Any, kind: Any, array: Any, index: Any, to: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, to.as_pointer()), [index])


def _splat(builder: Any, kind: Any, value: Any) -> Any:
    first = builder.insert_element(kind(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), kind.count)(None))


def _load(typing: Any, array: Any, slot: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(context, builder, array, args[0], args[1], _VECTOR), align=8)

    return _LANES(array, types.int64), emit


def _store(typing: Any, array: Any, slot: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(
            args[2], _pointer(context, builder, array, args[0], args[1], _VECTOR), align=8
        )

    return types.void(array, types.int64, _LANES), emit


def _fill(typing: Any, bit: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _splat(builder, _VECTOR, builder.neg(args[0]))

    return _LANES(types.int64), emit


def _any_lane(typing: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.icmp_unsigned("!=", args[0], _VECTOR(None))
        mask = builder.bitcast(words, ir.IntType(WORDS))
        return builder.icmp_unsigned("!=", mask, mask.type(0))

    return types.boolean(_LANES), emit


def _word_of(typing: Any, value: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.extract_element(*args)

    return types.int64(_LANES, types.int64), emit


def _unpack_lanes(typing: Any, out: Any, row: Any, array: Any, start: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        numbers = ir.VectorType(ir.IntType(32), 64)
        total = cgutils.alloca_once_value(builder, numbers(None))
        with cgutils.for_range(builder, args[4]) as loop:
            index = builder.add(args[3], builder.mul(loop.index, _WORD(WORDS)))
            word = builder.load(_pointer(context, builder, array, args[2], index, _WORD))
            chosen = builder.bitcast(word, ir.VectorType(ir.IntType(1), 64))
            weight = builder.trunc(builder.shl(_WORD(1), loop.index), numbers.element)
            added = builder.select(chosen, _splat(builder, numbers, weight), numbers(None))
            builder.store(builder.or_(builder.load(total), added), total)
        builder.store(
            builder.load(total), _pointer(context, builder, out, args[0], args[1], numbers), 4
        )

    return types.void(out, types.int64, array, types.int64, types.int64), emit


def _popcount(typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, args: builder.ctpop(args[0])


def _lowest_bit(typing: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


def _bit_length(typing: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(_WORD(64), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), emit


load: Callable[[Words, int], Lanes] = intrinsic(_load)
store: Callable[[Words, int, Lanes], None] = intrinsic(_store)
fill: Callable[[int], Lanes] = intrinsic(_fill)  # every lane 0, or every lane 1
any_lane: Callable[[Lanes], bool] = intrinsic(_any_lane)
word_of: Callable[[Lanes, int], int] = intrinsic(_word_of)
# unpack_lanes(out, row, words, start, bits) writes 64 lanes of a sliced number to out[row].
unpack_lanes: Callable[[NDArray[np.int32], int, Words, int, int], None] = intrinsic(_unpack_lanes)
popcount: Callable[[int], int] = intrinsic(_popcount)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
bit_length: Callable[[int], int] = intrinsic(_bit_length)
# Numba compiles a function again for each constant or integer width passed. This cast avoids it.
as_int64 = cast(Callable[[int], int], np.int64)
