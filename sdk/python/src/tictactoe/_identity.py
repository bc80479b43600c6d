"""Signing up, and the saved token."""

from __future__ import annotations

import contextlib
import os
import re
import secrets
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote_plus

from tictactoe._errors import BotError, CallError
from tictactoe._lock import wait_for_lock
from tictactoe._options import Options
from tictactoe._server import Server
from tictactoe.v1 import tictactoe_pb2 as pb


@contextlib.contextmanager
def sign_in(server: Server, options: Options) -> Iterator[pb.Player]:
    """Set the server's token, and yield its player. The token is given, or saved, or else a new one is created.

    A saved token is locked until the context ends, because two programs with one token would both answer every turn.
    """
    if options.token:
        yield _use_token(server, options.token, "TICTACTOE_TOKEN", "Correct the variable, or unset it.")
        return

    file = token_file(options, server.info.installation_id)
    with contextlib.ExitStack() as stack:
        try:
            if not file.exists():
                _save(file, _sign_up(server, options))
            mode = "r+" if os.access(file, os.W_OK) else "r"  # A lock needs write access.
            saved = stack.enter_context(file.open(mode, encoding="utf-8-sig", errors="replace"))
            wait_for_lock(saved.fileno())
            token = saved.read().strip()
        except OSError as error:
            raise BotError(f"cannot keep the token in {file.absolute()}: {error.strerror}") from None
        advice = "Restore the file, or delete it to sign up as a new player."
        yield _use_token(server, token, f"the file {file}", advice)


def token_file(options: Options, installation_id: str) -> Path:
    """Return the token's file in the current directory. Users have such files, so their names must not change.

    The name includes the host, so that a token is sent only to the host that issued it. It includes the installation
    ID, because a token is valid in only one database. It includes the entry code, because each code needs a player.

    A test against the computer has its own player. The server sends a player's turns to all programs that use its
    token, so otherwise the test and a copy of the bot that is running in a ladder would play each other's games.
    """
    purpose = "-practice" if options.computer else options.address.entry_code
    return Path(quote_plus(f"{options.name}{purpose}-{options.address.host}-{installation_id}") + ".token")


def _sign_up(server: Server, options: Options) -> str:
    request = pb.CreatePlayerRequest(
        name=options.name, signup_code=options.signup_code, retry_secret=secrets.token_hex(16)
    )
    try:
        return server.call(request, pb.CreatePlayerResponse).token
    except CallError as error:
        if error.reason != "INVALID_SIGNUP_CODE":
            raise
        if options.signup_code:
            raise BotError("the signup code is incorrect\nCheck it with the person who runs this server.") from None
        raise BotError(f"{error}\nPass this server's signup code with --signup-code.") from None


def _save(file: Path, token: str) -> None:
    """Create a file that only this user can read. If another copy of the bot has just created it, keep that one."""
    try:
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return
    with open(descriptor, "w", encoding="utf-8") as output:
        output.write(token)


def _use_token(server: Server, token: str, source: str, advice: str) -> pb.Player:
    if not re.fullmatch(r"[!-~]{1,200}", token):  # gRPC would not even send anything else.
        raise BotError(f"{source} is {'damaged' if token else 'empty'}\n{advice}")
    server.token = token
    try:
        return server.call(pb.GetPlayerRequest(), pb.GetPlayerResponse).player
    except CallError as error:
        if error.reason == "INVALID_TOKEN":
            raise BotError(f"the server rejected the token in {source}: {error.details}\n{advice}") from None
        raise
