"""An HDMI socket's CEC line, `/dev/cec*`. The numbers are those of `linux/cec.h`.

Each layout is the same on 32 and 64 bit. libcec would do this too, but it needs a compiler.
"""

from __future__ import annotations

import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

with suppress(ImportError):  # Windows has none, and imports this module too.
    import fcntl

FOLDER = Path("/dev")
TV, EVERYONE = 0, 15  # logical addresses. A device that has none yet sends as 15.
NO_PLACE = 0xFFFF  # the physical address of a socket with no television, or a deeply sleeping one

CAPABILITIES = struct.Struct("=32x32s12x")  # the adapter's name
# The CEC version, how many addresses, the vendor, the name, and the device's type in three forms
ADDRESSES = struct.Struct("=6xBBI4x15sB3xB3xB3x49x")
MESSAGE = struct.Struct("=8xQI12x16s2xB5x")  # when it came, its length and bytes, and how it went
EVENT = struct.Struct("=8xI4xHH60x")  # its kind, the physical address, and the logical ones as bits
_MODE = struct.Struct("=I")
_GET_CAPABILITIES, _SET_ADDRESSES, _TRANSMIT, _RECEIVE, _NEXT_EVENT, _SET_MODE = 0, 4, 5, 6, 7, 9
_SENDS_AND_FOLLOWS = 0x11
_STATE_CHANGED = 1
_SENT, _NOT_ACKNOWLEDGED = 1, 4
_VERSION_1_4, _NO_VENDOR, _PLAYER = 5, 0xFFFFFFFF, (4, 3, 0x10)


class Opcode(IntEnum):
    FEATURE_ABORT = 0x00
    IMAGE_VIEW_ON = 0x04
    GIVE_DECK_STATUS = 0x1A
    DECK_STATUS = 0x1B
    STANDBY = 0x36
    KEY_PRESSED = 0x44
    KEY_RELEASED = 0x45
    ROUTING_CHANGE = 0x80
    ROUTING_INFORMATION = 0x81
    ACTIVE_SOURCE = 0x82
    REQUEST_ACTIVE_SOURCE = 0x85
    SET_STREAM_PATH = 0x86
    MENU_REQUEST = 0x8D
    MENU_STATUS = 0x8E
    GIVE_POWER_STATUS = 0x8F
    REPORT_POWER_STATUS = 0x90


class CecMessage(NamedTuple):
    at: int  # monotonic nanoseconds
    sender: int
    receiver: int
    opcode: int
    operands: bytes
    is_returned: bool = False  # it is one of ours, which nobody acknowledged


def paths() -> list[Path]:
    return sorted(FOLDER.glob("cec[0-9]*"))


class Adapter:
    """No method waits. Any may raise OSError, as all do once the adapter has gone."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.place = NO_PLACE  # its physical address: which of the television's sockets it is in
        self.address: int | None = None  # its logical one
        self._has_claimed = False
        self.fd = os.open(path, os.O_RDWR | os.O_NONBLOCK | os.O_CLOEXEC)
        try:
            (name,) = CAPABILITIES.unpack(self._ask(_GET_CAPABILITIES, bytes(CAPABILITIES.size)))
            self.name: str = name.partition(b"\0")[0].decode(errors="replace")
            self.read_state()
        except OSError:
            self.close()
            raise

    def claim(self, name: str) -> None:
        """Joins the bus as a player. The kernel does so again whenever a television comes."""
        self._ask(_SET_MODE, _MODE.pack(_SENDS_AND_FOLLOWS), direction=1)
        self._leave()  # A box that was killed has left its address behind.
        wish = ADDRESSES.pack(_VERSION_1_4, 1, _NO_VENDOR, name.encode(), *_PLAYER)
        self._ask(_SET_ADDRESSES, wish)
        self._has_claimed = True

    def read_state(self) -> None:
        """Brings `place` and `address` up to date."""
        for kind, place, addresses in map(EVENT.unpack, self._drain(_NEXT_EVENT, EVENT.size)):
            if kind == _STATE_CHANGED:
                self.place = place
                self.address = addresses.bit_length() - 1 if addresses else None

    def receive(self) -> Iterator[CecMessage]:
        for at, length, data, outcome in map(MESSAGE.unpack, self._drain(_RECEIVE, MESSAGE.size)):
            is_returned = outcome & (_SENT | _NOT_ACKNOWLEDGED) == _NOT_ACKNOWLEDGED
            if length > 1 and (is_returned or not outcome):
                sender, receiver = divmod(data[0], 16)
                yield CecMessage(at, sender, receiver, data[1], data[2:length], is_returned)

    def send(self, receiver: int, opcode: Opcode, operands: bytes = b"") -> None:
        """A message that cannot go is dropped. With no address, only IMAGE_VIEW_ON can."""
        sender = EVERYONE if self.address is None else self.address
        data = bytes((sender << 4 | receiver, opcode)) + operands
        with suppress(OSError):
            self._ask(_TRANSMIT, MESSAGE.pack(0, len(data), data, 0))

    def close(self) -> None:
        if self._has_claimed:
            with suppress(OSError):
                self._leave()
        os.close(self.fd)

    def _leave(self) -> None:
        self._ask(_SET_ADDRESSES, bytes(ADDRESSES.size))

    def _drain(self, number: int, size: int) -> Iterator[bytes]:
        with suppress(BlockingIOError):
            while True:
                yield self._ask(number, bytes(size))

    def _ask(self, number: int, data: bytes, direction: int = 3) -> bytes:
        request = direction << 30 | len(data) << 16 | ord("a") << 8 | number
        return fcntl.ioctl(self.fd, request, data)
