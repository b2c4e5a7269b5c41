"""The keys of a television's remote that the screen must explain, and their buttons."""

from collections.abc import Mapping

from tablebox.presses import Button
from tablebox.scene.scene import Arrows, View

DIGITS: Mapping[Button, int] = {Button.UNDO: 9, Button.STOP: 0}  # the other digits are the seats


def arrows(view: View) -> Arrows:
    """A keyboard's arrows, except that one always stands for » when that is on offer."""
    is_offered = any(Button.SKIP in each.buttons for each in view.offers)
    if is_offered and Button.SKIP not in view.arrows:
        return view.arrows._replace(right=Button.SKIP)
    return view.arrows
