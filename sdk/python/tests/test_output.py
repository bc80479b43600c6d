"""Tests of what a bot prints about its games."""

import contextlib
import io
import unittest

from tictactoe._console import say
from tictactoe._results import Result, describe_score
from tictactoe.v1 import tictactoe_pb2 as pb


def result(status, reason=0, mark=pb.MARK_X):
    """Return the result of a game of Ann, who is X, against the computer."""
    computer = {"name": "medium computer", "computer": pb.COMPUTER_LEVEL_MEDIUM}
    return Result(pb.Game(status=f"GAME_STATUS_{status}", end_reason=reason, x={"name": "Ann"}, o=computer), mark)


class OutputTest(unittest.TestCase):
    def test_results(self):
        failed, computer = pb.END_REASON_PROGRAM_FAILED, "against Computer (medium)"
        for got, want in [
            (result("O_WON", pb.END_REASON_LINE, pb.MARK_O), "Won as O against Ann by completing a line"),
            (result("X_WON", failed, pb.MARK_O), "Lost as O against Ann because my program failed"),
            (result("X_WON", failed), f"Won as X {computer} because their program failed"),
            (result("O_WON", pb.END_REASON_TIMEOUT), f"Lost as X {computer} on time"),
            (result("DRAW", pb.END_REASON_BOARD_FULL), f"Drew as X {computer} because the board is full"),
            (result("X_WON", 99), f"Won as X {computer} for an unknown reason"),
            (result("CANCELLED", mark=pb.MARK_O), "Canceled game against Ann"),
        ]:
            self.assertEqual(str(got), want)

    def test_every_end_reason_has_words(self):
        for reason in pb.EndReason.values()[1:]:
            self.assertNotIn("unknown", f"{result('X_WON', reason)} {result('O_WON', reason)}")

    def test_score(self):
        results = [result(status) for status in ("X_WON", "DRAW", "O_WON", "O_WON", "CANCELLED")]
        self.assertEqual(describe_score(results), "1.5 of 4 (1 win, 1 draw, 2 losses, 1 canceled)")
        self.assertEqual(describe_score(results[:1] * 10), "10 of 10 (10 wins, 0 draws, 0 losses)")

    def test_unsafe_and_unencodable_characters_are_replaced(self):
        stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\n")
        with contextlib.redirect_stdout(stream):
            say("Zo\u00eb \u738b\x1b[2J\u202e")
        self.assertEqual(stream.buffer.getvalue(), b"Zo\xeb ??[2J?\n")
