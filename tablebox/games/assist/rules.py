"""The rules of Assist, as the manual states them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from tablebox.games.assist.settings import AssistVersion, Rules, Verb
from tablebox.presses import Action, Button, Millis, Seat
from tablebox.rules.actions import TableAction
from tablebox.rules.game import (
    Event,
    Feat,
    Game,
    Move,
    Reason,
    Refusal,
    TableEvent,
    UndoPolicy,
)
from tablebox.rules.guards import DOUBLE, MOMENT, within

HAND_STAYS_UP: Millis = 3000  # without turns, how long a seat waits for its ✓ or +
BIGGEST_POT = "biggest_pot"


class Phase(StrEnum):
    DEAL = "deal"
    TURN = "turn"
    CLAIM = "claim"
    RAISING = "raising"
    EQUALLING = "equalling"
    UNMATCHED = "unmatched"
    ANSWERING = "answering"
    OVER = "over"


class Did(Enum):
    """The events of Assist. The comments give each one's seats, then its numbers."""

    ANTE = auto()  # the Dealer; the pot
    QUESTION = auto()  # who asked
    WRONG = auto()  # who answered
    TAKE_TURN = auto()  # whose it is now
    HAND_UP = auto()  # who; without turns, ✓ or + must follow
    CLAIM = auto()
    CANCEL = auto()
    CALL_RAISE = auto()
    RAISER = auto()  # who
    MORE = auto()  # the raiser; the amount
    PAY = auto()  # the raiser; the amount
    EQUAL = auto()  # who; the amount
    MAKE_FAIR = auto()  # the raiser; the new amount
    REST_PASS = auto()
    NO_ANSWER = auto()  # who
    WIN_POT = auto()  # who; the pot
    WIN_UNHEARD = auto()  # who; the pot
    NEW_WORD = auto()
    GIVE = auto()  # from, to; how many


class WhyNot(Enum):
    DEALER_STARTS = auto()
    DEALER_KNOWS = auto()
    SELF_ASSIST = auto()
    NO_NEURONS = auto()
    TOO_FEW_NEURONS = auto()
    HAS_PAID = auto()
    LOCKED_OUT = auto()
    ALL_IN = auto()
    FAIR_RAISE = auto()
    MUST_ANSWER = auto()
    TOO_LATE = auto()
    NEEDS_NO_PRESS = auto()


@dataclass(frozen=True, slots=True)
class Pick:
    """A seat press that took the turn. If + follows at once, it names the raiser instead.

    Without turns it only says who is about to press ✓ or +.
    """

    at: Millis
    turn_before: Seat


