"""Tests of what a bot says while a ladder gives it no game. They use a simulated clock."""

import contextlib
import io
import unittest
from unittest import mock

from tictactoe._tournament import _describe_interval, _Entry, _follow_ladder
from tictactoe.v1 import tournament_pb2 as pb

INTERVAL = "Waiting for a game. After ten quick pairings, this ladder pairs each entrant about once every minute.\n"
NO_OPPONENT = "Waiting for a game. No opponent is connected.\n"


def follow(seconds, opponent, own=(), busy=()):
    """Follow a ladder for some seconds, with a game during those that are in busy. Return the output."""
    ladder = pb.Tournament(status=pb.TOURNAMENT_STATUS_RUNNING, settings={"pairing_interval": {"seconds": 60}})
    ladder.standings.add(player={"id": "me"}, present=True, **dict(own))
    ladder.standings.add(player={"id": "other"}, **opponent)
    session = mock.Mock(is_idle=False)
    session.player.id = "me"
    session.server.call.return_value = pb.GetTournamentResponse(tournament=ladder)
    with mock.patch("time.monotonic", return_value=0) as now, contextlib.redirect_stdout(io.StringIO()) as output:

        def poll():
            now.return_value += 1
            session.has_games = now() in busy
            return []

        session.poll = poll
        _follow_ladder(session, _Entry(session, "id"), lambda: now() >= seconds)
    return output.getvalue()


class WaitTest(unittest.TestCase):
    def test_wait_is_explained_after_five_seconds_without_a_game(self):
        self.assertEqual(follow(104, {"present": True}, busy=range(101)), "")
        self.assertEqual(follow(105, {"present": True}, busy=range(101)), INTERVAL)

    def test_wait_is_explained_once(self):
        self.assertEqual(follow(300, {"present": True}, busy=range(0, 300, 60)), INTERVAL)

    def test_no_opponent(self):
        for opponent in {}, {"present": True, "paused": True}, {"present": True, "withdrawn": True}:
            self.assertEqual(follow(300, opponent), NO_OPPONENT)

    def test_bot_that_is_paused_or_awaits_its_first_turn_is_not_waiting_for_a_game(self):
        for own in {"paused": True}, {"game_id": "ab12"}:
            self.assertNotIn("Waiting", follow(300, {"present": True}, own))

    def test_intervals(self):
        got = [_describe_interval(seconds) for seconds in (0.1, 1, 1.5, 90, 660, 3600, 86400)]
        self.assertEqual(got, ["0.1 seconds", "second", "1.5 seconds", "90 seconds", "11 minutes", "hour", "24 hours"])
