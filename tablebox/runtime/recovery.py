"""Keeps a bug in a game or a page from stopping the box."""

from tablebox.box.box import Box, Do, Event
from tablebox.box.effects import Effect
from tablebox.box.state import GiveUp, Later, OfferBack
from tablebox.errors import log_bug


def surviving(box: Box, event: Event) -> list[Effect]:
    """Returns the effects of the event, or of starting over if it raises."""
    try:
        return box.handle(event)
    except Exception as error:
        return start_over(box, error)


def start_over(box: Box, error: Exception) -> list[Effect]:
    """Logs a bug, and offers the game back. If that fails too, it goes to the lobby."""
    log_bug(error)
    effects = []
    try:
        effects += box.handle(Do([Later(lambda state: (OfferBack() if state.live else GiveUp(),))]))
        box.scene()
    except Exception:
        effects += box.handle(Do([GiveUp()]))
    return effects
