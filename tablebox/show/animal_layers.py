"""What each of the players' pictures is made of. Each must be known by its outline and colour."""

from collections.abc import Callable, Sequence

from tablebox.scene.animals import Animal
from tablebox.scene.pictures import AnyIcon
from tablebox.show.frame import Colour
from tablebox.show.palette import GOLD, NIGHT, PAPER, mix
from tablebox.show.shapes import (
    Figure,
    Point,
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

Layers = tuple[Layer, ...]

# Black fur would vanish on the dark screen.
_DARK: Colour = (88, 94, 128)
_PINK: Colour = (255, 160, 190)
_ORANGE: Colour = (255, 138, 48)
_BROWN: Colour = (176, 116, 68)
_CREAM: Colour = (255, 226, 178)
_YELLOW: Colour = (255, 226, 72)


def _both(figure: Figure) -> Figure:
    """The figure and its mirror image."""
    return figure + tuple(tuple((-x, y) for x, y in polygon) for polygon in figure)


def _patch(corners: Sequence[Point], reach: float = 0.12) -> Figure:
    return (rounded(corners, reach),)


def _leaning(x: float, y: float, across: float, down: float, angle: float) -> Figure:
    return placed(turned(oval(0, 0, across, down), angle), 1, x, y)


def _eye(x: float, y: float, size: float = 0.11) -> Layers:
    return (disc(x, y, size), NIGHT), (disc(x + size * 0.3, y - size * 0.35, size * 0.34), PAPER)


def _eyes(x: float, y: float, size: float = 0.11) -> Layers:
    return *_eye(-x, y, size), *_eye(x, y, size)


def _smile(y: float, radius: float = 0.2, x: float = 0) -> Layer:
    return band(x, y - radius, radius, 0.065, 35, 145), NIGHT


def _snout(y: float, nose: Colour = NIGHT, size: float = 0.13) -> Layers:
    """A nose with two curved lips under it."""
    lips = _both(band(0.13, y + 0.12, 0.13, 0.05, 20, 180))
    tip = _patch(((-size * 1.3, y - size * 0.7), (size * 1.3, y - size * 0.7), (0, y + size)), 0.1)
    return (lips, NIGHT), (tip, nose)


def _cheeks(x: float, y: float, colour: Colour = _PINK) -> Layer:
    return _both(oval(x, y, 0.13, 0.09)), colour


def _fox() -> Layers:
    head = _patch(((-0.66, -0.55), (0.66, -0.55), (1.04, 0.25), (0, 0.95), (-1.04, 0.25)), 0.22)
    return (
        (_both(_patch(((0.12, -0.45), (0.86, -1.04), (0.86, 0)))) + head, _ORANGE),
        (_both(_patch(((0.42, -0.52), (0.74, -0.78), (0.74, -0.3)), 0.06)), _DARK),
        (_both(_patch(((0.98, 0.24), (0.32, 0.16), (-0.04, 0.72), (0.02, 0.93)), 0.16)), PAPER),
        *_eyes(0.36, 0),
        (oval(0, 0.72, 0.16, 0.13), NIGHT),
    )


def _frog() -> Layers:
    return (
        (oval(0, 0.22, 1, 0.66) + _both(disc(0.48, -0.44, 0.38)), (104, 208, 84)),
        (_both(disc(0.48, -0.45, 0.26)), PAPER),
        *_eyes(0.46, -0.44, 0.15),
        (band(0, -0.28, 0.8, 0.08, 48, 132) + _both(disc(0.1, 0.04, 0.035)), NIGHT),
        _cheeks(0.74, 0.2),
    )


def _panda() -> Layers:
    return (
        (_both(disc(0.64, -0.58, 0.33)), _DARK),
        (oval(0, 0.1, 0.92, 0.8), PAPER),
        (_both(_leaning(0.38, 0, 0.21, 0.29, -28)), NIGHT),
        (_both(disc(0.35, -0.04, 0.085)), PAPER),
        *_snout(0.36),
    )


def _pig() -> Layers:
    deep = (236, 108, 150)
    return (
        (_both(_patch(((0.2, -0.62), (0.95, -0.95), (0.82, -0.1)), 0.2)), deep),
        (oval(0, 0.1, 0.9, 0.82), _PINK),
        (oval(0, 0.32, 0.4, 0.29), deep),
        (_both(oval(0.14, 0.32, 0.065, 0.11)), NIGHT),
        *_eyes(0.4, -0.14),
    )


def _lion() -> Layers:
    mane = tuple(turned(disc(0, -0.72, 0.28), 36 * tuft)[0] for tuft in range(10))
    return (
        (mane + disc(0, 0, 0.75), (204, 104, 36)),
        (disc(0, 0.04, 0.62) + _both(disc(0.44, -0.44, 0.18)), GOLD),
        (oval(0, 0.34, 0.34, 0.25), _CREAM),
        *_eyes(0.26, -0.08, 0.095),
        *_snout(0.2, size=0.11),
    )


def _whale() -> Layers:
    blue = (72, 156, 246)
    tail = _patch(
        ((0.3, 0.05), (0.62, 0.05), (0.68, -0.3), (0.9, -0.3), (0.9, 0.45), (0.2, 0.85)), 0.3
    )
    flukes = _leaning(0.6, -0.38, 0.22, 0.13, 35) + _leaning(0.86, -0.42, 0.2, 0.12, -60)
    spout = band(-0.5, -0.62, 0.24, 0.11, 205, 380) + band(-0.02, -0.62, 0.24, 0.11, 160, 335)
    return (
        (spout, (176, 228, 255)),
        (slab(-1, -0.42, 0.5, 0.86, 0.7) + tail + flukes, blue),
        (oval(-0.26, 0.7, 0.48, 0.16), (200, 232, 255)),
        *_eye(-0.16, 0.12),
        _smile(0.42, 0.26, -0.6),
        (oval(0.04, 0.34, 0.13, 0.09), _PINK),
    )


def _rabbit() -> Layers:
    return (
        (_both(_leaning(0.32, -0.46, 0.21, 0.54, 10)) + oval(0, 0.42, 0.7, 0.57), (240, 232, 226)),
        (_both(_leaning(0.33, -0.5, 0.1, 0.36, 10)), _PINK),
        *_eyes(0.3, 0.28, 0.095),
        *_snout(0.5, (236, 108, 150), 0.09),
        _cheeks(0.47, 0.54),
    )


def _ladybird() -> Layers:
    feelers = _both(stroke(((0.16, -0.7), (0.36, -0.9)), 0.07) + disc(0.38, -0.9, 0.09))
    spots = _both(disc(0.4, 0.02, 0.16) + disc(0.56, 0.42, 0.13) + disc(0.24, 0.64, 0.12))
    return (
        (disc(0, 0.2, 0.8), (240, 60, 60)),
        (spots + stroke(((0, -0.3), (0, 0.97)), 0.06), NIGHT),
        (feelers + oval(0, -0.5, 0.46, 0.32), _DARK),
        (_both(disc(0.19, -0.52, 0.14)), PAPER),
        (_both(disc(0.17, -0.5, 0.075)), NIGHT),
    )


def _owl() -> Layers:
    tufts = _both(_patch(((0.1, -0.68), (0.82, -1), (0.74, -0.2))))
    feathers = tuple(oval(x, 0.64, 0.04, 0.12)[0] for x in (-0.22, 0, 0.22))
    return (
        (tufts + oval(0, 0.1, 0.84, 0.88), _BROWN),
        (oval(0, 0.62, 0.46, 0.34), _CREAM),
        (feathers, _BROWN),
        (_both(disc(0.34, -0.2, 0.36)), PAPER),
        *_eyes(0.32, -0.2, 0.18),
        (_patch(((-0.16, 0.02), (0.16, 0.02), (0, 0.36)), 0.06), _ORANGE),
    )


def _chick() -> Layers:
    tuft = _both(_leaning(0.15, -0.78, 0.08, 0.18, 35)) + oval(0, -0.8, 0.08, 0.2)
    wings = _both(_leaning(0.78, 0.22, 0.15, 0.3, 40))
    return (
        (_both(stroke(((0.26, 0.7), (0.26, 0.93), (0.44, 0.93)), 0.11)), _ORANGE),
        (tuft + wings + disc(0, 0.06, 0.76), _YELLOW),
        *_eyes(0.3, -0.12),
        (_patch(((-0.24, 0.14), (0, -0.02), (0.24, 0.14), (0, 0.38)), 0.06), _ORANGE),
        _cheeks(0.5, 0.16),
    )


def _octopus() -> Layers:
    arms = band(0.68, 0.28, 0.22, 0.2, 0, 180) + band(0.42, 0.66, 0.22, 0.22, 30, 180)
    return (
        (
            _both(arms + stroke(((0.2, 0.2), (0.2, 0.66)), 0.22)) + oval(0, -0.26, 0.7, 0.7),
            (178, 120, 255),
        ),
        *_eyes(0.27, -0.22),
        _smile(0.12, 0.16),
        _cheeks(0.46, 0),
    )


def _cat() -> Layers:
    grey = (168, 176, 196)
    whiskers = stroke(((0.56, 0.3), (0.97, 0.2)), 0.045) + stroke(
        ((0.56, 0.42), (0.96, 0.52)), 0.045
    )
    stripes = _both(stroke(((0.2, -0.52), (0.17, -0.36)), 0.08)) + stroke(
        ((0, -0.54), (0, -0.3)), 0.08
    )
    return (
        (_both(_patch(((0.1, -0.5), (0.76, -1), (0.82, 0)))) + oval(0, 0.14, 0.86, 0.74), grey),
        (_both(_patch(((0.38, -0.5), (0.66, -0.74), (0.68, -0.3)), 0.06)), _PINK),
        (stripes, _DARK),
        (_both(oval(0.35, 0.02, 0.18, 0.17)), (190, 240, 110)),
        (_both(oval(0.35, 0.02, 0.07, 0.14)), NIGHT),
        *_snout(0.32, (236, 108, 150), 0.1),
        (_both(whiskers), PAPER),
    )


def _turtle() -> Layers:
    skin, shell = (176, 228, 130), (24, 160, 140)
    legs = slab(-0.78, 0.3, -0.44, 0.76) + slab(-0.04, 0.3, 0.3, 0.76)
    plates = (
        disc(-0.26, -0.26, 0.19)
        + disc(-0.62, 0.08, 0.16)
        + disc(-0.26, 0.14, 0.13)
        + disc(0.1, 0.08, 0.16)
    )
    return (
        (legs + stroke(((0.3, 0.3), (0.62, 0)), 0.32) + disc(0.66, -0.16, 0.34), skin),
        (
            (tuple((x, 0.36 + (y - 0.36) * 1.38) for x, y in arc(-0.26, 0.36, 0.7, 180, 360)),),
            shell,
        ),
        (plates + slab(-1, 0.32, 0.48, 0.5, 0.1), (110, 224, 196)),
        *_eye(0.72, -0.24, 0.085),
        _smile(0.02, 0.14, 0.76),
    )


def _penguin() -> Layers:
    return (
        (oval(0, -0.02, 0.7, 0.94) + _both(_leaning(0.72, 0.22, 0.15, 0.42, -28)), (70, 92, 170)),
        (_both(disc(0.22, -0.36, 0.29)) + oval(0, 0.26, 0.5, 0.6), PAPER),
        *_eyes(0.23, -0.38, 0.095),
        (
            _patch(((-0.2, -0.22), (0.2, -0.22), (0, 0.06)), 0.07)
            + _both(oval(0.3, 0.88, 0.24, 0.12)),
            _ORANGE,
        ),
    )


def _dog() -> Layers:
    return (
        (oval(0, 0, 0.72, 0.8), _CREAM),
        (oval(0.3, -0.18, 0.23, 0.27), (222, 166, 104)),
        (_both(_leaning(0.72, -0.14, 0.24, 0.58, -14)), mix(_BROWN, NIGHT, 0.12)),
        (slab(-0.14, 0.46, 0.14, 0.92, 0.2), (244, 96, 120)),
        *_eyes(0.29, -0.16),
        *_snout(0.24, size=0.16),
    )


def _elephant() -> Layers:
    hide = (150, 196, 226)
    trunk = stroke(((0, 0.1), (0, 0.58)), 0.32) + band(0.25, 0.58, 0.26, 0.29, 10, 180)
    return (
        (_both(oval(0.6, -0.2, 0.4, 0.58)), mix(hide, NIGHT, 0.18)),
        (_both(oval(0.66, -0.2, 0.23, 0.38)), _PINK),
        (_both(stroke(((0.28, 0.16), (0.38, 0.38)), 0.12)), PAPER),
        (disc(0, -0.24, 0.56) + trunk, hide),
        *_eyes(0.24, -0.26, 0.09),
    )


def _bee() -> Layers:
    def stripe(left: float, right: float) -> Figure:
        (body,) = oval(0, 0, 0.86, 0.58)
        return (
            tuple(
                (min(max(x, left), right), y + 0.3)
                for x, y in body
                if left - 0.06 < x < right + 0.06
            ),
        )

    feeler = stroke(((0.52, -0.12), (0.68, -0.46)), 0.06) + disc(0.7, -0.5, 0.09)
    return (
        (
            _leaning(-0.4, -0.46, 0.25, 0.42, -28) + _leaning(0.1, -0.52, 0.25, 0.42, 14),
            (200, 232, 255),
        ),
        (feeler + _patch(((-1.02, 0.3), (-0.7, 0.12), (-0.7, 0.48)), 0.03), _DARK),
        (oval(0.04, 0.3, 0.9, 0.58), GOLD),
        (stripe(-0.56, -0.3) + stripe(-0.08, 0.18), mix(_DARK, NIGHT, 0.5)),
        *_eye(0.56, 0.16),
        _smile(0.52, 0.16, 0.58),
    )


def _unicorn() -> Layers:
    ears = _both(_leaning(0.46, -0.46, 0.13, 0.26, 28))
    return (
        (disc(-0.56, -0.1, 0.27) + disc(0.62, 0.34, 0.24), (110, 214, 240)),
        (disc(0.56, -0.1, 0.27) + disc(-0.62, 0.34, 0.24), (178, 120, 255)),
        (ears + oval(0, 0.18, 0.56, 0.7), PAPER),
        (oval(0, 0.68, 0.46, 0.32), _PINK),
        (_both(oval(0.16, 0.66, 0.045, 0.07)), NIGHT),
        (_both(_leaning(0.2, -0.4, 0.26, 0.15, 25)), (244, 96, 170)),
        (_patch(((-0.16, -0.28), (0, -1.06), (0.16, -0.28)), 0.07), GOLD),
        *_eyes(0.27, 0.12, 0.095),
    )


LAYERS: dict[AnyIcon, Callable[[], Layers]] = {
    Animal.FOX: _fox,
    Animal.FROG: _frog,
    Animal.PANDA: _panda,
    Animal.PIG: _pig,
    Animal.LION: _lion,
    Animal.WHALE: _whale,
    Animal.RABBIT: _rabbit,
    Animal.LADYBIRD: _ladybird,
    Animal.OWL: _owl,
    Animal.CHICK: _chick,
    Animal.OCTOPUS: _octopus,
    Animal.CAT: _cat,
    Animal.TURTLE: _turtle,
    Animal.PENGUIN: _penguin,
    Animal.DOG: _dog,
    Animal.ELEPHANT: _elephant,
    Animal.BEE: _bee,
    Animal.UNICORN: _unicorn,
}
