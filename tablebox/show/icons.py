"""Our drawings of the seats, the controls and the menus' icons. Each is made when first needed."""

from collections.abc import Callable, Mapping
from functools import cache

from tablebox.presses import Button, Seat
from tablebox.scene.pictures import AnyIcon, Sign
from tablebox.show import animal_layers
from tablebox.show.frame import Colour
from tablebox.show.icon_layers import LAYERS, crown_layers
from tablebox.show.palette import (
    CONTROL_COLOURS,
    LINE,
    MIST,
    NIGHT,
    SEAT_COLOURS,
    mix,
)
from tablebox.show.shapes import (
    MARKS,
    SEAT_SHAPES,
    SHAPES,
    Figure,
    band,
    disc,
    oval,
    placed,
    slab,
    stroke,
    turned,
)
from tablebox.show.sprites import Art, Layer

# Where each shape has room for a face: across, down, and how large.
_FACES = {
    "heart": (0, -0.08, 0.95),
    "drop": (0, 0.28, 0.9),
    "star": (0, 0.1, 0.72),
    "triangle": (0, 0.3, 0.8),
    "moon": (-0.33, 0.36, 0.66),
    "diamond": (0, 0, 0.8),
    "circle": (0, 0, 1.05),
    "flower": (0, 0.04, 0.9),
}


@cache
def plain(figure: Figure, colour: Colour) -> Art:
    return Art(((figure, colour),))


@cache
def dot(colour: Colour) -> Art:
    return Art(((disc(), colour),))


@cache
def shape(seat: Seat) -> Art:
    return Art(((SHAPES[SEAT_SHAPES[seat]], SEAT_COLOURS[seat]),))


def _mascot(seat: Seat, scale: float, awake: bool = True) -> tuple[Layer, ...]:
    name = SEAT_SHAPES[seat]
    colour = SEAT_COLOURS[seat] if awake else mix(SEAT_COLOURS[seat], NIGHT, 0.3)
    x, y, size = _FACES[name]
    if awake:
        face = oval(-0.26, -0.12, 0.085, 0.125) + oval(0.26, -0.12, 0.085, 0.125)
        face += band(0, 0.04, 0.24, 0.085, 35, 145)
    else:
        face = band(-0.26, -0.16, 0.12, 0.06, 20, 160) + band(0.26, -0.16, 0.12, 0.06, 20, 160)
        face += oval(0, 0.22, 0.06, 0.07)
    return (
        (placed(SHAPES[name], scale * 0.95, 0, scale * 0.045), mix(colour, NIGHT, 0.4)),
        (placed(SHAPES[name], scale * 0.95, 0, scale * -0.03), colour),
        (placed(placed(face, size, x, y - 0.03), scale * 0.95), NIGHT),
    )


@cache
def mascot(seat: Seat) -> Art:
    """The seat's shape with a face, for wherever it is drawn large."""
    return Art(_mascot(seat, 1))


@cache
def seat_button(seat: Seat, lit: bool = True) -> Art:
    rim = SEAT_COLOURS[seat] if lit else LINE
    return Art(
        (
            (disc(0, 0.035, 0.965), mix(rim, NIGHT, 0.5)),
            (disc(0, -0.035, 0.965), rim),
            (disc(0, -0.035, 0.86 if lit else 0.92), mix(rim, NIGHT, 0.82)),
            *(
                (placed(figure, 1, 0, -0.045), colour)
                for figure, colour in _mascot(seat, 0.68, lit)
            ),
        )
    )


@cache
def lamp(seat: Seat, glows: bool, shines: bool) -> Art:
    """A real seat button seen from above, with its pixel off, low or bright."""
    colour = SEAT_COLOURS[seat]
    dome = colour if shines else mix(colour, NIGHT, 0.62 if glows else 0.92)
    figure = placed(SHAPES[SEAT_SHAPES[seat]], 0.54)
    return Art(((disc(), NIGHT), (disc(0, 0, 0.88), dome), (figure, NIGHT if shines else colour)))


@cache
def key(button: Button) -> Art:
    """A control. Only its mark is coloured, so that nobody takes it for their colour's button."""
    return Art(
        (
            (slab(-1, -1, 1, 1, 0.5), MIST),
            (slab(-0.9, -0.9, 0.9, 0.82, 0.42), NIGHT),
            (placed(MARKS[button], 0.68, 0, -0.04), CONTROL_COLOURS[button]),
        )
    )


@cache
def cap(button: Button) -> Art:
    """A real control button, for the pictures of the hardware."""
    colour = CONTROL_COLOURS[button]
    return Art(
        (
            (slab(-1, -0.86, 1, 1, 0.55), mix(colour, NIGHT, 0.45)),
            (slab(-1, -1, 1, 0.86, 0.55), colour),
            (placed(MARKS[button], 0.64, 0, -0.07), NIGHT),
        )
    )


def button(which: Button) -> Art:
    """A button's art at its plainest, for small sizes such as in a line of text."""
    return key(which) if which.seat is None else shape(which.seat)


def sign(which: Sign) -> Art:
    if isinstance(which, AnyIcon):
        return icon(which)
    return key(which) if which.seat is None else mascot(which.seat)


@cache
def arrow(angle: float = 0) -> Art:
    head = stroke(((0.15, -0.6), (0.78, 0), (0.15, 0.6)), 0.36)
    return Art(((turned(stroke(((-0.78, 0), (0.7, 0)), 0.36) + head, angle), MIST),))


@cache
def crown() -> Art:
    return Art(crown_layers())


_LAYERS: dict[AnyIcon, Callable[[], tuple[Layer, ...]]] = {**LAYERS, **animal_layers.LAYERS}


def add(drawings: Mapping[AnyIcon, Callable[[], tuple[Layer, ...]]]) -> None:
    """Takes a game's own icons."""
    _LAYERS.update(drawings)


@cache
def icon(which: AnyIcon) -> Art:
    return Art(_LAYERS[which]())
