"""Linux's input devices, `/dev/input/event*`. The numbers are those of `linux/input.h`.

python-evdev would do this too, but it has no wheels, and so would need a compiler on every PC.
"""

from __future__ import annotations

import array
import os
import struct
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

with suppress(ImportError):  # Windows has none, and imports this module too.
    import fcntl

FOLDER = Path("/dev/input")
SYSFS = Path("/sys/class/input")

EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
SYN_REPORT, SYN_DROPPED = 0, 3
ABS_X, ABS_Y, ABS_HAT0X, ABS_HAT0Y = 0, 1, 16, 17
ABS_MT_SLOT, ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_TRACKING_ID = 47, 53, 54, 57
BTN_LEFT, BTN_TOOL_FINGER, BTN_TOUCH = 272, 325, 330
INPUT_PROP_POINTER, INPUT_PROP_DIRECT = 0, 1

# The stamp is two longs, even on a 32-bit system whose `time_t` is wider.
EVENT = struct.Struct("LLHHi")
_READ, _WRITE = 2, 1
_ID, _NAME, _PHYS, _UNIQ, _PROPERTIES, _BITS, _ABS = 0x02, 0x06, 0x07, 0x08, 0x09, 0x20, 0x40
_KEYS_DOWN, _GRAB, _SET_MASK, _SET_CLOCK = 0x18, 0x90, 0x93, 0xA0

Event: TypeAlias = tuple[int, int, int, int]  # monotonic nanoseconds, type, code and value


class Axis(NamedTuple):
    value: int  # when the device was opened
    lowest: int
    highest: int

    def share(self, value: int) -> float:
        """How far along the axis the value lies, from 0 to 1."""
        return min(1.0, max(0.0, (value - self.lowest) / max(1, self.highest - self.lowest)))


def paths() -> list[Path]:
    """In the order in which the kernel numbered them."""
    return sorted(FOLDER.glob("event*"), key=lambda path: (len(path.name), path.name))


class Node:
    """An open device. Any method may raise OSError, as all do once it has been unplugged."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_CLOEXEC)
        try:
            self.bus, self.vendor, self.product, _ = struct.unpack("4H", self._get(_ID, 8))
            self.name = " ".join(self._text(_NAME).split())
            self.port = f"{self._text(_PHYS)} {self._text(_UNIQ)}".strip()
            self.properties = self._bits(_PROPERTIES)
            self.keys = self._bits(_BITS + EV_KEY)
            self.keys_down = self._bits(_KEYS_DOWN)  # when the device was opened
            self.axes = {
                code: Axis(*struct.unpack("6i", self._get(_ABS + code, 24))[:3])
                for code in self._bits(_BITS + EV_ABS)
            }
            self._set(_SET_CLOCK, struct.pack("i", time.CLOCK_MONOTONIC))
        except OSError:
            self.close()
            raise

    @property
    def driver(self) -> str:
        """The name of the kernel's driver, such as "xpad" or "hid-generic"."""
        return (SYSFS / self.path.name / "device/device/driver").resolve().name

    @property
    def has_sound_card(self) -> bool:
        """Whether another interface of its USB device is one."""
        hid_device = (SYSFS / self.path.name / "device/device").resolve()
        usb_device = hid_device.parent.parent
        return (usb_device / "idVendor").exists() and any(usb_device.glob("*:*/sound"))

    def read(self) -> list[Event]:
        try:
            data = os.read(self.fd, 256 * EVENT.size)
        except BlockingIOError:
            return []
        if not data:
            raise OSError(f"{self.path} has ended")
        return [
            (seconds * 1_000_000_000 + micros * 1000, kind, code, value)
            for seconds, micros, kind, code, value in EVENT.iter_unpack(data)
        ]

    def listen_to(self, axes: Collection[int]) -> None:
        """Has the kernel keep all but keys and these axes, so that jitter wakes nobody."""
        # The mask of type 0 is that of the types themselves.
        for kind, codes in ((0, (EV_SYN, EV_KEY, EV_ABS)), (EV_ABS, axes)):
            mask = array.array("Q", [sum(1 << code for code in codes)])
            self._set(_SET_MASK, struct.pack("IIQ", kind, mask.itemsize, mask.buffer_info()[0]))

    def grab(self) -> None:
        """Keeps its events from every other program, and from the console, until it is closed."""
        fcntl.ioctl(self.fd, _request(_WRITE, _GRAB, 4), 1)

    def close(self) -> None:
        with suppress(OSError):
            os.close(self.fd)

    def _get(self, number: int, size: int) -> bytes:
        return fcntl.ioctl(self.fd, _request(_READ, number, size), bytes(size))

    def _set(self, number: int, data: bytes) -> None:
        fcntl.ioctl(self.fd, _request(_WRITE, number, len(data)), data)

    def _text(self, number: int) -> str:
        try:
            return self._get(number, 256).partition(b"\0")[0].decode(errors="replace")
        except FileNotFoundError:  # The device has no such text.
            return ""

    def _bits(self, number: int) -> frozenset[int]:
        bits = int.from_bytes(self._get(number, 96), "little")
        return frozenset(bit for bit in range(bits.bit_length()) if bits >> bit & 1)


def _request(direction: int, number: int, size: int) -> int:
    return direction << 30 | size << 16 | ord("E") << 8 | number
