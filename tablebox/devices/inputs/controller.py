"""One device with buttons: turns its events into presses, and knows what each stands for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tablebox.box.buttons import Bindings, UsbButton
from tablebox.devices.inputs import evdev, known_devices
from tablebox.devices.inputs.debounce import STEADY, STUCK_AFTER
from tablebox.devices.inputs.evdev import Event, Node
from tablebox.devices.inputs.known_devices import Kind, Layout
from tablebox.presses import Button

# A device's first report tells of every button that is down, and those are nobody's presses.
SETTLING = 200_000_000
# How near its end an axis is pressed, and how far from it it is let go.
_PRESSED_WITHIN, _RELEASED_BEYOND = 0.15, 0.3
_HATS = (evdev.ABS_HAT0X, evdev.ABS_HAT0Y)


class Stroke(NamedTuple):
    """A button goes down or comes up."""

    at: int
    code: str
    down: bool


class Controller:
    def __init__(self, node: Node, kind: Kind, now: int) -> None:
        self.node, self.kind = node, kind
        self.model = f"{node.vendor:04x}:{node.product:04x} {node.name}"
        self.port = node.port
        self.known_as: str | None = None  # the port that it had when it was set up
        self.number = 0  # among those of its kind
        self.layout = Layout({})
        self.bound: dict[str, Button] = {}  # by code
        self.down = {known_devices.key(code): now for code in node.keys_down}  # and since when
        self._deaf_until = now + SETTLING
        self._released_at: dict[str, int] = {}
        # A gamepad's sticks never lie quite still.
        axes = _HATS if kind is Kind.GAMEPAD else (evdev.ABS_X, evdev.ABS_Y, *_HATS)
        self._axes = {code: node.axes[code] for code in axes if code in node.axes}
        node.listen_to(self._axes)

    def lay_out(self, bindings: Bindings) -> None:
        """A device that has been set up has those buttons alone. A keyboard keeps its others."""
        self.bound = {
            source.code: button
            for source, button in bindings.items()
            if (source.model, source.port) == (self.model, self.known_as)
        }
        usual = Layout({})
        if not self.bound or self.kind is Kind.KEYBOARD:
            usual = known_devices.layout_of(self.kind, self.number, self.node.keys)
        self.layout = Layout(
            {**usual.meanings, **self.bound}, usual.unproven - set(self.bound.values())
        )

    @property
    def buttons(self) -> frozenset[Button]:
        return frozenset(each for each in self.layout.meanings.values() if isinstance(each, Button))

    def stuck_at(self) -> Iterator[tuple[Button, int]]:
        """Yields each button that is down, with the time from which it counts as stuck."""
        for code, since in self.down.items():
            if isinstance(button := self.layout.meanings.get(code), Button):
                yield button, since + STUCK_AFTER

    def source(self, code: str) -> UsbButton:
        return UsbButton(self.model, self.port, code)

    def strokes(self, events: Iterable[Event]) -> Iterator[Stroke]:
        """Yields each press and release, without bounce or auto-repeat."""
        for at, code, down in self._levels(events):
            if not down:
                if code in self.down:
                    del self.down[code]
                    self._released_at[code] = at
                    yield Stroke(at, code, down=False)
            elif code not in self.down:
                self.down[code] = at
                if at >= max(self._deaf_until, self._released_at.get(code, 0) + STEADY):
                    yield Stroke(at, code, down=True)

    def _levels(self, events: Iterable[Event]) -> Iterator[Stroke]:
        for at, kind, code, value in events:
            if kind == evdev.EV_KEY and value != 2:  # 2 is auto-repeat
                yield Stroke(at, known_devices.key(code), bool(value))
            elif kind == evdev.EV_ABS and code in self._axes:
                share = self._axes[code].share(value)
                for is_high, distance in ((False, share), (True, 1 - share)):
                    if not _PRESSED_WITHIN < distance < _RELEASED_BEYOND:
                        end = known_devices.axis(code, is_high)
                        yield Stroke(at, end, distance <= _PRESSED_WITHIN)
            elif (kind, code) == (evdev.EV_SYN, evdev.SYN_DROPPED):
                # A release may be among the lost events, and its button would be dead for a press.
                yield from [Stroke(at, each, down=False) for each in self.down]
