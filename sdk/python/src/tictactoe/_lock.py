"""The lock that keeps two copies of a bot from playing as the same player."""

from __future__ import annotations

import os
import sys
import time

from tictactoe._console import warn

_RETRY_INTERVAL = 0.2

if sys.platform == "win32":
    import msvcrt

    # Windows lets no other program read a locked byte, so the lock is on a byte far beyond the end of the file.
    _LOCKED_BYTE = 1 << 20

    def _lock(descriptor: int) -> None:
        os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        finally:
            os.lseek(descriptor, 0, os.SEEK_SET)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        # With flock, the workers of a multiprocessing pool would inherit the lock, and keep it if the bot were killed.
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def wait_for_lock(descriptor: int) -> None:
    """Lock an open token file until it is closed or the process ends. If another process has it, say so and wait."""
    if _try_lock(descriptor):
        return
    warn(
        "Another copy of this bot is running in this directory as the same player, so this copy waits until it exits.\n"
        "To switch to this copy, press Ctrl-C in the other one."
    )
    while not _try_lock(descriptor):
        time.sleep(_RETRY_INTERVAL)


def _try_lock(descriptor: int) -> bool:
    """Return False if another process has the lock."""
    try:
        _lock(descriptor)
    except (BlockingIOError, PermissionError):
        return False
    except OSError as error:  # The file is read-only, or its file system has no locks.
        warn(f"cannot check whether another copy of this bot is running: cannot lock its token: {error.strerror}")
    return True
