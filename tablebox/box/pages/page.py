"""What a page is, what it may look at, and what it may ask the box to do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, TypeAlias

from tablebox.box.buttons import AvailableButtons, UsbButton
from tablebox.box.effects import Effect
from tablebox.box.live_game import LiveGame
from tablebox.box.pages.speech import focus, how_to
from tablebox.config.settings import Settings
from tablebox.presses import Button, Millis, Seat
from tablebox.rules import seating
from tablebox.rules.guards import REPEATABLE
from tablebox.rules.lineup import NOBODY, Lineup
from tablebox.rules.players import Players
from tablebox.rules.record import GameLog, History, StoredGame
from tablebox.rules.spec import AnySpec, Catalogue
from tablebox.scene.scene import View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text


@dataclass(frozen=True)
class PageContext:
    """The box as a page sees it."""

    now: Millis
    settings: Settings
    games: Catalogue
    fitted: AvailableButtons
    can_power_off: bool
    live: LiveGame | None
    held: tuple[LiveGame, ...]  # the games that were last in play, the latest last
    unfinished: Mapping[str, StoredGame]  # by name, once the store has answered
    history: History | None  # None until the store has answered
    log: GameLog | None
    players: Players
    sound_outputs: tuple[str, ...] = ()  # the values of `speaker.device` that have a card

    def seat_names(self, lineup: Lineup) -> Mapping[Seat, str]:
        return seating.names(self.settings, lineup, self.players)

    @property
    def names_in_play(self) -> Mapping[Seat, str]:
        return self.seat_names(self.live.lineup if self.live else NOBODY)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those that have a button."""
        return self.fitted.seats


@dataclass(frozen=True)
class Open:
    """Lays a page over this one."""

    page: Page


@dataclass(frozen=True)
class Replace:
    """Puts another page in the place of this one."""

    page: Page


@dataclass(frozen=True)
class Close:
    """Takes this page away. With the last one gone, a frozen game goes on."""


@dataclass(frozen=True)
class Begin:
    """Starts a new game."""

    kind: AnySpec
    seats: tuple[Seat, ...]
    lineup: Lineup = NOBODY


@dataclass(frozen=True)
class TakeUp:
    """Leaves the game in play for another, and opens that game's stop menu."""

    game: LiveGame | StoredGame


@dataclass(frozen=True)
class Later:
    """Commands that are worked out when their turn comes."""

    make: Callable[[PageContext], Commands]


@dataclass(frozen=True)
class Change:
    """Changes a setting. The key is dotted, as in the file."""

    key: str
    old: int | str | bool
    new: int | str | bool


class Then(Enum):
    """Where the box goes after a menu action."""

    STOP_MENU = auto()
    RESUME = auto()
    STAY = auto()


@dataclass(frozen=True)
class Perform:
    """Carries out a menu action."""

    name: str
    values: tuple[int | str, ...] = ()
    then: Then = Then.STOP_MENU


@dataclass(frozen=True)
class Refuse:
    """Shows why the press did nothing."""

    hint: Text


Command: TypeAlias = (
    Open | Replace | Close | Begin | TakeUp | Later | Change | Perform | Refuse | Effect
)
Commands: TypeAlias = tuple[Command, ...]

BACK = offer(Button.NO, text("Back"))
LEAVE_PAGE: Commands = (Sound(Cue.BACK), Close())


class Page(ABC):
    undo_reaches_game: ClassVar[bool] = False
    takes_every_press: ClassVar[bool] = False  # ↶ goes to `press` too, and mashing is not watched
    hears_usb: ClassVar[bool] = False  # so the presses of USB buttons go to `hear`
    tests_buttons: ClassVar[bool] = False  # so a missing ✓ does not start setting them up
    lists_games_held: ClassVar[bool] = False  # so it closes when one of them is deleted
    is_between_games: ClassVar[bool] = False  # so a notice may open over it
    shows_history: ClassVar[bool] = False  # so it is read again when a game is deleted
    # People press » and ✗ quickly in menus, and a step too far costs nothing, so these may repeat.
    repeatable: ClassVar[frozenset[Button]] = REPEATABLE | {Button.SKIP, Button.NO}

    @abstractmethod
    def view(self, context: PageContext) -> View: ...

    @abstractmethod
    def press(self, button: Button, context: PageContext) -> Commands | None:
        """Answers a press. Returns None for a button that does nothing here."""

    def type(self, letters: str, context: PageContext) -> Commands:
        """Takes what is typed while the view `takes_text`."""
        return ()

    def hear(self, source: UsbButton, usual: Button | None, context: PageContext) -> Commands:
        """Answers a press of a USB button, which usually stands for `usual`."""
        return ()

    def after_plugging(self, context: PageContext) -> Commands:
        """The commands to follow when the box's buttons have changed."""
        return ()

    def undo(self, context: PageContext) -> Commands | None:
        """Takes back the last thing done on this page. Returns None if there is nothing."""
        return None

    def greeting(self, context: PageContext) -> Commands:
        """The commands to follow when the page opens, usually a sound."""
        return (Sound(Cue.CHOOSE),)

    def says(self, view: View) -> tuple[Text, ...]:
        """The page in spoken words. After a press the box says those that are new."""
        return view.prompt, *focus(view.picture)

    def reminder(self, view: View) -> tuple[Text, ...]:
        """What is said after a wrong press, and once if nobody presses."""
        return view.prompt, *how_to(view.offers)

    def after_undo(self) -> Page:
        """This page once something in the game has been taken back."""
        return self

    def up_to_date(self, context: PageContext) -> Page | None:
        """This page once the store has said which games are unfinished. None closes it."""
        return self

    def settings(self, chosen: Settings) -> Settings:
        """The settings that hold while this page is on top."""
        return chosen

    def names(self, context: PageContext) -> Mapping[Seat, str]:
        return context.names_in_play

    @property
    def due(self) -> Millis | None:
        return None

    def on_timer(self, context: PageContext) -> Commands:
        return ()
