"""Tests of the rules."""

import copy
import doctest
import json
import pickle
import unittest
from pathlib import Path

from tictactoe import Board, IllegalMoveError, _board

VECTORS = [json.loads(line) for line in Path(__file__).with_name("rule_vectors.jsonl").read_text().splitlines()]


class RuleVectorTest(unittest.TestCase):
    def test_board_agrees_with_the_go_engine(self):
        for number, vector in enumerate(VECTORS, 1):
            with self.subTest(line=number):
                size = vector["size"]
                board = Board(size, vector["win_length"], vector["variant"])
                empty = [(row, col) for row in range(size) for col in range(size)]
                history = []
                for index, move in enumerate(vector["moves"]):
                    state = (board.is_over, board.winner, board.to_move, board.legal_moves())
                    self.assertEqual(state, (False, None, "XO"[index % 2], empty))
                    history.append((board.rows, empty.copy()))
                    board.play(move)
                    empty.remove(tuple(move))

                self.assertEqual(board.rows, vector["rows"])
                self.assertEqual(["".join(board[row, col] for col in range(size)) for row in range(size)], board.rows)
                self.assertEqual(board.winner, vector["winner"] or None)
                if vector["winner"] or vector["variant"] != "renju":  # A draw in renju can leave forbidden cells.
                    self.assertEqual((board.is_over, board.legal_moves()), (True, []))

                for move in reversed(vector["moves"]):
                    self.assertEqual(board.undo(), tuple(move))
                    self.assertEqual((board.rows, board.legal_moves()), history.pop())

    def test_vectors_cover_overlines_and_draws(self):
        covered = {(vector["variant"], vector["winner"], vector["overline"]) for vector in VECTORS}
        for variant in "freestyle", "exact":
            wanted = {(variant, winner, overline) for winner in "XO" for overline in (False, True)}
            self.assertLessEqual(wanted | {(variant, "", False)}, covered)
        self.assertLessEqual({("exact", "", True), ("renju", "O", True), ("renju", "X", False)}, covered)


class BoardTest(unittest.TestCase):
    def test_example_in_the_docstring(self):
        result = doctest.testmod(_board)
        self.assertEqual((result.failed, result.attempted > 0), (0, True))

    def test_columns_line_up_on_a_large_board(self):
        lines = str(Board(11, 5, moves=[(10, 10)])).splitlines()
        self.assertEqual(lines[0], "    0  1  2  3  4  5  6  7  8  9 10")
        self.assertEqual(lines[-1], "10  .  .  .  .  .  .  .  .  .  .  X")

    def test_illegal_move_is_explained_and_changes_nothing(self):
        board = Board(moves=[(1, 2)])
        for move, message in [
            ((1, 2), r"\(1, 2\) is already taken by X"),
            ((-1, 0), "off the board: rows and columns count from 0 to 2"),
            ((0, 3), "off the board"),
            ("b3", "already taken by X"),
            ("d1", "off the board"),
            ("a0", "'a0' is not a move"),
            ("12", "'12' is not a move"),
            ({0, 1}, "is not a move"),
            ((0.0, 1.0), "is not a move"),
            ((0, 1, 2), "is not a move"),
            (4, "4 is not a move"),
            (None, "None is not a move"),
        ]:
            with self.subTest(move), self.assertRaisesRegex(IllegalMoveError, message):
                board.play(move)
        self.assertEqual((board.moves, board.rows), ([(1, 2)], ["...", "..X", "..."]))

    def test_cell_names_of_the_web_page_are_accepted(self):
        board = Board(64, moves=["a1", "b7", "G2", "z10", "aa1", "bl64"])
        self.assertEqual(board.moves, [(0, 0), (1, 6), (6, 1), (25, 9), (26, 0), (63, 63)])

    def test_any_integer_type_is_accepted(self):
        class Integer:  # NumPy's integers work like this.
            def __index__(self):
                return 2

        self.assertEqual(Board(moves=[[Integer(), 0]]).moves, [(2, 0)])

    def test_misuse_is_rejected(self):
        with self.assertRaisesRegex(IllegalMoveError, "X has already won"):
            Board(2, 1, moves=[(0, 0), (1, 1)])
        with self.assertRaisesRegex(IndexError, "no move to undo"):
            Board().undo()
        with self.assertRaisesRegex(IndexError, "off the board"):
            Board()[0, -1]
        with self.assertRaisesRegex(TypeError, r"board\[row, col\]"):
            Board()[0][1]
        for rules in (0,), (65,), (3, 4), (3, 0), (9, 4, "renju"), (3, 3, "gomoku"):
            with self.subTest(rules), self.assertRaisesRegex(ValueError, "must be"):
                Board(*rules)

    def test_copies_are_independent(self):
        for make_copy in Board.copy, copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board)):
            board = Board(moves=[(0, 1)])
            other = make_copy(board)
            other.undo()
            other.play((2, 2))
            self.assertEqual((board.moves, board.rows), ([(0, 1)], [".X.", "...", "..."]))
            self.assertEqual((other.moves, other.rows), ([(2, 2)], ["...", "...", "..X"]))

    def test_forbidden_cells_apply_to_their_position_only(self):
        board = Board(variant="renju", moves=[(7, 7), (0, 0)], forbidden=[(3, 4)])
        with self.assertRaisesRegex(IllegalMoveError, "forbidden to X"):
            board.play((3, 4))
        self.assertNotIn((3, 4), eval(repr(board)).legal_moves())
        board.play((1, 1))
        self.assertIn((3, 4), board.legal_moves())
        board.undo()
        self.assertNotIn((3, 4), board.copy().legal_moves())
        board.undo()
        board.play((0, 1))
        self.assertIn((3, 4), board.legal_moves())
        board.undo()
        board.play((0, 0))
        self.assertNotIn((3, 4), board.legal_moves())

    def test_overline_does_not_win_for_x_in_renju(self):
        moves = [move for col in (0, 1, 2, 4, 5, 3) for move in ((0, col), (2 + col % 2 * 2, 2 * col))]
        self.assertIsNone(Board(variant="renju", moves=moves[:-1]).winner)
        self.assertEqual(Board(15, 5, moves=moves[:-1]).winner, "X")
