"""The command line and the environment variables."""

from __future__ import annotations

import argparse
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from google.protobuf.duration_pb2 import Duration

from tictactoe._address import DEFAULT_SERVER, Address, parse_address
from tictactoe._board import Board
from tictactoe._wire import LEVELS, VARIANTS
from tictactoe.v1 import tictactoe_pb2 as pb

_DESCRIPTION = """\
This bot joins the game or tournament that you give it, or else plays a random opponent.
If you stop it and start it again, it resumes its games."""

_EPILOG = f"""\
examples:
  python3 %(prog)s http://games.example:8080 --computer medium --games 20 --size 9 --win 5
  python3 %(prog)s http://games.example:8080/ID --name Ada

environment variables:
  TICTACTOE_SERVER  the server to use instead of {DEFAULT_SERVER}
  TICTACTOE_TOKEN   play this player's games, instead of signing up and looking for an opponent"""

_SECONDS_PER_UNIT = {"": 1, "ms": 0.001, "s": 1, "m": 60, "h": 3600}
_ENTRY_CODE = re.compile(r"[0-9a-z]{4}(-?[0-9a-z]{4}){3}", re.IGNORECASE)
_MIN_SWAP2_WIN_LENGTH = 4
_NAME_PLACEHOLDER = "your name"  # The command on a ladder's page has this name.


@dataclass(frozen=True)
class Options:
    """What the user asked for. The computer is a level such as "medium", or "" if this is not a test against it."""

    address: Address
    name: str
    token: str
    signup_code: str
    is_tournament: bool
    computer: str
    games: int
    rules: pb.Rules


def parse_options(arguments: Sequence[str] | None, environment: Mapping[str, str], default_name: str) -> Options:
    """Parse the arguments, or sys.argv if they are None. If they are wrong, print the problem and exit."""
    parser = _parser(default_name)
    args = parser.parse_intermixed_args(arguments)
    try:
        return _to_options(args, environment)
    except ValueError as error:
        parser.error(str(error))


def _parser(default_name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        usage="%(prog)s [WHERE] [flags]",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("where", nargs="*", metavar="WHERE", help="a server, game or tournament: a link or HOST:PORT")
    parser.add_argument("--name", default=default_name, help="the player name (default: %(default)s)")
    parser.add_argument("--signup-code", default="", metavar="CODE", help="the signup code of a private server")
    parser.add_argument("--tournament", metavar="LINK", help="the link of a tournament to join, or your personal link")
    parser.add_argument("--code", default="", help="your entry code, if the tournament has a roster")
    parser.add_argument("--computer", type=str.lower, choices=LEVELS, help="test the bot against the server's computer")
    parser.add_argument("--games", type=int, metavar="N", help="how many games to play against it (default: 1)")

    rules = parser.add_argument_group("rules of a game against the computer or a random opponent")
    rules.add_argument("--size", type=int, metavar="N", help="the board size (default: 3, or 15 in renju)")
    rules.add_argument("--win", type=int, metavar="N", help="marks in a row to win (default: the size, or 5 in renju)")
    rules.add_argument("--variant", type=str.lower, choices=VARIANTS, default="freestyle", help="which lines win")
    rules.add_argument(
        "--opening",
        type=str.lower,
        choices=["swap2"],
        help="the players place the first stones and choose their sides (implies --size 15 --win 5)",
    )
    rules.add_argument("--move-timeout", type=_duration, metavar="SECONDS", help="the time limit for each move")
    rules.add_argument("--clock", type=_duration, metavar="SECONDS", help="each side's total time")
    rules.add_argument("--increment", type=_duration, metavar="SECONDS", help="the time added after each move")
    rules.add_argument("--strict", action="store_true", help="an illegal move loses the game")
    return parser


def _duration(text: str) -> Duration:
    """Parse a number of seconds. It can also have one of the units that the tictactoe command uses."""
    match = re.fullmatch(r"(\d{1,7}(?:\.\d*)?|\.\d+)(ms|s|m|h|)", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time; write seconds, such as 30 or 1.5")
    duration = Duration()
    duration.FromTimedelta(timedelta(seconds=float(match[1]) * _SECONDS_PER_UNIT[match[2]]))
    return duration


def _to_options(args: argparse.Namespace, environment: Mapping[str, str]) -> Options:
    for text in args.name, args.code, args.signup_code, args.tournament or "", *args.where:
        if re.search(r"[\ud800-\udfff]", text):  # Python represents bytes that it cannot decode as surrogates.
            raise ValueError(f"{text!r} is not valid text; check your terminal's character encoding")
    if args.name.strip().lower() == _NAME_PLACEHOLDER:
        raise ValueError(f'replace "{args.name}" with the name that everyone will see, as in --name "Ada Lovelace"')
    address = _to_address(args, environment.get("TICTACTOE_SERVER", "").strip() or DEFAULT_SERVER)
    is_tournament = args.tournament is not None or bool(address.entry_code)

    if is_tournament and not address.id:
        raise ValueError("give the tournament's whole link, which ends with its ID")
    if args.computer and address.id:
        raise ValueError("--computer starts its own games, so give it only the server, without an ID at the end")
    if args.games is not None and not args.computer:
        raise ValueError("--games needs --computer")
    if args.games is not None and args.games < 1:
        raise ValueError("--games must be at least 1")

    return Options(
        address=address,
        name=args.name,
        token=environment.get("TICTACTOE_TOKEN", "").strip(),
        signup_code=args.signup_code,
        is_tournament=is_tournament,
        computer=args.computer or "",
        games=args.games or 1,
        rules=_to_rules(args),
    )


def _to_address(args: argparse.Namespace, default_server: str) -> Address:
    """Return where to play, with the entry code from --code if there is one."""
    follows_link = args.tournament or len(args.where) > 1
    if follows_link and args.where and _ENTRY_CODE.fullmatch(args.where[-1]):
        raise ValueError(f"{args.where[-1]} looks like an entry code; write --code before it")
    if args.tournament is not None and args.where:
        raise ValueError("--tournament takes a link or HOST:PORT/ID; do not also give a server address")
    where, code = args.tournament or " ".join(args.where), args.code
    if "#code=" in code:  # This is a personal link.
        where, code = where or code, parse_address(code, default_server).entry_code
    address = parse_address(where, default_server)
    return replace(address, entry_code=code or address.entry_code)


def _to_rules(args: argparse.Namespace) -> pb.Rules:
    size, win_length = args.size, args.win
    if args.opening:
        size = 15 if size is None else size
        win_length = 5 if win_length is None else win_length
    board = Board(size, win_length, args.variant)  # This checks the rules, and fills in their defaults.
    if args.opening and board.win_length < _MIN_SWAP2_WIN_LENGTH:
        raise ValueError(f"--opening swap2 needs --win {_MIN_SWAP2_WIN_LENGTH} or more, not {board.win_length}")
    clock = None
    if args.clock and args.clock.ToNanoseconds():
        clock = pb.Clock(initial=args.clock, increment=args.increment)
    elif args.increment and args.increment.ToNanoseconds():
        raise ValueError("--increment needs --clock")
    return pb.Rules(
        size=board.size,
        win_length=board.win_length,
        variant=VARIANTS[board.variant],
        move_timeout=args.move_timeout,
        clock=clock,
        strict=args.strict,
        opening_rule=pb.OPENING_RULE_SWAP2 if args.opening else pb.OPENING_RULE_UNSPECIFIED,
    )
