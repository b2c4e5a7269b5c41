"""The versions of the rules of Junior Alias. docs/records.md says how they differ."""

from dataclasses import dataclass, replace

from tablebox.config.limits import Choice, Flag, Number, PerSeat
from tablebox.config.setting import Setting, described
from tablebox.games.alias.actions import END_TURN, FINISH_ROUND, STEP
from tablebox.games.alias.settings import Rules
from tablebox.presses import Millis
from tablebox.rules.actions import END_GAME, GO_BACK, JOIN, LEAVE, PLAYER, RESUME, RULE
from tablebox.rules.guards import DOUBLE_PRESSES, RUNS
from tablebox.rules.version import Version


@dataclass(frozen=True, eq=False, kw_only=True)
class AliasVersion(Version):
    countdown: Millis
    # For a moment after "Stop!", ✓ always means "guessed in time". It neither accepts a rival's
    # answer nor answers "Take it back?".
    late_yes_is_a_mark: bool
    buzzes_in_a_run: bool  # a seat that is being drummed still buzzes for the last word
    undo_restarts_last_word: bool  # so that the time spent on a slip does not forfeit the word
    leaving_ends_turn: bool  # so the round, and with it the game, can end when its last team leaves


_FIRST = AliasVersion(
    number=1,
    sizes=range(2, 7),
    guards=DOUBLE_PRESSES,
    settings={
        "turn_seconds": Setting(60, Number(5, 600)),
        "extra_seconds": Setting({}, PerSeat(Number(0, 600))),
        "finish": Setting(40, Number(5, 200)),
        "last_word": Setting("others", Choice(("others", "all"))),
        "last_word_seconds": Setting(15, Number(5, 120)),
        "equal_turns": Setting(False, Flag()),
    },
    actions=(RESUME, STEP, JOIN, LEAVE, END_TURN, END_GAME),
    countdown=3000,
    late_yes_is_a_mark=False,
    buzzes_in_a_run=False,
    undo_restarts_last_word=False,
    leaving_ends_turn=False,
)

_SECOND = replace(
    _FIRST,
    number=2,
    sizes=range(1, 7),
    guards=RUNS,
    settings=described(Rules),
    actions=(*_FIRST.actions, GO_BACK, RULE, PLAYER, FINISH_ROUND),
    late_yes_is_a_mark=True,
    buzzes_in_a_run=True,
    undo_restarts_last_word=True,
    leaving_ends_turn=True,
)

ALL = (_FIRST, _SECOND)
