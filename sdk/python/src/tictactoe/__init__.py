"""Write a bot for a tictactoe server as one function.

This is a whole bot. Run it with --help to see where it can play:

    import tictactoe

    tictactoe.run(lambda turn: turn.board.legal_moves()[0])
"""

from tictactoe._board import Board, Side, Variant
from tictactoe._move import IllegalMoveError, Move
from tictactoe._run import run
from tictactoe._turn import Turn

__all__ = ["Board", "IllegalMoveError", "Move", "Side", "Turn", "Variant", "run"]
