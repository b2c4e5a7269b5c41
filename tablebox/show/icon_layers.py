"""What each icon of the menus and guides is made of."""

from collections.abc import Callable

from tablebox.presses import Button
from tablebox.scene.pictures import AnyIcon, Icon
from tablebox.show.frame import Colour
from tablebox.show.hourglass import caps, glass
from tablebox.show.palette import (
    ALARM,
    BRASS,
    CARD,
    CONTROL_COLOURS,
    GOLD,
    LINE,
    MIST,
    NIGHT,
    PAPER,
    mix,
)
from tablebox.show.shapes import (
    MARKS,
    SHAPES,
    Figure,
    Polygon,
    arc,
    band,
    disc,
    oval,
    placed,
    rounded,
    slab,
    stroke,
    turned,
)
from tablebox.show.sprites import Layer

_GREEN, _BLUE = CONTROL_COLOURS[Button.YES], CONTROL_COLOURS[Button.SKIP]


def _hourglass(*sand: Polygon) -> tuple[Layer, ...]:
    return (
        ((glass(-0.86, 0.86, 0.06),), PAPER),
        ((glass(-0.86, 0.86, -0.03),), CARD),
        (sand, _GREEN),
        (caps(0.84), BRASS),
    )


def _cards() -> tuple[Layer, ...]:
    card = slab(-0.52, -0.76, 0.52, 0.76)
    return (
        (placed(turned(card, -16), 1, -0.28, 0), _BLUE),
        (placed(turned(card, 10), 1, 0.3, 0.08), PAPER),
        (placed(turned(_question(), 10), 0.5, 0.3, 0.08), NIGHT),
    )


def _question() -> Figure:
    hook = band(0, -0.42, 0.42, 0.3, 185, 430)
    return hook + stroke(((0.14, -0.03), (0, 0.1), (0, 0.28)), 0.3) + disc(0, 0.8, 0.19)


def _speech(mark: Figure) -> tuple[Layer, ...]:
    tail = rounded(((-0.55, 0.3), (0, 0.4), (-0.7, 1)), 0.08)
    return ((*slab(-1, -0.9, 1, 0.56, 0.55), tail), PAPER), (placed(mark, 0.54, 0, -0.2), NIGHT)


def _flag() -> tuple[Layer, ...]:
    checks = tuple(
        slab(-0.6 + 0.37 * x, -0.86 + 0.35 * y, -0.23 + 0.37 * x, -0.51 + 0.35 * y, 0.001)[0]
        for x in range(4)
        for y in range(3)
        if (x + y) % 2
    )
    pole = stroke(((-0.72, -0.88), (-0.72, 0.9)), 0.17)
    return (slab(-0.68, -0.93, 0.95, 0.26, 0.06), PAPER), (checks, NIGHT), (pole, BRASS)


def _figure(x: float, y: float, size: float) -> Figure:
    return placed((arc(0, 0.9, 0.72, 180, 360), *disc(0, -0.36, 0.45)), size, x, y)


def _people() -> tuple[Layer, ...]:
    return (
        (_figure(-0.54, -0.12, 0.62), _BLUE),
        (_figure(0.54, -0.12, 0.62), GOLD),
        (_figure(0, 0.2, 0.8), PAPER),
    )


def _teams() -> tuple[Layer, ...]:
    left, right = (_figure(x, -0.52, 0.52) + _figure(x, 0.52, 0.52) for x in (-0.58, 0.58))
    return (left, ALARM), (right, _BLUE), (stroke(((0, -0.9), (0, 0.9)), 0.1), MIST)


def _pencil() -> tuple[Layer, ...]:
    parts = (
        ((rounded(((-0.27, 0.6), (0.27, 0.6), (0, 1.3)), 0.05),), PAPER),
        (slab(-0.27, -1.1, 0.27, -0.5), ALARM),
        (slab(-0.27, -0.72, 0.27, 0.62, 0.02), GOLD),
    )
    return tuple((turned(figure, 45), colour) for figure, colour in parts)


def _person(badge: Figure, colour: Colour) -> tuple[Layer, ...]:
    body = (arc(-0.25, 0.85, 0.72, 180, 360), *disc(-0.25, -0.42, 0.43))
    return (body, PAPER), (disc(0.52, 0.46, 0.48), colour), (placed(badge, 0.34, 0.52, 0.46), NIGHT)


