"""Which screen to use: a desktop's, or one of the kernel's connectors, such as HDMI-A-1 or DSI-1.

Asking costs no import of pygame.
"""

import os
import sys
from collections.abc import Collection

NOT_CONNECTED = "no screen is connected: check the HDMI cable and the power, or a panel's overlay"
TAKEN = "a desktop or another program has the screen: run `tablebox doctor`"
_PANELS = ("DSI", "DPI", "eDP", "LVDS", "SPI")
# Whoever plugs a cable into a box that has a panel wants the picture at the end of that cable.
# SPI is slow, and a composite socket cannot tell whether anything is plugged into it.
_LAST_CHOICES = (*_PANELS, "Composite")
_SMALLEST_TV = (1280, 720)


class NoScreen(Exception):
    """Its message is one line, with the cause and the fix."""


def no_permission(device: object) -> str:
    return f"no permission to open {device}: join the group video, and log in again"


def name(folder: str) -> str:
    """Such as HDMI-A-1, for /sys/class/drm/card1-HDMI-A-1."""
    return folder.rpartition("/")[2].partition("-")[2]


def kind(connector: str) -> str:
    return connector.partition("-")[0]


def is_panel(connector: str) -> bool:
    """Whether its display is fixed to the Pi, and not plugged in by a video cable."""
    return kind(connector) in _PANELS


def is_tv(connector: str, size: tuple[int, int]) -> bool:
    """Goes by pixels, since many displays misreport their millimetres. A monitor counts too."""
    is_large = size[0] >= _SMALLEST_TV[0] and size[1] >= _SMALLEST_TV[1]
    return kind(connector) == "Composite" or (is_large and not is_panel(connector))


def matches(connector: str, wanted: str) -> bool:
    """`wanted` is the setting `display.connector`: part of a name, or empty for any."""
    return wanted.casefold() in connector.casefold()


def choose(connected: Collection[str], wanted: str) -> str:
    """Returns the connector for the picture."""
    screens = [each for each in connected if kind(each) != "Writeback"]  # which is only memory
    if not screens:
        raise NoScreen(NOT_CONNECTED)
    matching = [each for each in screens if matches(each, wanted)]
    if not matching:
        raise NoScreen(
            f'no screen is connected to "{wanted}", only to {", ".join(screens)}: '
            "plug it in, or correct display.connector"
        )

    def rank(each: str) -> int:
        return _LAST_CHOICES.index(kind(each)) if kind(each) in _LAST_CHOICES else -1

    return min(matching, key=rank)


def chosen_sdl_driver() -> str:
    return os.environ.get("SDL_VIDEODRIVER", "")


def desktop_is_running() -> bool:
    if sys.platform in ("darwin", "win32"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
