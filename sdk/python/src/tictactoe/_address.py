"""Server addresses, invitations and links."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

DEFAULT_SERVER = "localhost:50051"


@dataclass(frozen=True)
class Address:
    """A server, and optionally one of its games or tournaments.

    Attributes:
        id: The ID of the game or tournament, or "".
        entry_code: The entry code in a personal link, or "".
        page_url: The link without its ID, or "" if the user did not give a link.
    """

    host: str
    port: int
    tls: bool = False
    id: str = ""
    entry_code: str = ""
    page_url: str = ""

    @property
    def target(self) -> str:
        """The server as HOST:PORT."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_local(self) -> bool:
        """Whether the server is on this machine."""
        return self.host in ("localhost", "127.0.0.1", "::1")


def parse_address(pasted: str, default_server: str = DEFAULT_SERVER) -> Address:
    """Parse HOST:PORT, HOST:PORT/ID, a link, an ID or nothing. Raise ValueError for anything else.

    The text can be a whole "tictactoe join" command, and can have the punctuation that a chat puts around a link.
    """
    text = re.sub(r"^\s*tictactoe (tournament )?join ", "", pasted).split(" --")[0].strip("<>(). \r\n")
    if re.fullmatch(r"[\w -]*", text) and text != "localhost":
        return replace(_parse_link(default_server), id=text)
    return _parse_link(re.sub(r"/? +", "/", text, count=1))  # The server and the ID can be separate words.


def _parse_link(text: str) -> Address:
    problem = ValueError(f"{text!r} is not a link, HOST:PORT or HOST:PORT/ID")
    is_link = "://" in text
    try:
        url = urlsplit(text if is_link else f"http://{text}")
        port = url.port
    except ValueError:
        raise problem from None
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:%-]+", url.hostname or ""):
        raise problem
    if port is None and "/" not in text:  # This is a bare host name, and its port cannot be guessed.
        raise problem

    tls = url.scheme == "https"
    directory, _, last_part = url.path.rstrip("/").rpartition("/")
    return Address(
        host=url.hostname or "",
        port=(443 if tls else 80) if port is None else port,
        tls=tls,
        id=last_part,
        entry_code=url.fragment.partition("code=")[2],
        page_url=f"{url.scheme}://{url.netloc}{directory.rstrip('/')}/" if is_link else "",
    )
