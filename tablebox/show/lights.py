"""The colours of the seat lamps and the hourglass strip, as a function of a scene and the time."""

from collections.abc import Mapping
from math import ceil, cos, tau

from tablebox.presses import Millis, Seat
from tablebox.scene.pictures import Tint
from tablebox.scene.scene import PARTY, Beads, Lamp, Party, Sand, Scene
from tablebox.show.frame import Colour, Frame
from tablebox.show.palette import LAMP_COLOURS, mix

DARK: Colour = (0, 0, 0)
_TINTS: Mapping[Tint, Colour] = {
    Tint.GOLD: (255, 190, 30),
    Tint.WHITE: (255, 255, 255),
    Tint.RED: (255, 0, 0),
    Tint.GREEN: (0, 255, 0),
    Tint.BLUE: (0, 0, 255),
}
_LAMP_LEVELS = {Lamp.WANTED: 1.0, Lamp.PLAYING: 0.3}
_DIMMED = 0.15
_EMBER = 0.12  # the last pixel's level just before it goes out
_FRAME: Millis = 33
_STEPS_IN_A_FADE = 40
_HEARTBEAT: Millis = 1000
_WAVE: Millis = 750


def frame(scene: Scene, now: Millis, length: int) -> Frame:
    view = scene.view
    lamps = {
        seat: mix(DARK, LAMP_COLOURS[seat], _DIMMED if scene.dimmed else _LAMP_LEVELS[lamp])
        for seat, lamp in view.lamps.items()
        # A seat that is being drummed is dark until it works again.
        if not (scene.lift_hand and scene.lift_hand.button.seat == seat)
    }
    match view.strip:
        case _ if scene.dimmed:
            lit = []
        case Sand() as sand:
            lit = _sand(sand, now, length)
        case Party() as party:
            lit = _party(party, now, length)
        case Beads(runs):
            lit = [colour_of(tint) for tint, count in runs for _ in range(min(count, length))]
    pixels = (*lit[:length], *(DARK,) * (length - len(lit)))
    backwards = isinstance(view.strip, Beads) and view.strip.backwards
    return Frame(lamps, pixels[::-1] if backwards else pixels)


def rests_at(scene: Scene) -> Millis | None:
    """When the strip stops changing. None if it stands still."""
    strip = scene.view.strip
    if isinstance(strip, Party):
        return strip.since + PARTY
    return strip.runs_out_at if isinstance(strip, Sand) else None


def next_frame(scene: Scene, now: Millis, length: int) -> Millis | None:
    """When to draw the strip next, or None if it is still. The last frame is exactly at the end."""
    strip, end, every = scene.view.strip, rests_at(scene), _FRAME
    if end is None or end <= now:
        return None
    if isinstance(strip, Sand) and not strip.warns(now):
        # A slow fade looks just as smooth in fewer frames.
        every = min(100, max(_FRAME, strip.total // max(1, length * _STEPS_IN_A_FADE)))
    return min(now + every, end)


def colour_of(tint: Seat | Tint) -> Colour:
    return _TINTS[tint] if isinstance(tint, Tint) else LAMP_COLOURS[tint]


def _sand(sand: Sand, now: Millis, length: int) -> list[Colour]:
    colour, lit = colour_of(sand.tint), sand.share(now) * length
    if sand.warns(now):
        # Warn by pulsing, because another colour might be some team's.
        colour = mix(DARK, colour, 0.7 + 0.3 * cos(tau * sand.left(now) / _HEARTBEAT))
    if not lit:
        return []
    whole = ceil(lit) - 1
    return [*[colour] * whole, mix(DARK, colour, _EMBER + (1 - _EMBER) * (lit - whole))]


def _party(party: Party, now: Millis, length: int) -> list[Colour]:
    age, winners = now - party.since, party.winners

    def level(pixel: int) -> float:
        return 1 if age >= PARTY else 0.6 + 0.4 * cos(tau * (pixel / 10 - age / _WAVE))

    return [
        mix(DARK, colour_of(winners[pixel * len(winners) // length]), level(pixel))
        for pixel in range(length)
    ]
