"""Running the user's function."""

from __future__ import annotations

import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field

from tictactoe._board import Board
from tictactoe._console import warn
from tictactoe._errors import CallError
from tictactoe._move import IllegalMoveError, Move, as_move
from tictactoe._server import Server
from tictactoe._turn import Chooser, Turn
from tictactoe._wire import board_of, opponent_name
from tictactoe.v1 import tictactoe_pb2 as pb


class ChoiceError(Exception):
    """The user's function raised an exception, or did not return a legal move. The message explains which."""


@dataclass
class _Task:
    """The work on one turn."""

    turn: pb.Turn
    received: float = field(default_factory=time.monotonic)
    is_thinking: bool = True
    answer: pb.MoveRequest | None = None


class Thinker:
    """A Thinker answers each turn in its own thread, so that a slow or endless function blocks no other game."""

    def __init__(self, choose: Chooser, server: Server, send: Callable[[pb.MoveRequest], None]) -> None:
        self._choose = choose
        self._server = server
        self._send = send
        self._tasks: dict[str, _Task] = {}  # This holds the latest turn of each game.

    def answer(self, turn: pb.Turn) -> None:
        """Start to think about a turn. If a new stream repeats a turn, the function is not called again."""
        task = self._tasks.get(turn.game.id)
        if task is None or task.turn.move_number != turn.move_number:
            task = self._tasks[turn.game.id] = _Task(turn)
            threading.Thread(target=self._think, args=[task], name=f"game {turn.game.id}", daemon=True).start()
        elif task.answer is not None:
            self._send(task.answer)

    def forget(self, game_id: str) -> bool:
        """Drop a game that is over. Return whether the function is still thinking about it."""
        task = self._tasks.pop(game_id, None)
        return task is not None and task.is_thinking

    def resign(self, game_id: str) -> None:
        """Give up a game because the bot cannot move in it."""
        try:
            self._server.call(pb.ResignRequest(game_id=game_id, program_failed=True), pb.ResignResponse)
        except CallError as error:
            if error.reason != "GAME_OVER":
                warn(f"cannot resign game {game_id}: {error}")

    def _think(self, task: _Task) -> None:
        game_id = task.turn.game.id
        board = board_of(task.turn)
        try:
            row, col = choose_move(self._choose, _to_turn(task, board.copy()))
        except ChoiceError as error:
            task.is_thinking = False
            position = f"It had to move as {board.to_move} in this position:\n{board}\nIn code: tictactoe.{board!r}"
            warn(f"Your function failed, so the bot resigns game {game_id}.\n{error}\n{position}")
            self.resign(game_id)
        else:
            task.is_thinking = False
            task.answer = pb.MoveRequest(game_id=game_id, row=row, col=col, move_number=task.turn.move_number)
            self._send(task.answer)


def choose_move(choose: Chooser, turn: Turn) -> Move:
    """Call the user's function, and return its move if it is legal. Otherwise raise ChoiceError."""
    original = turn.board.copy()  # The function can change the turn's board.
    try:
        value = choose(turn)
    except BaseException as error:  # noqa: BLE001 (Even sys.exit must lose the game, and not just end this thread.)
        users_frames = error.__traceback__.tb_next if error.__traceback__ else None
        raise ChoiceError("".join(traceback.format_exception(type(error), error, users_frames)).rstrip()) from None
    if value is None:
        raise ChoiceError("It returned None instead of a move such as (0, 2). Is a return statement missing?")
    try:
        move = as_move(value)
        original.play(move)
    except Exception as error:  # noqa: BLE001 (If the value is a generator, the user's code runs here.)
        problem = str(error) if isinstance(error, IllegalMoveError) else repr(error)
        raise ChoiceError(f"It did not return a legal move: {problem}.") from None
    return move


def _to_turn(task: _Task, board: Board) -> Turn:
    message = task.turn
    elapsed = time.monotonic() - task.received
    return Turn(
        board,
        message.time_left.ToNanoseconds() / 1e9 - elapsed,
        clock_left=message.clock_left.ToNanoseconds() / 1e9 - elapsed if message.HasField("clock_left") else None,
        opponent=opponent_name(message.game, message.game.turn),
        game_id=message.game.id,
    )
