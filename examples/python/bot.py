"""A bot that joins the game it is given, or else plays the next comer."""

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
    return random.choice([(r, c) for r, row in enumerate(game.rows) for c, mark in enumerate(row) if mark == "."])


def reason(error: grpc.RpcError) -> str:
    return str(dict(error.trailing_metadata() or ()).get("error-reason", ""))


def persist(call: Callable[[], T]) -> T:
    """Repeat a call for as long as the server is away or asks us to slow down."""
    while True:
        try:
            return call()
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.UNAVAILABLE and reason(error) != "RATE_LIMITED":
                raise
            print("trying again:", error.details(), file=sys.stderr)
            time.sleep(1)


def main(address: str = "localhost:50051", game_id: str = "") -> None:
    options = [("grpc.keepalive_time_ms", 10_000), ("grpc.max_reconnect_backoff_ms", 2000)]
    server = TicTacToeStub(grpc.insecure_channel(address, options))
    token = persist(lambda: server.CreatePlayer(pb.CreatePlayerRequest(name="Python bot"))).token
    auth = [("authorization", f"Bearer {token}")]
    if game_id:
        seat = persist(lambda: server.JoinGame(pb.JoinGameRequest(game_id=game_id), metadata=auth))
    else:
        print("waiting for an opponent")
        request = pb.FindMatchRequest(request_id=str(uuid.uuid4()))
        seat = persist(lambda: server.FindMatch(request, metadata=auth))
    print("playing", pb.Mark.Name(seat.mark), "in", seat.game.id)

    def answer(game: pb.Game) -> None:
        row, col = choose(game)
        move = pb.MoveRequest(game_id=game.id, row=row, col=col, move_number=game.move_count + 1)
        try:
            persist(lambda: server.Move(move, metadata=auth))  # The number makes it safe to repeat.
        except grpc.RpcError as error:
            if reason(error) not in ("GAME_OVER", "STALE_MOVE"):  # The stream will tell what happened.
                raise

    watch = pb.WatchRequest(game_id=seat.game.id, heartbeat={"seconds": 20})

    def follow() -> None:
        for event in server.Watch(watch):
            if event.HasField("game"):
                print(event.game.version, *event.game.rows, pb.GameStatus.Name(event.game.status))
                if event.game.turn == seat.mark:
                    answer(event.game)
                watch.after_version = event.game.version  # A broken stream resumes here.

    persist(follow)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except grpc.RpcError as refusal:
        sys.exit(f"{reason(refusal)}: {refusal.details()}")
