"""The first Ctrl-C, which asks the bot to stop after its current games."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterator

_STDERR = 2


@contextlib.contextmanager
def first_interrupt() -> Iterator[Callable[[], bool]]:
    """Yield a function that reports whether Ctrl-C has been pressed. Only the second one raises KeyboardInterrupt.

    An exception could strike anywhere, such as between the end of a game and the counting of its result.
    """
    pressed = False

    def handle(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, signal.default_int_handler)
        # The interrupted code might be printing, and Python's streams are not reentrant.
        with contextlib.suppress(OSError):
            os.write(_STDERR, b"Taking no new games. Press Ctrl-C again to stop at once.\n")

    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield lambda: False  # The signal belongs to the rest of the user's program.
        return
    signal.signal(signal.SIGINT, handle)
    try:
        yield lambda: pressed
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
