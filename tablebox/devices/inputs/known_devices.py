"""The devices that work without being set up, and what each of their buttons stands for."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from tablebox.devices.inputs import keys
from tablebox.devices.inputs.evdev import ABS_HAT0X, ABS_HAT0Y, ABS_X, ABS_Y, Node
from tablebox.devices.inputs.touch import is_touch_screen
from tablebox.presses import SEATS, Button


class Kind(StrEnum):
    ENCODER = "arcade encoder"
    BUZZ = "Buzz! set"
    GAMEPAD = "gamepad"
    KEYBOARD = "keyboard"
    TOUCH_SCREEN = "touch screen"
    UNKNOWN = "unknown controller"


class Layout(NamedTuple):
    """Each code stands for a button, or for one of the arrow keys by its name."""

    meanings: Mapping[str, Button | str]
    unproven: frozenset[Button] = frozenset()  # there may be nothing behind these


def key(code: int) -> str:
    return f"key{code}"


def axis(code: int, is_high: bool) -> str:
    """The code of one end of an axis."""
    return f"axis{code}{'+' if is_high else '-'}"


_ENCODER_ID = (0x0079, 0x0006)
_BUZZ_IDS = ((0x054C, 0x0002), (0x054C, 0x1000))
_BUS_CEC = 0x1E  # A Pi's HDMI port calls itself a keyboard, for the sake of a TV's remote control.

# The usual kit has ten buttons, so the first ten sockets make a whole box.
ENCODER_SOCKETS = (
    *(Button.SEAT1, Button.SEAT2, Button.SEAT3, Button.SEAT4),
    *(Button.YES, Button.NO, Button.SKIP, Button.RAISE, Button.STOP, Button.UNDO),
    *(Button.SEAT5, Button.SEAT6),
)
_FIRST_SOCKET = 288
_HAT = {
    **{axis(ABS_HAT0X, False): "left", axis(ABS_HAT0X, True): "right"},
    **{axis(ABS_HAT0Y, False): "up", axis(ABS_HAT0Y, True): "down"},
}

# Each handset has five codes: red, yellow, green, orange and blue.
BUZZ_REDS = (704, 709, 714, 719)
_BUZZ_YELLOWS = (Button.STOP, Button.UNDO, Button.RAISE, Button.RAISE)

_PAD_CONTROLS = {
    **{304: Button.YES, 305: Button.NO, 307: Button.SKIP, 308: Button.RAISE},
    **{315: Button.STOP, 314: Button.UNDO},
}
_PAD_SHOULDERS = (310, 311)
_PAD_ARROWS = {544: "up", 545: "down", 546: "left", 547: "right"}
# These drivers know what is printed on each button. The generic one counts from 304 in the order of
# the device's report, which gives the same codes to other buttons.
_PAD_DRIVERS = (
    *("xpad", "microsoft", "xpadneo", "xone-gip-gamepad", "sony", "playstation", "bigben"),
    *("nintendo", "wiimote", "hid-steam"),
)
_SOUND_KEYS = (113, 114, 115, 169, 248)  # mute, quieter, louder, phone, and a microphone's mute
_CONTROLLER_KEYS = frozenset((*range(258, 272), *range(288, 320), *range(704, 744)))

# The names that `keys` gives to these places on an English keyboard.
_KEY_NAMES = {
    **dict(enumerate("12345678", start=2)),
    **{code: f"[{digit}]" for digit, code in enumerate((79, 80, 81, 75, 76, 77, 71, 72), start=1)},
    **{21: "y", 49: "n", 31: "s", 19: "r", 22: "u", 13: "+", 78: "[+]"},
    **{28: "return", 96: "enter", 14: "backspace", 15: "tab", 57: "space", 1: "escape"},
    **{103: "up", 108: "down", 105: "left", 106: "right"},
}


def kind_of(node: Node) -> Kind | None:
    """None for a device without buttons for us, such as a mouse, a headset or the power button."""
    if node.bus == _BUS_CEC:
        return None
    if is_touch_screen(node):
        return Kind.TOUCH_SCREEN
    if (node.vendor, node.product) == _ENCODER_ID and _FIRST_SOCKET in node.keys:
        return Kind.ENCODER
    if (node.vendor, node.product) in _BUZZ_IDS:
        return Kind.BUZZ
    if node.keys >= {*_PAD_CONTROLS, *_PAD_SHOULDERS} and node.driver in _PAD_DRIVERS:
        return Kind.GAMEPAD
    typed = {keys.BUTTONS.get(name) for code, name in _KEY_NAMES.items() if code in node.keys}
    if typed >= {Button.YES, Button.SEAT1}:
        return Kind.KEYBOARD
    has_buttons = not node.keys.isdisjoint(_CONTROLLER_KEYS)
    if has_buttons and (node.axes.keys() >= {ABS_X, ABS_Y} or ABS_HAT0X in node.axes):
        return Kind.UNKNOWN
    # A speakerphone's or headset's spare keys get a controller's codes, or Enter and the arrows.
    if not node.keys.isdisjoint(_SOUND_KEYS) or node.has_sound_card:
        return None
    return Kind.KEYBOARD if typed else Kind.UNKNOWN if has_buttons else None


def layout_of(kind: Kind, number: int, codes: Collection[int]) -> Layout:
    """`number` counts the devices of a kind from 0, and `codes` are the device's keys."""
    match kind:
        case Kind.ENCODER:
            return _encoder(number)
        case Kind.BUZZ:
            return _buzz(number)
        case Kind.GAMEPAD:
            return _gamepad(number)
        case Kind.KEYBOARD:
            names = {key(code): name for code, name in _KEY_NAMES.items() if code in codes}
            meanings = {code: keys.BUTTONS.get(name, name) for code, name in names.items()}
            return Layout(meanings, frozenset(Button))
        case _:
            return Layout({})


def _seats(codes: Collection[int], number: int) -> dict[str, Button | str]:
    """Gives each further device the next seats. When they run out, it starts again."""
    return {
        key(code): Button.of(SEATS[(number * len(codes) + index) % len(SEATS)])
        for index, code in enumerate(codes)
    }


def _encoder(number: int) -> Layout:
    sockets = {key(code): each for code, each in enumerate(ENCODER_SOCKETS, start=_FIRST_SOCKET)}
    # The board's MODE socket moves the stick from the axes to the hat.
    stick = {
        axis(code, is_down): Button.SEAT8 if is_down else Button.SEAT7
        for code in (ABS_Y, ABS_HAT0Y)
        for is_down in (False, True)
    }
    first_four = _seats(range(_FIRST_SOCKET, _FIRST_SOCKET + 4), number)
    spare = frozenset(map(Button.of, SEATS[4:])) - set(first_four.values())
    return Layout({**sockets, **stick, **first_four}, spare)


def _buzz(number: int) -> Layout:
    meanings = _seats(BUZZ_REDS, number)
    for red, yellow in zip(BUZZ_REDS, _BUZZ_YELLOWS, strict=True):
        others = (yellow, Button.YES, Button.NO, Button.SKIP)
        meanings |= {key(code): button for code, button in enumerate(others, start=red + 1)}
    return Layout(meanings)


def _gamepad(number: int) -> Layout:
    return Layout(
        {
            **{key(code): each for code, each in (_PAD_CONTROLS | _PAD_ARROWS).items()},
            **_HAT,
            **_seats(_PAD_SHOULDERS, number),
        }
    )
