"""The errors that end a bot with a message instead of a traceback."""

from __future__ import annotations

import grpc


class BotError(Exception):
    """The bot cannot continue. The message is written for the user."""


class CallError(BotError):
    """A call to the server failed.

    Attributes:
        reason: Why the server rejected the call, such as "GAME_OVER", or "" if the server did not answer.
        details: The explanation that the server or gRPC gave.
        timed_out: Whether the call's deadline passed.
    """

    def __init__(self, error: grpc.RpcError, target: str) -> None:
        self.reason = str(dict(error.trailing_metadata() or ()).get("error-reason", ""))
        self.details = str(error.details())
        self.timed_out: bool = error.code() == grpc.StatusCode.DEADLINE_EXCEEDED
        if not self.reason:
            message = f"cannot reach the server at {target}: {self.details}"
        else:
            message = f"{self.reason}: {self.details}"
        super().__init__(message)

    @property
    def is_temporary(self) -> bool:
        """Whether the same call can succeed after a short wait."""
        return self.reason in ("", "TRY_AGAIN", "RATE_LIMITED")
