"""The page that holds a toddler's presses off, and then asks whether to put back what they did."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from tablebox.box.state import Close, Commands, Page, Replace, Restore, State
from tablebox.box.wild import HASTY
from tablebox.presses import Button, Millis, Press, Seat
from tablebox.scene.pictures import BeforeAndNow, Icon, Poster
from tablebox.scene.scene import View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, joined, labelled, text

QUIET: Millis = 2000  # the toddler's own ✓ must not count, so the buttons must first rest this long


@dataclass(frozen=True)
class LittleHands(Page):
    before: State = field(compare=False, repr=False)
    asks_at: Millis
    last_press: Millis
    last_buttons: tuple[Button, ...] = ()  # the last two that were pressed
    is_asking: bool = False

    takes_every_press = True

    @staticmethod
    def after(before: State, now: Millis) -> LittleHands:
        return LittleHands(before, now + QUIET, now)

    def greeting(self, state: State) -> Commands:
        return (Sound(Cue.LULLABY),)

    def is_repeat(self, press: Press, state: State) -> bool:
        return False

    @property
    def due(self) -> Millis | None:
        return None if self.is_asking else self.asks_at

    def handle(self, event: object, state: State) -> Commands:
        if self.is_asking or state.now < self.asks_at:
            return ()
        return Replace(replace(self, is_asking=True)), Sound(Cue.ASK)

    def refreshed(self, state: State) -> Page | None:
        held = {each.id for each in state.held}
        return self if self.before.live is None or self.before.live.id in held else None

    def says(self, view: View) -> tuple[Text, ...]:
        return self.reminder(view) if self.is_asking else super().says(view)

    def view(self, state: State) -> View:
        if not self.is_asking:
            poster = Poster(
                (Icon.TEDDY, Icon.HAND), text("The game will wait. Let go of the buttons.")
            )
            return View(text("Hello, little hands!"), poster)
        before, now = _scores(self.before), _scores(state)
        return View(
            text("Put it back as it was?"),
            BeforeAndNow(before, now) if before or now else Poster((Icon.TEDDY, Button.UNDO, "?")),
            (offer(Button.YES, text("Put back")), offer(Button.NO, text("Keep"))),
            tuple(self._other_changes(state))[:2],
        )

    def _other_changes(self, state: State) -> Iterator[Text]:
        old, new = self.before.live, state.live
        if new and (old is None or old.id != new.id):
            yield labelled(text("Another game"), new.kind.title)
        for key in state.changes_since(self.before):
            (setting, value), (_, was) = state.setting(key), self.before.setting(key)
            if row := setting.row:
                yield labelled(row.label, joined(row.shown(was), "›", row.shown(value)))

    def press(self, button: Button, state: State) -> Commands | None:
        if self.is_asking and button is Button.YES:
            return Restore(self.before), Sound(Cue.UNDO)
        if self.is_asking and button is Button.NO:
            return Sound(Cue.RESUME), Close()
        # Neither an adult who tries ✓ again nor a sibling's slow taps may put the question off.
        is_calm = button in self.last_buttons and state.now >= self.last_press + HASTY
        buttons = (*(each for each in self.last_buttons if each is not button), button)[-2:]
        page = replace(self, last_press=state.now, last_buttons=buttons)
        return (
            Replace(page if is_calm else replace(page, asks_at=state.now + QUIET, is_asking=False)),
        )


def _scores(state: State) -> Mapping[Seat, int]:
    if state.live is None:
        return {}
    game = state.live.table.game
    return {seat: game.running_scores[seat] for seat in game.roster.playing}
