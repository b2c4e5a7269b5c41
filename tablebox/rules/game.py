"""The base of every game's rules, and what they answer to a press."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

from tablebox.config.setting import Setting
from tablebox.presses import Action, Button, Millis, Seat
from tablebox.rules.actions import MenuAction, TableAction
from tablebox.rules.guards import Guard, RunGuard
from tablebox.rules.roster import Lineup, Roster


@dataclass(frozen=True, eq=False, kw_only=True)
class Version:
    """One version of the rules, fixed once released. A game adds its own fields in a subclass."""

    number: int
    sizes: range  # how many seats may play
    settings: Mapping[str, Setting]  # the rules that it has, with their defaults and limits
    actions: tuple[MenuAction, ...]
    guard: Guard = field(default_factory=RunGuard)
    spare_seats_drop_question: bool = False  # "Take it back?", as any other button does
    set_at_start: tuple[str, ...] = ()  # the rules that cannot change during a game

    def sizes_under(self, rules: Any) -> range:
        """How many seats may play by those rules."""
        return self.sizes

    def has_action(self, name: str) -> bool:
        return any(action.name == name for action in self.actions)


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. The comment on each kind says what its seats and numbers mean."""

    kind: Enum
    seats: tuple[Seat, ...] = ()
    numbers: tuple[int, ...] = ()
    rule: tuple[str, int | str] | None = None  # for RULE_CHANGED: the rule's key and new value


@lru_cache(maxsize=256)  # Undo keeps every move's events, and most are the same as earlier ones.
def _one_event(kind: Enum, seat: Seat | None, numbers: tuple[int, ...]) -> tuple[Event]:
    return (Event(kind, (seat,) if seat else (), numbers),)


class TableEvent(Enum):
    """The events of every game."""

    FROZE = auto()
    RESUMED = auto()
    ASKED = auto()  # undo asks "Take it back?"
    KEPT = auto()  # the answer to that was no
    TOOK_BACK = auto()
    WENT_BACK = auto()  # the time that was gone back to
    WILD_PRESSES = auto()  # the time at which they began
    RULE_CHANGED = auto()
    LEFT = auto()  # a seat
    JOINED = auto()  # a seat
    SEATED = auto()  # the seat, unless the player left the game; the player's id
    POINTS_ADDED = auto()  # a seat; how many, its new score
    ENDED = auto()  # from the menu
    WON = auto()  # the winners


class Reason(Enum):
    """Why a press is refused, in any game."""

    NOT_NOW = auto()
    NOT_PLAYING = auto()
    DOUBLE_PRESS = auto()
    TOO_SOON = auto()
    FROZEN = auto()
    NOTHING_TO_UNDO = auto()
    FREEZE_TO_UNDO = auto()


@dataclass(frozen=True, slots=True)
class Refusal:
    """A press that changes nothing, and why."""

    why: Enum
    seat: Seat | None = None  # whom the hint is about
    silent: bool = False


class UndoPolicy(Enum):
    """What ↶ does before it takes a move back."""

    AT_ONCE = auto()
    ASK = auto()
    TURN_START = auto()  # asks too, but while `is_marking` it works only in a frozen game
    FLEETING = auto()  # as AT_ONCE, but once the game's timer has fired there is nothing to undo


G_co = TypeVar("G_co", bound="AnyGame", covariant=True)


@dataclass(frozen=True, slots=True)
class Move(Generic[G_co]):
    """The game after a press, an action or a timer, and what happened."""

    game: G_co
    events: tuple[Event, ...]
    undo: UndoPolicy = UndoPolicy.AT_ONCE
    refusal: Refusal | None = None  # where only a part of the press could be granted
    cuts_time_short: bool = False  # taking it back restores the clock, and freezes the game
    settles: bool = False  # it ends a turn or a word, so Go back lists it
    counts: bool = False  # it changes an amount, so the same press again is no repeat


@dataclass(frozen=True, slots=True)
class Feat:
    """A game's best of something, such as its biggest pot."""

    seat: Seat
    size: int


class Attempt(NamedTuple):
    """A try at a feat, such as one turn."""

    name: str
    seat: Seat
    size: int
    player: int | None  # whose it was, unless the whole seat's

    @property
    def holder(self) -> tuple[str, Seat, int]:
        """The same for all tries at this feat by one player, or else by one seat."""
        return (self.name, 0, self.player) if self.player else (self.name, self.seat, 0)


class Phase(StrEnum):
    """A game may have its own phases instead. One of them is "over"."""

    PLAYING = "playing"
    OVER = "over"


