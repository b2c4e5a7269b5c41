"""Gamepads and a speakerphone, as HID devices under the kernel's own drivers."""

import time
from typing import ClassVar

from tools.vm.rig import Rig, expect, expect_in
from tools.vm.scenarios import games, scenario
from tools.vm.usb import Hid, PlayedOn


def _gamepad(buttons: int) -> bytes:
    return bytes.fromhex(
        "0501 0905 a101 7508 9502 1500 26ff00 0930 0931 8102"  # a gamepad with a stick,
        f"7501 95{buttons:02x} 2501 0509 1901 29{buttons:02x} 8102"  # so many buttons,
        f"95{24 - buttons:02x} 8101 c0"  # and what is left of three bytes
    )


class XboxPad(Hid):
    """It skips some numbers, so that its buttons get the codes that are named after them."""

    name, ids, bus, descriptor = "Xbox Wireless Controller", (0x045E, 0x0B13), 5, _gamepad(15)
    codes: ClassVar = {
        **{"yes": 0, "no": 1, "skip": 3, "raise": 4},
        **{"seat1": 6, "seat2": 7, "undo": 10, "stop": 11},
    }


class Horipad(Hid):
    """Its buttons are Y, B, A, X, L, R, ZL, ZR, minus and plus, in that order."""

    name, ids, descriptor = "HORI CO.,LTD. HORIPAD S", (0x0F0D, 0x00C1), _gamepad(14)
    codes: ClassVar = {
        **{"skip": 0, "no": 1, "yes": 2, "raise": 3},
        **{"seat1": 4, "seat2": 5, "undo": 8, "stop": 9},
    }


class Speakerphone(Hid):
    name, ids = "Speakerphone", (0x1209, 0x0003)
    codes: ClassVar = {"mute": 0, "louder": 1, "spare": 5}
    descriptor = bytes.fromhex(
        "050c 0901 a101 7508 9502 8101 1500 2501 7501"  # a consumer device, with
        "050b 9501 092f 8102 050c 9502 09e9 09ea 8102"  # mute, louder and quieter,
        "0509 9507 1901 2907 8102 950e 8101 c0"  # and seven buttons of its own
    )


@scenario
def pads(rig: Rig) -> None:
    """A speakerphone is left alone, a numbered pad is set up, and an Xbox pad works at once."""
    box = rig.boot(games.SHORT_ALIAS)
    phone = Speakerphone(box)
    phone.connect()
    listing = "grep -A 10 'Name=\"Speakerphone' /proc/bus/input/devices"
    words = box.vm.wait_for(listing).partition("KEY=")[2].splitlines()[0].split()
    keys = int("".join(word.zfill(16) for word in words), 16)
    expect("the kernel gives it a controller's codes", bool(keys >> 258 & 1), True)
    time.sleep(3)
    phone.press("spare mute louder")
    box.screenshot("speakerphone")
    expect("the box names it", "Speakerphone" in box.log(), False)

    horipad = Horipad(box)
    horipad.plug_in()
    expect_in("the log", box.log(), "unknown controller: HORI")
    box.screenshot("set-up")
    horipad.press("yes no skip raise stop undo seat1 seat2 yes skip no skip yes")
    games.play_alias(PlayedOn(horipad))

    box = rig.boot(games.SHORT_ALIAS)
    xbox = XboxPad(box)
    xbox.plug_in()
    expect_in("the log", box.log(), "gamepad: Xbox")
    games.play_alias(PlayedOn(xbox))
    box.vm.play(xbox.strokes([xbox.codes["seat2"]], pause=0)[:1])
    box.wait_for_log("button seat2: stuck")
    time.sleep(2)
    box.screenshot("stuck")
    expect_in("the service", box.service("StatusText"), "button seat2 is stuck")
