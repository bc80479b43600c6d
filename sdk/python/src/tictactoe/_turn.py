"""The argument of the user's function."""

from __future__ import annotations

import time
from collections.abc import Callable

from tictactoe._board import Board, Side
from tictactoe._move import MoveLike


class Turn:
    """Everything that a bot knows when it has to move. To test a bot without a server, call it with Turn(Board()).

    Attributes:
        board: The position. Each turn has its own board, so a search can change it and does not need to restore it.
        side: The side that the bot plays, "X" or "O".
        opponent: The opponent's name.
        game_id: The game's ID. A bot can be in several games at once, so use it as the key of any state that you keep.
    """

    def __init__(
        self,
        board: Board,
        time_left: float = 60,
        *,
        clock_left: float | None = None,
        opponent: str = "",
        game_id: str = "",
    ) -> None:
        """Create a turn whose time starts to run now."""
        self.board = board
        self.side: Side = board.to_move
        self.opponent = opponent
        self.game_id = game_id
        now = time.monotonic()
        self._move_deadline = now + time_left
        self._clock_deadline = None if clock_left is None else now + clock_left

    @property
    def time_left(self) -> float:
        """The seconds until the bot loses on time, as of now. Leave some of them for the move to reach the server."""
        return max(0.0, self._move_deadline - time.monotonic())

    @property
    def clock_left(self) -> float | None:
        """The seconds that the bot has for the rest of the game, as of now, or None if the game has no clock."""
        if self._clock_deadline is None:
            return None
        return max(0.0, self._clock_deadline - time.monotonic())


Chooser = Callable[[Turn], MoveLike]
"""The user's function."""