R = TypeVar("R")
V = TypeVar("V", bound=Version)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[R, V]):
    """An immutable state of play. Every `now` is on the game's clock, which stops when frozen.

    A subclass must have `press`. It has no timer, races or records until it overrides more.
    """

    version: V
    rules: R  # a frozen dataclass of `setting` fields
    next_rules: R  # from the next turn or word on
    roster: Roster
    scores: Mapping[Seat, int]
    phase: StrEnum = Phase.PLAYING
    attempts: tuple[Attempt, ...] = ()  # each holder's best, in the order in which they were made

    @classmethod
    def start(cls, seats: tuple[Seat, ...], rules: R, version: V) -> Self:
        roster, scores = Roster(seats, version.sizes_under(rules)), dict.fromkeys(seats, 0)
        return cls(version=version, rules=rules, next_rules=rules, roster=roster, scores=scores)

    def press(self, button: Button, now: Millis) -> Move[Self] | Refusal:
        """Answers any button but ■ and ↶, until the game is over. The table answers the rest."""
        raise NotImplementedError

    def state(self, now: Millis) -> dict[str, object]:
        """The game's own keys of `replay --json`."""
        scores = {str(seat): score for seat, score in self.scores.items()}
        return {"phase": self.phase.value, **({"scores": scores} if scores else {})}

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def leaders(self) -> tuple[Seat, ...]:
        """Who would win if the game ended now. It may be nobody."""
        return self.roster.leaders(self.scores)

    @property
    def clear_leaders(self) -> tuple[Seat, ...]:
        """The leaders, or nobody while all are level."""
        return self.leaders if len(self.leaders) < len(self.roster.playing) else ()

    @property
    def running_scores(self) -> Mapping[Seat, int]:
        """The scores, with whatever has been entered and is not yet confirmed."""
        return self.scores

    def clocks(self, now: Millis) -> Mapping[Seat, str]:
        """Each seat's time, where a paused game should show that instead of its score."""
        return {}

    # The stop menu

    def act(self, action: Action, now: Millis) -> Move[Self] | None:
        """Carries out a menu action. Returns None where it is not allowed."""
        match action.name, action.values:
            case TableAction.JOIN, (int(seat),):
                return self.join(seat)
            case TableAction.LEAVE, (int(seat),) if seat != self.up:
                if roster := self.roster.without(seat):
                    return replace(self, roster=roster).did(TableEvent.LEFT, seat)
            case TableAction.ADD_POINTS, (int(seat), int(points)) if seat in self.scores:
                game = self.with_points(seat, points)
                return game.did(TableEvent.POINTS_ADDED, seat, points, game.scores[seat])
            case TableAction.END_GAME, _ if self.scores:
                return replace(self.ended().did(TableEvent.ENDED), cuts_time_short=True)
        return None

    @property
    def up(self) -> Seat | None:
        """The seat that is in the middle of something, and so may not leave."""
        return None

    def join(self, seat: Seat) -> Move[Self] | None:
        if (roster := self.roster.with_(seat)) is None:
            return None
        return replace(self, roster=roster).with_points(seat, 0).did(TableEvent.JOINED, seat)

    def with_rules(self, rules: R) -> Self:
        return replace(self, rules=rules, next_rules=rules)

    def takes_lineup(self, lineup: Lineup) -> bool:
        """Whether the line-up may become this one just now."""
        return True

    # Making moves

    def did(self, kind: Enum, seat: Seat | None = None, *numbers: int) -> Move[Self]:
        """This state as the outcome of a move with one event."""
        return Move(self, _one_event(kind, seat, numbers))

    def with_points(self, seat: Seat, points: int) -> Self:
        return replace(self, scores={**self.scores, seat: self.scores.get(seat, 0) + points})

    def ended(self) -> Self:
        return replace(self, phase=type(self.phase)("over"))

    def with_attempt(
        self, name: str, seat: Seat, size: int, *, together: bool = False
    ) -> tuple[Attempt, ...]:
        """The attempts, with a new one by the seat's explainer if it beats their best.

        What a team does `together` is the seat's, and no one child's.
        """
        lineup = self.roster.lineup
        is_shared = together and len(lineup.on(seat)) > 1
        new = Attempt(name, seat, size, None if is_shared else lineup.explainer(seat))
        best = max((each.size for each in self.attempts if each.holder == new.holder), default=0)
        others = (each for each in self.attempts if each.holder != new.holder)
        return (*others, new) if size > best else self.attempts

    # Time

    @property
    def timer(self) -> Millis | None:
        """When `on_timer` is next due, or None if no timer is running."""
        return None

    def on_timer(self, now: Millis) -> Move[Self]:
        raise NotImplementedError

    @property
    def sand_runs(self) -> bool:
        """Whether a turn's timer is running, so that presses come fast and the voice is quiet."""
        return False

    @property
    def autosave_interval(self) -> Millis | None:
        """How often to save the clock, so that it is right after a power cut. None for never."""
        return None if self.timer is None else 1000

    def taken_back_to(self, now: Millis) -> Self:
        """Returns this state as undo should restore it at `now`, perhaps with a timer restarted."""
        return self

    # Quick hands

    @property
    def seats_race(self) -> bool:
        """Whether it matters just now which of two seats came first."""
        return False

    def is_marking(self, now: Millis) -> bool:
        """Whether ✓ probably means "guessed" now, and so must not answer "Take it back?"."""
        return False

    def accepts_repeats(self, button: Button, now: Millis) -> bool:
        """Whether this button counts now, even if the guard takes it for a repeat."""
        return False


AnyGame: TypeAlias = Game[Any, Any]


def winners(game: AnyGame) -> tuple[Seat, ...]:
    """The seats that lead, once the game is over."""
    return tuple(sorted(game.leaders)) if game.over else ()


def feats(game: AnyGame) -> dict[str, Feat]:
    """The greatest attempt of each name. On a tie the earlier one stays."""
    best: dict[str, Feat] = {}
    for name, seat, size, _ in game.attempts:
        if name not in best or size > best[name].size:
            best[name] = Feat(seat, size)
    return best
