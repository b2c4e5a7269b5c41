"""What can go wrong, and how it is reported."""

import sys
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from typing import TypeAlias


class BadInput(Exception):
    """A mistake that the user can put right. A command prints its one line and exits 2."""


class Part(StrEnum):
    """A part of the box that can fail while the game goes on."""

    BUTTONS = "buttons"
    BUZZER = "buzzer"
    STRIP = "strip"
    SCREEN = "screen"
    SPEAKER = "speaker"
    STORE = "store"
    POWER = "power"


# Called from any thread, once for each change: with the cause in English, or None when mended.
Report: TypeAlias = Callable[[Part, str | None], None]


class ButtonFault(StrEnum):
    """What can be wrong with one button."""

    STUCK = "stuck"
    CHATTERS = "chatters"


def warn(message: str) -> None:
    """Writes one line to the terminal or the service's log."""
    # A terminal that has been closed must not end the game.
    with suppress(OSError):
        # One write, or another thread's line could come between this and its line end.
        print(f"tablebox: {message}\n", end="", file=sys.stderr)


def log_bug(error: BaseException) -> None:
    """Logs the traceback of a fault in our own code, which the box then goes on from."""
    import traceback

    warn(f"this is a bug, please report it:\n{''.join(traceback.format_exception(error)).rstrip()}")
