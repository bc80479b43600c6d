"""This bot joins the game it is given, or else plays the next player who asks for a match.

Usage: ./run.sh [HOST:PORT [GAME_ID]]
"""

import random
import sys
import time
import uuid
from collections.abc import Callable
from typing import TypeVar

import grpc

from tictactoe.v1 import tictactoe_pb2 as pb
from tictactoe.v1.tictactoe_pb2_grpc import TicTacToeStub

T = TypeVar("T")


def choose(game: pb.Game) -> tuple[int, int]:
    """Return the row and column to play. This is the function to change."""
    empty = []
    for row, marks in enumerate(game.rows):
        for col, mark in enumerate(marks):
            if mark == ".":
                empty.append((row, col))
    return random.choice(empty)


def reason(error: grpc.RpcError) -> str:
    """Return the server's reason for refusing a call, such as "GAME_OVER", or "" if it gave none."""
    trailers = dict(error.trailing_metadata() or ())
    return str(trailers.get("error-reason", ""))


def retry(call: Callable[[], T]) -> T:
    """Repeat a call for as long as the server is unavailable or asks us to slow down."""
    while True:
        try:
            return call()
        except grpc.RpcError as error:
            temporary = error.code() == grpc.StatusCode.UNAVAILABLE or reason(error) == "RATE_LIMITED"
            if not temporary:
                raise
            print("trying again:", error.details(), file=sys.stderr)
            time.sleep(1)


class Bot:
    """A Bot is one player, who is signed up when the Bot is made."""

    def __init__(self, address: str) -> None:
        options = [("grpc.keepalive_time_ms", 10_000), ("grpc.max_reconnect_backoff_ms", 2000)]
        channel = grpc.insecure_channel(address, options)
        self.server = TicTacToeStub(channel)
        request = pb.CreatePlayerRequest(name="Python bot")
        response = retry(lambda: self.server.CreatePlayer(request))
        self.auth = [("authorization", f"Bearer {response.token}")]

    def join_game(self, game_id: str) -> pb.JoinGameResponse:
        """Take the free seat in a game."""
        request = pb.JoinGameRequest(game_id=game_id)
        seat: pb.JoinGameResponse = retry(lambda: self.server.JoinGame(request, metadata=self.auth))
        return seat

    def find_match(self) -> pb.FindMatchResponse:
        """Wait for an opponent, and take a seat in a new game."""
        print("waiting for an opponent")
        request = pb.FindMatchRequest(request_id=str(uuid.uuid4()))  # The id makes the call safe to repeat.
        seat: pb.FindMatchResponse = retry(lambda: self.server.FindMatch(request, metadata=self.auth))
        return seat

    def move(self, game: pb.Game) -> None:
        """Make the next move in a game."""
        row, col = choose(game)
        # The move number makes the call safe to repeat.
        request = pb.MoveRequest(game_id=game.id, row=row, col=col, move_number=game.move_count + 1)
        try:
            retry(lambda: self.server.Move(request, metadata=self.auth))
        except grpc.RpcError as error:
            # These two reasons mean that the game has changed, and the stream will show how.
            if reason(error) not in ("GAME_OVER", "STALE_MOVE"):
                raise

    def play(self, game_id: str, mark: pb.Mark) -> None:
        """Watch a game until it ends, and move whenever it is the turn of mark."""
        request = pb.WatchRequest(game_id=game_id, heartbeat={"seconds": 20})

        def watch() -> None:
            for event in self.server.Watch(request):
                if not event.HasField("game"):
                    continue
                game = event.game
                print(game.version, *game.rows, pb.GameStatus.Name(game.status))
                if game.turn == mark:
                    self.move(game)
                request.after_version = game.version  # A broken stream resumes after this version.

        retry(watch)


def main(address: str = "localhost:50051", game_id: str = "") -> None:
    bot = Bot(address)
    seat = bot.join_game(game_id) if game_id else bot.find_match()
    print("playing", pb.Mark.Name(seat.mark), "in", seat.game.id)
    bot.play(seat.game.id, seat.mark)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except grpc.RpcError as error:
        sys.exit(f"{reason(error)}: {error.details()}")
