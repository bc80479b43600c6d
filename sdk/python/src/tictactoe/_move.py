"""Moves, and the conversion of a user's value to a move."""

from __future__ import annotations

import operator
import re
import reprlib
from collections.abc import Iterable
from typing import SupportsIndex, Union

Move = tuple[int, int]
"""A cell as (row, column). Both count from 0, starting at the top left."""

MoveLike = Union[Iterable[SupportsIndex], str]
"""Two integers in any ordered form, such as a tuple, a list or a NumPy array, or a cell's name, such as "a3"."""


class IllegalMoveError(ValueError):
    """The value is not a move, or the rules do not allow the move."""


def as_move(value: MoveLike) -> Move:
    """Return the value as a tuple of two built-in integers, or raise IllegalMoveError."""
    if isinstance(value, str):
        return _parse_name(value)
    if isinstance(value, (bytes, set, frozenset, dict)):  # These can have two elements, but are not cells.
        raise _not_a_move(value)
    try:
        row, col = value
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise _not_a_move(value) from None


def _parse_name(name: str) -> Move:
    """Parse a name as the web page writes it. The rows are a to z and then aa, and the columns count from 1."""
    match = re.fullmatch(r"([a-z]{1,2})([1-9][0-9]?)", name.lower())
    if not match:
        raise _not_a_move(name)
    row = 0
    for letter in match[1]:
        row = row * 26 + ord(letter) - ord("a") + 1
    return row - 1, int(match[2]) - 1


def _not_a_move(value: object) -> IllegalMoveError:
    return IllegalMoveError(f"{reprlib.repr(value)} is not a move: a move is two integers, such as (0, 2)")
