"""This starter bot joins the game or tournament that you give it, or else plays a random opponent.

If you stop it and start it again, it resumes its games. To list its flags, run ./run.sh --help

TICTACTOE_SERVER replaces the default server. If TICTACTOE_TOKEN is set, the bot plays the games of that player, and
does not look for an opponent. "tictactoe tournament run" sets both variables.
"""

import argparse
import os
import queue
import random
import secrets
import sys
import threading
import time
import uuid
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote_plus, urlsplit

import grpc

from tictactoe.v1 import tictactoe_pb2 as pb
from tictactoe.v1.tictactoe_pb2_grpc import TicTacToeStub
from tictactoe.v1.tournament_pb2 import GetTournamentRequest, JoinTournamentRequest
from tictactoe.v1.tournament_pb2_grpc import TournamentsStub

T = TypeVar("T")

# How long to wait for a response, or for the next message on the Play stream, in seconds. An idle stream sends a
# heartbeat every 10 seconds, so this is long enough for two heartbeats.
TIMEOUT = 21

DEFAULT_SERVER = os.environ.get("TICTACTOE_SERVER") or "localhost:50051"
GIVEN_TOKEN = os.environ.get("TICTACTOE_TOKEN", "").strip()


def choose(game: pb.Game, seconds_left: float) -> tuple[int, int]:
    """Return the row and column to play. Change this function to write your own bot.

    The side to move is game.turn. While this function runs, turns in other games wait and their clocks keep running.
    """
    forbidden = {(cell.row, cell.col) for cell in game.forbidden_cells}  # Only renju forbids cells.
    legal = []
    for row, marks in enumerate(game.rows):
        for col, mark in enumerate(marks):
            if mark == "." and (row, col) not in forbidden:
                legal.append((row, col))
    return random.choice(legal)


def reason(error: grpc.RpcError) -> str:
    """Return the reason why the server rejected a call, such as "GAME_OVER", or "" if it gave no reason."""
    trailers = dict(error.trailing_metadata() or ())
    return str(trailers.get("error-reason", ""))


class Server(TicTacToeStub, TournamentsStub):
    """A Server provides the calls of both the TicTacToe and Tournaments services."""

    def __init__(self, channel: grpc.Channel) -> None:
        TicTacToeStub.__init__(self, channel)
        TournamentsStub.__init__(self, channel)


