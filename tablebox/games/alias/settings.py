"""What a record of Junior Alias may hold: its house rules, menu actions and versions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from tablebox.config.limits import Choice, Flag, Number, PerSeat
from tablebox.config.setting import MenuRow, Preset, Setting, described, setting
from tablebox.presses import Millis, Seat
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
    TableAction,
)
from tablebox.rules.game import Version
from tablebox.rules.guards import DOUBLE, MOMENT, RESTARTING_WINDOW, SHORT_WINDOW, RunGuard
from tablebox.rules.spec import Way
from tablebox.scene import units
from tablebox.scene.pictures import AnyIcon, Icon
from tablebox.scene.text import text, verbatim
from tablebox.scene.units import on_or_off, or_no_limit, seconds


class AliasIcon(AnyIcon):
    PAWN = auto()
    EXPLAINER = auto()
    PART_OF_WORD = auto()
    OPPOSITES = auto()
    NO_SKIPS = auto()
    TOGETHER = auto()
    TEAMS = auto()
    EACH = auto()


_LAST_WORD = {"others": text("Rivals"), "all": text("Everyone"), "none": text("No one")}


# The menu has this order and wraps round, so its two ends are quickest to reach. The rules that
# take most presses to change are put there.
@dataclass(frozen=True)
class Rules:
    turn_seconds: int = setting(
        60,
        Number(5, 600, (15, 20, 30, 45, 60, 75, 90, 120, 180, 300)),
        text("How long the sand runs in each turn."),
        MenuRow(Icon.HOURGLASS, text("Time for a turn"), seconds),
    )
    finish: int = setting(
        40,
        Number(5, 200, (10, 15, 20, 25, 30, 35, 40, 50, 60)),
        text("The steps from start to finish. Count them on your board."),
        MenuRow(Icon.FLAG, text("Steps to the finish")),
    )
    rounds: int = setting(
        0,
        Number(0, 99, (0, 1, 2, 3, 4, 5, 10), zero_is_no_limit=True),
        text("The game ends when every team has had this many turns."),
        MenuRow(AliasIcon.PAWN, text("Rounds"), or_no_limit(verbatim)),
    )
    last_word: str = setting(
        "others",
        Choice(tuple(_LAST_WORD)),
        text("Who may guess the word that is left when the sand runs out."),
        MenuRow(Icon.ANSWER, text("Last word"), _LAST_WORD.__getitem__),
    )
    skip_penalty: bool = setting(
        True,
        Flag(),
        text("A skipped card costs one step."),
        MenuRow(Icon.CARDS, text("Step back for a skip"), on_or_off),
    )
    mistake_penalty: bool = setting(
        True,
        Flag(),
        text("A forbidden hint costs one step."),
        MenuRow(AliasIcon.EXPLAINER, text("Step back for a mistake"), on_or_off),
    )
    teams: bool = setting(
        True,
        Flag(),
        text("Without teams, one explains to everyone, and the guesser moves too."),
        MenuRow(AliasIcon.TEAMS, text("In teams"), on_or_off),
    )
    equal_turns: bool = setting(
        False,
        Flag(),
        text("When a pawn reaches the finish, the round is played to its end."),
        MenuRow(Icon.SCALES, text("Equal turns"), on_or_off),
    )
    tie_break: bool = setting(
        False,
        Flag(),
        text("Tied leaders play another turn each, until one leads."),
        MenuRow(Icon.CUP, text("Tie-break"), on_or_off),
    )
    last_word_seconds: int = setting(
        15,
        Number(5, 120, (5, 10, 15, 20, 30)),
        text("How long the teams have to press for the last word."),
        MenuRow(Icon.RUN_OUT, text("Time for the last word"), seconds),
    )
    minutes: int = setting(
        0,
        Number(0, 600, (0, 10, 15, 20, 30, 45, 60), zero_is_no_limit=True),
        text("The game ends with the round in which this time runs out."),
        MenuRow(Icon.CLOCK, text("Time to play"), or_no_limit(units.minutes)),
    )
    extra_seconds: Mapping[Seat, int] = setting(
        {},
        PerSeat(Number(0, 600, (0, 5, 10, 15, 20, 30, 60))),
        text("More sand in each turn for a team of young players."),
        MenuRow(Icon.HOURGLASS, text("Extra time"), seconds),
    )


GENTLE = Preset(
    Icon.TEDDY,
    text("Gentle"),
    text("No steps back, and 90 seconds for a turn."),
    {"skip_penalty": False, "mistake_penalty": False, "turn_seconds": 90},
)
BY_THE_BOOK = Preset(
    Icon.BOOK,
    text("By the book"),
    text("Skips and mistakes cost a step, and a turn is 60 seconds."),
    # These are left alone: they depend on the family's board and children, not on the book.
    {
        key: each.default
        for key, each in described(Rules).items()
        if key not in ("finish", "extra_seconds", "teams")
    },
)

_WITHOUT_TEAMS = range(3, 9)
_IN_TEAMS = (
    text("One colour plays together, and more colours play as teams."),
    text("To play each for themselves, press {skip}."),
)
_EACH = text("Each for themselves")
WAYS = (
    Way(AliasIcon.TOGETHER, text("Together"), range(1, 2), {"teams": True}, _IN_TEAMS),
    Way(AliasIcon.TEAMS, text("In teams"), range(2, 7), {"teams": True}, _IN_TEAMS),
    Way(
        AliasIcon.EACH,
        _EACH,
        _WITHOUT_TEAMS,
        {"teams": False},
        (_EACH, text("To play together or in teams, press {skip}.")),
    ),
)


class Verb(StrEnum):
    """The names of its menu actions in game records."""

    END_TURN = "end-turn"
    STEP = "step"
    FINISH_ROUND = "finish-round"


STEP = MenuAction(
    Verb.STEP,
    AliasIcon.PAWN,
    text("Move a pawn"),
    seats={"seat": text("Whose pawn?")},
    amount=Amount("by", text("How many steps?"), signed=True, most=200, confirm=text("Move")),
)
END_TURN = MenuAction(
    Verb.END_TURN,
    Icon.RUN_OUT,
    text("End the turn"),
    confirm=text("End the turn?"),
)
FINISH_ROUND = MenuAction(
    Verb.FINISH_ROUND,
    Icon.SCALES,
    text("Finish this round"),
    instead_of=TableAction.END_GAME,
    unlisted={},
)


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

    def sizes_under(self, rules: Rules) -> range:
        return self.sizes if rules.teams else _WITHOUT_TEAMS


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
    set_at_start=("teams",),
)

VERSIONS = (_FIRST, _SECOND, _THIRD)
