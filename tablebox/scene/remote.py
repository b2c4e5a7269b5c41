"""The keys of a television's remote that the screen must explain, and their buttons."""

from collections.abc import Mapping

from tablebox.presses import Button
from tablebox.scene.scene import Arrows, Offer, View

DIGITS: Mapping[Button, int] = {Button.UNDO: 9, Button.STOP: 0}  # the other digits are the seats


def arrows(view: View) -> Arrows:
    """A keyboard's arrows, except that down stands for » if it is on offer and no other does."""
    is_offered = any(Button.SKIP in each.buttons for each in view.offers)
    if is_offered and Button.SKIP not in view.arrows:
        return view.arrows._replace(down=Button.SKIP)
    return view.arrows


def has_minus(view: View) -> bool:
    """Whether an amount is typed here, so that down is its minus sign."""
    return "remote down" in view.keys


def offers(view: View) -> tuple[Offer, ...]:
    """Those that the remote has a key for. An amount is typed on it, and never counted."""
    counting = {Button.NO, Button.RAISE, Button.SKIP} if has_minus(view) else set()
    return tuple(each for each in view.offers if counting.isdisjoint(each.buttons))
