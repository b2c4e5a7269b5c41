"""The rules of the quiz, as the manual states them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from tablebox.games.quiz.settings import QuizVersion, Rules
from tablebox.presses import Action, Button, Millis, Seat
from tablebox.rules.actions import TableAction
from tablebox.rules.game import Event, Feat, Game, Move, Reason, Refusal, TableEvent
from tablebox.rules.guards import MOMENT, within

# Nobody reads a question this quickly, so the press was meant for the last one.
_TOO_SOON: Millis = 600
IN_A_ROW = "right_in_a_row"


class Phase(StrEnum):
    OPEN = "open"
    BUZZED = "buzzed"
    OVER = "over"


class Did(Enum):
    """The events of the quiz. All but the last two name a seat."""

    BUZZ = auto()
    TIME_UP = auto()
    RIGHT = auto()  # its new score
    WRONG = auto()  # what it cost, if anything
    MARK = auto()  # where everyone answers: 1 if the seat is now marked as right, or else 0
    VALUE = auto()  # what the question is now worth
    NOBODY = auto()


class WhyNot(Enum):
    LOCKED_OUT = auto()
    HAS_TRIED = auto()


@dataclass(frozen=True, kw_only=True)
class Quiz(Game[Rules, QuizVersion]):
    phase: Phase = Phase.OPEN
    question: int = 1
    tried: tuple[Seat, ...] = ()  # who is out of this question
    buzzed: Seat | None = None
    since: Millis | None = None  # when the question opened, or the seat buzzed
    answer_time: Millis = 0  # that the seat was given, or 0
    is_late: bool = False  # that time has run out
    run: Feat | None = None  # who got the latest point, and how many in a row
    times: int = 1  # the question is worth that many times the usual points
    marked: tuple[Seat, ...] = ()  # as right, where everyone answers
    last_marked: Seat | None = None

    @property
    def value(self) -> int:
        return self.times * self.rules.points

    @property
    def up(self) -> Seat | None:
        return self.buzzed

    @property
    def may_try(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.roster.playing if seat not in self.tried)

    @property
    def seats_race(self) -> bool:
        return self.phase is Phase.OPEN and not self.rules.all_answer

    @property
    def timer(self) -> Millis | None:
        is_timed = self.phase is Phase.BUZZED and self.answer_time and not self.is_late
        return (self.since or 0) + self.answer_time if is_timed else None

    def state(self, now: Millis) -> dict[str, object]:
        return {
            **super().state(now),
            "buzzed": None if self.over else self.buzzed,
            "question": self.question,
            "out": list(self.tried),
            "value": self.value,
            "marked": list(self.marked),
        }

    def with_points(self, seat: Seat, points: int) -> Quiz:
        """A corrected score can win too, and so can one that the target has been lowered to."""
        game = super().with_points(seat, points)
        best = max(game.scores[each] for each in game.roster.playing)
        return game.ended() if points > 0 and 0 < self.rules.target <= best else game

    def accepts_repeats(self, button: Button, now: Millis) -> bool:
        """A reader may mark a whole round at once, from the teams' papers."""
        if button.seat is not None:
            return self.rules.all_answer and button.seat != self.last_marked
        return button is Button.YES and bool(self.marked)

    def act(self, action: Action, now: Millis) -> Move[Quiz] | None:
        """Marks that have not been confirmed count if the game is ended."""
        if action.name == TableAction.END_GAME and self.marked:
            scored = self._give_points(now)
            return Move(scored.game.ended(), (Event(TableEvent.ENDED), *scored.events[:-1]))
        return super().act(action, now)

    def on_timer(self, now: Millis) -> Move[Quiz]:
        """The answer may have come just in time, so whoever asks still gives the verdict."""
        return replace(self, is_late=True).did(Did.TIME_UP, self.buzzed)

    def press(self, button: Button, now: Millis) -> Move[Quiz] | Refusal:
        if button is Button.RAISE and self.version.most_times > 1:
            game = replace(self, times=self.times % self.version.most_times + 1)
            return replace(game.did(Did.VALUE, None, game.value), counts=True)
        if button.seat is not None and button.seat not in self.roster.playing:
            return Refusal(Reason.NOT_PLAYING, button.seat)
        if self.rules.all_answer:
            return self._mark(button, now)
        if button.seat is not None:
            return self._buzz(button.seat, now)
        if button is Button.SKIP:
            return self._next_question(now, Did.NOBODY)
        if self.buzzed is None or button is Button.RAISE:
            return Refusal(Reason.NOT_NOW)
        if within(self.version.verdict_wait, self.since, now):
            return Refusal(Reason.TOO_SOON)
        return (self._right if button is Button.YES else self._wrong)(self.buzzed, now)

    def _buzz(self, seat: Seat, now: Millis) -> Move[Quiz] | Refusal:
        if self.buzzed is not None:
            # Losing a race is no mistake, and a hint would talk over the answer.
            return Refusal(WhyNot.LOCKED_OUT, self.buzzed, silent=True)
        if seat in self.tried:
            return Refusal(WhyNot.HAS_TRIED, seat)
        if within(_TOO_SOON, self.since, now):
            return Refusal(Reason.TOO_SOON)
        answer_time = 1000 * self.rules.answer_seconds
        game = replace(self, buzzed=seat, since=now, answer_time=answer_time, is_late=False)
        return replace(game, phase=Phase.BUZZED).did(Did.BUZZ, seat)

    def _right(self, seat: Seat, now: Millis) -> Move[Quiz]:
        run = Feat(seat, 1 + (self.run.size if self.run and self.run.seat == seat else 0))
        game = replace(self, run=run).with_points(seat, self.value)
        if run.size > 1:
            attempts = self.with_attempt(IN_A_ROW, seat, run.size, together=True)
            game = replace(game, attempts=attempts)
        return game._next_question(now, Did.RIGHT, seat, game.scores[seat])

    def _wrong(self, seat: Seat, now: Millis) -> Move[Quiz]:
        run = None if self.run and self.run.seat == seat else self.run
        game = replace(self, tried=(*self.tried, seat), buzzed=None, since=None, run=run)
        cost = (self.rules.penalty,) if self.rules.penalty else ()
        game = game.with_points(seat, -self.rules.penalty)
        if game.may_try:
            return replace(game, phase=Phase.OPEN).did(Did.WRONG, seat, *cost)
        return game._next_question(now, Did.WRONG, seat, *cost)

    def _mark(self, button: Button, now: Millis) -> Move[Quiz] | Refusal:
        """Where everyone answers, a seat marks its team as right, and ✓ gives the points."""
        playing = self.roster.playing
        if (seat := button.seat) is not None:
            marked = tuple(each for each in playing if (each in self.marked) != (each == seat))
            return replace(self, marked=marked, last_marked=seat).did(
                Did.MARK, seat, seat in marked
            )
        if button is Button.SKIP and not self.marked:
            return self._next_question(now, Did.NOBODY)
        if button is not Button.YES:
            return Refusal(Reason.NOT_NOW)
        if not self.marked and within(MOMENT, self.since, now):
            return Refusal(Reason.TOO_SOON)  # a second hand on the last question's ✓
        return self._give_points(now)

    def _give_points(self, now: Millis) -> Move[Quiz]:
        game, events, penalty = self, [], self.rules.penalty
        for seat in self.roster.playing:
            if seat in self.marked:
                game = game.with_points(seat, self.value)
                events.append(Event(Did.RIGHT, (seat,), (game.scores[seat],)))
            elif penalty:
                game = game.with_points(seat, -penalty)
                events.append(Event(Did.WRONG, (seat,), (penalty,)))
        move = game._next_question(now, Did.NOBODY)
        return replace(move, events=(*events, *move.events))

    def _next_question(
        self, now: Millis, kind: Did, seat: Seat | None = None, *numbers: int
    ) -> Move[Quiz]:
        game = replace(self, tried=(), buzzed=None, since=now, times=1, marked=(), last_marked=None)
        if not self.over:
            game = replace(game, phase=Phase.OPEN, question=self.question + 1)
        return replace(game.did(kind, seat, *numbers), settles=True)
