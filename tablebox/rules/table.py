"""A game in play: its clock, the guard against repeated presses, undo, and going back.

Times here count from the game's start and go on while it is frozen. The rules see only the game's
clock, which stops while it is frozen.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from tablebox.config.setting import with_rule
from tablebox.presses import Action, Button, Entry, Millis, Press
from tablebox.rules.actions import TableAction
from tablebox.rules.game import (
    AnyGame,
    Event,
    Move,
    Reason,
    Refusal,
    TableEvent,
    UndoPolicy,
    winners,
)
from tablebox.rules.guards import NEVER_REPEATS, Guard, Result
from tablebox.rules.roster import Member


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class UndoStep:
    """The game before a move. Steps form a linked list, so a press never copies the history."""

    game: AnyGame
    events: tuple[Event, ...]
    undo: UndoPolicy
    clock_back_to: Millis | None
    settles: bool
    earlier: UndoStep | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Outcome:
    """The table after an entry or a wait, and what happened."""

    table: Table
    events: tuple[Event, ...] = ()
    refusal: Refusal | None = None
    taken_back: tuple[Event, ...] = ()
    settled: bool = False  # a turn or a word has ended
    counted: bool = False  # an amount was changed

    def with_table(self, table: Table) -> Outcome:
        return Outcome(
            table, self.events, self.refusal, self.taken_back, self.settled, self.counted
        )


class Table(NamedTuple):
    game: AnyGame
    guard: Guard
    now: Millis = 0
    clock: Millis = 0  # the game's clock at `now`
    frozen: bool = False
    asking: bool = False
    past: UndoStep | None = None
    # The last entry that did something. Its table leads to the one before, and so to the start.
    latest: Outcome | None = None

    @staticmethod
    def start(game: AnyGame) -> Table:
        table = Table(game, game.version.guard)
        return table._replace(latest=Outcome(table))

    @property
    def timer(self) -> Millis | None:
        """When the game's next timer is due. None if it has none, or is frozen."""
        due = self.game.timer
        return None if due is None or self.frozen else self.now + due - self.clock

    @property
    def why_not_undo(self) -> Reason | None:
        if self.past is None:
            return Reason.NOTHING_TO_UNDO
        erases_turn = self.past.undo is UndoPolicy.TURN_START
        if erases_turn and not self.frozen and self.game.is_marking(self.clock):
            return Reason.FREEZE_TO_UNDO
        return None

    def state(self) -> dict[str, object]:
        """What `replay --json` prints."""
        return {
            **self.game.state(self.clock),
            "frozen": self.frozen,
            "asking": self.asking,
            "winners": list(winners(self.game)),
            "away": sorted(self.game.roster.away),
        }

    def outcomes(self) -> Iterator[Outcome]:
        """Every entry that did something, undone ones too, from the latest back to the start."""
        outcome = self.latest
        while outcome:
            yield outcome
            outcome = outcome.table.latest

    def steps(self) -> list[UndoStep]:
        """The moves that have not been taken back, from the first."""
        steps, step = [], self.past
        while step:
            steps.append(step)
            step = step.earlier
        return steps[::-1]

    def after_each_turn(self) -> list[AnyGame]:
        """The game at its start, after each turn or word, and as it is now."""
        steps = self.steps()
        settled = [later.game for step, later in pairwise(steps) if step.settles]
        if settled and settled[-1].scores == self.game.scores and not steps[-1].settles:
            settled.pop()  # the game was ended between two turns
        return [*(step.game for step in steps[:1]), *settled, self.game]

    def before(self, at: Millis) -> Table:
        """The table as it stood at that time, before any entry of that instant."""
        earlier = (each.table for each in self.outcomes())
        return next(each for each in earlier if each.now < at or not each.latest).wait(at).table

    def without_last_moment(self, unless: Sequence[Millis]) -> Table:
        """Forgets the entry before the latest, unless `before` needs it for a time in that list.

        The list is sorted. The start of the game is always kept.
        """
        latest = self.latest
        last = latest and latest.table.latest
        if not (latest and last and last.table.latest):
            return self
        if bisect(unless, last.table.now) != bisect(unless, latest.table.now):
            return self
        spliced = latest.table._replace(latest=last.table.latest)
        return self._replace(latest=latest.with_table(spliced))

    def is_repeat(self, press: Press) -> bool:
        """Whether this press would be ignored, as a repeat of its button's last."""
        if press.button in NEVER_REPEATS or not self.guard.is_repeat(press, self.game.sand_runs):
            return False
        return self.frozen or not self.game.accepts_repeats(press.button, self.clock)

    def is_spare(self, button: Button) -> bool:
        """Whether it is a seat that is not in the game."""
        return button.seat is not None and button.seat not in self.game.roster.playing

    def game_with(self, member: Member) -> AnyGame | None:
        """The game after a player moves, or None if that is not allowed just now."""
        game, roster = self.game, self.game.roster.with_member(member)
        if roster is None or game.over or not game.takes_lineup(roster.lineup):
            return None
        return replace(game, roster=roster)

    def wait(self, until: Millis) -> Outcome:
        """Lets time pass. Time never goes back, so an early `until` means now."""
        passed = max(0, until - self.now)
        clock = self.clock if self.frozen else self.clock + passed
        table = self._replace(now=self.now + passed, clock=clock)
        events: tuple[Event, ...] = ()
        # Each timer fires at its own time, however late we come to look.
        while (due := table.game.timer) is not None and due <= clock:
            move = table.game.on_timer(due)
            table, events = table._replace(game=move.game), events + move.events
            while table.past and table.past.undo is UndoPolicy.FLEETING:
                table = table._replace(past=table.past.earlier)
            if table._replace(clock=due).why_not_undo:
                # Drop a "Take it back?" from the countdown, or the first word's ✓ would answer it.
                table = table._replace(asking=False)
        return Outcome(table, events)

    def enter(self, entry: Entry) -> Outcome:
        """Takes a press or an action. `wait` must have brought the table to its time."""
        assert entry.at == self.now
        if isinstance(entry, Action):
            outcome = self._act(entry)
            guard = self.guard.after_action() if outcome.events else self.guard
        else:
            if self.is_repeat(entry):
                outcome = Outcome(self, refusal=Refusal(Reason.DOUBLE_PRESS, silent=True))
                result = Result.REPEATED
            else:
                outcome = self._press(entry.button)
                acted = Result.COUNTED if outcome.counted else Result.ACTED
                result = acted if outcome.events else Result.REFUSED
            guard = self.guard.after(entry, result, self.game.sand_runs)
        latest = self.latest
        if outcome.events:  # A long game's history would be twice the size with its guards.
            latest = outcome.with_table(outcome.table._replace(guard=self.game.version.guard))
        return outcome.with_table(outcome.table._replace(guard=guard, latest=latest))

    def _press(self, button: Button) -> Outcome:
        table = self._replace(asking=False) if self.asking else self
        if (
            self.asking
            and self.is_spare(button)
            and not self.game.version.spare_seats_drop_question
        ):
            return Outcome(self, refusal=Refusal(Reason.NOT_PLAYING, button.seat))
        if self.asking and button is Button.YES:
            return table._take_back()
        if self.asking and button is Button.NO:
            return Outcome(table, (Event(TableEvent.KEPT),))
        if button is Button.UNDO:
            return table._undo()
        if self.frozen:
            return Outcome(table, refusal=Refusal(Reason.FROZEN, silent=button is Button.STOP))
        if button is Button.STOP:
            return Outcome(table._replace(frozen=True), (Event(TableEvent.FROZE),))
        if self.game.over:
            why = Reason.NOT_PLAYING if self.is_spare(button) else Reason.NOT_NOW
            return Outcome(table, refusal=Refusal(why, button.seat))

        answer = self.game.press(button, self.clock)
        return (
            Outcome(table, refusal=answer)
            if isinstance(answer, Refusal)
            else table._after_move(answer)
        )

    def _act(self, action: Action) -> Outcome:
        table = self._replace(asking=False)
        match action.name, action.values:
            case TableAction.RESUME, _ if self.frozen:
                return Outcome(table._replace(frozen=False), (Event(TableEvent.RESUMED),))
            case TableAction.GO_BACK, (int(at),) if at <= self.now:
                then = self.before(at)
                table = table._replace(
                    game=then.game, clock=then.clock, past=then.past, frozen=True
                )
                return Outcome(table, (Event(TableEvent.WENT_BACK, numbers=(at,)),))
            case TableAction.WILD_PRESSES, (int(at),) if at <= self.now:
                event = Event(TableEvent.WILD_PRESSES, numbers=(at,))
                return Outcome(table._replace(frozen=True), (event,))
            case TableAction.RULE, (str(key), _) if key in self.game.version.set_at_start:
                pass
            case TableAction.RULE, (str(key), value) if not self.game.over:
                game = self.game.with_rules(with_rule(self.game.next_rules, key, value))
                return table._after_move(
                    Move(game, (Event(TableEvent.RULE_CHANGED, rule=(key, value)),))
                )
            case TableAction.PLAYER, (int(player), int(seat), int(extra_seconds)):
                if moved := self.game_with(Member(player, seat, extra_seconds)):
                    event = Event(TableEvent.SEATED, (seat,) if seat else (), (player,))
                    return table._after_move(Move(moved, (event,)))
        move = None if self.game.over else self.game.act(action, self.clock)
        return table._after_move(move) if move else Outcome(table, refusal=Refusal(Reason.NOT_NOW))

    def _after_move(self, move: Move[AnyGame]) -> Outcome:
        events, undo, over = move.events, move.undo, move.game.over
        if over:
            events, undo = (*events, Event(TableEvent.WON, winners(move.game))), UndoPolicy.ASK
        clock_back_to = self.clock if move.cuts_time_short else None
        past = UndoStep(self.game, events, undo, clock_back_to, move.settles, self.past)
        table = self._replace(game=move.game, past=past)
        return Outcome(
            table, events, move.refusal, settled=move.settles or over, counted=move.counts
        )

    def _undo(self) -> Outcome:
        if why := self.why_not_undo:
            return Outcome(self, refusal=Refusal(why))
        if self.past and self.past.undo not in (UndoPolicy.AT_ONCE, UndoPolicy.FLEETING):
            return Outcome(self._replace(asking=True), (Event(TableEvent.ASKED),))
        return self._take_back()

    def _take_back(self) -> Outcome:
        past = self.past
        assert past is not None
        if past.clock_back_to is None:
            table = self._replace(game=past.game.taken_back_to(self.clock))
        else:
            table = self._replace(game=past.game, clock=past.clock_back_to, frozen=True)
        # Timers that have since run out fire again. Their events are dropped, so they are silent.
        table = table._replace(past=past.earlier).wait(self.now).table
        return Outcome(table, (Event(TableEvent.TOOK_BACK),), taken_back=past.events)
