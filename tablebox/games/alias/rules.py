"""The rules of Junior Alias, as the manual states them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from functools import cached_property

from tablebox.games.alias.settings import AliasVersion, Rules, Verb
from tablebox.presses import Action, Button, Millis, Seat
from tablebox.rules.actions import TableAction
from tablebox.rules.game import (
    Event,
    Game,
    Move,
    Reason,
    Refusal,
    TableEvent,
    UndoPolicy,
)
from tablebox.rules.guards import MOMENT, within
from tablebox.rules.roster import Lineup, Roster


@dataclass(frozen=True, slots=True)
class Rounds:
    played: int = 0
    began_at: Millis | None = None  # the start of the first turn
    called_last: bool = False  # by "Finish this round"
    tied: tuple[Seat, ...] = ()  # in a tie-break, those who have yet to finish their turn

    def time_up_at(self, rules: Rules) -> Millis | None:
        if self.began_at is None or not rules.minutes:
            return None
        return self.began_at + 60_000 * rules.minutes

    def is_last(self, rules: Rules, now: Millis) -> bool:
        """Whether the game ends with this round, wherever the pawns are."""
        time_up_at = self.time_up_at(rules)
        is_late = time_up_at is not None and now >= time_up_at
        return self.called_last or is_late or 0 < rules.rounds <= self.played + 1

    def after(
        self, team: Seat, roster: Roster, scores: Mapping[Seat, int], rules: Rules, now: Millis
    ) -> tuple[Rounds, Seat | None]:
        """Ends that team's turn. Returns the rounds, and the next team or None for the end."""
        rounds = self
        if self.tied:
            if waiting := tuple(seat for seat in self.tied[1:] if seat in roster.playing):
                return replace(self, tied=waiting), waiting[0]
        else:
            ends_round = roster.order.index(team) >= roster.order.index(roster.playing[-1])
            rounds = replace(self, played=self.played + ends_round)
            at_finish = any(scores[seat] >= rules.finish for seat in roster.playing)
            ends_at_finish = at_finish and (ends_round or not rules.equal_turns)
            if not (ends_at_finish or (ends_round and self.is_last(rules, now))):
                return rounds, roster.after(team)
        best = roster.leaders(scores)
        if rules.tie_break and len(best) > 1:
            return replace(rounds, tied=best), best[0]
        return rounds, None


BEST_TURN = "best_turn"
BEST_TURN_ALONE = "best_turn_alone"  # in a game of one team


class Phase(StrEnum):
    READY = "ready"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    LAST_WORD = "last_word"
    BUZZED = "buzzed"
    COUNT = "count"
    OVER = "over"


class Did(Enum):
    """The events of Junior Alias. Each names one team, and the comments give its numbers."""

    START = auto()
    GO = auto()
    GUESS = auto()
    SKIP = auto()
    MISTAKE = auto()
    STOP = auto()
    GUESS_IN_TIME = auto()
    BUZZ = auto()
    LAST_WORD = auto()  # its new position
    WRONG = auto()
    NOBODY = auto()
    ADD = auto()
    SUBTRACT = auto()
    MOVE = auto()  # guessed, the cost of skips and mistakes, corrections, steps, its new position
    GAIN = auto()  # without teams, after a MOVE: the words that this seat guessed, its new position
    CALL_LAST_ROUND = auto()
    STEP = auto()  # by how many, its new position


class WhyNot(Enum):
    OTHERS_TURN = auto()
    NEXT_TURN = auto()
    SAME_WORD = auto()
    SAME_CARD = auto()
    OWN_WORD = auto()
    HAS_TRIED = auto()
    LOCKED_OUT = auto()
    WHO_GUESSED = auto()


@dataclass(frozen=True, slots=True)
class Marks:
    guessed: int = 0
    skipped: int = 0
    mistakes: int = 0
    corrections: int = 0
    guessed_at: Millis | None = None
    guessed_by: Button | None = None
    mistake_at: Millis | None = None
    guessers: tuple[Seat, ...] = ()  # without teams, who guessed each word

    @property
    def card_is_spoiled(self) -> bool:
        """Whether a mistake has been marked, and no word guessed since."""
        return self.mistake_at is not None and self.mistake_at > (self.guessed_at or 0)


