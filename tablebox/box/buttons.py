"""Which buttons the box has just now, as its inputs tell it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import or_
from typing import NamedTuple, TypeAlias

from tablebox.presses import CONTROLS, SEATS, Button, Seat

EVERY_BUTTON = frozenset(Button)


class UsbButton(NamedTuple):
    """One button of a USB device, whatever it stands for."""

    model: str  # "0079:0006 Generic USB Joystick"
    port: str  # tells apart two devices of one model
    code: str  # "key288", "axis1-"


# What Set up buttons has learned.
Bindings: TypeAlias = Mapping[UsbButton, Button]


class AvailableButtons(NamedTuple):
    """What one input has, or with `|`, several together.

    Nothing shows whether a wire leads to a pin, or whether there is a keyboard behind a wireless
    receiver. Such buttons count once they have been pressed, or while there is nothing else.
    """

    known: frozenset[Button] = frozenset()
    unproven: frozenset[Button] = frozenset()
    on_pins: frozenset[Button] = frozenset()
    unplugged: frozenset[Button] = frozenset()
    on_remote: frozenset[Button] = frozenset()  # the seats whose keys have been pressed
    pin_was_pressed: bool = False
    has_touch: bool = False
    has_mouse: bool = False
    has_remote: bool = False  # a television's
    remote_was_pressed: bool = False
    reads_usb: bool = False
    has_unknown_device: bool = False
    bindings: frozenset[tuple[UsbButton, Button]] = frozenset()  # by each device's present port

    @staticmethod
    def with_seats(seats: tuple[Seat, ...]) -> AvailableButtons:
        return AvailableButtons(frozenset((*CONTROLS, *map(Button.of, seats))))

    def __or__(self, other: AvailableButtons) -> AvailableButtons:
        return AvailableButtons._make(map(or_, self, other))

    def trusting(self, seats: Iterable[Seat]) -> AvailableButtons:
        """Takes it that these seats, which have been played on, are there if they may be."""
        if not self.known or not self.unproven:
            return self
        return self._replace(known=self.known | self.unproven & set(map(Button.of, seats)))

    @property
    def proven(self) -> frozenset[Button]:
        """The buttons that are certainly there. A touch screen's or a remote's are not."""
        return self.known | self.on_pins if self.pin_was_pressed else self.known

    @property
    def possible(self) -> frozenset[Button]:
        if self.has_touch or self.is_remote_only:
            return EVERY_BUTTON
        return self.known | self.unproven | self.on_pins

    @property
    def seats(self) -> tuple[Seat, ...]:
        buttons = self.proven if Button.YES in self.proven else self.possible
        return tuple(seat for seat in SEATS if Button.of(seat) in buttons | self.on_remote)

    @property
    def seats_of_the_box(self) -> tuple[Seat, ...]:
        """Without those that only a remote has."""
        return self._replace(on_remote=frozenset()).seats

    @property
    def is_touch_only(self) -> bool:
        return self.has_touch and Button.YES not in self.proven

    @property
    def is_remote_only(self) -> bool:
        return self.has_remote and not self.has_touch and Button.YES not in self.proven

    @property
    def has_bare_pins(self) -> bool:
        """Whether the box is played on something else, and no pin has been pressed."""
        is_played_otherwise = self.has_touch or Button.YES in self.known
        return bool(self.on_pins) and is_played_otherwise and not self.pin_was_pressed

    @property
    def needs_set_up(self) -> bool:
        """Whether there is no ✓, or only an unproven one beside a device that is not known."""
        has_yes = self.has_touch or self.remote_was_pressed or Button.YES in self.proven
        if has_yes or not self.reads_usb:
            return False
        return self.has_unknown_device or Button.YES not in self.possible

    def missing(self, seats: tuple[Seat, ...]) -> tuple[Button, ...]:
        """The controls that have been unplugged, and those of these seats that have no button."""
        gone = frozenset() if self.is_touch_only else self.unplugged - self.proven
        possible = EVERY_BUTTON if self.remote_was_pressed else self.possible
        lost_seats = (
            each for each in map(Button.of, sorted(seats)) if each in gone or each not in possible
        )
        return (*(each for each in CONTROLS if each in gone), *lost_seats)
