"""Imitates USB input devices in the guest, and plays the installed box on them.

The codes are repeated here from the devices' own documents, so that a mistake in the box's tables
fails a scenario.
"""

import struct
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import ClassVar

from tablebox.presses import Button
from tablebox.show.palette import CONTROL_COLOURS, NIGHT, SEAT_COLOURS, mix
from tablebox.show.sdl import pygame
from tablebox.show.targets import REACTION
from tools.vm.box import HOLD_SECONDS, PAUSE_SECONDS, InstalledBox
from tools.vm.qemu import Write
from tools.vm.rig import Unexpected

KEY, ABS = 1, 3
_BUS_USB = 3
_UI_CREATE, _UI_SET_PHYS = 0x5501, 0x4008556C
_UI_SET_BIT = {"event": 0x40045564, "key": 0x40045565, "axis": 0x40045567, "property": 0x4004556E}
_UI_SETUP, _UI_ABS_SETUP = 0x405C5503, 0x401C5504
_UHID_CREATE, _UHID_INPUT = 11, 12
# The box takes no press from a device's first moments.
_SETTLING_SECONDS = 1
_LOOKS = 20


class Gadget(ABC):
    """A device that is not plugged in yet. `codes` gives the code of each button by its name."""

    name: ClassVar[str]
    codes: ClassVar[Mapping[str, int]]

    def __init__(self, box: InstalledBox) -> None:
        self.box, self.vm = box, box.vm
        self._fd = -1
        self._times_plugged_in = 0

    def connect(self, port: int = 1) -> None:
        self._fd = self._create(f"usb-0000:01:00.0-1.{port}/input0")

    def plug_in(self, port: int = 1) -> None:
        """Returns once the box has found it."""
        self.connect(port)
        self._times_plugged_in += 1
        self.box.wait_for_log(f"{self.name} (plugged in)", self._times_plugged_in)
        time.sleep(_SETTLING_SECONDS)

    def strokes(
        self, codes: Collection[int], pause: float, hold: float = HOLD_SECONDS
    ) -> list[Write]:
        """Presses these in one report, and lets them go in another."""
        return [
            (self._fd, self._report(codes, is_down=True), hold),
            (self._fd, self._report(codes, is_down=False), pause),
        ]

    def press(self, buttons: str, pause: float = PAUSE_SECONDS) -> list[float]:
        """As `InstalledBox.press`. "seat1+seat2" presses both in one report."""
        chords = ([self.codes[name] for name in each.split("+")] for each in buttons.split())
        return self.vm.play([each for chord in chords for each in self.strokes(chord, pause)])[::2]

    @abstractmethod
    def _create(self, port: str) -> int: ...

    @abstractmethod
    def _report(self, codes: Collection[int], is_down: bool) -> bytes: ...


class _Uinput(Gadget):
    ids: ClassVar[tuple[int, int]]
    keys: ClassVar[Iterable[int]]
    axes: ClassVar[Mapping[int, tuple[int, int]]] = {}
    kinds: ClassVar[tuple[int, ...]] = (KEY, ABS)
    properties: ClassVar[tuple[int, ...]] = ()

    def unplug(self) -> None:
        self.vm.close_file(self._fd)

    def _create(self, port: str) -> int:
        vm = self.vm
        fd = vm.open_file("/dev/uinput")
        bits = {"event": self.kinds, "key": self.keys, "property": self.properties}
        for kind, codes in (*bits.items(), ("axis", self.axes)):
            vm.ioctl(fd, _UI_SET_BIT[kind], *codes)
        for code, (lowest, highest) in self.axes.items():
            vm.ioctl(fd, _UI_ABS_SETUP, struct.pack("H6i", code, 0, lowest, highest, 0, 0, 0))
        vm.ioctl(fd, _UI_SET_PHYS, port.encode() + b"\0")
        vm.ioctl(
            fd, _UI_SETUP, struct.pack("4H80sI", _BUS_USB, *self.ids, 0, self.name.encode(), 0)
        )
        vm.ioctl(fd, _UI_CREATE, 0)
        return fd

    def _report(self, codes: Collection[int], is_down: bool) -> bytes:
        return _events((KEY, code, is_down) for code in codes)


def _events(events: Iterable[tuple[int, int, int]]) -> bytes:
    return b"".join(struct.pack("qqHHi", 0, 0, *event) for event in (*events, (0, 0, 0)))


def _numbered(names: str, first: int) -> dict[str, int]:
    return {name: code for code, name in enumerate(names.split(), start=first)}


class Encoder(_Uinput):
    name, ids, keys = "DragonRise Inc. Generic USB Joystick", (0x0079, 0x0006), range(288, 300)
    axes: ClassVar = {**dict.fromkeys((0, 1, 2, 3, 5), (0, 255)), 16: (-1, 1), 17: (-1, 1)}
    codes = _numbered("seat1 seat2 seat3 seat4 yes no skip raise stop undo", 288)

    def jitter(self, reports: int) -> None:
        """Moves the axis that is wired to nothing, at the board's own rate."""
        moves = (_events([(ABS, 2, 100 + each % 50)]) for each in range(reports))
        self.vm.play([(self._fd, move, 0.008) for move in moves])


class Stranger(_Uinput):
    """An encoder that the box does not know, with its leads in no order."""

    name, ids, keys = "Arcade Stranger", (0x1209, 0x0001), range(288, 304)
    codes = _numbered("undo seat2 no raise seat3 yes stop seat1 skip", 288)


