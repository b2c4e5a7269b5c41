"""The hands of an honest table at a whole box. Each press says what it means, and is checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from tablebox.box.box import Box, Do
from tablebox.box.effects import EntryMade
from tablebox.box.events import TimePassed
from tablebox.box.pages.little_hands import LittleHands
from tablebox.box.pages.lobby import Lobby
from tablebox.box.state import Open, State
from tablebox.config.settings import Settings
from tablebox.games.catalogue import GAMES
from tablebox.presses import SEATS, Button, Entry, Millis, Press, Seat
from tablebox.rules.table import Table
from tools.family import button_named, move_cursor

QUICKEST, SLOWEST = 0.3, 1.5  # seconds from one press to the next, when nobody has to think


class WentWrong(Exception):
    """Says what became of an honest press."""


class Hands:
    def __init__(self, luck: Random, settings: Settings) -> None:
        self.luck = luck
        self.box = Box(settings, GAMES, SEATS)
        self.box.handle(Do([Open(Lobby())]))
        self.entries: list[Entry] = []
        self.tables: list[tuple[int, Table]] = []  # after each press, with the number of entries
        self._pace = luck.choice((QUICKEST, luck.uniform(QUICKEST, SLOWEST)))
        self._taps: Iterator[Press] = iter(())
        self._next_tap: Press | None = None

    @property
    def inner(self) -> State:
        return self.box._state

    @property
    def table(self) -> Table:
        assert self.inner.live
        return self.inner.live.table

    @property
    def game(self) -> Any:
        return self.table.game

    def chance(self, share: float) -> bool:
        return self.luck.random() < share

    def beat(self) -> float:
        return min(SLOWEST, max(QUICKEST, self._pace * self.luck.uniform(0.7, 1.3)))

    def add_sibling(self, spare: Sequence[Seat]) -> None:
        """A small child has one or two spare buttons, and taps them in bouts."""
        luck = self.luck
        buttons = [Button.of(x) for x in luck.sample(spare, min(len(spare), luck.randint(1, 2)))]

        def taps(at: Millis) -> Iterator[Press]:
            while buttons:
                at, gap = at + luck.randrange(20_000), luck.uniform(200, 1500)
                for _ in range(luck.randint(2, 30)):
                    at += round(gap * luck.uniform(0.7, 1.3))
                    yield Press(luck.choice(buttons), at)

        self._taps = taps(self.inner.now)
        self._next_tap = next(self._taps, None)

    def wait(self, seconds: float) -> None:
        until = self.inner.now + round(seconds * 1000)
        while (tap := self._next_tap) and tap.at < until:
            self._next_tap = next(self._taps, None)
            if tap.at > until - 20_000:  # nobody taps all through a long break
                self.box.handle(TimePassed(tap.at))
                self._without_effect(tap.button, "a sibling's tap")
        self.box.handle(TimePassed(until))

    def means(
        self, name: str | Seat, event: str, after: float | None = None, seat: Seat = 0
    ) -> None:
        """Presses a button, which must bring about that event. Now and then it is pressed twice."""
        self.wait(self.beat() if after is None else after)
        self._meant(button_named(str(name)), event, seat)
        assert self.table.latest
        is_an_amount = self.table.latest.counted or name in ("raise", "undo", "stop")
        if not is_an_amount and self.chance(0.06):
            # A bouncing hand, or someone who is not sure that the box has heard.
            self.vainly(name, self.luck.uniform(0.05, 0.4 if self.chance(0.7) else 0.95))

    def retries(self, name: str | Seat, event: str, after: float, seat: Seat = 0) -> None:
        """Presses perhaps too early, and again until it works. That must not take long."""
        button, gap = button_named(str(name)), self.luck.uniform(QUICKEST, 0.9)
        self.wait(after)
        gives_up_at = self.inner.now + 1500
        while self.inner.now < gives_up_at:
            if events := self._press(button):
                return self._check(events, event, seat)
            self.wait(gap)
        return self._meant(button, event, seat)

    def vainly(self, name: str | Seat, after: float | None = None) -> None:
        """A press that must change nothing: a double, a second hand, a lost race or a cheer."""
        self.wait(self.beat() if after is None else after)
        self._without_effect(button_named(str(name)), "a press that meant nothing")

    def slips(self, name: str | Seat, event: str, after: float | None = None) -> None:
        """Presses a wrong button, and takes that back."""
        self.means(name, event, after)
        self.means("undo", "TOOK_BACK")

    def in_menu(self, names: str, after: float | None = None) -> None:
        """Presses buttons, each of which must change the page."""
        for name in names.split():
            self.wait(self.beat() if after is None else after)
            before = self.inner.pages
            self._press(button_named(name))
            if self.inner.pages == before:
                raise WentWrong(f"a lost press of {name} on {type(before[-1]).__name__}")

    def choose(self, label: str, after: float | None = None) -> None:
        move_cursor(label, lambda: self.box.scene().view, lambda: self.in_menu("skip", after))
        self.in_menu("yes", after)

    def expect(self, scores: Mapping[Seat, int]) -> None:
        """The box must agree with the family's own reckoning."""
        if self.game.scores != scores:
            raise WentWrong("a wrong score")

    def _press(self, button: Button) -> list[tuple[str, tuple[Seat, ...]]]:
        """Returns the events that it brought about in the game."""
        before = self.table.latest if self.inner.live else None
        effects = self.box.handle(Press(button, self.inner.now))
        if isinstance(self.inner.page, LittleHands):
            raise WentWrong("the toddler question")
        if not self.inner.live or (latest := self.table.latest) is None:
            return []
        self.entries += (each.entry for each in effects if isinstance(each, EntryMade))
        self.tables.append((len(self.entries), self.table))
        return [] if latest is before else [(x.kind.name, x.seats) for x in latest.events]

    def _meant(self, button: Button, event: str, seat: Seat) -> None:
        self._check(self._press(button), event, seat)

    def _check(self, events: list[tuple[str, tuple[Seat, ...]]], event: str, seat: Seat) -> None:
        if not events:
            raise WentWrong(f"a lost {event}")
        if not any(name == event and (not seat or seat in seats) for name, seats in events):
            raise WentWrong(f"a misplaced {event}")

    def _without_effect(self, button: Button, what: str) -> None:
        asking = self.table.asking
        if (events := self._press(button)) or self.table.asking != asking:
            raise WentWrong(f"{what} counted as {events[0][0] if events else 'an answer'}")
