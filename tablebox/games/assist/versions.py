"""The versions of the rules of Assist. docs/records.md says how they differ."""

from dataclasses import dataclass, replace

from tablebox.config.limits import Flag, Number
from tablebox.config.setting import Setting, described
from tablebox.games.assist.actions import GIVE, NEW_WORD
from tablebox.games.assist.settings import Rules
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
)
from tablebox.rules.game import Version
from tablebox.rules.guards import MOMENT, RESTARTING_WINDOW, SHORT_WINDOW, RunGuard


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
