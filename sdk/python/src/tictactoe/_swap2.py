"""The default way to play the Swap2 opening."""

from __future__ import annotations

import random

from tictactoe._board import Board, Side
from tictactoe._move import Move, as_move
from tictactoe._turn import OpeningAction, OpeningTurn

# These openings come from the book of the server's computer, for exactly five on 15x15. Each lists X, O and X. They
# are balanced by their distance from a corner, so they also suit a larger board.
_BALANCED_OPENINGS = [
    "g2 b2 g1",
    "f6 d6 c3",
    "f1 b7 f8",
    "e3 d6 f2",
    "c1 g1 b8",
    "c7 c8 c4",
    "g1 a4 c3",
    "f2 a2 a7",
    "b6 c5 f3",
    "g2 b6 c8",
    "e7 d7 b7",
    "h2 e1 b1",
]
_MIN_BALANCED_SIZE = 15
_RANDOM_CANDIDATES = 30

# These were fitted to the computer's analysis of random positions on 15x15 with five in a row.
_GROWTH_PER_STONE = 6
_WEIGHT_OF_O = 1.5


def default_opening(turn: OpeningTurn) -> OpeningAction:
    """Open with a balanced position, or take the side whose stones have more room to make a line.

    This does not search, and it never places two more stones. It does not change the turn's board.
    """
    if turn.step == "place_three":
        return _balanced_stones(turn.board)
    return "X" if _advantage_of_x(turn.board) > 0 else "O"


def _balanced_stones(board: Board) -> list[Move]:
    """Return three stones for an empty board. If no known opening suits the rules, pick the most even of a sample."""
    if board.win_length == 5 and board.size >= _MIN_BALANCED_SIZE:
        opening = random.choice(_BALANCED_OPENINGS)
        return _reoriented([as_move(name) for name in opening.split()], board.size)

    def imbalance(stones: list[Move]) -> float:
        trial = board.copy()
        for stone in stones:
            trial.play(stone)
        return abs(_advantage_of_x(trial))

    cells = board.legal_moves()
    return min((random.sample(cells, 3) for _ in range(_RANDOM_CANDIDATES)), key=imbalance)


def _reoriented(stones: list[Move], size: int) -> list[Move]:
    """Return the stones after a random rotation or reflection of the board."""
    for _ in range(random.randrange(4)):
        stones = [(col, size - 1 - row) for row, col in stones]
    return random.choice([stones, [(col, row) for row, col in stones]])


def _advantage_of_x(board: Board) -> float:
    """Estimate how far X is ahead, with O to move. The result is negative if O is ahead.

    O's stones count for more because O can use them first, and O is also credited for the stone that it places next.
    """
    return _potential(board, "X") - _WEIGHT_OF_O * _potential(board, "O") - 2 * board.win_length


def _potential(board: Board, side: Side) -> int:
    """Add up the places where a side has started a line that is not blocked. A fuller one counts for much more."""
    stones = {move for move in board.moves if board[move] == side}
    blockers = set(board.moves) - stones
    lines = {line for stone in stones for line in _lines_through(board, stone) if blockers.isdisjoint(line)}
    return sum(_GROWTH_PER_STONE ** (len(stones.intersection(line)) - 1) for line in lines)


def _lines_through(board: Board, cell: Move) -> list[tuple[Move, ...]]:
    """Return every run of win_length cells that contains the cell and fits on the board."""
    row, col = cell
    lines = []
    for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
        for start in range(1 - board.win_length, 1):
            line = tuple((row + down * i, col + right * i) for i in range(start, start + board.win_length))
            if all(0 <= index < board.size for index in line[0] + line[-1]):
                lines.append(line)
    return lines
