"""Runs the game in play on the box's clock, and makes its sounds, view and journal entries."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from tablebox.box.cheers import NewRecord, new_record
from tablebox.box.effects import Effect, EntryMade, TimeReached
from tablebox.config.settings import Settings
from tablebox.presses import Action, Button, Entry, Millis, Press, Seat
from tablebox.rules import seating, words
from tablebox.rules.game import Game
from tablebox.rules.lineup import Lineup
from tablebox.rules.players import Players
from tablebox.rules.record import GameRecord, HighScores, Standing
from tablebox.rules.spec import ViewContext
from tablebox.rules.table import Outcome, Table
from tablebox.scene.pictures import Poster
from tablebox.scene.scene import Offer, View, offer
from tablebox.scene.sound import Sound
from tablebox.scene.text import text

if TYPE_CHECKING:
    from tablebox.box.ending import Ending

RESULT_SEEN: Millis = 4000
_LONG_AGO: Millis = -60_000


class LiveGame:
    """A table, with what is needed to show it, sound it and save it."""

    def __init__(self, record: GameRecord) -> None:
        self.id, self.kind = record.id, record.kind
        self.opening = record  # as it was when the box got it
        self.records = HighScores({})
        self.labels: Mapping[Seat, str] = {}  # as the journal was last told
        self._began_at: Millis = 0
        self._noted_at: Millis = 0
        self._before: Game | None = None
        self._changed_at = self._over_at = _LONG_AGO
        self._fanfare: Sound | None = None  # held back until the game's finale is over
        self._new_record: NewRecord | None = None
        self._ending: Ending | None = None

    @cached_property
    def table(self) -> Table:
        """The game's table, replayed on first use, since the game before is seldom looked at."""
        return self.opening.table()

    def take_up(self, now: Millis) -> None:
        """Puts the game in play. No time has passed for it while it was put aside."""
        self._began_at, self._noted_at = now - self.table.now, self.table.now
        self._before, self._changed_at = None, now + _LONG_AGO
        self._over_at, self._fanfare = now + _LONG_AGO, None
        self._new_record = self._ending = None
        self.stop_show()

    def can(self, action: str) -> bool:
        """Whether its version of the rules has that action."""
        return self.opening.version.has_action(action)

    @property
    def lineup(self) -> Lineup:
        return self.table.game.roster.lineup

    @property
    def now(self) -> Millis:
        return self._began_at + self.table.now

    @property
    def result_is_seen(self) -> bool:
        """Whether the game ended long enough ago for ✓ to mean "Play again", not a late press."""
        return self.table.game.over and self.now >= self._over_at + RESULT_SEEN

    @property
    def _party_at(self) -> Millis:
        return self._over_at + self.kind.finale(self.table.game)

    @property
    def _show(self) -> Ending:
        """Made when it is first needed, which is after the last press has had its sound."""
        from tablebox.box.ending import Ending

        self._ending = self._ending or Ending(self.kind, self.table, self._party_at)
        return self._ending

    def stop_show(self) -> None:
        """Ends the show of a game that is over, since the family has turned to something else."""
        if self.table.game.over:
            self._show.stop()

    def steer_show(self, button: Button, players: Players) -> list[Effect] | None:
        """A seat calls up its medals, and » the next one. None if the press is not for the show."""
        if not self.result_is_seen or self.table.asking:
            return None
        if button.seat is not None and button.seat in self.table.game.scores:
            return [*self._show.present(button.seat, self.now, players)]
        return [*self._show.skip(self.now, players)] if button is Button.SKIP else None

    @property
    def due(self) -> Millis | None:
        table = self.table
        if self._fanfare:
            return self._party_at
        if table.game.over:
            return self._show.due
        if table.frozen:
            return None
        chimes = (at - table.clock for at in self.kind.chimes(table.game) if at > table.clock)
        times = [table.now + wait for wait in chimes]
        if table.timer is not None:
            times.append(table.timer)
        if every := table.game.note_every:
            times.append(self._noted_at + every)
        return self._began_at + min(times) if times else None

    def wait(self, now: Millis, players: Players) -> list[Effect]:
        before = self.table
        outcome = before.wait(now - self._began_at)
        table = self.table = outcome.table
        effects: list[Effect] = []
        if outcome.events:
            effects.append(words.sound(self.kind, outcome.events[-1], table.game))
        else:
            chimes = self.kind.chimes(table.game)
            if passed := [at for at in chimes if before.clock < at <= table.clock]:
                effects.append(chimes[max(passed)])
        if self._fanfare and self.now >= self._party_at:
            effects.append(self._fanfare)
            self._fanfare = None
        if table.frozen or table.asking:
            self.stop_show()
        elif table.game.over:
            effects += self._show.wait(self.now, players)
        every = None if table.frozen else table.game.note_every
        if outcome.events or (every and table.now >= self._noted_at + every):
            effects += self._note(Standing.of(table.game) if outcome.events else None)
        return effects

    def save_clock(self) -> list[Effect]:
        """Notes the time if a clock is running, so that the game resumes from this instant."""
        return self._note() if self.table.game.note_every and not self.table.frozen else []

    def is_repeat(self, press: Press) -> bool:
        """Whether the table would ignore this press, whose time is on the box's clock."""
        return self.table.is_repeat(Press(press.button, max(press.at, self.now) - self._began_at))

    def _note(self, standing: Standing | None = None) -> list[Effect]:
        self._noted_at = self.table.now
        return [TimeReached(self.id, self.table.now, standing)]

    def press(self, button: Button) -> tuple[Outcome, list[Effect]]:
        return self._enter(Press(button, self.table.now))

    def act(self, name: str, values: tuple[int | str, ...] = ()) -> tuple[Outcome, list[Effect]]:
        return self._enter(Action(name, self.table.now, values))

    def rematch(self, settings: Settings, players: Players) -> GameRecord:
        """The same players again, by the newest rules. The first seat goes last."""
        playing = self.table.game.roster.playing
        earlier, played = self.opening.earlier_turns, self.kind.turns_played(self.table.game)
        turns = {seat: earlier.get(seat, 0) + played.get(seat, 0) for seat in playing}
        rules = self.kind.rules_in(settings)
        lineup = seating.for_new_game(self.lineup.members, playing, players)
        seats = (*playing[1:], *playing[:1])
        return GameRecord(
            self.kind, self.kind.newest, seats, rules, earlier_turns=turns, lineup=lineup
        )

    def _enter(self, entry: Entry) -> tuple[Outcome, list[Effect]]:
        before = self.table.game
        outcome = self.table.enter(entry)
        self.table, self._noted_at = outcome.table, entry.at
        game = self.table.game
        if game.scores != before.scores:
            self._before, self._changed_at = before, self.now
        if game.over and not before.over:
            self._over_at = self.now
        if not game.over:
            self._fanfare = None
        if game is not before:
            self._ending = None
        if outcome.refusal:
            sound = words.refusal_sound(self.kind, outcome.refusal, game)
        else:
            sound = words.sound(self.kind, outcome.events[-1], game)
        if outcome.settled and game.over and self.kind.finale(game):
            self._fanfare, sound = sound, words.sound(self.kind, outcome.events[0], game)
        if sound and outcome.settled and (news := new_record(before, game, self.records, self.now)):
            self._new_record, sound = news, news.sounded(sound)
        entered = EntryMade(self.id, entry, Standing.of(game))
        return outcome, [sound, entered] if sound else [entered]

    def view(self, settings: Settings, players: Players) -> View:
        table = self.table
        context = ViewContext(
            self.now,
            table.clock,
            table.frozen,
            settings,
            self._before or table.game,
            self._changed_at,
            self.opening.earlier_turns,
            self.records.sizes,
            players,
        )
        if not table.game.over:
            view = self.kind.view(table.game, context)
        elif self.now < self._party_at:
            view = replace(self.kind.view(table.game, context), offers=(), stale_at=self._party_at)
        else:
            view = self._winners(context)
        if not (table.asking and table.past):
            news = self._new_record
            return (
                news.shown(view, players) if news and news.is_shown(table.game, self.now) else view
            )
        return replace(
            view,
            prompt=text("Take it back?"),
            picture=Poster((Button.UNDO, "?"), words.tell(self.kind, table.past.events[:1])),
            offers=(offer(Button.YES, text("Yes")), offer(Button.NO, text("No"))),
            instructions=(),
        )

    def _winners(self, context: ViewContext[Game]) -> View:
        game, seen = self.table.game, self.result_is_seen
        return replace(
            self._show.view(context.players),
            offers=(
                Offer((Button.YES,) if seen else (), text("Play again")),
                Offer((Button.SKIP,) if seen else (), text("Medals")),
                Offer((Button.NO,) if seen else (), text("New game")),
            ),
            instructions=self.kind.epilogue(game, context),
            stale_at=None if seen else self._over_at + RESULT_SEEN,
        )
