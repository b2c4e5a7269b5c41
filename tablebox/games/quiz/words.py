"""The sentences for what happens in the quiz, and for what is refused."""

from collections.abc import Mapping
from enum import Enum

from tablebox.games.quiz.rules import Did, WhyNot
from tablebox.presses import Seat
from tablebox.rules.game import Event
from tablebox.scene.text import Text, labelled, text, who
from tablebox.scene.units import points


def tell(event: Event) -> Text:
    player = who(*event.seats)
    lines: Mapping[Enum, Text] = {
        Did.BUZZ: text("{who} was first", who=player),
        Did.TIME_UP: text("Time is up!"),
        Did.RIGHT: labelled(player, points(sum(event.numbers))),
        Did.WRONG: text("{who} answers wrong", who=player),
        Did.NOBODY: text("Next question"),
    }
    return lines[event.kind]


def hint(why: Enum, seat: Seat) -> Text:
    if why is WhyNot.LOCKED_OUT:
        return text("{who} was first", who=who(seat))
    return text("{team} has already tried", team=who(seat))
