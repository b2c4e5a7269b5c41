"""The sentences for what happens with the hourglass, and for what is refused."""

from enum import Enum

from tablebox.games.hourglass.rules import Did
from tablebox.presses import Seat
from tablebox.rules.game import Event
from tablebox.scene.text import Text, labelled, text, who
from tablebox.scene.units import minutes_and_seconds


def tell(event: Event) -> Text:
    match event.kind:
        case Did.PASS:
            what = labelled(text("Done"), minutes_and_seconds(*event.numbers))
        case Did.TURN:
            what = text("The sand is running")
        case Did.RUN_OUT:
            what = text("Time is up!")
        case _:
            what = text("Put down")
    return labelled(who(*event.seats), what) if event.seats else what


def hint(_why: Enum, seat: Seat) -> Text:
    return text("{who}, your turn!", who=who(seat))
