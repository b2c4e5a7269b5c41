"""The menu of the box's own settings."""

from __future__ import annotations

from dataclasses import dataclass

from tablebox.box.effects import ButtonsSetUp, PowerOff
from tablebox.box.pages.margin import margin_item
from tablebox.box.pages.menu import Confirm, Menu, MenuItem, MenuItems, link
from tablebox.box.pages.page import Change, Close, PageContext
from tablebox.box.pages.rules import RulesMenu, rules_title
from tablebox.box.pages.selftest import SelfTest, as_built
from tablebox.box.pages.sound_output import sound_output_items
from tablebox.box.pages.values import setting_item
from tablebox.config.setting import described
from tablebox.rules.actions import PLAYER
from tablebox.scene.pictures import Icon, Sign
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text


def _box_item(key: str, context: PageContext, sign: Sign | None = None) -> MenuItem:
    section, _, name = key.rpartition(".")
    values = getattr(context.settings, section) if section else context.settings
    old = getattr(values, name)
    return setting_item(
        key, described(values)[name], old, lambda new: (Change(key, old, new),), sign
    )


def volume_item(context: PageContext) -> MenuItem:
    return _box_item("volume", context, None if context.settings.loudness else Icon.MUTED)


def power_items(context: PageContext) -> MenuItems:
    confirm = Confirm(Icon.POWER, text("Switch off?"), (Close(), Sound(Cue.GOODBYE), PowerOff()))
    return (link(Icon.POWER, text("Switch off"), confirm),) if context.can_power_off else ()


def _usb_items(context: PageContext) -> MenuItems:
    if not context.fitted.reads_usb:
        return ()
    from tablebox.box.pages.guarded import Guarded
    from tablebox.box.pages.set_up_buttons import SetUpButtons

    forget = Guarded(Icon.REWIND, text("Forget the set-up?"), (ButtonsSetUp({}), Close()))
    return (
        link(Icon.HAND, text("Set up buttons"), SetUpButtons()),
        *([link(Icon.REWIND, text("Standard buttons"), forget)] * context.fitted.has_bindings),
    )


@dataclass(frozen=True)
class SettingsMenu(Menu):
    def title(self, context: PageContext) -> Text:
        return text("Settings")

    def items(self, context: PageContext) -> MenuItems:
        from tablebox.box.pages.players import PlayersMenu  # late, for a quick start

        return (
            _box_item("language", context),
            volume_item(context),
            link(PLAYER.icon, PLAYER.label, PlayersMenu()),
            *sound_output_items(context),
            _box_item("strip.brightness", context),
            *(
                link(kind.icon, rules_title(kind), RulesMenu(kind, context.seats))
                for kind in context.games.values()
            ),
            margin_item(context),
            *_usb_items(context),
            link(
                Icon.BULB,
                text("Self-test"),
                SelfTest.of(as_built(context), context.seats, context.games.values()),
            ),
            *power_items(context),
        )
