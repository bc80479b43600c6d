"""A bot that plays at random. To write your own, change the function choose. To list the flags, run it with --help."""

import random

import tictactoe


def choose(turn: tictactoe.Turn) -> tictactoe.Move:
    """Return the row and column to play."""
    return random.choice(turn.board.legal_moves())


if __name__ == "__main__":
    tictactoe.run(choose)
