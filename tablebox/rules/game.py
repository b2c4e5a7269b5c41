"""What the table asks of a game's rules, and what they answer."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from tablebox.presses import Action, Button, Millis, Seat
from tablebox.rules.lineup import Lineup
from tablebox.rules.roster import Roster
from tablebox.rules.version import Version


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. The comment on each kind says what its seats and numbers mean."""

    kind: Enum
    seats: tuple[Seat, ...] = ()
    numbers: tuple[int, ...] = ()
    rule: tuple[str, int | str] | None = None  # for RULE_CHANGED: the rule's key and new value


class TableEvent(Enum):
    """The events of every game."""

    FROZE = auto()
    RESUMED = auto()
    ASKED = auto()  # undo asks "Take it back?"
    KEPT = auto()  # the answer to that was no
    TOOK_BACK = auto()
    WENT_BACK = auto()  # the time that was gone back to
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


G_co = TypeVar("G_co", bound="Game", covariant=True)


@dataclass(frozen=True, slots=True)
class Move(Generic[G_co]):
    """The game after a press, an action or a timer, and what happened."""

    game: G_co
    events: tuple[Event, ...]
    undo: UndoPolicy = UndoPolicy.AT_ONCE
    refusal: Refusal | None = None  # where only a part of the press could be granted
    cuts_time_short: bool = False  # taking it back restores the clock, and freezes the game
    settles: bool = False  # it ends a turn or a word, so Go back lists it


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


class Game(Protocol):
    """An immutable state of play. Every `now` is on the game's clock, which stops when frozen."""

    @property
    def rules(self) -> Any:
        """The settings of this game: a frozen dataclass of `setting` fields."""

    @property
    def next_rules(self) -> Any:
        """The rules from the next turn or word on."""

    def with_rules(self, rules: Any) -> Self:
        """Changes the rules, from the next turn or word on."""

    @property
    def version(self) -> Version: ...

    @property
    def roster(self) -> Roster: ...

    def with_roster(self, roster: Roster) -> Self: ...

    def takes_lineup(self, lineup: Lineup) -> bool:
        """Whether the line-up may become this one just now."""

    @property
    def scores(self) -> Mapping[Seat, int]: ...

    @property
    def leaders(self) -> tuple[Seat, ...]:
        """Who would win if the game ended now. It may be nobody."""

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        """In order, each try at a feat that was its holder's best so far. See `with_attempt`."""

    @property
    def over(self) -> bool: ...

    @property
    def sand_runs(self) -> bool:
        """Whether a turn's timer is running, so that presses come fast."""

    def is_marking(self, now: Millis) -> bool:
        """Whether ✓ probably means "guessed" now, and so must not answer "Take it back?"."""

    def takes_in_a_run(self, button: Button, now: Millis) -> bool:
        """Whether this button counts now even if it is being drummed."""

    def taken_back_to(self, now: Millis) -> Self:
        """Returns this state as undo should restore it at `now`, perhaps with a timer restarted."""

    @property
    def seats_race(self) -> bool:
        """Whether it matters just now which of two seats came first."""

    @property
    def note_every(self) -> Millis | None:
        """How often to save the clock, so that it is right after a power cut. None for never."""

    @property
    def timer(self) -> Millis | None:
        """When `on_timer` is next due, or None if no timer is running."""

    def on_timer(self, now: Millis) -> Move[Self]:
        """What happens when `timer` is due, which is `now`."""

    def press(self, button: Button, now: Millis) -> Move[Self] | Refusal: ...

    def act(self, action: Action, now: Millis) -> Move[Self] | None:
        """Carries out a menu action. Returns None where it is not allowed."""

    def state(self, now: Millis) -> dict[str, object]:
        """The game's own keys of `replay --json`."""


def winners(game: Game) -> tuple[Seat, ...]:
    """The seats that lead, once the game is over."""
    return tuple(sorted(game.leaders)) if game.over else ()


def with_attempt(
    game: Game, name: str, seat: Seat, size: int, *, together: bool = False
) -> tuple[Attempt, ...]:
    """The game's attempts, and a new one by the seat's explainer if it beats their earlier ones.

    What a team does `together` is the seat's, and no one child's.
    """
    lineup = game.roster.lineup
    is_shared = together and len(lineup.on(seat)) > 1
    new = Attempt(name, seat, size, None if is_shared else lineup.explainer(seat))
    best = max((each.size for each in game.attempts if each.holder == new.holder), default=0)
    return (*game.attempts, new) if size > best else game.attempts


def feats(game: Game) -> dict[str, Feat]:
    """The greatest attempt of each name. On a tie the earlier one stays."""
    best: dict[str, Feat] = {}
    for name, seat, size, _ in game.attempts:
        if name not in best or size > best[name].size:
            best[name] = Feat(seat, size)
    return best
