"""What a player may be proud of after Assist, the proudest first."""

from collections.abc import Sequence

from tablebox.games.assist.icons import AssistIcon
from tablebox.games.assist.rules import Did
from tablebox.presses import Button
from tablebox.rules.spec import Deed, Prize, count_of, largest
from tablebox.scene.pictures import Icon
from tablebox.scene.text import text


def _boldest_bluff(deeds: Sequence[Deed]) -> int:
    """The largest raise that somebody could have equalled, and nobody did."""
    unheard = (deed.before for deed in deeds if deed.event.kind is Did.WIN_UNHEARD)
    return max((game.amount for game in unheard if not game.nobody_can_pay), default=0)


PRIZES = (
    Prize(AssistIcon.MASK, text("Boldest bluff"), _boldest_bluff, only_the_best=True),
    Prize(
        AssistIcon.HEAP,
        text("Biggest pot"),
        largest(Did.WIN_POT, Did.WIN_UNHEARD),
        only_the_best=True,
    ),
    Prize(Icon.BULB, text("Words guessed"), count_of(Did.WIN_POT)),
    Prize(Button.RAISE, text("Biggest raise"), largest(Did.PAY), only_the_best=True),
    Prize(Icon.QUESTION, text("Questions asked"), count_of(Did.QUESTION)),
    Prize(Icon.SCALES, text("Dared to equal"), count_of(Did.EQUAL), shows_number=False),
    Prize(Icon.ANSWER, text("Dared to guess"), count_of(Did.WRONG), shows_number=False),
    Prize(AssistIcon.HAT, text("Chose the secret word"), count_of(Did.ANTE), shows_number=False),
)
