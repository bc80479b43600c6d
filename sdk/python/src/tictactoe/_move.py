"""Moves, and the conversion of a user's value to a move."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable
from typing import SupportsIndex

Move = tuple[int, int]
"""A cell as (row, column). Both count from 0, starting at the top left."""

MoveLike = Iterable[SupportsIndex]
"""Two integers in any ordered form, such as a tuple, a list or a NumPy array."""


class IllegalMoveError(ValueError):
    """The value is not a move, or the rules do not allow the move."""


def as_move(value: MoveLike) -> Move:
    """Return the value as a tuple of two built-in integers, or raise IllegalMoveError."""
    if isinstance(value, (str, bytes, set, frozenset, dict)):  # These can have two elements, but are not cells.
        raise _not_a_move(value)
    try:
        row, col = value
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise _not_a_move(value) from None


def _not_a_move(value: object) -> IllegalMoveError:
    return IllegalMoveError(f"{reprlib.repr(value)} is not a move: a move is two integers, such as (0, 2)")
