"""The rules of the scorepad, as the manual states them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from tablebox.games.scorepad.settings import Rules, ScorepadVersion
from tablebox.presses import Action, Button, Millis, Seat
from tablebox.rules.actions import TableAction
from tablebox.rules.game import Event, Game, Move, Reason, Refusal, TableEvent
from tablebox.rules.guards import within

MOST = 9999
# On the keypad, one of these picks a row, and then one picks a digit in it.
PICKERS = (Button.NO, Button.SKIP, Button.RAISE)
ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))


@dataclass(frozen=True, slots=True)
class Amount:
    size: int = 0
    is_negative: bool = False  # apart from the size, since it is chosen before any digit
    on_keypad: bool = False
    row: int | None = None  # the index of the row that has been picked

    @property
    def value(self) -> int:
        return -self.size if self.is_negative else self.size

    def after(self, button: Button) -> Amount | None:
        """The amount after a press, or None where that does nothing. A seat's button types 0."""
        if self.on_keypad:
            return self._typed(button) if self.size * 10 <= MOST else None
        if button is Button.SKIP:
            return Amount(0, self.is_negative, on_keypad=True)
        value = self.value + {Button.RAISE: 1, Button.NO: -1}.get(button, 0)
        return Amount(abs(value), value < 0) if self.value != value and abs(value) <= MOST else None

    def _typed(self, button: Button) -> Amount | None:
        if button not in PICKERS:
            types_zero = button.seat is not None and self.size and self.row is None
            return replace(self, size=10 * self.size) if types_zero else None
        picked = PICKERS.index(button)
        if self.row is None:
            return replace(self, row=picked)
        return replace(self, size=10 * self.size + ROWS[self.row][picked], row=None)


_RACE: Millis = 300  # a seat this soon after another was pressed at the same time
_NO_AMOUNT = Amount()


class Phase(StrEnum):
    READY = "ready"
    AMOUNT = "amount"
    OVER = "over"


class Did(Enum):
    """The events of the scorepad. All but the last name a seat."""

    PICK = auto()
    CHANGE = auto()  # the amount so far
    SCORE = auto()  # the amount, its new score
    END_ROUND = auto()  # the round's number


class WhyNot(Enum):
    OTHERS_AMOUNT = auto()
    HAS_SCORED = auto()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Rounds:
    """The rounds that have ended. They are a linked list, so that a new one copies none."""

    number: int = 0  # of the last
    last: Mapping[Seat, int] = field(default_factory=dict)
    earlier: Rounds | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rounds) and self.latest(self.number) == other.latest(other.number)

    def with_(self, scores: Mapping[Seat, int]) -> Rounds:
        return Rounds(self.number + 1, scores, self) if scores else self

    def latest(self, most: int) -> list[Mapping[Seat, int]]:
        """That many of the last rounds, in order."""
        rounds, found = self, list[Mapping[Seat, int]]()
        while rounds.earlier is not None and len(found) < most:
            found.append(rounds.last)
            rounds = rounds.earlier
        return found[::-1]