def _speaker(beside: Figure, colour: Colour) -> tuple[Layer, ...]:
    cone = (
        (-0.98, -0.32),
        (-0.55, -0.32),
        (0.02, -0.85),
        (0.02, 0.85),
        (-0.55, 0.32),
        (-0.98, 0.32),
    )
    return ((rounded(cone, 0.1),), PAPER), (beside, colour)


def _around(figure: Figure, count: int) -> Figure:
    return tuple(part for step in range(count) for part in turned(figure, 360 * step / count))


def _globe() -> tuple[Layer, ...]:
    parallels = stroke(((-0.86, -0.32), (0.86, -0.32)), 0.11) + stroke(
        ((-0.86, 0.32), (0.86, 0.32)), 0.11
    )
    return (
        (disc(0, 0, 0.96), PAPER),
        (disc(0, 0, 0.85), mix(_BLUE, NIGHT, 0.3)),
        (oval(0, 0, 0.46, 0.94), PAPER),
        (oval(0, 0, 0.35, 0.85), mix(_BLUE, NIGHT, 0.3)),
        (parallels, PAPER),
    )


def _sliders() -> tuple[Layer, ...]:
    knobs = ((-0.4, -0.62, GOLD), (0.45, 0, _GREEN), (-0.1, 0.62, _BLUE))
    rails = tuple(part for _, y, _ in knobs for part in stroke(((-0.88, y), (0.88, y)), 0.16))
    return (rails, PAPER), *((disc(x, y, 0.26), colour) for x, y, colour in knobs)


def _book() -> tuple[Layer, ...]:
    leaves = tuple(
        rounded(
            ((side * 0.05, -0.52), (side * 0.86, -0.74), (side * 0.86, 0.44), (side * 0.05, 0.64)),
            0.08,
        )
        for side in (-1, 1)
    )
    print_ = tuple(
        stroke(((side * 0.24, y + 0.06), (side * 0.68, y - 0.06)), 0.09)[0]
        for side in (-1, 1)
        for y in (-0.32, -0.04, 0.24)
    )
    return (slab(-1, -0.56, 1, 0.78), _BLUE), (leaves, PAPER), (print_, LINE)


def _cup() -> tuple[Layer, ...]:
    handles = band(-0.6, -0.42, 0.3, 0.14, 80, 280) + band(0.6, -0.42, 0.3, 0.14, -100, 100)
    bowl = ((0.62, -0.92), *arc(0, -0.35, 0.62, 0, 180), (-0.62, -0.92))
    return (
        (handles + slab(-0.12, 0.2, 0.12, 0.75, 0.01), BRASS),
        ((bowl, *slab(-0.5, 0.66, 0.5, 0.95, 0.1)), GOLD),
        (placed(SHAPES["star"], 0.32, 0, -0.4), PAPER),
    )


def _scales() -> tuple[Layer, ...]:
    frame = stroke(((0, -0.85), (0, 0.8)), 0.14) + stroke(((-0.62, -0.62), (0.62, -0.62)), 0.14)
    frame += slab(-0.45, 0.74, 0.45, 0.94)
    for x in (-0.62, 0.62):
        frame += stroke(((x - 0.3, 0.1), (x, -0.6), (x + 0.3, 0.1)), 0.06)
    return (frame, PAPER), ((arc(-0.62, 0.08, 0.37, 0, 180), arc(0.62, 0.08, 0.37, 0, 180)), GOLD)


def _hand() -> tuple[Layer, ...]:
    tips = ((-0.36, -0.62), (-0.06, -0.82), (0.26, -0.76), (0.54, -0.5))
    fingers = tuple(
        part for x, y in tips for part in stroke(((x * 0.85 + 0.02, 0.1), (x, y)), 0.25)
    )
    thumb = stroke(((-0.2, 0.56), (-0.8, 0.02)), 0.28)
    return ((fingers + thumb + slab(-0.42, -0.06, 0.61, 0.92, 0.45), PAPER),)


def _teddy() -> tuple[Layer, ...]:
    fur, muzzle = mix(BRASS, PAPER, 0.12), mix(GOLD, PAPER, 0.65)
    smile = band(-0.13, 0.34, 0.13, 0.06, 0, 150) + band(0.13, 0.34, 0.13, 0.06, 30, 180)
    eyes = oval(-0.32, -0.08, 0.08, 0.11) + oval(0.32, -0.08, 0.08, 0.11)
    return (
        (disc(-0.62, -0.58, 0.34) + disc(0.62, -0.58, 0.34), fur),
        (disc(-0.62, -0.58, 0.19) + disc(0.62, -0.58, 0.19), muzzle),
        (oval(0, 0.1, 0.86, 0.78), fur),
        (oval(0, 0.36, 0.42, 0.32), muzzle),
        (eyes + oval(0, 0.24, 0.14, 0.1) + smile, NIGHT),
    )


