"""The screens of USB buttons: setting them up, and unplugging them."""

from collections.abc import Iterator

from tablebox.box.buttons import AvailableButtons, UsbButton
from tablebox.box.events import (
    ButtonsChanged,
    UsbPressed,
)
from tablebox.presses import Button, Millis
from tools.family import Family


def usb_buttons(family: Family, crowded: bool) -> Iterator[tuple[str, Millis]]:
    box = family.box

    def push(*codes: int) -> None:
        for code in codes:
            box.handle(
                UsbPressed(UsbButton("pad", "usb-1", f"key{code}"), None, family.wait(2).now)
            )

    box.handle(ButtonsChanged(AvailableButtons(reads_usb=True), 0))
    yield "set-up-nothing-plugged-in", 0
    box.handle(ButtonsChanged(AvailableButtons(reads_usb=True, has_unknown_device=True), 0))
    yield "set-up-first", 0
    push(*range(8), 6)
    yield "set-up-seat", 0
    push(0, 2)
    yield "set-up-test", 0
    push(1, 2, 0)
    whole = AvailableButtons.with_seats((1, 2, 3, 4))._replace(
        reads_usb=True, has_unknown_device=True
    )
    box.handle(ButtonsChanged(whole, box._state.now))
    push(0)
    yield "set-up-hint", 0
    family.begin("alias", 1, 2, 3, 4).press("1").wait(10)
    gone = frozenset((Button.SEAT3, Button.SEAT4))
    box.handle(
        ButtonsChanged(whole._replace(known=whole.known - gone, unplugged=gone), box._state.now)
    )
    yield "unplugged", 0