class Bot:
    """A Bot plays as one player on one server."""

    def __init__(self, invitation: str) -> None:
        """Parse an invitation: HOST:PORT, HOST:PORT/ID, a link, or just an ID."""
        # The user might have pasted a whole "tictactoe join" command.
        text = invitation.removeprefix("tictactoe join ").split(" --")[0].strip("<>(). \r\n")
        if ":" not in text and "/" not in text:
            text = f"{DEFAULT_SERVER}/{text}"
        self.link = urlsplit(text if "://" in text else f"http://{text}")
        self.id = self.link.path.rstrip("/").split("/")[-1]
        self.auth: list[tuple[str, str]] = []
        self.in_tournament = False

    def connect(self) -> grpc.Channel:
        local = self.link.hostname in ("localhost", "127.0.0.1", "::1")
        options = [("grpc.enable_http_proxy", int(not local)), ("grpc.use_local_subchannel_pool", 1)]
        if self.link.scheme == "https":
            return grpc.secure_channel(self.link.netloc, grpc.ssl_channel_credentials(), options)
        return grpc.insecure_channel(self.link.netloc + ("" if self.link.port else ":80"), options)

    def retry(self, call: Callable[[Server], T]) -> T:
        """Retry a call until the server answers. Each attempt uses a new connection, in case the old one is dead."""
        while True:
            try:
                with self.connect() as channel:
                    return call(Server(channel))
            except grpc.RpcError as error:
                if reason(error) not in ("", "TRY_AGAIN", "RATE_LIMITED"):
                    raise
                # A timeout is normal during a long wait for an opponent, so do not report it.
                if error.code() != grpc.StatusCode.DEADLINE_EXCEEDED:
                    print("retrying:", error.details(), file=sys.stderr)
                    time.sleep(0.5)

    def sign_in(self, name: str, signup_code: str, entry_code: str) -> None:
        """Load the token from the environment, or else from a file. If there is none, create a player and the file."""
        with self.connect() as channel:  # Do not retry the first call, because the address might be wrong.
            info = Server(channel).GetServerInfo(pb.GetServerInfoRequest(), timeout=TIMEOUT)
        if GIVEN_TOKEN:
            self.auth = [("authorization", f"Bearer {GIVEN_TOKEN}")]
            return
        # The file name includes the host, so that a token is sent only to the host that issued it. It includes the
        # installation ID, which identifies the server's database, because a token is valid in only one database. It
        # includes the entry code because each code needs a separate player.
        file = Path(quote_plus(f"{name}{entry_code}-{self.link.hostname}-{info.installation_id}") + ".token")
        if not file.exists():
            # The retry secret makes the call safe to retry.
            request = pb.CreatePlayerRequest(name=name, signup_code=signup_code, retry_secret=secrets.token_hex(16))
            response = self.retry(lambda server: server.CreatePlayer(request, timeout=TIMEOUT))
            os.umask(0o077)  # Make the file readable only by this user.
            file.write_text(response.token)
        self.auth = [("authorization", f"Bearer {file.read_text().strip()}")]

    def join_tournament(self, entry_code: str) -> None:
        """Join a tournament. Its games then arrive on the Play stream."""
        join = JoinTournamentRequest(tournament_id=self.id, entry_code=entry_code)
        self.retry(lambda server: server.JoinTournament(join, metadata=self.auth, timeout=TIMEOUT))
        self.in_tournament = True
        self.check_entry()

    def check_entry(self) -> None:
        """Exit with an error if the player no longer takes part in the tournament."""
        me = self.retry(lambda server: server.GetPlayer(pb.GetPlayerRequest(), metadata=self.auth, timeout=TIMEOUT))
        get = GetTournamentRequest(tournament_id=self.id)
        response = self.retry(lambda server: server.GetTournament(get, metadata=self.auth, timeout=TIMEOUT))
        standing = next((s for s in response.tournament.standings if s.player.id == me.player.id), None)
        if standing is None:
            sys.exit("you are not an entrant: you left or were removed, or your entry code was used elsewhere")
        if standing.removed:
            sys.exit("the organizer has removed you from this tournament")
        if standing.withdrawn:
            sys.exit("you have left this tournament, and leaving is permanent")

    def take_seat(self, rules: pb.Rules) -> None:
        """Join the given game. If there is none, find a random opponent, unless there is a game to resume."""
        if self.id:
            join = pb.JoinGameRequest(game_id=self.id)
            self.retry(lambda server: server.JoinGame(join, metadata=self.auth, timeout=TIMEOUT))
            return
        if GIVEN_TOKEN:  # The program that supplied the token also arranges the games.
            return
        unfinished = pb.ListGamesRequest(filter=pb.ListGamesRequest.FILTER_MINE_UNFINISHED)
        if not self.retry(lambda server: server.ListGames(unfinished, metadata=self.auth, timeout=TIMEOUT)).games:
            print("waiting for an opponent")
            # The request ID makes the call safe to retry.
            find = pb.FindMatchRequest(rules=rules, request_id=str(uuid.uuid4()))
            self.retry(lambda server: server.FindMatch(find, metadata=self.auth, timeout=TIMEOUT))

    def play(self, server: Server) -> bool:
        """Answer every turn. Return True when there are no more games, or False if the stream ends early.

        After a reconnection, the server resends all unanswered turns.
        """
        moves: queue.Queue[pb.PlayRequest | None] = queue.Queue()
        stream = server.Play(iter(moves.get, None), metadata=self.auth)
        try:
            while True:
                watchdog = threading.Timer(TIMEOUT, stream.cancel)
                watchdog.start()
                try:
                    event = next(stream, None)
                finally:
                    watchdog.cancel()
                if event is None:  # A proxy closed the stream.
                    return False
                elif event.HasField("turn"):
                    turn = event.turn
                    row, col = choose(turn.game, turn.time_left.ToTimedelta().total_seconds())
                    move = pb.MoveRequest(game_id=turn.game.id, row=row, col=col, move_number=turn.move_number)
                    moves.put(pb.PlayRequest(move=move))
                elif event.HasField("outcome"):
                    game, mark = event.outcome.game, pb.Mark.Name(event.outcome.mark)
                    print(f"game {game.id} is over: played as {mark}, result {pb.GameStatus.Name(game.status)}")
                elif event.HasField("refusal"):
                    # These two reasons only mean that the move is no longer needed. Others mean a bug in choose.
                    if event.refusal.reason not in (pb.ERROR_REASON_GAME_OVER, pb.ERROR_REASON_STALE_MOVE):
                        game_id = event.refusal.move.game_id
                        print(f"a move in game {game_id} was rejected: {event.refusal.message}", file=sys.stderr)
                        # In a tournament, a bug should lose only one game.
                        if not self.in_tournament and not GIVEN_TOKEN:
                            sys.exit(1)
                elif event.HasField("idle"):
                    return True
        finally:
            moves.put(None)


def main() -> None:
    def seconds(text: str) -> timedelta:
        return timedelta(seconds=float(text))

    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("where", nargs="*", help="HOST:PORT, or an invitation or link")
    flags.add_argument("--name", default="Python bot", help="the player name")
    flags.add_argument("--signup-code", default="", help="the signup code of a private server")
    flags.add_argument("--tournament", help="the link of a tournament to join, or your personal link")
    flags.add_argument("--code", default="", help="your entry code, if the tournament has a roster")
    flags.add_argument("--size", type=int, help="the board size (default 3)")
    flags.add_argument("--win", type=int, help="marks in a row needed to win (default: the board size)")
    flags.add_argument("--move-timeout", type=seconds, help="the time limit for each move, in seconds")
    flags.add_argument("--clock", type=seconds, help="each side's total time, in seconds")
    flags.add_argument("--increment", type=seconds, help="the seconds added to the clock after each move")
    flags.add_argument("--strict", action="store_true", help="an illegal move loses the game")
    args = flags.parse_args()
    if args.tournament and args.where:
        flags.error("--tournament takes a link or HOST:PORT/ID; do not also give a server address")
    clock = pb.Clock(initial=args.clock, increment=args.increment) if args.clock or args.increment else None
    rules = pb.Rules(
        size=args.size, win_length=args.win, move_timeout=args.move_timeout, clock=clock, strict=args.strict
    )

    bot = Bot(args.tournament or "/".join(args.where))
    entry_code = args.code or bot.link.fragment.partition("code=")[2]  # A personal link ends with #code=CODE.
    bot.sign_in(args.name, args.signup_code, entry_code)
    if args.tournament:
        bot.join_tournament(entry_code)
    else:
        bot.take_seat(rules)
    print("playing until there are no more games")
    while not bot.retry(bot.play):
        time.sleep(0.5)
    if args.tournament:
        bot.check_entry()
    print("done: there are no more games to play")


if __name__ == "__main__":
    try:
        main()
    except grpc.RpcError as error:
        sys.exit(f"{reason(error) or 'cannot reach the server'}: {error.details()}")
    except KeyboardInterrupt:
        pass
