"""Chooses among the sound cards that ALSA lists."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablebox.devices.screens import connectors

# " 1 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0"
_LINE = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*)$", re.MULTILINE)
# The connector behind each of a Pi's HDMI cards. A Pi with one socket does not number its card.
_SOCKETS = {"vc4hdmi": "HDMI-A-1", "vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}
_KINDS = ("hdmi", "headphones", "usb", "max98357a")
# In a display's description of itself, its EDID: the first timing, and the block for televisions.
_TIMING, _INTERLACED = 54, 0x80
_BLOCK_BYTES, _TV_BLOCK, _TAKES_SOUND = 128, 0x02, 0x40
# An input device's alias lists its keys and axes in hex. These are the first button of a joystick
# or a gamepad, and a stick.
_CONTROLLER_ALIAS = re.compile(r",k(\w+,)*1[23]0,.*a0,1,")


class Card(NamedTuple):
    name: str
    description: str
    has_tv: bool = False  # a television with speakers is plugged into it
    is_controller: bool = False  # it is the headset socket of a gamepad

    @property
    def is_part_of_a_pi(self) -> bool:
        return self.description.startswith(("vc4-hdmi", "bcm2835"))

    @property
    def is_usb(self) -> bool:
        return self.description.startswith("USB-Audio")

    @property
    def starts_turned_down(self) -> bool:
        """ALSA sets the jack and USB speakers to -20 dB. An amplifier's level is its owner's."""
        return self.is_usb or self.description.startswith("bcm2835")

    @property
    def output(self) -> str:
        """Converts as the card needs, which for a Pi's HDMI is to IEC958 frames.

        SDL's own names and `plughw` go round that conversion, and fail there.
        """
        return f"sysdefault:CARD={self.name}"

    def matches(self, device: str) -> bool:
        """A controller answers only to its own name, and not to "usb"."""
        if self.is_controller and device.casefold() in _KINDS:
            return False
        return device.casefold() in f"{self.name} {self.description}".casefold()


def find(root: Path = Path("/")) -> tuple[Card, ...]:
    try:
        text = (root / "proc/asound/cards").read_text(errors="replace")
    except OSError:
        return ()
    cards = []
    for number, name, description in _LINE.findall(text):
        card = Card(name, description, name in _SOCKETS and _has_tv(root, _SOCKETS[name]))
        cards.append(card._replace(is_controller=card.is_usb and _is_controller(root, number)))
    return tuple(cards)


def _is_controller(root: Path, number: str) -> bool:
    """Whether another interface of the card's USB device has a gamepad's buttons and stick."""
    with suppress(OSError):
        usb_device = (root / f"sys/class/sound/card{number}/device").resolve(strict=True).parent
        # A HID driver adds a folder of its own, and xpad does not.
        patterns = ("*/*/input/input*/modalias", "*/input/input*/modalias")
        aliases = (path.read_text() for each in patterns for path in usb_device.glob(each))
        return any(map(_CONTROLLER_ALIAS.search, aliases))
    return False


def _has_tv(root: Path, socket: str) -> bool:
    """A small HDMI panel may take sound too, but seldom has a speaker, so it does not count."""
    try:
        edid = next(root.glob(f"sys/class/drm/card*-{socket}")).joinpath("edid").read_bytes()
    except (StopIteration, OSError):
        return False
    blocks = range(_BLOCK_BYTES, len(edid) - 3, _BLOCK_BYTES)
    if not any(edid[at] == _TV_BLOCK and edid[at + 3] & _TAKES_SOUND for at in blocks):
        return False
    width, height = (edid[at] | edid[at + 2] >> 4 << 8 for at in (_TIMING + 2, _TIMING + 5))
    if edid[_TIMING + 17] & _INTERLACED:
        height *= 2  # It was that of one field.
    return connectors.is_tv(socket, (width, height))


def speakers(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if not card.is_controller]


def choices(cards: Sequence[Card]) -> tuple[str, ...]:
    """The values of `speaker.device` for the menu. Other computers have a menu of their own."""
    if not any(card.is_part_of_a_pi for card in cards):
        return ()
    kinds = (next(filter(card.matches, _KINDS), card.name) for card in speakers(cards))
    return tuple(dict.fromkeys(kinds))


def outputs_to_try(device: str, cards: Sequence[Card]) -> list[str | None]:
    """ALSA's names, the best first; None is the system's default."""
    if ":" in device:
        return [device]
    if device:
        named = [card for card in cards if card.matches(device)]
        if not named:
            names = ", ".join(card.name for card in cards) or "none"
            raise LookupError(f'no sound card matches "{device}" (found: {names})')
        named.sort(key=lambda card: (card.is_controller, not card.has_tv))
        return [card.output for card in named]
    # ALSA's default is its first card. On a Pi that is the jack or the first HDMI port, whether or
    # not anything is plugged in there.
    default = [] if cards and cards[0].is_controller else [None]
    own = [card for card in cards if card.is_part_of_a_pi]
    if default and not own:
        return [None]
    if not speakers(cards):
        raise LookupError("the only sound card is a game controller's")
    return [
        *(card.output for card in speakers(cards) if not card.is_part_of_a_pi),
        *(card.output for card in own if card.has_tv),
        *default,
        *(card.output for card in own if not card.has_tv),
    ]


def card_of(output: str | None, cards: Sequence[Card]) -> Card | None:
    """The card behind one of `outputs_to_try`. None if the settings gave ALSA's own name."""
    return next((card for card in cards if output in (None, card.output)), None)
