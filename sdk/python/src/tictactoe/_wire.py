"""Conversions between the API's messages and this package's values."""

from __future__ import annotations

from tictactoe._board import Board, Variant
from tictactoe.v1 import tictactoe_pb2 as pb

VARIANTS: dict[Variant, pb.Variant] = {
    "freestyle": pb.VARIANT_UNSPECIFIED,
    "exact": pb.VARIANT_EXACT,
    "renju": pb.VARIANT_RENJU,
}

LEVELS = {
    "easy": pb.COMPUTER_LEVEL_EASY,
    "medium": pb.COMPUTER_LEVEL_MEDIUM,
    "hard": pb.COMPUTER_LEVEL_HARD,
    "expert": pb.COMPUTER_LEVEL_EXPERT,
}


def board_of(turn: pb.Turn) -> Board:
    """Return the position in which the bot has to move."""
    rules = turn.game.rules
    variants = {number: name for name, number in VARIANTS.items()}
    return Board(
        rules.size,
        rules.win_length,
        variants.get(rules.variant, "freestyle"),
        moves=(divmod(move, rules.size) for move in turn.moves),
        forbidden=((cell.row, cell.col) for cell in turn.game.forbidden_cells),
    )


def opponent_name(game: pb.Game, mark: pb.Mark) -> str:
    """Return the name of the player who plays against the given side, or "" if that seat is empty."""
    opponent = game.o if mark == pb.MARK_X else game.x
    for level, number in LEVELS.items():
        if opponent.computer == number:
            return f"Computer ({level})"
    if opponent.id and not opponent.name:
        return "a deleted player"
    return opponent.name
