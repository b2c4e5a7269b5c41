"""The players that the box knows, the changes made to them, and what a name may be."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TypeAlias
from unicodedata import combining, normalize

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

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"})
# These are letters of their own. "{", "|" and "}" are the three that follow "z".
_NORDIC = str.maketrans("åäæöøü", "{||}}y")
_SHORT_I = str.maketrans({"й": "и\uffff"})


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
    # Whose each name was before a change or a removal, by its `fingerprint`. The settings file may
    # still have such a name, and must not bring it back.
    former_names: Mapping[int, PlayerId] = field(default_factory=dict)
    language: str = "en"

    def __iter__(self) -> Iterator[Player]:
        return iter(self._in_order)

    def __len__(self) -> int:
        return len(self.by_id)

    def get(self, player: PlayerId | None) -> Player | None:
        return self.by_id.get(player or 0)

    def named(self, name: str) -> Player | None:
        return self._by_name.get(name_key(name)) if self.by_id else None

    @cached_property
    def _by_name(self) -> dict[str, Player]:
        return {name_key(player.name): player for player in self.by_id.values()}

    @cached_property
    def _in_order(self) -> list[Player]:
        return sorted(self.by_id.values(), key=lambda each: sort_key(each.name, self.language))

    def name_now(self, name: str) -> str:
        """A name from the settings file, after any change. It is empty if its player is removed."""
        if not self.former_names or fingerprint(name) not in self.former_names:
            return name
        player = self.get(self.former_names[fingerprint(name)])
        return name if self.named(_shortened(name)) else player.name if player else ""

    def member(self, name: str) -> Player | None:
        """The player whom one of a seat's `members` stands for."""
        return self.named(self.name_now(_shortened(name)))

    def addition_of(self, member: str) -> PlayerAdded | None:
        """Adds one of a seat's `members`, unless that name is or was a player's."""
        name = _shortened(member)
        is_new = self.name_now(name) == name and not self.why_not(name)
        return PlayerAdded(self.new(name)) if is_new else None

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
        former_names = dict(self.former_names)
        match change:
            case PlayerAdded(player):
                by_id[player.id], next_id = player, max(next_id, player.id + 1)
            case PlayerChanged() if change.id in by_id:
                if change.field == "name":
                    former_names[fingerprint(by_id[change.id].name)] = change.id
                by_id[change.id] = replace(by_id[change.id], **{change.field: change.value})  # type: ignore[arg-type]
            case PlayerRemoved() if change.id in by_id:
                former_names[fingerprint(by_id.pop(change.id).name)] = change.id
        return replace(self, by_id=by_id, next_id=next_id, former_names=former_names)


def name_key(name: str) -> str:
    """Two names are the same if their keys are: capitals and extra spaces make no difference."""
    return printable(name).casefold()


def fingerprint(name: str) -> int:
    """A number by which a name is known again, without keeping the name."""
    return zlib.crc32(name_key(_shortened(name)).encode())


def _shortened(name: str) -> str:
    return printable(name)[:LONGEST_NAME].rstrip()


@lru_cache(maxsize=1024)  # the players are sorted again after every change
def sort_key(name: str, language: str) -> tuple[str, str]:
    """Sorts as that language's dictionary does: Émile among the E's, and Ä after Z in Finnish."""
    key = name_key(name)
    letters = (key.translate(_NORDIC) if language in ("fi", "sv") else key).translate(_SHORT_I)
    return "".join(x for x in normalize("NFD", letters) if not combining(x)).translate(_PLAIN), key
