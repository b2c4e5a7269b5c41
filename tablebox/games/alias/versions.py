"""The versions of the rules of Junior Alias. docs/records.md says how they differ."""

from dataclasses import dataclass, replace

from tablebox.config.limits import Choice, Flag, Number, PerSeat
from tablebox.config.setting import Setting, described
from tablebox.games.alias.actions import END_TURN, FINISH_ROUND, STEP
from tablebox.games.alias.settings import Rules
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
from tablebox.rules.guards import DOUBLE, MOMENT, RESTARTING_WINDOW, SHORT_WINDOW, RunGuard


@dataclass(frozen=True, eq=False, kw_only=True)
class AliasVersion(Version):
    countdown: Millis
    # For a moment after "Stop!", ✓ always means "guessed in time". It neither accepts a rival's
    # answer nor answers "Take it back?".
    late_yes_is_a_mark: bool
    buzzes_in_a_run: bool  # a seat that is being drummed still buzzes for the last word
    undo_restarts_last_word: bool  # so that the time spent on a slip does not forfeit the word
    leaving_ends_turn: bool  # so the round, and with it the game, can end when its last team leaves
    second_hand: Millis  # a press this soon after another that means the same is not a new one
    count_waits: bool  # it takes no press in its first moment, and not just no late one
    guess_ends_card: bool  # so a skip just after a spoiled card was guessed is a new card


_FIRST = AliasVersion(
    number=1,
    sizes=range(2, 7),
    settings={
        "turn_seconds": Setting(60, Number(5, 600)),
        "extra_seconds": Setting({}, PerSeat(Number(0, 600))),
        "finish": Setting(40, Number(5, 200)),
        "last_word": Setting("others", Choice(("others", "all"))),
        "last_word_seconds": Setting(15, Number(5, 120)),
        "equal_turns": Setting(False, Flag()),
    },
    actions=(RESUME, STEP, JOIN, LEAVE, END_TURN, END_GAME),
    guard=SHORT_WINDOW,
    spare_seats_drop_question=True,
    countdown=3000,
    late_yes_is_a_mark=False,
    buzzes_in_a_run=False,
    undo_restarts_last_word=False,
    leaving_ends_turn=False,
    second_hand=MOMENT,
    count_waits=True,
    guess_ends_card=False,
)

_SECOND = replace(
    _FIRST,
    number=2,
    sizes=range(1, 7),
    settings={
        "turn_seconds": Setting(60, Number(5, 600)),
        "finish": Setting(40, Number(5, 200)),
        "rounds": Setting(0, Number(0, 99, zero_is_no_limit=True)),
        "last_word": Setting("others", Choice(("others", "all", "none"))),
        "skip_penalty": Setting(True, Flag()),
        "mistake_penalty": Setting(True, Flag()),
        "equal_turns": Setting(False, Flag()),
        "tie_break": Setting(False, Flag()),
        "last_word_seconds": Setting(15, Number(5, 120)),
        "minutes": Setting(0, Number(0, 600, zero_is_no_limit=True)),
        "extra_seconds": Setting({}, PerSeat(Number(0, 600))),
    },
    actions=(*_FIRST.actions, GO_BACK, RULE, PLAYER, FINISH_ROUND),
    guard=RESTARTING_WINDOW,
    late_yes_is_a_mark=True,
    buzzes_in_a_run=True,
    undo_restarts_last_word=True,
    leaving_ends_turn=True,
)

_THIRD = replace(
    _SECOND,
    number=3,
    settings=described(Rules),
    actions=(*_SECOND.actions, WILD_PRESSES),
    guard=RunGuard(),
    spare_seats_drop_question=False,
    second_hand=DOUBLE,
    count_waits=False,
    guess_ends_card=True,
)

VERSIONS = (_FIRST, _SECOND, _THIRD)
