"""The rules of the game."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import Literal, get_args

from tictactoe._move import IllegalMoveError, Move, MoveLike, as_move

Side = Literal["X", "O"]
Variant = Literal["freestyle", "exact", "renju"]

_EMPTY = "."
_BORDER = "#"
_MAX_SIZE = 64


class Board:
    """A position in a game of k-in-a-row, with the moves that led to it. X moves first.

    >>> board = Board(size=3, moves=[(1, 1)])
    >>> board.play((0, 2))
    >>> print(board)
      0 1 2
    0 . . O
    1 . X .
    2 . . .
    >>> board[0, 2], board.to_move, board.winner
    ('O', 'X', None)

    In "freestyle", a line of win_length or more marks wins. In "exact", a longer line does not win. In "renju", X needs
    exactly five and O needs five or more.

    Renju also forbids some of X's moves. A board does not compute those. It knows the cells that the server forbids in
    the position that it was created with, and in every other position it allows every empty cell.
    """

    def __init__(
        self,
        size: int | None = None,
        win_length: int | None = None,
        variant: Variant = "freestyle",
        *,
        moves: Iterable[MoveLike] = (),
        forbidden: Iterable[MoveLike] = (),
    ) -> None:
        """Create a board, and play the moves on it. The cells in forbidden are illegal in the resulting position.

        The size defaults to 3, and win_length to the size. In renju they default to 15 and 5.
        """
        if size is None:
            size = 15 if variant == "renju" else 3
        if win_length is None:
            win_length = 5 if variant == "renju" else size
        _check_rules(size, win_length, variant)
        self._size = size
        self._win_length = win_length
        self._variant = variant

        # The cells are stored row by row. Each row is followed by a border cell, and the last row by a border row, so
        # a walk along a line needs no bounds checks. A negative index also lands in the border row.
        self._width = size + 1
        self._cells = ([_EMPTY] * size + [_BORDER]) * size + [_BORDER] * (size + 2)
        self._all_moves = [(row * self._width + col, (row, col)) for row in range(size) for col in range(size)]
        self._moves: list[Move] = []
        self._winner: Side | None = None

        self._forbidden: frozenset[Move] = frozenset()
        self._forbidden_after: list[Move] = []
        for move in moves:
            self.play(move)
        self._forbidden = frozenset(map(as_move, forbidden))
        self._forbidden_after = self._moves.copy()

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return self._size

    @property
    def win_length(self) -> int:
        """The number of marks in a row that wins."""
        return self._win_length

    @property
    def variant(self) -> Variant:
        """The variant of the rules, which determines whether a longer line wins."""
        return self._variant

    @property
    def to_move(self) -> Side:
        """The side that did not make the last move."""
        return "O" if len(self._moves) % 2 else "X"

    @property
    def winner(self) -> Side | None:
        """The side that has completed a line, or None."""
        return self._winner

    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
        return self._winner is not None or len(self._moves) + len(self._forbidden_now()) >= len(self._all_moves)

    @property
    def moves(self) -> list[Move]:
        """A new list of the moves so far, in the order of play."""
        return self._moves.copy()

    @property
    def rows(self) -> list[str]:
        """A new list of the rows from top to bottom, such as ["..O", ".X.", "..."]."""
        return "".join(self._cells).split(_BORDER)[: self._size]

    def __getitem__(self, cell: Move) -> str:
        """Return "X", "O" or "." for board[row, col]. Raise IndexError if the cell is off the board."""
        try:
            row, col = cell
        except (TypeError, ValueError):
            raise TypeError("write board[row, col] to read a cell, or board.rows to get the rows") from None
        if not (0 <= row < self._size and 0 <= col < self._size):
            raise IndexError(self._off_board(row, col))
        return self._cells[row * self._width + col]

    def legal_moves(self) -> list[Move]:
        """Return a new list of the legal moves, row by row. It is empty if the game is over."""
        if self._winner is not None:
            return []
        cells, forbidden = self._cells, self._forbidden_now()
        empty = [move for index, move in self._all_moves if cells[index] == _EMPTY]
        return [move for move in empty if move not in forbidden] if forbidden else empty

    def play(self, move: MoveLike) -> None:
        """Place the mark of the side to move. Raise IllegalMoveError, and change nothing, if that is not allowed."""
        row, col = cell = as_move(move)
        if not (0 <= row < self._size and 0 <= col < self._size):
            raise IllegalMoveError(self._off_board(row, col))
        if self._winner is not None:
            raise IllegalMoveError(f"{cell} cannot be played, because {self._winner} has already won")
        index = row * self._width + col
        if self._cells[index] != _EMPTY:
            raise IllegalMoveError(f"{cell} is already taken by {self._cells[index]}")
        if cell in self._forbidden_now():
            raise IllegalMoveError(f"{cell} is forbidden to {self.to_move} by the rules of renju")

        side = self.to_move
        self._cells[index] = side
        self._moves.append(cell)
        if self._completes_line(index, side):
            self._winner = side

    def undo(self) -> Move:
        """Take back the last move, and return it. Raise IndexError if the board is empty."""
        if not self._moves:
            raise IndexError("there is no move to undo")
        row, col = self._moves.pop()
        self._cells[row * self._width + col] = _EMPTY
        self._winner = None
        return row, col

    def copy(self) -> Board:
        """Return an independent board with the same rules and moves."""
        return copy.copy(self)

    def __copy__(self) -> Board:
        board = object.__new__(type(self))
        board.__dict__.update(self.__dict__, _cells=self._cells.copy(), _moves=self._moves.copy())
        return board

    def __str__(self) -> str:
        """Draw the board, with the numbers of its rows and columns."""
        width = len(str(self._size - 1))
        table = [["", *map(str, range(self._size))]]
        table += [[str(number), *row] for number, row in enumerate(self.rows)]
        return "\n".join(" ".join(text.rjust(width) for text in line) for line in table)

    def __repr__(self) -> str:
        """Return the code that creates this position."""
        forbidden = f", forbidden={sorted(self._forbidden)}" if self._forbidden_now() else ""
        return f"Board({self._size}, {self._win_length}, {self._variant!r}, moves={self._moves}{forbidden})"

    def _forbidden_now(self) -> frozenset[Move]:
        if self._forbidden and self._moves != self._forbidden_after:
            return frozenset()
        return self._forbidden

    def _completes_line(self, index: int, side: Side) -> bool:
        cells, width = self._cells, self._width
        longer_wins = self._variant == "freestyle" or (self._variant == "renju" and side == "O")
        for step in (1, width, width + 1, width - 1):
            before, after = index - step, index + step
            while cells[before] == side:
                before -= step
            while cells[after] == side:
                after += step
            length = (after - before) // step - 1
            if length == self._win_length or (length > self._win_length and longer_wins):
                return True
        return False

    def _off_board(self, row: int, col: int) -> str:
        return f"({row}, {col}) is off the board: rows and columns count from 0 to {self._size - 1}"


def _check_rules(size: int, win_length: int, variant: str) -> None:
    if variant not in get_args(Variant):
        raise ValueError(f"the variant must be freestyle, exact or renju, not {variant!r}")
    if not 1 <= size <= _MAX_SIZE:
        raise ValueError(f"the size must be from 1 to {_MAX_SIZE}, not {size}")
    if not 1 <= win_length <= size:
        raise ValueError(f"the win length must be from 1 to the size, {size}, not {win_length}")
    if variant == "renju" and win_length != 5:
        raise ValueError(f"the win length must be 5 in renju, not {win_length}")