def _bin() -> tuple[Layer, ...]:
    can = rounded(((-0.66, -0.42), (0.66, -0.42), (0.52, 0.96), (-0.52, 0.96)), 0.16)
    lid = slab(-0.84, -0.76, 0.84, -0.52, 0.1) + slab(-0.26, -0.96, 0.26, -0.6, 0.12)
    ribs = tuple(stroke(((x, -0.14), (x * 0.85, 0.68)), 0.11)[0] for x in (-0.3, 0, 0.3))
    return ((can, *lid), ALARM), (ribs, NIGHT)


def _dice() -> tuple[Layer, ...]:
    places = ((-0.4, -0.4), (0.4, -0.4), (0, 0), (-0.4, 0.4), (0.4, 0.4))
    pips = tuple(disc(x, y, 0.15)[0] for x, y in places)
    return (turned(slab(-0.8, -0.8, 0.8, 0.8, 0.36), 12), PAPER), (turned(pips, 12), NIGHT)


def crown_layers() -> tuple[Layer, ...]:
    """A crown that fills the square, to be drawn half as wide again as it is high."""
    points = (
        (-0.72, 0.9),
        (-0.86, -0.5),
        (-0.38, 0.1),
        (0, -0.75),
        (0.38, 0.1),
        (0.86, -0.5),
        (0.72, 0.9),
    )
    pearls = (
        oval(-0.86, -0.55, 0.14, 0.22) + oval(0, -0.76, 0.14, 0.22) + oval(0.86, -0.55, 0.14, 0.22)
    )
    return (((rounded(points, 0.1), *pearls), GOLD), (slab(-0.74, 0.62, 0.74, 0.98, 0.08), BRASS))


def _crown() -> tuple[Layer, ...]:
    return tuple(
        (tuple(tuple((x, y / 1.5) for x, y in polygon) for polygon in figure), colour)
        for figure, colour in crown_layers()
    )


def _rocket() -> tuple[Layer, ...]:
    def shape(*corners: tuple[float, float], reach: float = 0.1) -> Figure:
        return turned((rounded(corners, reach),), 45)

    return (
        (shape((-0.24, 0.5), (0.24, 0.5), (0.2, 0.95), (0, 1.36), (-0.2, 0.95)), GOLD),
        (shape((-0.3, -0.1), (0.3, -0.1), (0.68, 0.8), (0, 0.45), (-0.68, 0.8)), ALARM),
        (
            shape((0, -1.42), (0.5, -0.5), (0.32, 0.62), (-0.32, 0.62), (-0.5, -0.5), reach=0.3),
            PAPER,
        ),
        (turned(disc(0, -0.38, 0.23), 45), _BLUE),
    )


def _bolt() -> tuple[Layer, ...]:
    corners = ((0.4, -1.1), (0.16, -0.22), (0.74, -0.22), (-0.4, 1.1), (-0.16, 0.22), (-0.74, 0.22))
    return (((rounded(corners, 0.08),), GOLD),)


def _rainbow() -> tuple[Layer, ...]:
    bows = zip((0.86, 0.68, 0.5, 0.32), (ALARM, GOLD, _GREEN, _BLUE), strict=True)
    clouds = tuple(
        disc(side * x, y, radius)[0]
        for side in (-1, 1)
        for x, y, radius in ((0.8, 0.44, 0.2), (0.56, 0.36, 0.27), (0.32, 0.46, 0.18))
    )
    return *((band(0, 0.26, r, 0.19, 180, 360), colour) for r, colour in bows), (clouds, PAPER)


def _rewind() -> tuple[Layer, ...]:
    head = rounded(((-1.04, -0.2), (-0.4, -0.2), (-0.76, 0.3)), 0.08)
    return (
        ((*band(0.06, 0, 0.8, 0.22, 195, 500), head), _BLUE),
        (stroke(((0.06, -0.42), (0.06, 0), (0.38, 0.2)), 0.17), PAPER),
    )


