"""Finished games, and their description in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tictactoe._wire import opponent_name
from tictactoe.v1 import tictactoe_pb2 as pb

_ENDINGS = {
    pb.END_REASON_BOARD_FULL: "because the board is full",
    pb.END_REASON_TIMEOUT: "on time",
    pb.END_REASON_AGREEMENT: "by agreement",
    pb.END_REASON_CALLED_OFF: "because the tournament was canceled",
}
_ENDINGS_OF_WIN = _ENDINGS | {
    pb.END_REASON_LINE: "by completing a line",
    pb.END_REASON_RESIGNATION: "because they resigned",
    pb.END_REASON_ILLEGAL_MOVE: "because they made an illegal move",
    pb.END_REASON_WITHDRAWAL: "because they left the tournament",
    pb.END_REASON_PROGRAM_FAILED: "because their program failed",
}
_ENDINGS_OF_LOSS = _ENDINGS | {
    pb.END_REASON_LINE: "because they completed a line",
    pb.END_REASON_RESIGNATION: "because I resigned",
    pb.END_REASON_ILLEGAL_MOVE: "because I made an illegal move",
    pb.END_REASON_WITHDRAWAL: "because I left the tournament",
    pb.END_REASON_PROGRAM_FAILED: "because my program failed",
}


@dataclass(frozen=True)
class Result:
    """A game that is over, and the side that the bot played in it."""

    game: pb.Game
    mark: pb.Mark

    @property
    def verb(self) -> str:
        """The result for the bot: "Won", "Lost", "Drew" or "Canceled"."""
        if self.game.status == pb.GAME_STATUS_DRAW:
            return "Drew"
        if self.game.status == pb.GAME_STATUS_X_WON:
            return "Won" if self.mark == pb.MARK_X else "Lost"
        if self.game.status == pb.GAME_STATUS_O_WON:
            return "Won" if self.mark == pb.MARK_O else "Lost"
        return "Canceled"

    def __str__(self) -> str:
        """Describe the result, as in "Won as X against Ann by completing a line"."""
        opponent = opponent_name(self.game, self.mark)
        if self.verb == "Canceled":
            return f"Canceled game against {opponent}" if opponent else "Canceled game"
        side = "X" if self.mark == pb.MARK_X else "O"
        endings = _ENDINGS_OF_WIN if self.verb == "Won" else _ENDINGS_OF_LOSS
        ending = endings.get(self.game.end_reason, "for an unknown reason")
        return f"{self.verb} as {side} against {opponent} {ending}"


def describe_score(results: Sequence[Result]) -> str:
    """Add up results, as in "1.5 of 2 (1 win, 1 draw, 0 losses)". A canceled game is not scored."""
    verbs = [result.verb for result in results]
    wins, draws, losses, canceled = (verbs.count(verb) for verb in ("Won", "Drew", "Lost", "Canceled"))
    counts = [count(wins, "win", "wins"), count(draws, "draw", "draws"), count(losses, "loss", "losses")]
    if canceled:
        counts.append(f"{canceled} canceled")
    points = f"{wins + draws / 2:.1f}".removesuffix(".0")
    return f"{points} of {wins + draws + losses} ({', '.join(counts)})"


def count(number: int, singular: str, plural: str) -> str:
    """Return a number with the matching form of a noun."""
    return f"{number} {singular if number == 1 else plural}"
