"""The sentences for what happens on the scorepad, and for what is refused."""

from collections.abc import Mapping
from enum import Enum

from tablebox.games.scorepad.rules import Did, WhyNot
from tablebox.presses import Seat
from tablebox.rules.game import Event
from tablebox.scene.text import Text, labelled, text, who
from tablebox.scene.units import points


def tell(event: Event) -> Text:
    player, (number, *_) = who(*event.seats), event.numbers or (0,)
    lines: Mapping[Enum, Text] = {
        Did.PICK: text("{who}, how many points?", who=player),
        Did.CHANGE: labelled(player, f"{number}…"),
        Did.SCORE: labelled(player, points(number)),
        Did.END_ROUND: text("Next round"),
    }
    return lines[event.kind]


def hint(why: Enum, seat: Seat) -> Text:
    if why is WhyNot.OTHERS_AMOUNT:
        return text("{who} was first", who=who(seat))
    return text("{who} has scored in this round", who=who(seat))