class Keyboard(_Uinput):
    """The kernel repeats its held keys."""

    name, ids, keys = "USB Keyboard", (0x04D9, 0x0006), range(1, 128)
    kinds = (KEY, 0x14)
    codes: ClassVar = {
        **{"seat1": 2, "seat2": 3, "seat3": 4, "yes": 21, "no": 49, "skip": 31, "raise": 19},
        **{"stop": 57, "undo": 22, "ctrl": 29, "alt": 56, "f2": 60, "x": 45},
    }

    def make_way_for_login(self) -> None:
        down, up = self.strokes([self.codes["ctrl"], self.codes["alt"]], HOLD_SECONDS)
        self.vm.play([down, *self.strokes([self.codes["f2"]], HOLD_SECONDS), up])


class TouchScreen(_Uinput):
    """Its user looks for the button's colour: on the keypad, or else its largest patch."""

    name, ids, keys, properties = "Multi-Touch Panel", (0x0EEF, 0x0005), (330,), (1,)
    axes: ClassVar = {**dict.fromkeys((0, 1, 53, 54), (0, 4095)), 47: (0, 9), 57: (0, 65535)}

    def __init__(self, box: InstalledBox, is_upside_down: bool = False) -> None:
        super().__init__(box)
        self._keypad_at = 0.1 if is_upside_down else 0.9
        self._touches = 0

    def press(self, buttons: str, pause: float = PAUSE_SECONDS) -> list[float]:
        times = []
        for name in buttons.split():
            self._touches += 1
            x, y = self._look_for(Button(name))
            time.sleep(REACTION / 1000)  # A quicker tap would count as aimed at the screen before.
            place = [
                (ABS, code, round(4095 * at)) for code, at in ((53, x), (54, y), (0, x), (1, y))
            ]
            down = _events([(ABS, 57, self._touches), *place, (KEY, 330, 1)])
            up = _events([(ABS, 57, -1), (KEY, 330, 0)])
            times.append(self.vm.play([(self._fd, down, HOLD_SECONDS), (self._fd, up, pause)])[0])
        return times

    def _look_for(self, button: Button) -> tuple[float, float]:
        for _ in range(_LOOKS):
            screenshot = self.box.screenshot(f"touch-{self._touches:02}-{button}")
            if places := _patches(button, screenshot):
                return next((at for at in places if abs(at[1] - self._keypad_at) < 0.1), places[0])
            time.sleep(0.5)
        raise Unexpected(f"{button} is not to be seen in {screenshot}")


def _patches(button: Button, screenshot: Path) -> list[tuple[float, float]]:
    """The middle of each patch of its colour, the largest first, from 0 to 1 each way."""
    picture = pygame.image.load(screenshot)
    colour = SEAT_COLOURS[button.seat] if button.seat else CONTROL_COLOURS[button]
    # A seat that has not joined is dimmed.
    for percent in range(0, 40, 2) if button.seat else (0,):
        mask = pygame.mask.from_threshold(picture, mix(colour, NIGHT, percent / 100), (4, 4, 4))
        if patches := mask.connected_components(200):
            middles = (each.centroid() for each in sorted(patches, key=lambda x: -x.count()))
            return [(x / picture.get_width(), y / picture.get_height()) for x, y in middles]
    return []


class Hid(Gadget):
    """The kernel's own driver makes its keys. Its report is two axes, and then a bit for each."""

    ids: ClassVar[tuple[int, int]]
    descriptor: ClassVar[bytes]
    bus: ClassVar[int] = _BUS_USB

    def _create(self, port: str) -> int:
        fd = self.vm.open_file("/dev/uhid")
        about = (self.name.encode(), port.encode(), b"", len(self.descriptor), self.bus, *self.ids)
        create = struct.pack("<I128s64s64sHH4I", _UHID_CREATE, *about, 0, 0) + self.descriptor
        self.vm.play([(fd, create, 0)])
        return fd

    def _report(self, codes: Collection[int], is_down: bool) -> bytes:
        bits = sum(is_down << code for code in codes)
        return struct.pack("<IHBB", _UHID_INPUT, 5, 127, 127) + bits.to_bytes(3, "little")


class Buzz(Hid):
    name, ids = "Logitech Buzz(tm) Controller V1", (0x054C, 0x0002)
    # The bits of its report. Each handset has five: red, yellow, green, orange and blue.
    codes: ClassVar = {
        **{"seat1": 0, "seat2": 5, "seat3": 10, "seat4": 15},
        **{"yes": 2, "no": 8, "skip": 14, "stop": 1, "undo": 6, "raise": 16},
    }
    descriptor = bytes.fromhex(
        "0501 0904 a101 a102"  # a joystick, whose report has
        "7508 9502 1500 26ff00 0930 0931 8102"  # two axes,
        "7501 9514 2501 0509 1901 2914 8102 9504 8101 c0"  # and 20 buttons in three bytes;
        "a102 0600ff 7508 9507 26ff00 0902 9102 c0 c0"  # and which is sent seven bytes
    )

    @property
    def lamps(self) -> str:
        """As the driver last told the device: "0100" for the second alone."""
        return "".join(str(int(each > 0)) for each in self.vm.last_hid_report(self._fd)[-6:-2])


class PlayedOn(InstalledBox):
    """The same box, pressed through a gadget in place of its pins."""

    def __init__(self, gadget: Gadget) -> None:
        super().__init__(gadget.vm, gadget.box.screenshots)
        self._gadget = gadget

    def press(self, buttons: str, pause: float = PAUSE_SECONDS) -> list[float]:
        return self._gadget.press(buttons, pause)
