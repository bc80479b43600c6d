"""Tests of the correction of a turn's time."""

import unittest

from tictactoe._lag import LagMeter
from tictactoe.v1 import tictactoe_pb2 as pb


class LagMeterTest(unittest.TestCase):
    def test_delay_is_subtracted(self):
        meter = LagMeter()

        def times_left(sent, read):
            turn = pb.Turn(game={"update_time": {"seconds": sent}}, time_left={"seconds": 5}, clock_left={"seconds": 9})
            response = pb.PlayResponse(turn=turn)
            meter.correct(response, read)
            return response.turn.time_left.seconds, response.turn.clock_left.seconds

        # The server's clock is 1,000 seconds ahead.
        self.assertEqual(times_left(sent=1000, read=0), (5, 9))
        self.assertEqual(times_left(sent=700, read=0), (5, 9), "a repeated turn is old, but not delayed")
        meter.correct(pb.PlayResponse(heartbeat={"server_time": {"seconds": 1000}}), 1)
        self.assertEqual(times_left(sent=1002, read=2), (5, 9))
        self.assertEqual(times_left(sent=1002, read=5), (2, 6))
        self.assertEqual(times_left(sent=1002, read=8), (0, 3))
        self.assertEqual(times_left(sent=1100, read=104), (5, 9), "a lasting difference is drift")
