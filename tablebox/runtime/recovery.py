"""Keeps a bug in a game or a page from stopping the box."""

from collections.abc import Callable

from tablebox.box.box import Box
from tablebox.box.effects import Effect
from tablebox.errors import log_bug


def surviving(box: Box, work: Callable[[], list[Effect]]) -> list[Effect]:
    """Returns the effects of the work, or of starting over if it raises."""
    try:
        return work()
    except Exception as error:
        return start_over(box, error)


def start_over(box: Box, error: Exception) -> list[Effect]:
    """Logs a bug, and offers the game back. If that fails too, it goes to the lobby."""
    log_bug(error)
    effects = []
    try:
        effects += box.state.offer_back() if box.state.live else box.state.give_up_game()
        box.scene()
    except Exception:
        effects += box.state.give_up_game()
    return effects
