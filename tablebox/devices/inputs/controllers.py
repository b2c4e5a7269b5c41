"""The devices with buttons that are plugged in, and what each of their buttons stands for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from tablebox.box.buttons import AvailableButtons, Bindings, UsbButton
from tablebox.devices.inputs import evdev, known_devices
from tablebox.devices.inputs.debounce import STEADY, STUCK_AFTER
from tablebox.devices.inputs.evdev import Event, Node
from tablebox.devices.inputs.known_devices import Kind, Layout
from tablebox.devices.inputs.touch import TouchScreen
from tablebox.presses import Button

# A device's first report tells of every button that is down, and those are nobody's presses.
SETTLING = 200_000_000
# How near its end an axis is pressed, and how far from it it is let go.
_PRESSED_WITHIN, _RELEASED_BEYOND = 0.15, 0.3
_HATS = (evdev.ABS_HAT0X, evdev.ABS_HAT0Y)


class KeyEvent(NamedTuple):
    """A button goes down or comes up."""

    at: int
    code: str
    down: bool


class Controller:
    """One device with buttons. It turns the kernel's events into presses and releases."""

    def __init__(self, node: Node, kind: Kind, now: int) -> None:
        self.node, self.kind = node, kind
        self.model = f"{node.vendor:04x}:{node.product:04x} {node.name}"
        self.port = node.port
        self.known_as: str | None = None  # the port that it had when it was set up
        self.number = 0  # among those of its kind
        self.layout = Layout({})
        self.bound: dict[str, Button] = {}  # by code
        self.down = {known_devices.key(code): now for code in node.keys_down}  # and since when
        self._ignore_until = now + SETTLING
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

    def light(self, lit: Collection[Button]) -> None:
        """Sets a Buzz! set's lamps, unless they are missing or forbidden, as on most desktops."""
        leds = evdev.SYSFS / self.node.path.name / "device/device/leds"
        for handset, red in enumerate(known_devices.BUZZ_REDS, start=1):
            is_lit = self.layout.meanings.get(known_devices.key(red)) in lit
            with suppress(OSError):
                for brightness in leds.glob(f"*::buzz{handset}/brightness"):
                    brightness.write_text("1" if is_lit else "0")

    def stuck_at(self) -> Iterator[tuple[Button, int]]:
        """Yields each button that is down, with the time from which it counts as stuck."""
        for code, since in self.down.items():
            if isinstance(button := self.layout.meanings.get(code), Button):
                yield button, since + STUCK_AFTER

    def source(self, code: str) -> UsbButton:
        return UsbButton(self.model, self.port, code)

    def key_events(self, events: Iterable[Event]) -> Iterator[KeyEvent]:
        """Yields each press and release, without bounce or auto-repeat."""
        for at, code, down in self._levels(events):
            if not down:
                if code in self.down:
                    del self.down[code]
                    self._released_at[code] = at
                    yield KeyEvent(at, code, down=False)
            elif code not in self.down:
                self.down[code] = at
                if at >= max(self._ignore_until, self._released_at.get(code, 0) + STEADY):
                    yield KeyEvent(at, code, down=True)

    def _levels(self, events: Iterable[Event]) -> Iterator[KeyEvent]:
        for at, kind, code, value in events:
            if kind == evdev.EV_KEY and value != 2:  # 2 is auto-repeat
                yield KeyEvent(at, known_devices.key(code), bool(value))
            elif kind == evdev.EV_ABS and code in self._axes:
                share = self._axes[code].share(value)
                for is_high, distance in ((False, share), (True, 1 - share)):
                    if not _PRESSED_WITHIN < distance < _RELEASED_BEYOND:
                        end = known_devices.axis(code, is_high)
                        yield KeyEvent(at, end, distance <= _PRESSED_WITHIN)
            elif (kind, code) == (evdev.EV_SYN, evdev.SYN_DROPPED):
                # A release may be among the lost events, and its button would be dead for a press.
                yield from [KeyEvent(at, each, down=False) for each in self.down]


class ConnectedDevices:
    """All the devices together, and the buttons that they add up to."""

    def __init__(self, bindings: Bindings) -> None:
        self.controllers: list[Controller] = []
        self.touch_screens: list[TouchScreen] = []
        self._bindings = bindings
        self._unplugged: frozenset[Button] = frozenset()
        # These two outlast a device, so that it comes back as it was.
        self._numbers: dict[tuple[str, str], int] = {}  # by model and port
        self._proven = defaultdict[tuple[str, int], set[Button]](set)  # by model and number

    @property
    def buttons(self) -> AvailableButtons:
        return AvailableButtons(
            known=frozenset().union(*map(self._known, self.controllers)),
            unproven=frozenset().union(*(each.buttons for each in self.controllers)),
            unplugged=self._unplugged,
            has_touch=bool(self.touch_screens),
            reads_usb=True,
            has_unknown_device=any(not each.layout.meanings for each in self.controllers),
            bindings=frozenset(self._bindings_now()),
        )

    def add(self, device: Controller | TouchScreen) -> None:
        if isinstance(device, TouchScreen):
            self.touch_screens.append(device)
            return
        # A board for two players shows itself as two devices on one port.
        while any(
            (each.model, each.port) == (device.model, device.port) for each in self.controllers
        ):
            device.port += "+"
        taken = {each.number for each in self.controllers if each.kind is device.kind}
        wishes = (self._numbers.get((device.model, device.port), 0), *range(len(taken) + 1))
        device.number = next(number for number in wishes if number not in taken)
        self._numbers[device.model, device.port] = device.number
        self.controllers.append(device)
        self._lay_out()
        self._unplugged -= self._known(device)

    def remove(self, device: Controller | TouchScreen) -> None:
        if isinstance(device, TouchScreen):
            self.touch_screens.remove(device)
            return
        self._unplugged |= self._known(device)
        self.controllers.remove(device)
        self._lay_out()

    def bind(self, bindings: Bindings) -> None:
        self._bindings, self._unplugged = bindings, frozenset()
        self._lay_out()

    def prove(self, device: Controller, button: Button) -> bool:
        """Notes a press, and returns whether it shows that there are more buttons."""
        proven = self._proven[device.model, device.number]
        if button in proven or button not in device.layout.unproven:
            return False
        proven |= device.buttons if device.kind is Kind.KEYBOARD else {button}
        return True

    def _bindings_now(self) -> Iterator[tuple[UsbButton, Button]]:
        ports = {(each.model, each.known_as): each.port for each in self.controllers}
        for source, button in self._bindings.items():
            yield source._replace(port=ports.get((source.model, source.port), source.port)), button

    def _known(self, device: Controller) -> frozenset[Button]:
        return device.buttons - (device.layout.unproven - self._proven[device.model, device.number])

    def _lay_out(self) -> None:
        self._recognise()
        for each in self.controllers:
            each.lay_out(self._bindings)

    def _recognise(self) -> None:
        """Finds each controller's bindings, which follow it to another port.

        A controller on its old port has the first claim, and then one that has them already.
        Twins that have both been moved are taken in the order of their ports.
        """
        free = sorted({(source.model, source.port) for source in self._bindings})
        by_port = sorted(self.controllers, key=lambda each: each.port)
        claims = [
            *((each, each.port) for each in by_port),
            *((each, each.known_as) for each in by_port),
            *((each, port) for each in by_port for _, port in free),
        ]
        for each in by_port:
            each.known_as = None
        for each, port in claims:
            if each.known_as is None and port is not None and (each.model, port) in free:
                free.remove((each.model, port))
                each.known_as = port
