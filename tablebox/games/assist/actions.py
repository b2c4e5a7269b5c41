"""What the stop menu offers in Assist, besides the actions of every game."""

from enum import StrEnum

from tablebox.games.assist.icons import AssistIcon
from tablebox.rules.actions import Amount, MenuAction
from tablebox.scene.pictures import Icon
from tablebox.scene.text import text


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
