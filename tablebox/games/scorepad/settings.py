"""What a record of the scorepad may hold: its house rules, menu actions and versions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import auto

from tablebox.config.limits import Choice, Number
from tablebox.config.setting import MenuRow, Setting, described, setting
from tablebox.rules.actions import (
    ADD_POINTS,
    END_GAME,
    GO_BACK,
    JOIN,
    LEAVE,
    PLAYER,
    RESUME,
    RULE,
    WILD_PRESSES,
)
from tablebox.rules.game import Version
from tablebox.rules.guards import RESTARTING_WINDOW, RunGuard
from tablebox.scene.pictures import AnyIcon, Icon
from tablebox.scene.text import text, verbatim
from tablebox.scene.units import or_no_limit

WINNERS = {"highest": text("Highest score"), "lowest": text("Lowest score")}
_TARGETS = (0, 10, 20, 30, 50, 100, 200, 500, 1000, 5000, 10_000)


class ScorepadIcon(AnyIcon):
    PAD = auto()


@dataclass(frozen=True)
class Rules:
    target: int = setting(
        0,
        Number(0, 100_000, _TARGETS, zero_is_no_limit=True),
        text("The game ends after the round in which someone reaches this score."),
        MenuRow(Icon.FLAG, text("Play up to"), or_no_limit(verbatim)),
    )
    winner: str = setting(
        "highest",
        Choice(tuple(WINNERS)),
        text("Whether the highest score wins, or the lowest."),
        MenuRow(Icon.CUP, text("Who wins"), WINNERS.__getitem__),
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class ScorepadVersion(Version):
    keeps_open_amount: bool  # another seat, or the end of the game, adds it as ✓ does
    levels_latecomers: bool  # they start level with the last seat, and must score to win


_FIRST = ScorepadVersion(
    number=1,
    sizes=range(1, 9),
    settings={
        "target": Setting(0, Number(0, 100_000, zero_is_no_limit=True)),
        "winner": Setting("highest", Choice(("highest", "lowest"))),
    },
    actions=(RESUME, ADD_POINTS, JOIN, LEAVE, END_GAME, GO_BACK, RULE, PLAYER),
    guard=RESTARTING_WINDOW,
    spare_seats_drop_question=True,
    keeps_open_amount=False,
    levels_latecomers=False,
)

_SECOND = replace(
    _FIRST,
    number=2,
    settings=described(Rules),
    actions=(*_FIRST.actions, WILD_PRESSES),
    guard=RunGuard(),
    spare_seats_drop_question=False,
    keeps_open_amount=True,
    levels_latecomers=True,
)

VERSIONS = (_FIRST, _SECOND)
