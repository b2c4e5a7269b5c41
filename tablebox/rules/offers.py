"""Builds the bottom row of the screen by asking the rules which buttons work."""

from typing import Any

from tablebox.presses import Button, Millis
from tablebox.rules.game import AnyGame, Refusal
from tablebox.rules.guards import within
from tablebox.rules.spec import ViewContext
from tablebox.scene.scene import Offer
from tablebox.scene.text import Text, text, verbatim

WAIT_A_MOMENT = text("Wait a moment")
TRY_DIGITS = text("Try {buttons}", buttons=verbatim("0–9"))


def working(game: AnyGame, clock: Millis, *offers: Offer) -> tuple[Offer, ...]:
    """Keeps only the buttons that work now.

    A button that is refused silently ("Counted once") stays too, or the row would blink.
    """

    def works(button: Button) -> bool:
        answer = game.press(button, clock)
        return not isinstance(answer, Refusal) or answer.silent

    return tuple(Offer(tuple(filter(works, each.buttons)), each.label) for each in offers)


def end_of(window: Millis, since: Millis | None, context: ViewContext[Any]) -> Millis | None:
    """When a window of time that began at `since` ends. None if it is over, or frozen."""
    if since is None or context.frozen or not within(window, since, context.clock):
        return None
    return context.when(since + window)


def what_to_press(offers: tuple[Offer, ...]) -> Text:
    buttons = tuple(button for each in offers for button in each.buttons)
    return text("Try {buttons}", buttons=buttons) if buttons else WAIT_A_MOMENT


def is_what_to_press(hint: Text) -> bool:
    return hint.id == text("Try {buttons}").id
