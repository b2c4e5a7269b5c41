"""Pages that report a problem, such as a mistake in the settings or a damaged store."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tablebox.box.effects import SetAsideSeen, StoreSetAside
from tablebox.box.events import TimePassed
from tablebox.box.speech import FETCH_A_GROWN_UP, how_to
from tablebox.box.state import (
    Close,
    Commands,
    Page,
    PageEvent,
    Replace,
    State,
)
from tablebox.presses import Button, Millis
from tablebox.scene.pictures import Icon, Notice, Tint
from tablebox.scene.scene import Beads, View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, own_words, text

PASSES_AFTER: Millis = 60_000
_PROBLEMS_SHOWN = 2
_GAMES_SHOWN = 6
DAMAGED = text("Saved games damaged")  # for the line of warnings, until the page has been seen


@dataclass(frozen=True)
class Message(Page):
    """Something for a parent to know before play goes on."""

    title: Text
    paragraphs: tuple[Text, ...]
    when_closed: Commands = ()

    def greeting(self, state: State) -> Commands:
        return (Sound(Cue.TROUBLE),)

    def says(self, view: View) -> tuple[Text, ...]:
        return (FETCH_A_GROWN_UP,)

    def reminder(self, view: View) -> tuple[Text, ...]:
        return tuple(how_to(view.offers))

    def view(self, state: State) -> View:
        notice = Notice(Icon.WARNING, self.paragraphs)
        return View(
            self.title, notice, (offer(Button.YES, text("Play")),), strip=Beads(((Tint.RED, 3),))
        )

    def press(self, button: Button, state: State) -> Commands | None:
        return (*self.when_closed, Close(), Sound(Cue.CHOOSE)) if button is Button.YES else None


@dataclass(frozen=True)
class PassingMessage(Message):
    """A message that any button closes, or a timeout, since the fault may have disabled ✓."""

    takes_every_press = True
    closes_at: Millis | None = None

    def greeting(self, state: State) -> Commands:
        timed = replace(self, closes_at=state.now + PASSES_AFTER)
        return *super().greeting(state), Replace(timed)

    def press(self, button: Button, state: State) -> Commands | None:
        return super().press(Button.YES, state)

    @property
    def due(self) -> Millis | None:
        return self.closes_at

    def handle(self, event: PageEvent, state: State) -> Commands:
        return (Close(),) if isinstance(event, TimePassed) else ()


def broken_settings(*problems: str, has_precautions: bool = False) -> Message:
    paragraphs = list(map(own_words, problems[:_PROBLEMS_SHOWN]))
    if more := len(problems[_PROBLEMS_SHOWN:]):
        paragraphs.append(text("More mistakes: {count}", count=more))
    if has_precautions:
        paragraphs.append(text("To be safe, some buttons, lights or the buzzer may be off."))
    else:
        paragraphs.append(text("The box uses the settings that it can read."))
    return PassingMessage(text("The settings file has a mistake"), tuple(paragraphs))


def store_set_aside(damage: StoreSetAside) -> Message:
    said = []
    if damage.lost:
        numbers = ", ".join(f"#{each}" for each in damage.lost[-_GAMES_SHOWN:])
        games = own_words("… " * (len(damage.lost) > _GAMES_SHOWN) + numbers)
        said.append(text("Games that are missing or cut short: {games}", games=games))
    if damage.lost_after:
        said.append(text("Any game after number {number} is missing.", number=damage.lost_after))
    elif damage.lost_after == 0:
        said.append(text("Every game that could be read is still in the history."))
    paragraphs = said or [text("It has been repaired, and no game was lost.")]
    if damage.path:
        paragraphs += text("The damaged file is kept here:"), own_words(damage.path)
    return Message(text("A file of saved games was damaged"), tuple(paragraphs), (SetAsideSeen(),))


def last_game_unreadable() -> Message:
    others = text("Every game that could be read is still in the history.")
    return Message(text("The last game cannot be read"), (others,))


def store_too_new() -> Message:
    advice = text("They are left as they are. Update tablebox to save games again.")
    return Message(text("The saved games are from a newer version"), (advice,))


def game_broke() -> Message:
    kept = text("The fault is in tablebox. The game is kept in the history.")
    return Message(text("This game cannot go on"), (kept,))