@dataclass(frozen=True, kw_only=True)
class Alias(Game[Rules, AliasVersion]):
    """A score is the steps from the start. `next_rules` already decide if a turn ends the game."""

    team: Seat = 0
    phase: Phase = Phase.READY
    since: Millis = 0  # when the phase began
    marks: Marks = field(default_factory=Marks)
    stopped_at: Millis | None = None
    tried: tuple[Seat, ...] = ()  # who has buzzed for the last word; in `buzzed` the last answers
    rounds: Rounds = field(default_factory=Rounds)
    turns_played: Mapping[Seat, int] = field(default_factory=dict)
    moved: Seat | None = None  # the pawn that the players have yet to move on the board
    thief: Seat | None = None  # who got this turn's last word
    late: tuple[Button, ...] = ()  # those that could as well have led to this count
    straight_on: bool = False  # the press that began this countdown also confirmed a count

    @classmethod
    def start(cls, seats: tuple[Seat, ...], rules: Rules, version: AliasVersion) -> Alias:
        return replace(super().start(seats, rules, version), team=seats[0])

    @property
    def running_scores(self) -> Mapping[Seat, int]:
        game = self._step(self.team, self.steps)
        for seat, words in self.gains.items():
            game = game._step(seat, words)
        return game.scores

    @property
    def guessers(self) -> tuple[Seat, ...]:
        """The seats that guess for themselves. In teams there are none."""
        return () if self.rules.teams else tuple(x for x in self.roster.playing if x != self.team)

    @property
    def gains(self) -> Mapping[Seat, int]:
        """The steps that each of the guessers has earned in this turn."""
        return Counter(self.marks.guessers) if self.marks.guessers else {}

    @property
    def sand_runs(self) -> bool:
        return self.phase is Phase.RUNNING

    @property
    def seats_race(self) -> bool:
        return self.phase is Phase.LAST_WORD or (self.sand_runs and not self.rules.teams)

    @property
    def autosave_interval(self) -> Millis | None:
        if self.timer is not None:
            return 1000
        return None if self.over or self.rounds.time_up_at(self.next_rules) is None else 10_000

    @property
    def all_the_sand(self) -> Millis:
        extra = self.rules.extra_seconds.get(self.team, 0)
        return 1000 * (
            self.rules.turn_seconds + extra + self.roster.lineup.extra_seconds(self.team)
        )

    @property
    def penalties(self) -> tuple[int, int]:
        """The steps that this turn's skips cost, and its mistakes."""
        marks, rules = self.marks, self.rules
        return marks.skipped * rules.skip_penalty, marks.mistakes * rules.mistake_penalty

    @property
    def steps(self) -> int:
        return self.marks.guessed - sum(self.penalties) + self.marks.corrections

    @property
    def plays_alone(self) -> bool:
        return len(self.roster.playing) == 1

    @property
    def has_last_word(self) -> bool:
        last_word = self.rules.last_word if self.rules.teams else "none"
        return last_word == "all" or (last_word == "others" and not self.plays_alone)

    @property
    def pawn_moves(self) -> int:
        """The turn's steps, less any that would take the pawn behind the start."""
        return max(self.steps, -self.scores[self.team])

    @property
    def buzzed(self) -> Seat | None:
        return self.tried[-1] if self.phase is Phase.BUZZED else None

    @property
    def may_try(self) -> tuple[Seat, ...]:
        barred = (*self.tried, self.team) if self.rules.last_word == "others" else self.tried
        return tuple(seat for seat in self.roster.playing if seat not in barred)

    @cached_property
    def timer(self) -> Millis | None:
        match self.phase:
            case Phase.COUNTDOWN:
                return self.since + self.version.countdown
            case Phase.RUNNING:
                return self.since + self.all_the_sand
            case Phase.LAST_WORD:
                return self.since + 1000 * self.rules.last_word_seconds
        return None

    def just_stopped(self, now: Millis) -> bool:
        """Whether "Stop!" was so recent that hands are still marking the turn."""
        return within(MOMENT, self.stopped_at, now)

    def is_marking(self, now: Millis) -> bool:
        return self.sand_runs or (self.version.late_yes_is_a_mark and self.just_stopped(now))

    def accepts_repeats(self, button: Button, now: Millis) -> bool:
        if not self.version.buzzes_in_a_run or self.phase is not Phase.LAST_WORD:
            return False
        is_a_mark = button.seat == self.team and self.just_stopped(now)
        return button.seat in self.may_try and not is_a_mark

    def with_rules(self, rules: Rules) -> Alias:
        return replace(
            self, next_rules=rules, rules=rules if self.phase is Phase.READY else self.rules
        )

    def takes_lineup(self, lineup: Lineup) -> bool:
        """A turn that has begun keeps its explainer and its sand."""
        is_same = lineup.first_on(self.team) == self.roster.lineup.first_on(self.team)
        return is_same or self.phase is Phase.READY

    def taken_back_to(self, now: Millis) -> Alias:
        restarts = self.version.undo_restarts_last_word and self.phase is Phase.LAST_WORD
        return replace(self, since=now) if restarts else self

    def sand_left(self, now: Millis) -> Millis:
        if self.phase is Phase.RUNNING:
            return self.since + self.all_the_sand - now
        return self.all_the_sand if self.phase in (Phase.READY, Phase.COUNTDOWN) else 0

    def state(self, now: Millis) -> dict[str, object]:
        return {
            "phase": self.phase.value,
            "turn": None if self.over else self.team,
            "positions": {str(seat): steps for seat, steps in self.scores.items()},
            "guessed": self.marks.guessed,
            "skipped": self.marks.skipped,
            "mistakes": self.marks.mistakes,
            "seconds_left": self.sand_left(now) / 1000,
            "buzzed": self.buzzed,
        }

    def on_timer(self, now: Millis) -> Move[Alias]:
        if self.phase is Phase.COUNTDOWN:
            return self._enter(Phase.RUNNING, now).did(Did.GO)
        if self.phase is Phase.RUNNING:
            phase = Phase.LAST_WORD if self.has_last_word else Phase.COUNT
            return replace(self, stopped_at=now)._enter(phase, now).did(Did.STOP)
        return self._enter(Phase.COUNT, now, Button.NO).did(Did.NOBODY)

    def press(self, button: Button, now: Millis) -> Move[Alias] | Refusal:
        seat = button.seat
        if seat is not None and seat not in self.roster.playing:
            return Refusal(Reason.NOT_PLAYING, seat, silent=self.sand_runs)
        match self.phase:
            case Phase.READY if seat == self.team:
                return self._start_turn(now)
            case Phase.READY if seat is not None:
                return Refusal(WhyNot.OTHERS_TURN, self.team)
            case Phase.COUNTDOWN:
                return Refusal(Reason.TOO_SOON)
            case Phase.RUNNING:
                return self._mark(button, now)
            case Phase.LAST_WORD | Phase.BUZZED:
                return self._just_after_stop(button, now) or self._last_word(button, now)
            case Phase.COUNT:
                late_mark = None if self.has_last_word else self._just_after_stop(button, now)
                return late_mark or self._count(button, now)
        return Refusal(Reason.NOT_NOW)

    def act(self, action: Action, now: Millis) -> Move[Alias] | None:
        match action.name, action.values:
            case Verb.END_TURN, _ if self.sand_runs:
                return replace(self.on_timer(now), cuts_time_short=True)
            case Verb.STEP, (int(seat), int(by)) if seat in self.scores:
                game = replace(self._step(seat, by), moved=seat)
                return game.did(Did.STEP, seat, by, game.scores[seat])
            case TableAction.LEAVE, (int(seat),) if self.phase is Phase.READY:
                if roster := self.roster.without(seat):
                    game = replace(self, roster=roster, moved=None)
                    if seat == self.team and self.version.leaving_ends_turn:
                        game = game._pass_turn(now)
                    elif seat == self.team:
                        game = replace(game, team=roster.after(seat))
                    return game.did(TableEvent.LEFT, seat)
            case TableAction.JOIN, (int(seat),) if self.phase is Phase.READY:
                if roster := self.roster.with_(seat):
                    scores = {**self.scores, seat: self.scores.get(seat, 0)}
                    return replace(self, roster=roster, scores=scores, moved=seat).did(
                        TableEvent.JOINED, seat
                    )
            case Verb.FINISH_ROUND, _ if self._turns_are_unequal and not self.rounds.called_last:
                game = replace(self, rounds=replace(self.rounds, called_last=True))
                return game.did(Did.CALL_LAST_ROUND)
            case TableAction.END_GAME, _:
                return Move(
                    replace(self, thief=None)._end(now),
                    (Event(TableEvent.ENDED),),
                    cuts_time_short=True,
                )
        return None

    @property
    def _turns_are_unequal(self) -> bool:
        between_rounds = self.team == self.roster.playing[0] and self.phase is Phase.READY
        return not (between_rounds or self.plays_alone or self.rounds.tied)

    def _start_turn(self, now: Millis) -> Move[Alias]:
        game = self
        if self.rounds.began_at is None:
            game = replace(self, rounds=replace(self.rounds, began_at=now))
        return replace(game._enter(Phase.COUNTDOWN, now).did(Did.START), undo=UndoPolicy.TURN_START)

    def _mark(self, button: Button, now: Millis) -> Move[Alias] | Refusal:
        marks = self.marks
        if self._marks_a_word(button):
            game = self._guess(button, now)
            return game if isinstance(game, Refusal) else game.did(Did.GUESS)
        if button is Button.YES or button.seat == self.team:
            if within(self.version.second_hand, marks.guessed_at, now):
                return Refusal(WhyNot.SAME_WORD, silent=True)
            return Refusal(WhyNot.WHO_GUESSED)
        if button is Button.SKIP:
            is_gone = self.version.guess_ends_card and not marks.card_is_spoiled
            if within(MOMENT, marks.mistake_at, now) and not is_gone:
                return Refusal(WhyNot.SAME_CARD, silent=True)
            return replace(self, marks=replace(marks, skipped=marks.skipped + 1)).did(Did.SKIP)
        if button is Button.NO:
            marks = replace(marks, mistakes=marks.mistakes + 1, mistake_at=now)
            return replace(self, marks=marks).did(Did.MISTAKE)
        if button.seat is not None:
            return Refusal(WhyNot.OTHERS_TURN, self.team, silent=True)
        return Refusal(Reason.NOT_NOW)

    def _marks_a_word(self, button: Button) -> bool:
        if self.rules.teams:
            return button is Button.YES or button.seat == self.team
        return button.seat in self.guessers

    def _guess(self, button: Button, now: Millis) -> Alias | Refusal:
        marks = self.marks
        is_another_hand = button is not marks.guessed_by
        if is_another_hand and within(self.version.second_hand, marks.guessed_at, now):
            return Refusal(WhyNot.SAME_WORD, silent=True)
        marks = replace(marks, guessed=marks.guessed + 1, guessed_at=now, guessed_by=button)
        if button.seat and not self.rules.teams:
            marks = replace(marks, guessers=(*marks.guessers, button.seat))
        return replace(self, marks=marks)

    def _just_after_stop(self, button: Button, now: Millis) -> Move[Alias] | Refusal | None:
        """Handles a press just after "Stop!". Returns None if the usual rules apply to it.

        A late guess is counted, and ✓, ✗ and » are kept from judging the last word.
        """
        if not self.just_stopped(now):
            return None
        yes_is_a_mark = self.buzzed is None or self.version.late_yes_is_a_mark
        if self._marks_a_word(button) and (button.seat or yes_is_a_mark):
            game = self._guess(button, now)
            if isinstance(game, Refusal):
                return game
            if not self.has_last_word:
                game = replace(game, stopped_at=None)  # only one word was in the air at "Stop!"
            return game._enter(Phase.COUNT, now, Button.YES).did(Did.GUESS_IN_TIME)
        is_late_mark = within(self.version.second_hand, self.stopped_at, now)
        is_a_verdict = button in (Button.YES, Button.NO, Button.SKIP)
        return Refusal(Reason.TOO_SOON) if is_late_mark and is_a_verdict else None

    def _last_word(self, button: Button, now: Millis) -> Move[Alias] | Refusal:
        buzzed = self.buzzed
        if button.seat is not None:
            return self._buzz(button.seat, now)
        if button is Button.SKIP or (button is Button.NO and buzzed is None):
            return self._enter(Phase.COUNT, now, Button.NO).did(Did.NOBODY)
        if buzzed is not None and button is Button.NO:
            phase = Phase.LAST_WORD if self.may_try else Phase.COUNT
            return self._enter(phase, now).did(Did.WRONG, buzzed)
        if buzzed is not None and button is Button.YES:
            game = replace(self._step(buzzed, 1), moved=buzzed, thief=buzzed)
            position = game.scores[buzzed]
            rules = self.next_rules
            is_tied = rules.tie_break and len(self.roster.leaders(game.scores)) > 1
            wins = position >= rules.finish and not (
                rules.equal_turns or is_tied or self.rounds.tied
            )
            game = game._end(now) if wins else game._enter(Phase.COUNT, now)
            return game.did(Did.LAST_WORD, buzzed, position)
        return Refusal(Reason.NOT_NOW)

    def _buzz(self, seat: Seat, now: Millis) -> Move[Alias] | Refusal:
        if self.buzzed is not None:
            return Refusal(WhyNot.LOCKED_OUT, self.buzzed)
        if seat not in self.may_try:
            return Refusal(WhyNot.HAS_TRIED if seat in self.tried else WhyNot.OWN_WORD, seat)
        game = replace(self, tried=(*self.tried, seat))
        return game._enter(Phase.BUZZED, now).did(Did.BUZZ, seat)

    def _count(self, button: Button, now: Millis) -> Move[Alias] | Refusal:
        game, moved = self.after_count(now)
        next_team = self.roster.after(self.team) if game.over else game.team
        if button is Button.SKIP:
            return Refusal(Reason.NOT_NOW)
        if button.seat not in (None, next_team):
            return Refusal(Reason.NOT_NOW) if game.over else Refusal(WhyNot.NEXT_TURN, next_team)
        if within(self._count_wait(button), self.since, now):
            return Refusal(Reason.TOO_SOON)
        if button in (Button.RAISE, Button.NO):
            by, did = (1, Did.ADD) if button is Button.RAISE else (-1, Did.SUBTRACT)
            marks = replace(self.marks, corrections=self.marks.corrections + by)
            return replace(replace(self, marks=marks).did(did), counts=True)
        if button is Button.YES or game.over:
            return Move(game, moved, undo=UndoPolicy.ASK, settles=True)
        started = game._start_turn(now)
        game = replace(started.game, straight_on=True)
        return replace(started, game=game, events=(*moved, *started.events), settles=True)

    def _count_wait(self, button: Button) -> Millis:
        """How long the count takes a button for a late press, which was meant for the last word."""
        if button.seat or self.version.count_waits:
            return MOMENT
        return self.version.second_hand if button in self.late else 0

    def after_count(self, now: Millis) -> tuple[Alias, tuple[Event, ...]]:
        """The game once the count is confirmed, and the pawns' moves."""
        team, marks = self.team, self.marks
        feat = BEST_TURN_ALONE if len(self.scores) == 1 else BEST_TURN
        game = replace(
            self,
            scores=self.running_scores,
            roster=self.roster.after_turn(team),
            marks=Marks(),
            stopped_at=None,
            tried=(),
            turns_played={**self.turns_played, team: self.turns_played.get(team, 0) + 1},
            moved=team,
            thief=None,
            attempts=self.with_attempt(feat, team, self.steps),
        )
        sum_ = (marks.guessed, *self.penalties, marks.corrections, self.steps)
        moved = Event(Did.MOVE, (team,), (*sum_, game.scores[team]))
        gains = (Event(Did.GAIN, (x,), (by, game.scores[x])) for x, by in self.gains.items())
        return game._pass_turn(now), (moved, *gains)

    def _pass_turn(self, now: Millis) -> Alias:
        rounds, team = self.rounds.after(self.team, self.roster, self.scores, self.next_rules, now)
        game = replace(self, rules=self.next_rules, rounds=rounds, team=team or self.team)
        return game._enter(Phase.READY, now) if team else game._end(now)

    def _step(self, seat: Seat, by: int) -> Alias:
        return replace(self, scores={**self.scores, seat: max(0, self.scores[seat] + by)})

    def _end(self, now: Millis) -> Alias:
        return replace(self, marks=Marks())._enter(Phase.OVER, now)

    def _enter(self, phase: Phase, now: Millis, *late: Button) -> Alias:
        moved = None if phase is Phase.RUNNING else self.moved
        return replace(self, phase=phase, since=now, moved=moved, late=late, straight_on=False)

    def did(self, kind: Enum, seat: Seat | None = None, *numbers: int) -> Move[Alias]:
        return super().did(kind, seat or self.team, *numbers)