LAYERS: dict[AnyIcon, Callable[[], tuple[Layer, ...]]] = {
    Icon.CARDS: _cards,
    Icon.QUESTION: lambda: _speech(_question()),
    Icon.ANSWER: lambda: _speech(stroke(((0, -0.78), (0, 0.22)), 0.4) + disc(0, 0.8, 0.21)),
    Icon.FLAG: _flag,
    Icon.HAND: _hand,
    Icon.TEDDY: _teddy,
    Icon.BIN: _bin,
    Icon.DICE: _dice,
    Icon.CROWN: _crown,
    Icon.ROCKET: _rocket,
    Icon.BOLT: _bolt,
    Icon.TARGET: lambda: tuple(
        (disc(0, 0, 0.98 - 0.19 * ring), PAPER if ring % 2 else ALARM) for ring in range(5)
    ),
    Icon.RAINBOW: _rainbow,
    Icon.REWIND: _rewind,
    Icon.PLAY: lambda: (((rounded(((-0.66, -0.98), (1, 0), (-0.66, 0.98)), 0.26),), _GREEN),),
    Icon.PEOPLE: _people,
    Icon.TEAMS: _teams,
    Icon.PENCIL: _pencil,
    Icon.COME: lambda: _person(MARKS[Button.RAISE], _GREEN),
    Icon.GO: lambda: _person(MARKS[Button.RAISE][:1], ALARM),
    Icon.SPEAKER: lambda: _speaker(
        band(0, 0, 0.45, 0.16, -42, 42) + band(0, 0, 0.86, 0.16, -46, 46), _BLUE
    ),
    Icon.MUTED: lambda: _speaker(placed(MARKS[Button.NO], 0.46, 0.6, 0), ALARM),
    Icon.SUN: lambda: (
        (disc(0, 0, 0.48) + _around(stroke(((0, -0.7), (0, -0.9)), 0.17), 8), GOLD),
    ),
    Icon.TUNE: lambda: (
        (
            stroke(((-0.34, 0.6), (-0.34, -0.58)), 0.16)
            + stroke(((0.8, 0.42), (0.8, -0.78)), 0.16)
            + stroke(((-0.28, -0.56), (0.74, -0.76)), 0.28)
            + oval(-0.6, 0.64, 0.34, 0.28)
            + oval(0.54, 0.46, 0.34, 0.28),
            _BLUE,
        ),
    ),
    Icon.GLOBE: _globe,
    Icon.SLIDERS: _sliders,
    Icon.TELEVISION: lambda: (
        (slab(-0.97, -0.76, 0.97, 0.52) + slab(-0.12, 0.4, 0.12, 0.72, 0.02), MIST),
        (stroke(((-0.45, 0.72), (0.45, 0.72)), 0.14), MIST),
        (slab(-0.82, -0.61, 0.82, 0.37, 0.06), _BLUE),
    ),
    Icon.COG: lambda: (
        (disc(0, 0, 0.72) + _around(slab(-0.19, -0.97, 0.19, -0.5, 0.1), 8), MIST),
        (disc(0, 0, 0.32), CARD),
    ),
    Icon.BOOK: _book,
    Icon.CUP: _cup,
    Icon.CLOCK: lambda: (
        (disc(0, 0, 0.96), _BLUE),
        (disc(0, 0, 0.78), PAPER),
        (stroke(((0, -0.5), (0, 0), (0.36, 0.22)), 0.15), NIGHT),
    ),
    Icon.HOURGLASS: lambda: _hourglass(
        glass(-0.5, 0, -0.03),
        *stroke(((0, -0.1), (0, 0.5)), 0.05),
        rounded(((-0.72, 0.87), (0, 0.36), (0.72, 0.87)), 0.12),
    ),
    Icon.RUN_OUT: lambda: _hourglass(glass(0.36, 0.86, -0.03)),
    Icon.SCALES: _scales,
    Icon.BULB: lambda: (
        (disc(0, -0.32, 0.65) + slab(-0.3, 0, 0.3, 0.52), GOLD),
        (band(0, -0.32, 0.42, 0.11, 185, 260), PAPER),
        (slab(-0.3, 0.58, 0.3, 0.76, 0.08) + slab(-0.2, 0.82, 0.2, 0.98, 0.08), MIST),
    ),
    Icon.POWER: lambda: (
        (band(0, 0.1, 0.74, 0.24, -52, 232) + stroke(((0, -0.85), (0, -0.05)), 0.24), ALARM),
    ),
    Icon.WARNING: lambda: (
        (placed(SHAPES["triangle"], 0.98), GOLD),
        (stroke(((0, -0.36), (0, 0.18)), 0.2) + disc(0, 0.52, 0.12), NIGHT),
    ),
}
