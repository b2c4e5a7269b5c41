"""A game in play: its clock, the guard against repeated presses, undo, and going back.

Times here count from the game's start and go on while it is frozen. The rules see only the game's
clock, which stops while it is frozen.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tablebox.config.setting import with_rule
from tablebox.presses import Action, Button, Entry, Millis, Press
from tablebox.rules.actions import TableAction
from tablebox.rules.game import Event, Game, Move, Reason, Refusal, TableEvent, UndoPolicy, winners
from tablebox.rules.guards import REPEATABLE, RecentPresses
from tablebox.rules.lineup import Member


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class UndoStep:
    """The game before a move. Steps form a linked list, so a press never copies the history."""

    game: Game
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


@dataclass(frozen=True, slots=True)
class Table:
    game: Game
    now: Millis = 0
    clock: Millis = 0  # the game's clock at `now`
    frozen: bool = False
    asking: bool = False
    past: UndoStep | None = None
    recent: RecentPresses = field(default_factory=RecentPresses)
    # The last entry that did something. Its table leads to the one before, and so to the start.
    latest: Outcome | None = None

    @staticmethod
    def start(game: Game) -> Table:
        return Table(game, latest=Outcome(Table(game)))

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

    @property
    def repeat_window(self) -> Millis:
        guards = self.game.version.guards
        return guards.repeat_in_sand if self.game.sand_runs else guards.repeat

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

    def after_each_turn(self) -> list[Game]:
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

    def is_repeat(self, press: Press) -> bool:
        """Whether this press would be ignored, as a repeat of its button's last."""
        if not self.recent.is_repeat(press, self.repeat_window, REPEATABLE):
            return False
        return self.frozen or not self.game.takes_in_a_run(press.button, self.clock)

    def game_with(self, member: Member) -> Game | None:
        """The game after a player moves, or None if that is not allowed just now."""
        game, roster = self.game, self.game.roster.with_member(member)
        if roster is None or game.over or not game.takes_lineup(roster.lineup):
            return None
        return game.with_roster(roster)

    def wait(self, until: Millis) -> Outcome:
        """Lets time pass. Time never goes back, so an early `until` means now."""
        passed = max(0, until - self.now)
        clock = self.clock if self.frozen else self.clock + passed
        table = replace(self, now=self.now + passed, clock=clock)
        events: tuple[Event, ...] = ()
        # Each timer fires at its own time, however late we come to look.
        while (due := table.game.timer) is not None and due <= clock:
            move = table.game.on_timer(due)
            table, events = replace(table, game=move.game), events + move.events
            if replace(table, clock=due).why_not_undo:
                # Drop a "Take it back?" from the countdown, or the first word's ✓ would answer it.
                table = replace(table, asking=False)
        return Outcome(table, events)

    def enter(self, entry: Entry) -> Outcome:
        """Takes a press or an action. `wait` must have brought the table to its time."""
        assert entry.at == self.now
        if isinstance(entry, Action):
            outcome, recent = self._act(entry), self.recent
        else:
            repeated = self.is_repeat(entry)
            ignored = Outcome(self, refusal=Refusal(Reason.DOUBLE_PRESS, silent=True))
            outcome = ignored if repeated else self._press(entry.button)
            guards, acted = self.game.version.guards, bool(outcome.events)
            recent = self.recent.after(entry, guards, acted=acted, repeated=repeated)
        latest = outcome if outcome.events else self.latest
        return replace(outcome, table=replace(outcome.table, recent=recent, latest=latest))

    def _press(self, button: Button) -> Outcome:
        table = replace(self, asking=False) if self.asking else self
        if self.asking and button is Button.YES:
            return table._take_back()
        if self.asking and button is Button.NO:
            return Outcome(table, (Event(TableEvent.KEPT),))
        if button is Button.UNDO:
            return table._undo()
        if self.frozen:
            return Outcome(table, refusal=Refusal(Reason.FROZEN, silent=button is Button.STOP))
        if button is Button.STOP:
            return Outcome(replace(table, frozen=True), (Event(TableEvent.FROZE),))

        answer = self.game.press(button, self.clock)
        return (
            Outcome(table, refusal=answer) if isinstance(answer, Refusal) else table._make(answer)
        )

    def _act(self, action: Action) -> Outcome:
        table = replace(self, asking=False)
        match action.name, action.values:
            case TableAction.RESUME, _ if self.frozen:
                return Outcome(replace(table, frozen=False), (Event(TableEvent.RESUMED),))
            case TableAction.GO_BACK, (int(at),) if at <= self.now:
                then = self.before(at)
                table = replace(
                    table, game=then.game, clock=then.clock, past=then.past, frozen=True
                )
                return Outcome(table, (Event(TableEvent.WENT_BACK, numbers=(at,)),))
            case TableAction.RULE, (str(key), value) if not self.game.over:
                game = self.game.with_rules(with_rule(self.game.next_rules, key, value))
                return table._make(Move(game, (Event(TableEvent.RULE_CHANGED, rule=(key, value)),)))
            case TableAction.PLAYER, (int(player), int(seat), int(extra_seconds)):
                if moved := self.game_with(Member(player, seat, extra_seconds)):
                    event = Event(TableEvent.SEATED, (seat,) if seat else (), (player,))
                    return table._make(Move(moved, (event,)))
        move = None if self.game.over else self.game.act(action, self.clock)
        return table._make(move) if move else Outcome(table, refusal=Refusal(Reason.NOT_NOW))

    def _make(self, move: Move[Game]) -> Outcome:
        events, undo, over = move.events, move.undo, move.game.over
        if over:
            events, undo = (*events, Event(TableEvent.WON, winners(move.game))), UndoPolicy.ASK
        clock_back_to = self.clock if move.cuts_time_short else None
        past = UndoStep(self.game, events, undo, clock_back_to, move.settles, self.past)
        table = replace(self, game=move.game, past=past)
        return Outcome(table, events, move.refusal, settled=move.settles or over)

    def _undo(self) -> Outcome:
        if why := self.why_not_undo:
            return Outcome(self, refusal=Refusal(why))
        if self.past and self.past.undo is not UndoPolicy.AT_ONCE:
            return Outcome(replace(self, asking=True), (Event(TableEvent.ASKED),))
        return self._take_back()

    def _take_back(self) -> Outcome:
        past = self.past
        assert past is not None
        if past.clock_back_to is None:
            table = replace(self, game=past.game.taken_back_to(self.clock))
        else:
            table = replace(self, game=past.game, clock=past.clock_back_to, frozen=True)
        # Timers that have since run out fire again. Their events are dropped, so they are silent.
        table = replace(table, past=past.earlier).wait(self.now).table
        return Outcome(table, (Event(TableEvent.TOOK_BACK),), taken_back=past.events)
