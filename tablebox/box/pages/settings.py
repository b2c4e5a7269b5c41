"""The menu of the box's own settings."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tablebox import __version__
from tablebox.box.effects import ButtonsSetUp, PowerOff
from tablebox.box.pages.menu import Confirm, Guarded, Menu, MenuItem, MenuItems, link
from tablebox.box.pages.players import PlayersMenu
from tablebox.box.pages.rules import GamesMenu
from tablebox.box.pages.save_copy import SAVE_A_COPY, SavingCopy
from tablebox.box.pages.selftest import SelfTest, as_built
from tablebox.box.pages.set_up_buttons import READY, SetUpButtons
from tablebox.box.pages.values import setting_item
from tablebox.box.state import (
    Change,
    Close,
    Commands,
    Open,
    Page,
    Replace,
    Say,
    State,
)
from tablebox.config.limits import Choice
from tablebox.config.setting import described
from tablebox.config.settings import MOST_MARGIN, DisplaySettings, Settings
from tablebox.presses import Button
from tablebox.rules.actions import PLAYER, RULE
from tablebox.scene.pictures import Corners, Icon, Row, Sign
from tablebox.scene.scene import MORE_OR_LESS, Offer, View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, own_words, text


def _box_item(key: str, state: State, sign: Sign | None = None) -> MenuItem:
    setting, old = state.setting(key)
    return setting_item(key, setting, old, lambda new: (Change(key, new),), sign)


def volume_item(state: State) -> MenuItem:
    return _box_item("volume", state, None if state.settings.loudness else Icon.MUTED)


def power_items(state: State) -> MenuItems:
    confirm = Confirm(
        Icon.POWER,
        text("Switch off?"),
        (Close(), Sound(Cue.GOODBYE), Say(text("Goodbye!")), PowerOff()),
    )
    return (link(Icon.POWER, text("Switch off"), confirm),) if state.can_power_off else ()


def _usb_items(state: State) -> MenuItems:
    if not state.buttons.reads_usb:
        return ()

    forget = Guarded(Icon.REWIND, text("Forget the set-up?"), (ButtonsSetUp({}), Close(), READY))
    return (
        link(Icon.HAND, text("Set up buttons"), SetUpButtons()),
        *([link(Icon.REWIND, text("Standard buttons"), forget)] * bool(state.buttons.bindings)),
    )


@dataclass(frozen=True)
class SettingsMenu(Menu):
    def title(self, state: State) -> Text:
        return text("Settings")

    def instructions(self, state: State) -> tuple[Text, ...]:
        return (own_words(f"tablebox {__version__}"),)

    def items(self, state: State) -> MenuItems:
        return (
            _box_item("language", state),
            volume_item(state),
            link(PLAYER.icon, PLAYER.label, PlayersMenu()),
            *_sound_output_items(state),
            _box_item("strip.brightness", state),
            link(RULE.icon, RULE.label, GamesMenu()),
            _margin_item(state),
            *_usb_items(state),
            link(
                Icon.BULB,
                text("Self-test"),
                SelfTest.of(as_built(state), state.buttons.seats_of_the_box, state.games.values()),
            ),
            # Like switching off, it takes an installed box.
            *[link(Icon.BOOK, SAVE_A_COPY, SavingCopy())] * state.can_power_off,
            *power_items(state),
        )


_OUTPUT = "speaker.device"


def _sound_output_items(state: State) -> MenuItems:
    """Offers the outputs that the box has found. There is no row where there is no choice."""
    old, found = state.settings.speaker.device, state.sound_outputs
    if len(found) < 2 and not (found and old):
        return ()
    limits = Choice(tuple(dict.fromkeys(("", *found, old))))
    setting = replace(described(state.settings.speaker)["device"], limits=limits)
    return (setting_item(_OUTPUT, setting, old, lambda new: (Change(_OUTPUT, new),)),)


_MARGIN = "display.margin"
_MARGIN_ROW = described(DisplaySettings)["margin"].row


def _margin_item(state: State) -> MenuItem:
    assert _MARGIN_ROW
    margin = state.settings.display.margin
    return MenuItem(
        Row(_MARGIN_ROW.icon, _MARGIN_ROW.label, _MARGIN_ROW.shown(margin)),
        (Open(Fit(margin, margin)),),
    )


@dataclass(frozen=True)
class Fit(Page):
    """✗ shrinks the picture and + grows it at once. It stops at the ends."""

    old: int
    margin: int

    undo_cancels = True

    def settings(self, chosen: Settings) -> Settings:
        return chosen.with_value(_MARGIN, self.margin)

    def view(self, state: State) -> View:
        assert _MARGIN_ROW
        offers = (
            Offer((Button.NO,) if self.margin < MOST_MARGIN else (), text("Smaller")),
            Offer((Button.RAISE,) if self.margin else (), text("Larger")),
            offer(Button.YES, text("Done")),
            offer(Button.UNDO, text("Cancel")),
        )
        return View(
            text("Can you see all four corners?"),
            Corners(_MARGIN_ROW.shown(self.margin)),
            offers,
            (text("If not, make the picture smaller."),),
            arrows=MORE_OR_LESS,
        )

    def press(self, button: Button, state: State) -> Commands | None:
        match button:
            case Button.NO if self.margin < MOST_MARGIN:
                return Replace(replace(self, margin=self.margin + 1)), Sound(Cue.LESS)
            case Button.RAISE if self.margin:
                return Replace(replace(self, margin=self.margin - 1)), Sound(Cue.MORE)
            case Button.YES:
                changes = () if self.margin == self.old else (Change(_MARGIN, self.margin),)
                return Close(), *changes, Sound(Cue.CHANGE)
        return None