@dataclass(frozen=True, kw_only=True)
class Assist(Game[Rules, AssistVersion]):
    """A score is a stack of Neurons. `next_rules` already decide whether a word ends the game."""

    dealer: Seat = 0
    turn: Seat = 0  # means nothing in `deal` and `over`. Without turns, it is who made the pick.
    phase: Phase = Phase.DEAL
    stakes: Mapping[Seat, int] = field(default_factory=dict)  # the pot, by who put it in
    words: int = 0
    first_ante_at: Millis | None = None
    opened_by: Did | None = None  # ANTE or NEW_WORD, until the word's first turn or raise is over
    just_asked: Seat | None = None
    pick: Pick | None = None
    queue: tuple[Seat, ...] = ()  # the raiser, then those who equalled
    amount: int = 0
    answered: int = 0
    came_up_at: Millis | None = None  # when the player who is answering came up
    claims_from: Millis = 0  # when "Who guessed it?" starts to take seats
    deals_from: Millis = 0  # the winner's seat may come after ✓ too, and is then no ante
    last_pot: Feat | None = None
    newcomers: tuple[Seat, ...] = ()  # who have joined since the last word
    leaver: Seat | None = None  # who has just left, until the next move

    @classmethod
    def start(cls, seats: tuple[Seat, ...], rules: Rules, version: AssistVersion) -> Assist:
        if "turns" not in version.settings:
            rules = replace(rules, turns=True)
        game, stacks = super().start(seats, rules, version), dict.fromkeys(seats, rules.neurons)
        return replace(game, scores=stacks, dealer=seats[0], turn=seats[1])

    @property
    def seats_race(self) -> bool:
        if self.phase is Phase.RAISING:
            return self.raiser is None
        return self.phase not in (Phase.DEAL, Phase.OVER)

    @property
    def hand_up(self) -> Seat | None:
        return self.turn if self.pick and not self.rules.turns else None

    @property
    def timer(self) -> Millis | None:
        return self.pick.at + HAND_STAYS_UP if self.pick and self.hand_up else None

    def on_timer(self, now: Millis) -> Move[Assist]:
        return Move(replace(self, pick=None), ())

    @property
    def autosave_interval(self) -> Millis | None:
        return None if self.time_up_at is None or self.over else 10_000

    @property
    def time_up_at(self) -> Millis | None:
        """It sets no timer, since the limit is checked only when a pot is won."""
        if self.first_ante_at is None or not self.next_rules.minutes:
            return None
        return self.first_ante_at + 60_000 * self.next_rules.minutes

    @property
    def pot(self) -> int:
        return sum(self.stakes.values())

    @property
    def raiser(self) -> Seat | None:
        return self.queue[0] if self.queue else None

    @property
    def answering(self) -> Seat | None:
        return self.queue[self.answered] if self.phase is Phase.ANSWERING else None

    @property
    def fair_amount(self) -> int | None:
        """The smallest stack among those who have any Neurons to equal the raise with."""
        others = (seat for seat in self.roster.playing if seat not in (self.dealer, self.raiser))
        return min(filter(None, (self.scores[seat] for seat in others)), default=None)

    @property
    def nobody_can_pay(self) -> bool:
        return len(self.queue) == 1 and not self._anyone_may_equal()

    def with_rules(self, rules: Rules) -> Assist:
        if self.phase is not Phase.DEAL:
            return replace(self, next_rules=rules)
        scores = self.scores
        if self.first_ante_at is None and rules.neurons != self.rules.neurons:
            scores = dict.fromkeys(scores, rules.neurons)
        return replace(self, rules=rules, next_rules=rules, scores=scores)

    def state(self, now: Millis) -> dict[str, object]:
        has_turn = self.rules.turns and self.phase not in (Phase.DEAL, Phase.OVER)
        return {
            "phase": self.phase.value,
            "turn": self.turn if has_turn else None,
            "neurons": {str(seat): stack for seat, stack in self.scores.items()},
            "pot": self.pot,
            "dealer": self.dealer,
            "words": self.words,
            "raiser": self.raiser,
            "amount": self.amount,
            "answering": self.answering,
        }

    def why_not_raise(self, seat: Seat) -> WhyNot | None:
        if seat == self.dealer:
            return WhyNot.DEALER_KNOWS
        if seat == self.just_asked:
            return WhyNot.SELF_ASSIST
        return None if self.scores[seat] else WhyNot.NO_NEURONS

    def why_not_equal(self, seat: Seat) -> WhyNot | None:
        if seat == self.dealer:
            return WhyNot.DEALER_KNOWS
        if seat in self.queue:
            return WhyNot.HAS_PAID
        return WhyNot.TOO_FEW_NEURONS if self.scores[seat] < self.amount else None

    def press(self, button: Button, now: Millis) -> Move[Assist] | Refusal:
        seat = button.seat
        if seat is not None and seat not in self.roster.playing:
            return Refusal(Reason.NOT_PLAYING, seat)
        match self.phase:
            case Phase.DEAL if seat == self.dealer:
                return Refusal(Reason.TOO_SOON) if now < self.deals_from else self._ante(now)
            case Phase.DEAL if seat is not None:
                return Refusal(WhyNot.DEALER_STARTS, self.dealer)
            case Phase.TURN if self.rules.turns:
                return self._turn(button, now)
            case Phase.TURN:
                return self._open_table(button, now)
            case Phase.CLAIM:
                return self._claim(button, now)
            case Phase.RAISING:
                return self._raising(button)
            case Phase.EQUALLING | Phase.UNMATCHED if seat is not None:
                return self._equal(seat, now)
            case Phase.EQUALLING if button is Button.SKIP:
                return self._close_raise(now).did(Did.REST_PASS)
            case Phase.UNMATCHED if button is Button.YES:
                return self._win_pot(self.queue[0], now, Did.WIN_UNHEARD)
            case Phase.UNMATCHED if button is Button.NO and self.version.offers_fair_raise:
                return self._make_fair()
            case Phase.ANSWERING:
                return self._answer(button, now)
        return Refusal(Reason.NOT_NOW)

    def act(self, action: Action, now: Millis) -> Move[Assist] | None:
        game = replace(self, pick=None)
        match action.name, action.values, self.phase:
            case Verb.NEW_WORD, _, Phase.TURN:
                return game._open_word(Did.NEW_WORD).did(Did.NEW_WORD)
            case Verb.GIVE, (int(giver), int(taker), int(count)), Phase.DEAL | Phase.TURN:
                if taker in self.scores and self.scores.get(giver, 0) >= count:
                    game = game.with_points(giver, -count).with_points(taker, count)
                    return Move(game, (Event(Did.GIVE, (giver, taker), (count,)),))
            case TableAction.LEAVE, (int(seat),), phase:
                roster = self.roster.without(seat)
                if roster and (phase is Phase.DEAL or self.version.leaves_in_a_word):
                    game = replace(game, roster=roster, leaver=seat, last_pot=None)
                    return game._carry_on_without(seat, now).did(TableEvent.LEFT, seat)
            case TableAction.JOIN, (int(seat),), Phase.DEAL:
                if roster := self.roster.with_(seat):
                    scores = {**self.scores, seat: self.scores.get(seat, self.rules.neurons)}
                    game = replace(game, roster=roster, scores=scores, last_pot=None, leaver=None)
                    game = replace(game, newcomers=(*self.newcomers, seat))
                    return game.did(TableEvent.JOINED, seat)
            case TableAction.END_GAME, _, _:
                ended = (
                    replace(game, last_pot=None)._call_off_word(Phase.OVER).did(TableEvent.ENDED)
                )
                return replace(ended, cuts_time_short=True)
        return None

    def _carry_on_without(self, seat: Seat, now: Millis) -> Assist:
        """Carries the word on without a player who has left.

        Their stake stays in the pot, unless they were the Dealer or their raise is unanswered.
        """
        if seat == self.dealer:  # nobody else knows the word
            return replace(self._call_off_word(Phase.DEAL), dealer=self.roster.after(seat))
        game = self
        if self.phase is not Phase.DEAL and seat == self.turn:
            game = self._next_player()
        if seat == self.raiser and not self.answered:
            for payer in () if self.phase is Phase.RAISING else self.queue:
                game = game._stake(payer, -self.amount)
            return game._back_to_turn()
        if seat in self.queue[self.answered :]:
            came_up_at = now if seat == self.answering else self.came_up_at
            queue = tuple(each for each in self.queue if each != seat)
            game = replace(game, queue=queue, came_up_at=came_up_at)
        if self.phase is Phase.ANSWERING and game.answered == len(game.queue):
            return game._back_to_turn()
        if self.phase is Phase.EQUALLING and not game._anyone_may_equal():
            return game._close_raise(now)
        return game

    def _call_off_word(self, phase: Phase) -> Assist:
        """Gives everyone back what they put in the pot."""
        game = self
        for seat, stake in self.stakes.items():
            game = game.with_points(seat, stake)
        return game._close_word(phase)

    def _ante(self, now: Millis) -> Move[Assist]:
        game = self if self.first_ante_at is not None else replace(self, first_ante_at=now)
        for seat in self.roster.playing:
            if seat != self.dealer and self.scores[seat]:
                game = game._stake(seat, 1)
        return game._open_word(Did.ANTE).did(Did.ANTE, self.dealer, game.pot)

    def _turn(self, button: Button, now: Millis) -> Move[Assist] | Refusal:
        pick = self.pick if self.pick and within(MOMENT, self.pick.at, now) else None
        game = replace(self, pick=None)
        if button.seat == self.dealer:
            return Refusal(WhyNot.DEALER_KNOWS, self.dealer)
        if button.seat is not None:
            if pick:
                return Refusal(WhyNot.LOCKED_OUT, self.turn)
            game = replace(self, turn=button.seat, pick=Pick(now, self.turn))
            return game.did(Did.TAKE_TURN, button.seat)
        if button is Button.SKIP:
            return game._question()
        if button is Button.NO:
            return replace(game._next_player(), just_asked=None).did(Did.WRONG, self.turn)
        if button is Button.YES:
            return game._ask_who_guessed(now)
        if pick is None:
            return game._call_raise(None)
        # A seat came just before +, so it was saying who raises, not whose turn it is.
        return replace(game, turn=pick.turn_before)._call_raise(self.turn)

    def _open_table(self, button: Button, now: Millis) -> Move[Assist] | Refusal:
        """Without turns, a seat and ✓ win the pot, and a seat and + raise, in either order."""
        seat, game = self.hand_up, replace(self, pick=None)
        up_at = self.pick.at if self.pick else None
        if button.seat == self.dealer:
            return Refusal(WhyNot.DEALER_KNOWS, self.dealer)
        if button.seat is not None:
            if button.seat != seat and within(MOMENT, up_at, now):
                return Refusal(WhyNot.LOCKED_OUT, seat)
            game = replace(self, turn=button.seat, pick=Pick(now, self.turn))
            return replace(game.did(Did.HAND_UP, button.seat), undo=UndoPolicy.FLEETING)
        if button is Button.YES:
            # A seat that comes together with ✓ may be a resting hand, whichever is first.
            if seat is None or within(self.version.claim_wait, up_at, now):
                return game._ask_who_guessed(now)
            return replace(game, deals_from=now + DOUBLE)._win_pot(seat, now)
        if button is Button.RAISE:
            return game._call_raise(seat)
        if button is Button.NO and seat:
            return game.did(Did.CANCEL)
        return Refusal(WhyNot.NEEDS_NO_PRESS)

    def _ask_who_guessed(self, now: Millis) -> Move[Assist]:
        game = replace(self, phase=Phase.CLAIM, claims_from=now + self.version.claim_wait)
        return game.did(Did.CLAIM)

    def _call_raise(self, seat: Seat | None) -> Move[Assist]:
        game = replace(self, phase=Phase.RAISING)
        named = game._name_raiser(seat) if seat else None
        return (
            named if isinstance(named, Move) else replace(game.did(Did.CALL_RAISE), refusal=named)
        )

    def _claim(self, button: Button, now: Millis) -> Move[Assist] | Refusal:
        if button.seat == self.dealer:
            return Refusal(WhyNot.DEALER_KNOWS, self.dealer)
        if button.seat is not None:
            too_soon = now < self.claims_from
            return Refusal(Reason.TOO_SOON) if too_soon else self._win_pot(button.seat, now)
        if button is Button.NO:
            return self._back_to_turn().did(Did.CANCEL)
        if button is Button.SKIP:
            return self._back_to_turn()._question()
        return Refusal(Reason.NOT_NOW)

    def _raising(self, button: Button) -> Move[Assist] | Refusal:
        raiser = self.raiser
        if button is Button.NO:
            return self._back_to_turn().did(Did.CANCEL)
        if raiser is None:
            if button.seat is not None:
                return self._name_raiser(button.seat)
            return self._question() if button is Button.SKIP else Refusal(Reason.NOT_NOW)
        if button is Button.RAISE:
            return self._raise_more(raiser)
        if button is Button.SKIP and self.version.raise_leap:
            return self._raise_more(raiser, self.version.raise_leap)
        if button is Button.YES:
            game = replace(self._stake(raiser, self.amount), just_asked=None, opened_by=None)
            phase = Phase.EQUALLING if game._anyone_may_equal() else Phase.UNMATCHED
            return replace(game, phase=phase).did(Did.PAY, raiser, self.amount)
        return (
            Refusal(Reason.NOT_NOW) if button.seat is None else Refusal(WhyNot.LOCKED_OUT, raiser)
        )

    def _name_raiser(self, seat: Seat) -> Move[Assist] | Refusal:
        if why := self.why_not_raise(seat):
            return Refusal(why, seat)
        return replace(self, queue=(seat,), amount=1).did(Did.RAISER, seat)

    def _raise_more(self, raiser: Seat, by: int = 1) -> Move[Assist] | Refusal:
        if self.amount >= self.scores[raiser]:
            return Refusal(WhyNot.ALL_IN, raiser)
        if self.rules.fair_raise:
            for seat in self.roster.playing:
                if seat != self.dealer and 0 < self.scores[seat] <= self.amount:
                    return Refusal(WhyNot.FAIR_RAISE, seat)
        amount = min(self.amount + by, self.scores[raiser])
        if self.rules.fair_raise:
            amount = min(amount, self.fair_amount or amount)
        return replace(replace(self, amount=amount).did(Did.MORE, raiser, amount), counts=True)

    def _make_fair(self) -> Move[Assist] | Refusal:
        raiser, fair = self.queue[0], self.fair_amount
        if not (self.nobody_can_pay and fair):
            return Refusal(Reason.NOT_NOW)
        game = replace(self._stake(raiser, fair - self.amount), amount=fair, phase=Phase.EQUALLING)
        return game.did(Did.MAKE_FAIR, raiser, fair)

    def _equal(self, seat: Seat, now: Millis) -> Move[Assist] | Refusal:
        if why := self.why_not_equal(seat):
            return Refusal(why, seat)
        game = replace(self._stake(seat, self.amount), queue=(*self.queue, seat))
        if self.phase is not Phase.ANSWERING:
            still_open = game._anyone_may_equal()
            game = replace(game, phase=Phase.EQUALLING) if still_open else game._close_raise(now)
        return game.did(Did.EQUAL, seat, self.amount)

    def _anyone_may_equal(self) -> bool:
        return any(self.why_not_equal(seat) is None for seat in self.roster.playing)

    def _close_raise(self, now: Millis) -> Assist:
        if len(self.queue) == 1:
            return replace(self, phase=Phase.UNMATCHED)
        return replace(self, phase=Phase.ANSWERING, came_up_at=now)

    def _answer(self, button: Button, now: Millis) -> Move[Assist] | Refusal:
        player = self.queue[self.answered]
        if button.seat is not None:
            if within(MOMENT, self.came_up_at, now) and player == self.raiser:
                return self._equal(button.seat, now)
            why = self.why_not_equal(button.seat)
            return Refusal(Reason.NOT_NOW) if why else Refusal(WhyNot.TOO_LATE, button.seat)
        if button is Button.RAISE:
            return Refusal(Reason.NOT_NOW)
        if within(self.version.answer_wait, self.came_up_at, now):
            return Refusal(Reason.TOO_SOON)
        if button is Button.YES:
            return self._win_pot(player, now)
        if button is Button.SKIP and player == self.raiser:
            return Refusal(WhyNot.MUST_ANSWER, player)
        game = replace(self, answered=self.answered + 1, came_up_at=now)
        if game.answered == len(self.queue):
            game = game._back_to_turn()
        return game.did(Did.WRONG if button is Button.NO else Did.NO_ANSWER, player)

    def _question(self) -> Move[Assist] | Refusal:
        if not self.rules.turns:
            return Refusal(Reason.NOT_NOW)
        return replace(self._next_player(), just_asked=self.turn).did(Did.QUESTION, self.turn)

    def _next_player(self) -> Assist:
        return replace(self, turn=self.roster.after(self.turn, but=self.dealer), opened_by=None)

    def _back_to_turn(self) -> Assist:
        return replace(self, phase=Phase.TURN, queue=(), amount=0, answered=0, came_up_at=None)

    def _open_word(self, by: Did) -> Assist:
        turn = self.roster.after(self.dealer)
        return replace(
            self,
            phase=Phase.TURN,
            turn=turn,
            opened_by=by,
            just_asked=None,
            last_pot=None,
            newcomers=(),
        )

    def _close_word(self, phase: Phase) -> Assist:
        return replace(
            self._back_to_turn(), phase=phase, stakes={}, just_asked=None, rules=self.next_rules
        )

    def _win_pot(self, winner: Seat, now: Millis, how: Did = Did.WIN_POT) -> Move[Assist]:
        won = Feat(winner, self.pot)
        game = replace(
            self.with_points(winner, won.size),
            dealer=winner,
            words=self.words + 1,
            last_pot=won,
            attempts=self.with_attempt(BIGGEST_POT, winner, won.size),
        )
        ends = (
            any(game.scores[seat] == 0 for seat in self.roster.playing)
            or 0 < self.next_rules.words <= game.words
            or (self.time_up_at is not None and now >= self.time_up_at)
        )
        game = game._close_word(Phase.OVER if ends else Phase.DEAL)
        return replace(game.did(how, winner, won.size), undo=UndoPolicy.ASK, settles=True)

    def _stake(self, seat: Seat, count: int) -> Assist:
        stakes = {**self.stakes, seat: self.stakes.get(seat, 0) + count}
        return replace(self.with_points(seat, -count), stakes=stakes)

    def did(self, kind: Enum, seat: Seat | None = None, *numbers: int) -> Move[Assist]:
        move = super().did(kind, seat, *numbers)
        if self.leaver and kind is not TableEvent.LEFT:
            return replace(move, game=replace(self, leaver=None))
        return move
