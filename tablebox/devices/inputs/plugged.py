"""The devices that are plugged in, and the buttons that they add up to."""

from __future__ import annotations

from collections import defaultdict

from tablebox.box.buttons import AvailableButtons, Bindings
from tablebox.devices.inputs.controller import Controller
from tablebox.devices.inputs.known_devices import Kind
from tablebox.devices.inputs.touch import TouchScreen
from tablebox.presses import Button


class Plugged:
    def __init__(self, bindings: Bindings) -> None:
        self.controllers: list[Controller] = []
        self.touch_screens: list[TouchScreen] = []
        self._bindings = bindings
        self._unplugged: frozenset[Button] = frozenset()
        # These two outlast a device, so that it comes back as it was.
        self._numbers: dict[tuple[str, str], int] = {}  # by model and port
        self._proven = defaultdict[tuple[str, int], set[Button]](set)  # by model and number

    @property
    def fitted(self) -> AvailableButtons:
        return AvailableButtons(
            known=frozenset().union(*map(self._known, self.controllers)),
            unproven=frozenset().union(*(each.buttons for each in self.controllers)),
            unplugged=self._unplugged,
            has_touch=bool(self.touch_screens),
            reads_usb=True,
            has_unknown_device=any(not each.layout.meanings for each in self.controllers),
            has_bindings=bool(self._bindings),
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
