"""The rules of the scorepad, as docs/scorepad.md states them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from tablebox.games.scorepad.amount import Amount
from tablebox.games.scorepad.settings import Rules
from tablebox.presses import Button, Millis, Seat
from tablebox.rules.game import Event, Move, Reason, Refusal
from tablebox.rules.small_game import SmallGame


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


@dataclass(frozen=True, kw_only=True)
class Scorepad(SmallGame[Rules]):
    rounds: tuple[Mapping[Seat, int], ...] = ()  # those that have ended
    round: Mapping[Seat, int] = field(default_factory=dict)  # who has scored in this one, and what
    scorer: Seat | None = None  # whose amount is being set
    amount: Amount = field(default_factory=Amount)

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.over else Phase.AMOUNT if self.scorer else Phase.READY

    @property
    def up(self) -> Seat | None:
        return self.scorer

    @property
    def leaders(self) -> tuple[Seat, ...]:
        sign = -1 if self.rules.winner == "lowest" else 1
        return self.roster.leaders({seat: sign * score for seat, score in self.scores.items()})

    @property
    def yet_to_score(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.roster.playing if seat not in self.round)

    @property
    def is_last_round(self) -> bool:
        return any(0 < self.rules.target <= self.scores[seat] for seat in self.roster.playing)

    def takes_in_a_run(self, button: Button, now: Millis) -> bool:
        """An amount needs the same button several times, and it counts only after ✓."""
        is_for_the_amount = button in (Button.NO, Button.SKIP) or self.amount.on_keypad
        return self.phase is Phase.AMOUNT and is_for_the_amount and button is not Button.YES

    def state(self, now: Millis) -> dict[str, object]:
        rounds = (*self.rounds, self.round) if self.round else self.rounds
        is_open = self.phase is Phase.AMOUNT
        return {
            **super().state(now),
            "seat": self.scorer if is_open else None,
            "amount": self.amount.value if is_open else None,
            "rounds": [{str(seat): points for seat, points in each.items()} for each in rounds],
        }

    def press(self, button: Button, now: Millis) -> Move[Scorepad] | Refusal:
        seat = button.seat
        if self.over:
            return Refusal(Reason.NOT_NOW)
        if seat is not None and seat not in self.roster.playing:
            return Refusal(Reason.NOT_PLAYING, seat)
        if self.scorer is not None:
            return self._set_amount(self.scorer, button)
        if seat is not None:
            if seat in self.round and self.is_last_round:
                return Refusal(WhyNot.HAS_SCORED, seat)
            return replace(self, scorer=seat, amount=Amount()).did(Did.PICK, seat)
        if button is Button.SKIP and (self.round or self.is_last_round):
            return self._end_round()
        return Refusal(Reason.NOT_NOW)

    def _set_amount(self, seat: Seat, button: Button) -> Move[Scorepad] | Refusal:
        if button.seat not in (None, seat):
            return Refusal(WhyNot.OTHERS_AMOUNT, seat)
        if button is Button.YES and self.amount.row is None:
            return self._score(seat, self.amount.value)
        if (amount := self.amount.after(button)) is None:
            return Refusal(Reason.NOT_NOW)
        return replace(self, amount=amount).did(Did.CHANGE, seat, amount.value)

    def _score(self, seat: Seat, points: int) -> Move[Scorepad]:
        game = replace(self, scorer=None).with_points(seat, points)
        if seat in self.round:  # In many games only some score in a round.
            game = replace(game, rounds=(*self.rounds, self.round), round={})
        game = replace(game, round={**game.round, seat: points})
        scored = Event(Did.SCORE, (seat,), (points, game.scores[seat]))
        ended = Move(game, ()) if game.yet_to_score else game._end_round()
        return Move(ended.game, (scored, *ended.events), settles=ended.game.rounds != self.rounds)

    def _end_round(self) -> Move[Scorepad]:
        rounds = (*self.rounds, self.round) if self.round else self.rounds
        game = replace(self, rounds=rounds, round={}, over=self.is_last_round)
        events = () if game.over else (Event(Did.END_ROUND, (), (len(rounds),)),)
        return Move(game, events, settles=True)
