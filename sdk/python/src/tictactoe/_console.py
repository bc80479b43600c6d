"""Output to the terminal."""

from __future__ import annotations

import re
import sys
import threading
from typing import TextIO

# These are the control characters except for the newline, and the characters that change the direction of text.
_UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")

_lock = threading.Lock()


def say(text: str) -> None:
    """Print progress or a result."""
    _write(sys.stdout, text)


def warn(text: str) -> None:
    """Print a problem."""
    _write(sys.stderr, text)


def _write(stream: TextIO, text: str) -> None:
    """Print text at once and in one piece. Characters that are unsafe, or that the stream cannot encode, become "?"."""
    encoding = stream.encoding or "utf-8"
    printable = _UNSAFE.sub("?", text.expandtabs()).encode(encoding, "replace").decode(encoding)
    with _lock:
        stream.write(printable + "\n")
        stream.flush()
