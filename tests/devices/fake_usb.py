"""Linux's input devices, faked by FIFOs and an `ioctl` of our own, and a rig that reads them."""

import ctypes
import errno
import os
import random
import socket
import struct
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

import pytest

from tablebox.devices import background
from tablebox.devices.inputs import evdev
from tablebox.devices.inputs.usb_input import UsbInput
from tests.rig import rig

SYN, KEY, ABS = 0, 1, 3
STICK = {0: (0, 255), 1: (0, 255), 2: (0, 255), 16: (-1, 1), 17: (-1, 1)}


@dataclass(frozen=True)
class Model:
    name: str
    ids: tuple[int, int]
    keys: range | tuple[int, ...]
    axes: dict = field(default_factory=dict)
    properties: tuple[int, ...] = ()
    bus: int = 3
    driver: str = "hid-generic"
    has_sound_card: bool = False


ENCODER = Model("DragonRise Inc.   Generic   USB  Joystick  ", (0x79, 6), range(288, 300), STICK)
STRANGER = Model("Stranger", (0x1234, 1), range(288, 304), STICK)
BUZZ = Model("Logitech Buzz(tm) Controller V1", (0x54C, 2), range(704, 724))
PAD_KEYS = (304, 305, 307, 308, 310, 311, 314, 315)
PAD = Model("X-Box 360 pad", (0x45E, 0x28E), PAD_KEYS, STICK, driver="xpad")
KEYBOARD = Model("Keyboard", (0x4D9, 6), range(1, 128))
GLASS = {0: (0, 799), 1: (0, 479)}
FINGERS = {47: (0, 9), 53: (0, 799), 54: (0, 479), 57: (0, 65535)}
MULTI_TOUCH = Model("ft5x06", (0, 0), (330,), GLASS | FINGERS, (1,))
SINGLE_TOUCH = Model("ADS7846 Touchscreen", (0, 0), (330,), {0: (200, 3900), 1: (200, 3900)})


class FakeDevice:
    def __init__(self, kernel, model, port, path):
        self.kernel, self.model, self.port, self.path = kernel, model, port, path
        self.is_grabbed = self.is_monotonic = False
        self.masks, self.down = {}, ()
        os.mkfifo(path)
        self.inode, self._fd = path.stat().st_ino, os.open(path, os.O_RDWR)
        usb_device = kernel.sysfs / f"usb/1-{len(kernel.devices)}"
        (hid_device := usb_device / "1:1.3/0003:0001").mkdir(parents=True)
        (usb_device / "idVendor").touch()
        (hid_device / "driver").symlink_to(kernel.sysfs / "drivers" / model.driver)
        if model.has_sound_card:
            (usb_device / "1:1.0/sound").mkdir(parents=True)
        (link := kernel.sysfs / path.name / "device/device").parent.mkdir(0o755, True, True)
        link.unlink(missing_ok=True)
        link.symlink_to(hid_device)
        self._leds = hid_device / "leds"
        for handset in range(1, 5) if model is BUZZ else ():
            (led := self._leds / f"0003:054C:0002.0001::buzz{handset}").mkdir(0o755, True, True)
            (led / "brightness").write_text("0")

    @property
    def lamps(self):
        return "".join(each.read_text() for each in sorted(self._leds.glob("*/brightness")))

    def report(self, *events):
        """Returns whether any of the events got past the reader's masks."""
        heard = [each for each in events if self.masks.get(each[0], -1) >> each[1] & 1]
        # Until it is told otherwise, the kernel stamps by the wall clock.
        stamp = self.kernel.clock.now // 1000 + (0 if self.is_monotonic else 10**15)
        for event in (*heard, (SYN, 0, 0)) if heard else ():
            os.write(self._fd, struct.pack("llHHi", *divmod(stamp, 1_000_000), *event))
        return bool(heard)

    def keys(self, value, *codes):
        self.report(*((KEY, code, value) for code in codes))

    def unplug(self):
        os.close(self._fd)
        # Kept under another name, because the fake knows each device by its inode.
        self.path.rename(self.path.with_name(f"gone{self.inode}"))
        self.kernel.announce("remove", self.path)

    def ioctl(self, request, argument):
        size, number, model = request >> 16 & 0x3FFF, request & 0xFF, self.model
        if number == 0x90:
            self.is_grabbed = bool(argument)
        elif number == 0xA0:
            self.is_monotonic = argument == struct.pack("i", 1)
        elif number == 0x93:
            kind, length, address = struct.unpack("IIQ", argument)
            if kind:
                self.masks[kind] = int.from_bytes(ctypes.string_at(address, length), "little")
        elif number == 0x08:
            raise OSError(errno.ENOENT, "no serial number")
        else:
            sets = {0x09: model.properties, 0x18: self.down, 0x21: model.keys, 0x23: model.axes}
            answers = {
                0x02: struct.pack("4H", model.bus, *model.ids, 0),
                0x06: model.name.encode(),
                0x07: f"usb-{self.port}/input0".encode(),
                **{n: sum(1 << bit for bit in sets[n]).to_bytes(96, "little") for n in sets},
                **{0x40 + n: struct.pack("3i", 0, *ends) for n, ends in model.axes.items()},
            }
            return answers[number].ljust(size, b"\0")
        return 0