@dataclass(frozen=True, kw_only=True)
class Scorepad(Game[Rules, ScorepadVersion]):
    phase: Phase = Phase.READY
    rounds: Rounds = field(default_factory=Rounds)
    round: Mapping[Seat, int] = field(default_factory=dict)  # who has scored in this one, and what
    scorer: Seat | None = None  # whose amount is being set
    picked_at: Millis = 0
    amount: Amount = field(default_factory=Amount)
    closed: tuple[Seat, int] | None = None  # the amount that picking this seat added
    absent: frozenset[Seat] = frozenset()  # who has missed a score, and made none since

    @property
    def up(self) -> Seat | None:
        return self.scorer

    @property
    def leaders(self) -> tuple[Seat, ...]:
        """Nobody wins by being absent, unless all are."""
        out = self.roster.away | self.absent
        roster = self.roster if out >= {*self.scores} else replace(self.roster, away=out)
        return roster.leaders({seat: self._sign * score for seat, score in self.scores.items()})

    @property
    def running_scores(self) -> Mapping[Seat, int]:
        if self.phase is Phase.AMOUNT and self.scorer:
            return self.with_points(self.scorer, self.amount.value).scores
        return self.scores

    @property
    def yet_to_score(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.roster.playing if seat not in self.round)

    @property
    def is_last_round(self) -> bool:
        return any(0 < self.rules.target <= self.scores[seat] for seat in self.roster.playing)

    @property
    def _sign(self) -> int:
        return -1 if self.rules.winner == "lowest" else 1

    def accepts_repeats(self, button: Button, now: Millis) -> bool:
        """An amount needs the same buttons again and again, and each ends with ✓."""
        if self.phase is not Phase.AMOUNT:
            return False
        if self.version.keeps_open_amount:
            return button is Button.YES or (button.seat == self.scorer and self.amount.on_keypad)
        is_for_the_amount = button in (Button.NO, Button.SKIP) or self.amount.on_keypad
        return is_for_the_amount and button is not Button.YES

    def state(self, now: Millis) -> dict[str, object]:
        rounds, is_open = self.rounds.with_(self.round), self.phase is Phase.AMOUNT
        return {
            **super().state(now),
            "seat": self.scorer if is_open else None,
            "amount": self.amount.value if is_open else None,
            "rounds": [
                {str(seat): points for seat, points in each.items()}
                for each in rounds.latest(rounds.number)
            ],
        }

    def press(self, button: Button, now: Millis) -> Move[Scorepad] | Refusal:
        seat = button.seat
        if self.over:
            return Refusal(Reason.NOT_NOW)
        if seat is not None and seat not in self.roster.playing:
            return Refusal(Reason.NOT_PLAYING, seat)
        if seat is not None and seat != self.scorer:
            return self._pick(seat, now) if self.scorer is None else self._change_seat(seat, now)
        if self.scorer is not None:
            return self._set_amount(button)
        if button is Button.SKIP and (self.round or self.is_last_round):
            return self._end_round()
        return Refusal(Reason.NOT_NOW)

    def act(self, action: Action, now: Millis) -> Move[Scorepad] | None:
        if action.name == TableAction.END_GAME and self._has_amount_to_keep:
            scored = self._score()
            ended = Event(TableEvent.ENDED)
            return Move(scored.game.ended(), (ended, scored.events[0]), cuts_time_short=True)
        return super().act(action, now)

    def join(self, seat: Seat) -> Move[Scorepad] | None:
        move = super().join(seat)
        is_late = seat in self.absent or seat not in self.scores
        if not (move and is_late and self.version.levels_latecomers):
            return move
        game = move.game
        last = min(self._sign * game.scores[each] for each in game.roster.playing) * self._sign
        absent = self.absent | {seat} if self.round or self.rounds.number else self.absent
        return replace(move, game=replace(game, scores={**game.scores, seat: last}, absent=absent))

    def _pick(
        self, seat: Seat, now: Millis, closed: tuple[Seat, int] | None = None
    ) -> Move[Scorepad] | Refusal:
        if seat in self.round and self.is_last_round:
            return Refusal(WhyNot.HAS_SCORED, seat)
        game = replace(
            self, phase=Phase.AMOUNT, scorer=seat, picked_at=now, amount=_NO_AMOUNT, closed=closed
        )
        return game.did(Did.PICK, seat)

    @property
    def _has_amount_to_keep(self) -> bool:
        is_open = self.phase is Phase.AMOUNT and self.amount.size != 0
        return is_open and self.version.keeps_open_amount

    def _change_seat(self, seat: Seat, now: Millis) -> Move[Scorepad] | Refusal:
        """Another seat while an amount is open: a forgotten ✓, a slip put right, or a race."""
        is_a_race = self.amount == _NO_AMOUNT and within(_RACE, self.picked_at, now)
        if is_a_race or not self.version.keeps_open_amount:
            return Refusal(WhyNot.OTHERS_AMOUNT, self.scorer)
        if not self._has_amount_to_keep:
            return self._pick(seat, now)
        scored = self._score()
        if scored.game.over:
            return scored
        picked = scored.game._pick(seat, now, (self.scorer or 0, self.amount.value))
        if isinstance(picked, Refusal):
            return scored
        return replace(scored, game=picked.game, events=(*scored.events, *picked.events))

    def _set_amount(self, button: Button) -> Move[Scorepad] | Refusal:
        if button is Button.YES and self.amount.row is None:
            return self._score()
        if (amount := self.amount.after(button)) is None:
            return Refusal(Reason.NOT_NOW)
        changed = replace(self, amount=amount).did(Did.CHANGE, self.scorer, amount.value)
        return replace(changed, counts=True)

    def _score(self) -> Move[Scorepad]:
        seat, points, rounds, round_ = self.scorer, self.amount.value, self.rounds, self.round
        assert seat
        if seat in round_:  # In many games only some score in a round.
            rounds, round_ = rounds.with_(round_), {}
        absent = self.absent
        if self.version.levels_latecomers and (absent or self.roster.away):
            absent = (absent | self.roster.away) - {seat}
        game = replace(
            self.with_points(seat, points),
            phase=Phase.READY,
            scorer=None,
            rounds=rounds,
            round={**round_, seat: points},
            absent=absent,
        )
        scored = Event(Did.SCORE, (seat,), (points, game.scores[seat]))
        ended = Move(game, ()) if game.yet_to_score else game._end_round()
        settles = ended.game.rounds is not self.rounds
        return Move(ended.game, (scored, *ended.events), settles=settles)

    def _end_round(self) -> Move[Scorepad]:
        game = replace(self, rounds=self.rounds.with_(self.round), round={})
        if self.is_last_round:
            return Move(game.ended(), (), settles=True)
        return replace(game.did(Did.END_ROUND, None, game.rounds.number), settles=True)
