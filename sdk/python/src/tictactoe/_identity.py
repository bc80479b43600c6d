"""Signing up, and the saved token."""

from __future__ import annotations

import os
import re
import secrets
from pathlib import Path
from urllib.parse import quote_plus

from tictactoe._errors import BotError, CallError
from tictactoe._options import Options
from tictactoe._server import Server
from tictactoe.v1 import tictactoe_pb2 as pb


def sign_in(server: Server, options: Options) -> pb.Player:
    """Set the server's token, and return its player. The token is given, or saved, or else a new one is created."""
    if options.token:
        return _use_token(server, options.token, "TICTACTOE_TOKEN", "Correct the variable, or unset it.")

    file = token_file(options, server.info.installation_id)
    try:
        if not file.exists():
            _save(file, _sign_up(server, options))
        token = file.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise BotError(f"cannot keep the token in {file.absolute()}: {error.strerror}") from None
    return _use_token(server, token, f"the file {file}", "Restore the file, or delete it to sign up as a new player.")


def token_file(options: Options, installation_id: str) -> Path:
    """Return the token's file in the current directory. Users have such files, so their names must not change.

    The name includes the host, so that a token is sent only to the host that issued it. It includes the installation
    ID, because a token is valid in only one database. It includes the entry code, because each code needs a player.

    A test against the computer has its own player. The server sends a player's turns to all programs that use its
    token, so otherwise the test and a copy of the bot that is running in a ladder would play each other's games.
    """
    purpose = "-practice" if options.computer else options.entry_code
    return Path(quote_plus(f"{options.name}{purpose}-{options.address.host}-{installation_id}") + ".token")


def _sign_up(server: Server, options: Options) -> str:
    request = pb.CreatePlayerRequest(
        name=options.name, signup_code=options.signup_code, retry_secret=secrets.token_hex(16)
    )
    return server.call(request, pb.CreatePlayerResponse).token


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