class FakeKernel:
    def __init__(self, folder, patch):
        self.folder, self.sysfs, self.clock = folder / "input", folder / "sys", None
        self.folder.mkdir(exist_ok=True)
        self.devices, self._udev = [], None
        patch.setattr(evdev, "FOLDER", self.folder)
        patch.setattr(evdev, "SYSFS", self.sysfs)
        patch.setattr(background, "open_udev_socket", self._listen)
        patch.setattr(os, "urandom", random.Random(1).randbytes)
        close = evdev.Node.close

        def let_go(node):
            self._device(node.fd).is_grabbed = False
            close(node)

        patch.setattr(evdev, "fcntl", self)
        patch.setattr(evdev.Node, "close", let_go)

    def ioctl(self, fd, request, argument):
        assert request >> 8 & 0xFF == ord("E")
        return self._device(fd).ioctl(request, argument)

    def plug(self, model, port=1):
        paths = (self.folder / f"event{number}" for number in range(99))
        device = FakeDevice(self, model, port, next(each for each in paths if not each.exists()))
        self.devices.append(device)
        self.announce("add", device.path)
        return device

    def announce(self, action, path):
        if self._udev:
            news = f"ACTION={action}\0SUBSYSTEM=input\0DEVNAME=/dev/input/{path.name}"
            self._udev.send(f"libudev\0{news}\0".encode())

    def close(self):
        if self._udev:
            self._udev.close()
        self._udev = None

    def _device(self, fd):
        return next(each for each in self.devices if each.inode == os.fstat(fd).st_ino)

    def _listen(self):
        self._udev, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        return theirs


class FakeGlass:
    is_taken = False

    def __init__(self):
        self.touched, self.answer = [], lambda across, down: ()

    def presses_at(self, across, down):
        self.touched.append((round(across, 2), round(down, 2)))
        return self.answer(across, down)


class UnthreadedUsb(UsbInput):
    def tick(self, now):
        self.due = None
        self.start()


@pytest.fixture
def kernel(tmp_path):
    with pytest.MonkeyPatch.context() as patch, closing(FakeKernel(tmp_path, patch)) as kernel:
        yield kernel


@contextmanager
def usb_rig(kernel, settings="", has_desktop=False):
    """Yields a rig that also has `glass`, `usb`, and `tap(device, *codes)`."""
    glass = FakeGlass()

    def more(box):
        box.usb = UnthreadedUsb(box.inbox.send, box.store.bindings, None if has_desktop else glass)
        box.before_step = box.usb.step
        return [box.usb]

    def tap(device, *codes, pause=2.0):
        for code in codes:
            box.wait(pause)
            device.keys(1, code)
            box.wait(0.04)
            device.keys(0, code)
        return box.wait(0.1)

    with rig(kernel.folder.parent, settings=settings, more=more) as (box, _), closing(kernel):
        kernel.clock, box.glass, box.tap = box.time, glass, tap
        yield box
