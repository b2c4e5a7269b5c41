"""The menu row that chooses where the sound comes out."""

from __future__ import annotations

from dataclasses import replace

from tablebox.box.pages.menu import MenuItems
from tablebox.box.pages.page import Change, PageContext
from tablebox.box.pages.values import setting_item
from tablebox.config.limits import Choice
from tablebox.config.setting import described

_KEY = "speaker.device"


def sound_output_items(context: PageContext) -> MenuItems:
    """Offers the outputs that the box has found. There is no row where there is no choice."""
    old, found = context.settings.speaker.device, context.sound_outputs
    if len(found) < 2 and not (found and old):
        return ()
    limits = Choice(tuple(dict.fromkeys(("", *found, old))))
    setting = replace(described(context.settings.speaker)["device"], limits=limits)
    return (setting_item(_KEY, setting, old, lambda new: (Change(_KEY, old, new),)),)
