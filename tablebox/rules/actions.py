"""Describes what can be chosen in the stop menu, for the menu and for game records."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tablebox.config.limits import Limits, Number
from tablebox.presses import SEATS
from tablebox.rules.players import LARGEST_ID, MOST_EXTRA_SECONDS
from tablebox.rules.roster import NO_SEAT
from tablebox.scene.pictures import AnyIcon, Icon
from tablebox.scene.text import Text, text

SEAT = Number(SEATS[0], SEATS[-1])
_MOST_IN_A_RECORD = 1_000_000


class TableAction(StrEnum):
    """The menu actions of every game, by their names in game records."""

    RESUME = "resume"
    JOIN = "join"
    LEAVE = "leave"
    END_GAME = "end-game"
    GO_BACK = "go-back"
    WILD_PRESSES = "wild-presses"
    RULE = "rule"
    ADD_POINTS = "add-points"
    PLAYER = "player"


@dataclass(frozen=True)
class Amount:
    """The number that an action asks for."""

    name: str
    question: Text
    signed: bool  # whether it may be negative
    most: int  # in the menu
    confirm: Text  # the label of ✓


@dataclass(frozen=True, eq=False)
class MenuAction:
    """An action and its arguments. The menu asks for its seats first, and then for its amount."""

    name: str
    icon: AnyIcon
    label: Text
    seats: Mapping[str, Text] = field(default_factory=dict)  # each seat argument's name and prompt
    amount: Amount | None = None
    confirm: Text | None = None  # asked before it acts
    instead_of: str | None = None  # the action that offers this one as a gentler alternative
    # If set, the stop menu does not list the action by itself, and these are its arguments.
    unlisted: Mapping[str, Limits] | None = None

    @property
    def arguments(self) -> dict[str, Limits]:
        """What a record may give for each argument, by name."""
        arguments: dict[str, Limits] = {**dict.fromkeys(self.seats, SEAT), **(self.unlisted or {})}
        if self.amount:
            least = -_MOST_IN_A_RECORD if self.amount.signed else 1
            arguments[self.amount.name] = Number(least, _MOST_IN_A_RECORD)
        return arguments


RESUME = MenuAction(TableAction.RESUME, Icon.PLAY, text("Continue"), unlisted={})
JOIN = MenuAction(TableAction.JOIN, Icon.COME, text("Someone joins"), {"seat": text("Who joins?")})
LEAVE = MenuAction(
    TableAction.LEAVE, Icon.GO, text("Someone leaves"), {"seat": text("Who leaves?")}
)
END_GAME = MenuAction(
    TableAction.END_GAME, Icon.FLAG, text("End the game"), confirm=text("End the game?")
)
ADD_POINTS = MenuAction(
    TableAction.ADD_POINTS,
    Icon.SCALES,
    text("Correct a score"),
    {"seat": text("Whose score?")},
    Amount("points", text("How many points?"), signed=True, most=999, confirm=text("Done")),
)
_A_TIME = {"milliseconds": Number(0, 10**12)}
GO_BACK = MenuAction(TableAction.GO_BACK, Icon.REWIND, text("Go back"), unlisted=_A_TIME)
WILD_PRESSES = MenuAction(
    TableAction.WILD_PRESSES, Icon.TEDDY, text("Hello, little hands!"), unlisted=_A_TIME
)
PLAYER = MenuAction(
    TableAction.PLAYER,
    Icon.PEOPLE,
    text("Players"),
    unlisted={
        "id": Number(1, LARGEST_ID),
        "seat": Number(NO_SEAT, SEATS[-1]),
        "extra_seconds": Number(0, MOST_EXTRA_SECONDS),
    },
)
# Its arguments, a key and a value, are not listed here: their limits depend on the game.
RULE = MenuAction(TableAction.RULE, Icon.SLIDERS, text("Rules"), unlisted={})
