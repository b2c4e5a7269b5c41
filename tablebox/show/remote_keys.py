"""The line that tells which key of a television's remote stands for each button."""

from tablebox.presses import CONTROLS, SEATS, Button
from tablebox.scene import remote
from tablebox.scene.pictures import Icon
from tablebox.scene.scene import View
from tablebox.scene.text import Text, text, verbatim
from tablebox.show import icons
from tablebox.show.canvas import Area, Canvas
from tablebox.show.palette import CARD
from tablebox.show.sprites import Art

HEIGHT = 40
_WORDS: dict[Button, Text] = {
    Button.YES: verbatim("OK"),
    Button.NO: text("Back"),
    **{button: verbatim(digit) for button, digit in remote.DIGITS.items()},
    **{Button.of(seat): verbatim(seat) for seat in SEATS},
}
_ANGLES = (-90, 90, 180, 0)  # of the arrows: up, down, left and right
_SIDE, _TEXT, _AIR = 26, 20, 5


def draw(view: View, area: Area, canvas: Canvas) -> None:
    """Each button keeps its place, and » or + is left out while no arrow stands for it."""
    if view.keys:
        _with_digits(view, area, canvas)
        return
    buttons = (*CONTROLS, *map(Button.of, SEATS))
    widths = [
        _SIDE + 2 * _AIR + (canvas.width(_WORDS[each], _TEXT) + 2 if each in _WORDS else _SIDE - 4)
        for each in buttons
    ]
    room = area.w - 8
    gap = max(2, min(12, (room - sum(widths)) / (len(buttons) - 1)))
    # On a narrow screen, a long word for Back gets what the others leave.
    widths[buttons.index(Button.NO)] -= max(0, sum(widths) + gap * (len(buttons) - 1) - room)
    x, arrows = area.cx - (sum(widths) + gap * (len(buttons) - 1)) / 2, remote.arrows(view)
    for button, width in zip(buttons, widths, strict=True):
        place = Area(x, area.y + 4, width, area.h - 6)
        x += width + gap
        if button not in _WORDS and button not in arrows:
            continue
        canvas.card(place, CARD, 8)
        sign, key = place.inset(3, 0).split_left(_SIDE, gap=2)
        canvas.art(
            icons.key(button) if button.seat is None else icons.shape(button.seat),
            sign.square(_SIDE - 2),
        )
        if button in _WORDS:
            canvas.write(_WORDS[button], key, _TEXT)
        else:
            canvas.art(icons.arrow(_ANGLES[arrows.index(button)]), key.square(_SIDE - 4))


def _with_digits(view: View, area: Area, canvas: Canvas) -> None:
    """Where digits are typed, the arrows choose the seat, go to an earlier score, or negate."""
    back = view.keys["remote back"]
    assert isinstance(back, Button)
    pairs: list[tuple[Art | Text, ...]] = [
        (icons.icon(Icon.PENCIL), verbatim("0–9")),
        (icons.key(Button.YES), _WORDS[Button.YES]),
        (icons.key(back), _WORDS[Button.NO]),
        (icons.icon(Icon.PEOPLE), icons.arrow(180), icons.arrow()),
        (icons.icon(Icon.REWIND), icons.arrow(-90)),
        (verbatim("−") if remote.has_minus(view) else icons.key(Button.SKIP), icons.arrow(90)),
    ]
    for parts, place in zip(pairs, area.inset(4, 3).columns(len(pairs), 128, 6), strict=True):
        canvas.card(place, CARD, 8)
        width = min(place.w - 8, 96)
        sign, rest = Area.around(place.cx, place.cy, width, place.h).split_left(_SIDE, gap=2)
        for part, cell in zip(parts, (sign, *rest.columns(len(parts) - 1, rest.w)), strict=True):
            if isinstance(part, Text):
                canvas.write(part, cell, _TEXT)
            else:
                canvas.art(part, cell.square(_SIDE - 3))
