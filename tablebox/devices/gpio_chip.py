"""Finds the header's GPIO chip among the kernel's, and asks who holds its lines."""

import struct
from contextlib import suppress
from pathlib import Path
from typing import Any

with suppress(ImportError):  # Windows has none, and imports this module too.
    import fcntl

# Of a Pi 5, a Pi 4, and all the older ones. The chip's number changes from kernel to kernel.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")

# From the kernel's uapi/linux/gpio.h. python-periphery can ask these only of a line that it holds.
_GET_CHIP_INFO, _CHIP_INFO = 0x8044B401, struct.Struct("32x32s4x")  # the label
_GET_LINE_INFO, _LINE_INFO = 0xC100B405, struct.Struct("32x32sI4xQ176x")  # consumer, line, flags
_LINE_IS_USED = 1

CONSUMER = "tablebox"  # what `gpioinfo` shows beside our lines


class NoPins(Exception):
    """Its message is one line, with the cause and the fix."""


def header_chip() -> Path:
    """The chip whose lines are the 40-pin header."""
    labels, refused = [], None
    for chip in sorted(DEVICES.glob("gpiochip*")):
        try:
            label = _text(_ask(chip, _GET_CHIP_INFO, _CHIP_INFO, b"")[0])
        except PermissionError:
            refused = refused or chip
        except OSError:
            continue
        else:
            if label in HEADER_LABELS:
                return chip
            labels.append(label)
    if refused:
        raise NoPins(f"no permission to open {refused}: join the group gpio, and log in again")
    raise NoPins(
        f"no GPIO chip is a Raspberry Pi's header (found: {', '.join(labels) or 'none'}): "
        "run this on a Pi, with /dev/gpiochip* in reach"
    )


def holder(chip: Path, line: int) -> str | None:
    """The name that the program or driver which has the line gave itself. None if it is free."""
    consumer, _, flags = _ask(chip, _GET_LINE_INFO, _LINE_INFO, b"", line, 0)
    return (_text(consumer) or "the kernel") if flags & _LINE_IS_USED else None


def _ask(chip: Path, request: int, layout: struct.Struct, *fields: object) -> tuple[Any, ...]:
    data = bytearray(layout.pack(*fields))
    with chip.open("rb", buffering=0) as device:
        fcntl.ioctl(device.fileno(), request, data)
    return layout.unpack(data)


def _text(field: bytes) -> str:
    return field.partition(b"\0")[0].decode(errors="replace")
