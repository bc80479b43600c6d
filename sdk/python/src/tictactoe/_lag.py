"""The time that a turn has already lost when the bot reads it."""

from __future__ import annotations

from collections import deque

from tictactoe.v1 import tictactoe_pb2 as pb

_MEMORY_SECONDS = 60  # Older measurements are dropped, because the two machines' clocks drift apart.


class LagMeter:
    """A LagMeter corrects the times in the turns of one stream.

    A turn states the time that was left when the server sent it, but searches in other games can keep the stream's
    thread from reading it for seconds. The delay shows in the difference between the bot's clock and the server's
    timestamps: the smallest recent difference is that of a message that was read at once.
    """

    def __init__(self) -> None:
        self._is_live = False
        self._differences: deque[tuple[float, float]] = deque()  # These are (time, difference), smallest first.

    def correct(self, response: pb.PlayResponse, now: float) -> None:
        """Measure a response that was read at the given monotonic time. If it is a turn, subtract its delay."""
        if response.HasField("heartbeat"):
            # The turns before the first heartbeat began before the stream did, so their timestamps show no delay.
            self._is_live = True
            self._measure(response.heartbeat.server_time.ToNanoseconds() / 1e9, now)
        elif response.HasField("turn") and self._is_live:
            turn = response.turn
            delay = round(self._measure(turn.game.update_time.ToNanoseconds() / 1e9, now) * 1e9)
            turn.time_left.FromNanoseconds(max(0, turn.time_left.ToNanoseconds() - delay))
            if turn.HasField("clock_left"):
                turn.clock_left.FromNanoseconds(max(0, turn.clock_left.ToNanoseconds() - delay))

    def _measure(self, server_time: float, now: float) -> float:
        """Return how many seconds longer this message took than the fastest recent one."""
        differences, difference = self._differences, now - server_time
        while differences and differences[-1][1] >= difference:
            differences.pop()
        differences.append((now, difference))
        while differences[0][0] < now - _MEMORY_SECONDS:
            differences.popleft()
        return difference - differences[0][1]
