"""What a record of Assist may hold: its house rules, menu actions and versions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from tablebox.config.limits import Flag, Number
from tablebox.config.setting import MenuRow, Setting, described, setting
from tablebox.presses import Millis
from tablebox.rules.actions import (
    END_GAME,
    GO_BACK,
    JOIN,
    LEAVE,
    PLAYER,
    RESUME,
    RULE,
    WILD_PRESSES,
    Amount,
    MenuAction,
)
from tablebox.rules.game import Version
from tablebox.rules.guards import MOMENT, RESTARTING_WINDOW, SHORT_WINDOW, RunGuard
from tablebox.scene.pictures import AnyIcon, Icon
from tablebox.scene.text import text, verbatim
from tablebox.scene.units import minutes, on_or_off, or_no_limit


class AssistIcon(AnyIcon):
    NEURON = auto()
    HAT = auto()
    SIX_WORDS = auto()
    MASK = auto()
    HEAP = auto()


@dataclass(frozen=True)
class Rules:
    neurons: int = setting(
        10,
        Number(2, 99, (3, 4, 5, 6, 8, 10, 12, 15, 20, 25)),
        text("How many Neurons each player gets at the start."),
        MenuRow(AssistIcon.NEURON, text("Neurons each")),
    )
    words: int = setting(
        0,
        Number(0, 99, (0, 3, 5, 8, 10, 15, 20, 30), zero_is_no_limit=True),
        text("The game ends after this many words."),
        MenuRow(Icon.CARDS, text("Words to play"), or_no_limit(verbatim)),
    )
    minutes: int = setting(
        0,
        Number(0, 600, (0, 10, 15, 20, 30, 45, 60), zero_is_no_limit=True),
        text("After this many minutes, the word in play is the last."),
        MenuRow(Icon.CLOCK, text("Time to play"), or_no_limit(minutes)),
    )
    fair_raise: bool = setting(
        False,
        Flag(),
        text("Nobody may raise more than the others can pay."),
        MenuRow(Icon.SCALES, text("Fair raise"), on_or_off),
    )
    turns: bool = setting(
        False,
        Flag(),
        text("The box keeps the turns too, with a press for each question."),
        MenuRow(Icon.QUESTION, text("Keep the turns"), on_or_off),
    )


class Verb(StrEnum):
    """The names of its menu actions in game records."""

    NEW_WORD = "new-word"
    GIVE = "give"


NEW_WORD = MenuAction(Verb.NEW_WORD, Icon.CARDS, text("New word"))
GIVE = MenuAction(
    Verb.GIVE,
    AssistIcon.NEURON,
    text("Move Neurons"),
    seats={"from": text("Who gives?"), "to": text("Who gets them?")},
    amount=Amount("count", text("How many Neurons?"), signed=False, most=999, confirm=text("Move")),
)


@dataclass(frozen=True, eq=False, kw_only=True)
class AssistVersion(Version):
    claim_wait: Millis  # "Who guessed it?" ignores seats this long, as a hand may rest on one
    answer_wait: Millis  # a verdict is ignored for this long after a player comes up to answer
    leaves_in_a_word: bool  # a player may leave at any time, and not only between words
    raise_leap: int  # how much » adds to a raise
    offers_fair_raise: bool  # ✗ lowers a raise that nobody can pay


_FIRST = AssistVersion(
    number=1,
    sizes=range(3, 9),
    settings={
        "neurons": Setting(10, Number(2, 99)),
        "words": Setting(0, Number(0, 99)),
        "minutes": Setting(0, Number(0, 600)),
        "fair_raise": Setting(False, Flag()),
    },
    actions=(RESUME, NEW_WORD, GIVE, JOIN, LEAVE, END_GAME),
    guard=SHORT_WINDOW,
    spare_seats_drop_question=True,
    claim_wait=0,
    answer_wait=MOMENT,
    leaves_in_a_word=False,
    raise_leap=0,
    offers_fair_raise=False,
)

_SECOND = replace(
    _FIRST,
    number=2,
    settings={
        **_FIRST.settings,
        "words": Setting(0, Number(0, 99, zero_is_no_limit=True)),
        "minutes": Setting(0, Number(0, 600, zero_is_no_limit=True)),
    },
    actions=(*_FIRST.actions, GO_BACK, RULE, PLAYER),
    guard=RESTARTING_WINDOW,
    claim_wait=600,
    leaves_in_a_word=True,
    raise_leap=5,
    offers_fair_raise=True,
)

_THIRD = replace(
    _SECOND,
    number=3,
    settings=described(Rules),
    actions=(*_SECOND.actions, WILD_PRESSES),
    guard=RunGuard(),
    spare_seats_drop_question=False,
    claim_wait=300,
    answer_wait=300,
)

VERSIONS = (_FIRST, _SECOND, _THIRD)
