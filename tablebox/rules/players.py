"""The players that the box knows, the changes made to them, and what a name may be."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from tablebox.presses import Seat
from tablebox.scene.animals import Animal
from tablebox.scene.text import Text, own_words, printable, said_as, text

PlayerId: TypeAlias = int

LARGEST_ID = 10**9  # one above this is garbled, and must not use up the ids that are left
LONGEST_NAME = 24
MOST_EXTRA_SECONDS = 600
TOO_LONG = said_as(
    text("A name can have {count} letters at most", count=LONGEST_NAME),
    text("That name is too long."),
)


@dataclass(frozen=True, slots=True)
class Player:
    id: PlayerId  # never given to anyone else, even once this player is removed
    name: str
    picture: Animal
    extra_seconds: int = 0  # in each turn that this player explains
    is_away: bool = False
    # The id of the game and the number of the turn, for taking turns fairly.
    last_explained: tuple[int, int] = field(default=(0, 0), compare=False)


@dataclass(frozen=True)
class PlayerAdded:
    player: Player


@dataclass(frozen=True)
class PlayerChanged:
    """One field has a new value. The others are left alone, since a command may have set them."""

    id: PlayerId
    field: str
    value: str | int | Animal


@dataclass(frozen=True)
class PlayerRemoved:
    id: PlayerId


PlayerChange: TypeAlias = PlayerAdded | PlayerChanged | PlayerRemoved


@dataclass(frozen=True, eq=False)
class Players:
    """Every player, in the order of their names."""

    by_id: Mapping[PlayerId, Player] = field(default_factory=dict)
    next_id: PlayerId = 1
    # By game, who sat where when it was last played with players. Seats are in order of play.
    last_seated: Mapping[str, Mapping[Seat, tuple[PlayerId, ...]]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Player]:
        return iter(self._by_name.values())

    def __len__(self) -> int:
        return len(self.by_id)

    def get(self, player: PlayerId | None) -> Player | None:
        return self.by_id.get(player or 0)

    def named(self, name: str) -> Player | None:
        return self._by_name.get(name_key(name)) if self.by_id else None

    @cached_property
    def _by_name(self) -> dict[str, Player]:
        keyed = {name_key(player.name): player for player in self.by_id.values()}
        return dict(sorted(keyed.items()))

    @property
    def free_picture(self) -> Animal:
        """The first of the pictures that the fewest players have."""
        return min(Animal, key=Counter(each.picture for each in self.by_id.values()).__getitem__)

    def new(self, name: str, picture: Animal | None = None) -> Player:
        return Player(self.next_id, printable(name), picture or self.free_picture)

    def why_not(self, name: str, owner: PlayerId | None = None) -> Text | None:
        """Why a new player, or else `owner`, cannot have this name."""
        name = printable(name)
        if not name.strip("\u200c\u200d "):
            return text("A name needs at least one letter")
        if len(name) > LONGEST_NAME:
            return TOO_LONG
        if (other := self.named(name)) and other.id != owner:
            hint = text("There is already a player called {name}", name=own_words(other.name))
            return said_as(hint, text("That name is taken."))
        return None

    def after(self, change: PlayerChange) -> Players:
        by_id, next_id = dict(self.by_id), self.next_id
        match change:
            case PlayerAdded(player):
                by_id[player.id], next_id = player, max(next_id, player.id + 1)
            case PlayerChanged() if change.id in by_id:
                by_id[change.id] = replace(by_id[change.id], **{change.field: change.value})  # type: ignore[arg-type]
            case PlayerRemoved():
                by_id.pop(change.id, None)
        return Players(by_id, next_id, self.last_seated)


def name_key(name: str) -> str:
    """Two names are the same if their keys are: capitals and extra spaces make no difference."""
    return printable(name).casefold()
