"""What the stop menu offers in Junior Alias, besides the actions of every game."""

from enum import StrEnum

from tablebox.games.alias.icons import AliasIcon
from tablebox.rules.actions import Amount, MenuAction, TableAction
from tablebox.scene.pictures import Icon
from tablebox.scene.text import text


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
