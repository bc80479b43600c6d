"""A bot that looks ahead with alpha-beta search. To list the flags, run it with --help.

It judges a position by its windows. A window is a run of win_length cells, and so a place where a line could be made.
A window that holds the marks of only one side is worth more to that side the fuller it is.
"""

import functools
import math
import time
from collections import defaultdict
from collections.abc import Iterator

import tictactoe
from tictactoe import Board, Move, Turn

MAX_SECONDS = 0.2  # The bot thinks for at most this long.
MAX_DEPTH = 9  # It looks at most this many moves ahead.
WIDTH = 8  # It tries only this many of the most promising moves in each position.
WIN = 1e100  # This is worth more than any number of windows.


class OutOfTimeError(Exception):
    """The search has reached its deadline."""


def choose(turn: Turn) -> Move:
    """Search one move deeper at a time, and return the best move of the deepest search that finished."""
    # On a clock, time_left has to last for the whole game.
    deadline = time.monotonic() + min(MAX_SECONDS, turn.time_left / 20)
    move = promising_moves(turn.board)[0]
    try:
        for depth in range(2, MAX_DEPTH + 1):
            move = best_move(turn.board, depth, deadline)
    except OutOfTimeError:
        pass  # The search has left some moves on the board, but the next turn brings a new board.
    return move


def best_move(board: Board, depth: int, deadline: float = math.inf) -> Move:
    """Return the move with the best score after looking depth moves ahead."""
    moves = promising_moves(board)
    best, best_score = moves[0], -math.inf
    for move in moves:
        board.play(move)
        score = -search(board, depth - 1, -math.inf, -best_score, deadline)
        board.undo()
        if score > best_score:
            best, best_score = move, score
    return best


def search(board: Board, depth: int, alpha: float, beta: float, deadline: float) -> float:
    """Return the score for the side to move. A score for one side is the negative of the score for the other.

    The side to move is already sure of alpha, and the opponent can already hold it to beta by playing differently.
    """
    if time.monotonic() > deadline:
        raise OutOfTimeError
    if board.winner:
        return -WIN * (depth + 1)  # The opponent has just won. The sooner that happens, the worse it is.
    if board.is_over:
        return 0
    if depth == 0:
        return evaluate(board)
    for move in promising_moves(board):
        board.play(move)
        alpha = max(alpha, -search(board, depth - 1, -beta, -alpha, deadline))
        board.undo()
        if alpha >= beta:
            break  # The opponent will avoid this position, so its other moves do not matter.
    return alpha


def evaluate(board: Board) -> float:
    """Estimate the score for the side to move, without looking ahead."""
    return sum(value for _, value in valued_windows(board))


def promising_moves(board: Board) -> list[Move]:
    """Return the legal moves that extend or block the most valuable windows, best first."""
    promise: defaultdict[Move, float] = defaultdict(float)
    for window, value in valued_windows(board):
        for cell in window:
            promise[cell] += abs(value)
    middle = (board.size - 1) / 2
    moves = sorted(board.legal_moves(), key=lambda move: (-promise[move], math.dist(move, (middle, middle))))
    return moves[:WIDTH]


def valued_windows(board: Board) -> Iterator[tuple[list[Move], float]]:
    """Yield each window that holds the marks of only one side, with its value for the side to move."""
    cells, me = "".join(board.rows), board.to_move
    opponent = "O" if me == "X" else "X"
    for window, part in windows(board.size, board.win_length):
        marks = cells[part]
        mine, theirs = marks.count(me), marks.count(opponent)
        if mine and not theirs:
            yield window, 2 * 8.0**mine  # The side to move can use its windows first, so they count double.
        elif theirs and not mine:
            yield window, -(8.0**theirs)


@functools.cache
def windows(size: int, length: int) -> list[tuple[list[Move], slice]]:
    """Return the cells of each window, and the slice that cuts its marks out of the board's joined rows."""
    found = []
    for row in range(size):
        for col in range(size):
            for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
                window = [(row + down * i, col + right * i) for i in range(length)]
                last_row, last_col = window[-1]
                if last_row < size and 0 <= last_col < size:
                    step = max(1, down * size + right)
                    found.append((window, slice(row * size + col, last_row * size + last_col + 1, step)))
    return found


if __name__ == "__main__":
    tictactoe.run(choose, name="Alpha-beta bot")
