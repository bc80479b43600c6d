"""Tests of the example in examples/python/alphabeta.py."""

import unittest

import alphabeta
from tictactoe import Board, Turn


class AlphaBetaTest(unittest.TestCase):
    def test_wins_instead_of_blocking(self):
        board = Board(9, 5, moves=[move for col in range(4) for move in ((1, col), (5, col))])
        self.assertEqual(alphabeta.best_move(board, 4), (1, 4))

    def test_blocks_an_open_three(self):
        board = Board(9, 5, moves=[(3, 5), (0, 0), (4, 4), (0, 1), (5, 3)])
        self.assertIn(alphabeta.best_move(board, 4), [(2, 6), (6, 2)])

    def test_answers_a_corner_with_the_center(self):
        self.assertEqual(alphabeta.best_move(Board(moves=[(0, 0)]), 9), (1, 1))

    def test_moves_when_it_has_no_time(self):
        for board in Board(1), Board(64, 5), Board(variant="renju", forbidden=[(7, 7)]):
            legal = board.legal_moves()
            self.assertIn(alphabeta.choose(Turn(board, time_left=0)), legal)
