"""The kernel's CEC adapters, faked by FIFOs and an `ioctl` of our own, and a television on one."""

import errno
import os
import struct
from collections import deque
from contextlib import suppress

from tablebox.devices import cec

# Written out from linux/cec.h apart from the box's own layouts.
MESSAGE = struct.Struct("<QQIIII16s7Bx")
EVENT = struct.Struct("<QIIHHH58x")
ADDRESSES = struct.Struct("<4sHBBII15s4s4s4s48sx")
NO_PLACE, PLAYER = 0xFFFF, 4


class FakeTelevision:
    """It is also the adapter. `heard` has each message that the box sent, in hex."""

    def __init__(self, bus, name="vc4-hdmi-0", place=0x2000, has_cec=True, power=0):
        self.bus, self.name, self.place, self.has_cec, self.power = bus, name, place, has_cec, power
        self.heard, self.claimed_as = [], None
        self._messages, self._events = deque(), deque()
        self.path = bus.folder / f"cec{len(bus.televisions)}"
        os.mkfifo(self.path)
        self.inode = self.path.stat().st_ino
        bus.televisions.append(self)
        self._tell_state()

    @property
    def wakings(self):
        """What could switch it on or over: Image View On, Text View On and Active Source."""
        return [each for each in self.heard if each[2:4] in ("04", "0d", "82")]

    def say(self, text, outcome=0):
        data = bytes.fromhex(text)
        fields = (0, self.bus.clock.now, len(data), 0, 0, 0, data, 0, not outcome, outcome)
        self._messages.append(MESSAGE.pack(*fields, 0, 0, 0, 0))

    def plug(self, place):
        self.place = place
        self._tell_state()

    def ioctl(self, request, data):
        assert (
            request >> 16 & 0x3FFF
            == len(data)
            == {0: 76, 4: 92, 7: 80, 9: 4}.get(request & 0xFF, 56)
        )
        match request & 0xFF:
            case 0:
                return (bytes(32) + self.name.encode()).ljust(76, b"\0")
            case 4:
                _, _, _, count, _, flags, name, kind, *_ = ADDRESSES.unpack(data)
                if count and self.claimed_as:
                    raise OSError(errno.EBUSY, "it is configured")
                assert not count or (kind[0], flags) == (PLAYER, 0)
                self.claimed_as = name.rstrip(b"\0").decode() if count else None
                self._tell_state()
            case 5:
                _, _, length, _, _, _, message, *_ = MESSAGE.unpack(data)
                self._hear(message[:length].hex())
            case 6 | 7 as number:
                with suppress(IndexError):
                    return (self._messages if number == 6 else self._events).popleft()
                raise BlockingIOError
        return data

    @property
    def _is_configured(self):
        return self.claimed_as is not None and self.place != NO_PLACE

    def _tell_state(self):
        self._events.append(EVENT.pack(0, 1, 0, self.place, self._is_configured << PLAYER, 0))

    def _hear(self, text):
        if not (text[0] == "4" if self._is_configured else text == "f004"):
            raise OSError(errno.ENONET, "it has no such address")
        self.heard.append(text)
        self.say(text, outcome=1 if self.has_cec or text[1] == "f" else 0x24)
        if text == "408f" and self.has_cec:
            self.say(f"0490{self.power:02x}")


class FakeBus:
    def __init__(self, folder, patch):
        self.folder, self.televisions, self.clock = folder, [], None
        patch.setattr(cec, "FOLDER", folder)
        patch.setattr(cec, "fcntl", self)

    def ioctl(self, fd, request, data):
        assert request >> 8 & 0xFF == ord("a")
        (found,) = (each for each in self.televisions if each.inode == os.fstat(fd).st_ino)
        return found.ioctl(request, data)
