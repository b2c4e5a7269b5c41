"""The rules of the scorepad, as the manual states them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Self

from tablebox.games.scorepad.amount import MOST, Amount
from tablebox.games.scorepad.settings import Rules, ScorepadAction
from tablebox.games.scorepad.sheet import NO_AMOUNT, Did, Phase, Sheet, WhyNot
from tablebox.presses import Action, Button, Millis, Seat
from tablebox.rules.actions import TableAction
from tablebox.rules.game import Event, Game, Move, Reason, Refusal, TableEvent, Version
from tablebox.rules.guards import within

BEST_SCORE, BEST_ROUND, CLEAN_ROUNDS = "best_score", "best_round", "rounds_without_points"
_RACE: Millis = 300  # a seat this soon after another was pressed at the same time
# A child may count to three and then press their colour, which must not make it 30. Below this,
# » is as quick as multiplying anyway.
_WORTH_MULTIPLYING = 7


@dataclass(frozen=True, kw_only=True)
class Scorepad(Sheet):
    """One seat is always on offer, so an amount needs no seat before it."""

    turn: Seat | None = None  # who is to score next, and has the sand
    picked_at: Millis | None = None  # None where the amount is open for a seat that was offered
    row: int | None = None  # the round that is being looked at or corrected
    closed: tuple[Seat, int] | None = None  # the amount that picking this seat added
    sand_until: Millis | None = None
    is_late: bool = False  # the sand has run out

    @classmethod
    def start(cls, seats: tuple[Seat, ...], rules: Rules, version: Version) -> Self:
        return super().start(seats, rules, version)._with_turn(seats[0], 0)

    @property
    def seat(self) -> Seat:
        """Whose amount is open, or else who is on offer."""
        order = self.roster.order
        start = order.index(self.turn or order[0])
        free = (self.is_last_round and self.yet_to_score) or self.roster.playing
        return self.scorer or next(x for x in order[start:] + order[:start] if x in free)

    @property
    def cell(self) -> int | None:
        """The score that is being looked at or corrected, unless its place is empty."""
        return self.all_rounds.at(self.row or 0).get(self.seat)

    @property
    def _gain(self) -> int:
        return self.amount.value - (self.cell or 0)

    @property
    def timer(self) -> Millis | None:
        return None if self.over else self.sand_until

    @property
    def can_multiply(self) -> bool:
        """Whether the seat's own button makes the amount ten times as much."""
        return self.amount.size >= _WORTH_MULTIPLYING and not self.amount.is_typed

    def on_timer(self, now: Millis) -> Move[Scorepad]:
        return replace(self, sand_until=None, is_late=True).did(Did.TIME_UP, self.turn)

    def with_rules(self, rules: Rules) -> Self:
        game = super().with_rules(rules)
        return game if rules.turn_seconds else replace(game, sand_until=None, is_late=False)

    def accepts_repeats(self, button: Button, now: Millis) -> bool:
        """Every amount may begin with its seat and ends with ✓, however quickly it is entered."""
        if button.seat is not None:
            return button.seat != self.scorer
        is_just_opened = self.row is not None and not self.amount.is_changed
        return button is Button.YES and self.phase is Phase.AMOUNT and not is_just_opened

    def state(self, now: Millis) -> dict[str, object]:
        return {
            **super().state(now),
            "turn": None if self.over else self.seat,
            "correcting": None if self.over else self.row,
            "seconds_left": None if self.timer is None else (self.timer - now) / 1000,
        }

    def ended(self) -> Self:
        """Bests are counted only now, since any score can be corrected until then."""
        game, rounds = super().ended(), list(self.all_rounds.each())
        for seat in self.roster.playing:
            own = [each[seat] for each in rounds if seat in each]
            sizes = {BEST_SCORE: self.scores[seat], BEST_ROUND: max(own, default=0)}
            if self.sign < 0:
                sizes = {CLEAN_ROUNDS: sum(points <= 0 for points in own)}
            for name, size in sizes.items():
                game = replace(game, attempts=game.with_attempt(name, seat, size, together=True))
        return game

    def join(self, seat: Seat) -> Move[Scorepad] | None:
        """A latecomer starts with 0, but never ahead of the last seat, and must score to win."""
        move = super().join(seat)
        if not move or (seat in self.scores and seat not in self.absent):
            return move
        game = move.game
        last = min(self.sign * game.scores[each] for each in game.roster.playing) * self.sign
        absent = self.absent | {seat} if self.round or self.rounds.number else self.absent
        return replace(move, game=replace(game, scores={**game.scores, seat: last}, absent=absent))

    def press(self, button: Button, now: Millis) -> Move[Scorepad] | Refusal:
        seat = button.seat
        if seat is not None and seat not in self.roster.playing:
            return Refusal(Reason.NOT_PLAYING, seat)
        if self.phase is Phase.SHEET:
            return self._browse(button, now)
        if seat is not None and not (seat == self.seat and self.can_multiply):
            return self._press_seat(seat, now)
        if button is Button.YES:
            return self._confirm(now) if self.scorer else self._pass(now)
        return self._enter(self.amount.stepped(button))

    def act(self, action: Action, now: Millis) -> Move[Scorepad] | None:
        answer: Move[Scorepad] | Refusal
        match action.name, action.values:
            case ScorepadAction.DIGIT, (int(digit),):
                answer = self._enter(self.amount.with_digit(digit))
            case ScorepadAction.CONFIRM, _:
                answer = self._enter_key(now)
            case ScorepadAction.MINUS, _:
                answer = self._enter(self.amount.negated())
            case ScorepadAction.MOVE, (int(across), int(down)):
                answer = self._move(across, down, now)
            case ScorepadAction.CELL, (int(row), int(seat)) if seat in self.roster.playing:
                answer = self._go_to(row, seat, now)
            case ScorepadAction.CORRECT, _:
                answer = self._go_to_latest(now)
            case TableAction.LEAVE, (int(seat),) if seat == self.seat and not self.scorer:
                return Game.act(self._with_turn(self.roster.after(seat), now), action, now)
            case TableAction.END_GAME, _ if self._has_amount_to_keep:
                kept = self._confirm(now)
                events = Event(TableEvent.ENDED), kept.events[0]
                return Move(kept.game.ended(), events, cuts_time_short=True)
            case _:
                return super().act(action, now)
        return answer if isinstance(answer, Move) else None

    # Amounts

    @property
    def _has_amount_to_keep(self) -> bool:
        return self.amount.is_changed and (self.amount.is_typed or self._gain != 0)

    def _enter(self, amount: Amount | None) -> Move[Scorepad] | Refusal:
        if amount is None or amount.size > MOST:
            return Refusal(Reason.NOT_NOW)
        game = replace(self, phase=Phase.AMOUNT, scorer=self.seat)
        return (game if self.row else replace(game, sand_until=None))._changed(amount)

    def _confirm(self, now: Millis) -> Move[Scorepad]:
        seat, points, game = self.seat, self.amount.value, self._put_away()
        if self.row is None:
            absent = self.absent
            if absent or self.roster.away:  # or every score would hold a new empty set
                absent = (absent | self.roster.away) - {seat}
            game = replace(self, absent=absent, picked_at=None)
            return game._with_turn(self.roster.after(seat), now)._score()
        game = game.with_points(seat, self._gain)
        if self.row > self.rounds.number:
            game = replace(game, round={**self.round, seat: points})
        else:
            round_ = {**self.rounds.at(self.row), seat: points}
            game = replace(game, rounds=self.rounds.with_(self.row, round_))
        move = game.did(Did.CORRECT, seat, points, game.scores[seat], self.row)
        return replace(move, settles=True)

    def _enter_key(self, now: Millis) -> Move[Scorepad] | Refusal:
        """Unlike ✓, which may be a second hand's, Enter with no amount gives the seat 0."""
        if self.scorer or self.rules.turn_seconds:
            return self.press(Button.YES, now)
        return replace(self, scorer=self.seat)._confirm(now)

    def _put_away(self) -> Self:
        """The game with no amount open, and no earlier score chosen."""
        game = replace(self, phase=Phase.READY, scorer=None, amount=NO_AMOUNT)
        return replace(game, picked_at=None, row=None, closed=None)

    # Turns

    def _with_turn(self, seat: Seat, now: Millis) -> Self:
        seconds = self.rules.turn_seconds
        until = now + 1000 * seconds if seconds else None
        return replace(self, turn=seat, sand_until=until, is_late=False)

    def _pass(self, now: Millis) -> Move[Scorepad] | Refusal:
        """✓ with no amount. It is refused where it is more likely a second hand on the last one."""
        if self.is_last_round and self.rules.turn_seconds:
            return replace(self, scorer=self.seat)._confirm(now)
        if self.is_last_round:
            return self._end_round()
        if not self.rules.turn_seconds:
            return Refusal(Reason.NOT_NOW)
        seat = self.roster.after(self.seat)
        return self._with_turn(seat, now).did(Did.TURN, seat)

    def _press_seat(self, seat: Seat, now: Millis) -> Move[Scorepad] | Refusal:
        if seat == self.seat and self.picked_at is None:
            game = replace(self, phase=Phase.AMOUNT, scorer=seat, picked_at=now, closed=None)
            return game.did(Did.PICK, seat)
        if seat == self.seat:
            return Refusal(Reason.NOT_NOW)
        if not self.amount.is_changed and within(_RACE, self.picked_at, now):
            return Refusal(WhyNot.OTHERS_AMOUNT, self.scorer)
        move = self._go_to(None, seat, now)
        if isinstance(move, Refusal) or move.game.scorer != seat or move.game.turn == seat:
            return move
        return replace(move, game=move.game._with_turn(seat, now))

    # Moving about the sheet

    def _browse(self, button: Button, now: Millis) -> Move[Scorepad] | Refusal:
        if button is Button.YES:
            return replace(self, phase=Phase.AMOUNT, picked_at=now, closed=None).did(
                Did.PICK, self.scorer
            )
        if button is Button.NO:
            game = self._put_away()
            return game.did(Did.TURN, game.seat)
        if button.seat is None:
            return self._move(0, 1 if button is Button.SKIP else -1, now)
        return self._go_to(min(self.row or 1, self.next_row(button.seat) - 1), button.seat, now)

    def _move(self, across: int, down: int, now: Millis) -> Move[Scorepad] | Refusal:
        seat = self.seat
        if down and self.row is None:
            return self._go_to_latest(now) if down < 0 else Refusal(Reason.NOT_NOW)
        if down and self.row:
            row = self.row + down
            # Below the last score is the seat that is on offer.
            if row >= self.next_row(seat):
                return self._go_to(None, self._put_away().seat, now)
            return self._go_to(row, seat, now)
        playing = self.roster.playing
        is_limited = self.is_last_round and self.row is None
        seats = [x for x in playing if x == seat or not (is_limited and x in self.round)]
        return self._go_to(self.row, seats[(seats.index(seat) + across) % len(seats)], now)

    def _go_to_latest(self, now: Millis) -> Move[Scorepad] | Refusal:
        rounds = self.all_rounds
        seats = (
            each for each in reversed(list(rounds.at(rounds.number))) if each in self.roster.playing
        )
        return self._go_to(rounds.number, next(seats, self.seat), now)

    def _go_to(self, row: int | None, seat: Seat, now: Millis) -> Move[Scorepad] | Refusal:
        """Chooses a score, or the place of a seat's next. An amount that is open is kept."""
        if row is not None and row < 1:
            return Refusal(Reason.NOT_NOW)
        if not self._has_amount_to_keep:
            return self._put_away()._choose(row, seat, now)
        kept = self._confirm(now)
        chosen = None if kept.game.over else kept.game._choose(row, seat, now)
        if not isinstance(chosen, Move):
            return kept
        game = replace(chosen.game, closed=(self.seat, self.amount.value))
        return replace(kept, game=game, events=(*kept.events, *chosen.events))

    def _choose(self, row: int | None, seat: Seat, now: Millis) -> Move[Scorepad] | Refusal:
        if row is not None and row < self.next_row(seat):
            game = replace(self, phase=Phase.SHEET, scorer=seat, row=row, closed=None)
            game = replace(game, amount=Amount.of(game.cell or 0))
            return replace(game.did(Did.LOOK, seat, row, game.amount.value), counts=True)
        if seat in self.round and self.is_last_round:
            return Refusal(WhyNot.HAS_SCORED, seat)
        game = replace(self, phase=Phase.AMOUNT, scorer=seat, picked_at=now, closed=None)
        return game.did(Did.PICK, seat)
