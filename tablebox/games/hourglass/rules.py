"""The rules of the hourglass, as the manual states them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from tablebox.games.hourglass.settings import SECONDS, HourglassVersion, Rules
from tablebox.presses import Action, Button, Millis, Seat
from tablebox.rules.actions import TableAction
from tablebox.rules.game import Event, Game, Move, Reason, Refusal, TableEvent
from tablebox.rules.guards import DOUBLE, MOMENT, within
from tablebox.scene.units import minutes_and_seconds

# ✓ and a colour do the same, so a press this soon is a second hand that meant to start the turn.
_SECOND_HAND: Millis = 500
# A stopwatch shows the used part of a bank of this size. So one that is forgotten stops.
STOPWATCH: Millis = 4 * 3600_000


class Phase(StrEnum):
    READY = "ready"
    RUNNING = "running"
    RUN_OUT = "run_out"
    OVER = "over"


class Did(Enum):
    """The events of the hourglass. Each names the seat whose sand it is, if any has joined."""

    TURN = auto()
    PASS = auto()  # the milliseconds that the turn took
    RUN_OUT = auto()
    PUT_DOWN = auto()


class WhyNot(Enum):
    OTHERS_TURN = auto()


@dataclass(frozen=True, kw_only=True)
class Hourglass(Game[Rules, HourglassVersion]):
    """A seat's score is the number of its turns that ended in time."""

    phase: Phase = Phase.READY
    turn: Seat | None = None  # whose sand runs, or ran last
    since: Millis = 0  # when the sand was turned, or ran out
    turned_by: Button | None = None
    was_passed: bool = False  # from the last seat's turn, and not turned from a standstill
    sand: Millis = 0  # how much there was when it was turned
    used: Mapping[Seat, Millis] = field(default_factory=dict)  # of each bank, before this turn
    took: Millis = 0  # the last turn

    @property
    def sand_runs(self) -> bool:
        return self.phase is Phase.RUNNING

    @property
    def timer(self) -> Millis | None:
        return self.since + self.sand if self.sand_runs else None

    @property
    def up(self) -> Seat | None:
        return self.turn if self.sand_runs else None

    @property
    def has_banks(self) -> bool:
        return (self.rules.bank or self.rules.count_up) and bool(self.roster.playing)

    @property
    def still_in(self) -> tuple[Seat, ...]:
        """The seats that have sand left."""
        return tuple(seat for seat in self.roster.playing if self.sand_of(seat))

    @property
    def leaders(self) -> tuple[Seat, ...]:
        """Only outlasting the others wins. Otherwise the game on the table decides."""
        has_outlasted = len(self.still_in) == 1 < len(self.roster.playing)
        return self.still_in if has_outlasted else ()

    @property
    def is_decided(self) -> bool:
        """Whether a bank has run out, and left nobody to take turns with."""
        return self.phase is Phase.RUN_OUT and self.has_banks and len(self.still_in) < 2

    @property
    def next_up(self) -> Seat | None:
        """Who gets the sand when it is next turned."""
        order = self.roster.order
        start = 0 if self.turn is None else order.index(self.turn) + (self.phase is not Phase.READY)
        clockwise = order[start:] + order[:start]
        return next((seat for seat in clockwise if seat in self.still_in), None)

    def accepts_repeats(self, button: Button, now: Millis) -> bool:
        if self.version.holds_back_all:
            has_just_stopped = self.sand and within(MOMENT, self.since, now)
            return button is Button.NO and not (self.sand_runs or has_just_stopped)
        if not self.sand_runs:  # The first ✓ may come straight after the one that chose the game.
            return button is Button.YES and not self.sand
        return button.seat is not None and button.seat == self.turn and self.turned_by is not button

    def all_the_sand(self, seat: Seat | None) -> Millis:
        """The sand that a seat starts the game with."""
        extra = self.rules.extra_seconds.get(seat or 0, 0)
        if self.version.has_extra_time:
            extra += self.roster.lineup.extra_seconds(seat or 0)
        return STOPWATCH if self.rules.count_up else 1000 * (self.rules.seconds + extra)

    def sand_of(self, seat: Seat | None) -> Millis:
        """The sand that a seat's turn starts with."""
        used = self.used.get(seat or 0, 0) if self.has_banks else 0
        return max(0, self.all_the_sand(seat) - used)

    def sand_left(self, now: Millis) -> Millis:
        if self.phase is Phase.READY:
            return self.sand_of(self.next_up)
        return self.timer - now if self.timer else 0

    def banks(self, now: Millis) -> Mapping[Seat, Millis]:
        seats = self.scores if self.has_banks else ()
        return {x: self.sand_left(now) if x == self.up else self.sand_of(x) for x in seats}

    def clocks(self, now: Millis) -> Mapping[Seat, str]:
        return {seat: self.clock_of(left) for seat, left in self.banks(now).items()}

    def clock_of(self, left: Millis) -> str:
        return minutes_and_seconds(STOPWATCH - left if self.rules.count_up else left + 999)

    def stopwatch(self, now: Millis) -> Millis:
        """What a stopwatch shows. Without seats, its last time stays up."""
        is_stopped = self.over or not (self.sand_runs or self.has_banks)
        return self.took if is_stopped else STOPWATCH - self.sand_left(now)

    def state(self, now: Millis) -> dict[str, object]:
        left, banks = self.sand_left(now), self.banks(now)
        if self.rules.count_up:
            left, banks = self.stopwatch(now), {seat: STOPWATCH - x for seat, x in banks.items()}
        return {
            **super().state(now),
            "turn": None if self.over else self.up or self.next_up,
            "seconds_used" if self.rules.count_up else "seconds_left": left / 1000,
            "used" if self.rules.count_up else "banks": {
                str(seat): time / 1000 for seat, time in banks.items()
            },
        }

    def act(self, action: Action, now: Millis) -> Move[Hourglass] | None:
        """On a stopwatch, the turn in which the game is ended counts too."""
        is_ending = action.name == TableAction.END_GAME and self.sand_runs
        game = self._stopped(now) if is_ending and self.rules.count_up else self
        return Game.act(game, action, now)

    def on_timer(self, now: Millis) -> Move[Hourglass]:
        return replace(self._stopped(now), phase=Phase.RUN_OUT).did(Did.RUN_OUT, self.turn)

    def press(self, button: Button, now: Millis) -> Move[Hourglass] | Refusal:
        seat = button.seat
        if self.sand_runs:
            return self._while_it_runs(button, now)
        if seat is not None and seat not in self.roster.playing:
            joined = replace(self, phase=Phase.READY).join(seat) if self.turn is None else None
            return joined or Refusal(Reason.NOT_PLAYING, seat)
        if button is Button.YES or seat is not None:
            return self._turn_again(button, now)
        if self.has_banks and self.used:
            return Refusal(Reason.NOT_NOW)  # A child could give everyone more, or less than none.
        if button is Button.NO and self._has_just_run_out(now):
            return Refusal(Reason.TOO_SOON)  # It was meant to put the sand down.
        if button is Button.SKIP and self.next_way:
            return self._set(self.next_way)
        if button is Button.SKIP or self.rules.count_up:
            return Refusal(Reason.NOT_NOW)
        seconds = SECONDS.step(self.rules.seconds, 1 if button is Button.RAISE else -1)
        return self._set({"seconds": seconds})

    @property
    def next_way(self) -> Mapping[str, int]:
        """The rules that » changes: from fresh sand to a chess clock, a stopwatch, and back."""
        rules, has_seats = self.rules, bool(self.roster.playing)
        if rules.count_up:
            return {**({"bank": False} if rules.bank and has_seats else {}), "count_up": False}
        if "count_up" in self.version.settings and (rules.bank or not has_seats):
            return {"count_up": True}
        return {"bank": not rules.bank} if has_seats else {}

    def _has_just_run_out(self, now: Millis) -> bool:
        return self.phase is Phase.RUN_OUT and within(MOMENT, self.since, now)

    def _while_it_runs(self, button: Button, now: Millis) -> Move[Hourglass] | Refusal:
        if button is Button.NO:
            game = replace(self._stopped(now), phase=Phase.READY)
            return replace(game.did(Did.PUT_DOWN, self.turn), cuts_time_short=True)
        if self.turn is None:
            return (
                self._turned(None, button, now) if button is Button.YES else Refusal(Reason.NOT_NOW)
            )
        if button is not Button.YES and button.seat != self.turn:
            return (
                Refusal(WhyNot.OTHERS_TURN, self.turn) if button.seat else Refusal(Reason.NOT_NOW)
            )
        if within(self._second_hand(button), self.since, now):
            return Refusal(Reason.DOUBLE_PRESS, silent=True)
        back = 0 if self.rules.count_up else 1000 * self.rules.increment
        game = self._stopped(now, back).with_points(self.turn, 1)
        turned = game._turned(game.next_up, button, now, was_passed=True)
        passed = Event(Did.PASS, (self.turn,), (now - self.since,))
        return replace(turned, events=(passed, *turned.events))

    def _second_hand(self, button: Button) -> Millis:
        """For how long this button may be another hand, doing what began this turn."""
        if self.version.holds_back_all or not self.was_passed:
            return _SECOND_HAND
        # ✓ passes anyone's turn, but a colour only its own.
        return DOUBLE if button is Button.YES and self.turned_by is not button else 0

    def _turn_again(self, button: Button, now: Millis) -> Move[Hourglass] | Refusal:
        seat = button.seat
        if self.is_decided:
            return Refusal(Reason.TOO_SOON) if self._has_just_run_out(now) else self._ended()
        if self.turn is None:
            return self._turned(seat or self.next_up, button, now)
        if seat not in (None, self.turn, self.next_up):
            return Refusal(WhyNot.OTHERS_TURN, self.next_up)
        return self._turned(self.next_up, button, now)

    def _turned(
        self, seat: Seat | None, button: Button, now: Millis, was_passed: bool = False
    ) -> Move[Hourglass]:
        if self.has_banks and seat is None:  # The time was lowered until no bank had any left.
            return self._ended()
        game = replace(self, phase=Phase.RUNNING, turn=seat, since=now, sand=self.sand_of(seat))
        game = replace(game, turned_by=button, was_passed=was_passed)
        return replace(game.did(Did.TURN, seat), settles=True)

    def _stopped(self, now: Millis, given_back: Millis = 0) -> Hourglass:
        used = self.used
        if self.turn and self.has_banks:
            used = {**used, self.turn: used.get(self.turn, 0) + now - self.since - given_back}
        return replace(self, used=used, since=now, took=now - self.since)

    def _ended(self) -> Move[Hourglass]:
        return Move(self.ended(), ())

    def _set(self, changes: Mapping[str, int]) -> Move[Hourglass]:
        game = self.with_rules(replace(self.rules, **changes))  # type: ignore[arg-type]
        game = replace(game, phase=Phase.READY, turn=self.turn and self.next_up, took=0)
        events = tuple(Event(TableEvent.RULE_CHANGED, rule=each) for each in changes.items())
        return Move(game, events, counts="seconds" in changes)
